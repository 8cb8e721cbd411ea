package stitch

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"plotsphere/sphere/robust"
)

// observation is one equation of a linear fit: the slopes times the unknowns give the value.
type observation struct {
	slopes []float64
	value  float64
}

func (o observation) miss(unknowns []float64) float64 {
	return o.value - floats.Dot(o.slopes, unknowns)
}

// leastSquares solves weighted observations, each weight being one over a variance.
// An unknown that nothing constrains comes out as 0.
func leastSquares(observations []observation, weights []float64) []float64 {
	var system robust.Equations
	for i, o := range observations {
		system.Add(o.value, weights[i], o.slopes...)
	}
	return system.SolveDamped()
}

// robustFit solves observations of which up to half may be wrong. The noise of the right ones is at least floor.
func robustFit(observations []observation, floor float64) []float64 {
	unknowns := make([]float64, len(observations[0].slopes))
	misses, weights := make([]float64, len(observations)), make([]float64, len(observations))
	for range 8 {
		for i, o := range observations {
			misses[i] = math.Abs(o.miss(unknowns))
		}
		scale := 3 * max(robust.Median(misses), floor)
		for i, miss := range misses {
			weights[i] = trust(miss / scale)
		}
		unknowns = leastSquares(observations, weights)
	}
	return unknowns
}

// trust is the Geman-McClure weight of a miss, in units of the largest that is usual.
func trust(miss float64) float64 {
	return 1 / ((1 + miss*miss) * (1 + miss*miss))
}

func mean(values []float64) float64 { return floats.Sum(values) / float64(len(values)) }

package stitch

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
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
	n := len(observations[0].slopes)
	normal, right := make([]float64, n*n), make([]float64, n)
	for i, o := range observations {
		for row, slope := range o.slopes {
			weighted := weights[i] * slope
			right[row] += weighted * o.value
			for column := row; column < n; column++ {
				normal[row*n+column] += weighted * o.slopes[column]
			}
		}
	}
	for i := range n {
		normal[i*n+i] += 1e-9 + 1e-12*normal[i*n+i]
	}
	var factors mat.Cholesky
	unknowns := mat.NewVecDense(n, nil)
	if factors.Factorize(mat.NewSymDense(n, normal)) {
		_ = factors.SolveVecTo(unknowns, mat.NewVecDense(n, right)) // it only warns of poor conditioning
	}
	return unknowns.RawVector().Data
}

// robustFit solves observations of which up to half may be wrong. The noise of the right ones is at least floor.
func robustFit(observations []observation, floor float64) []float64 {
	unknowns := make([]float64, len(observations[0].slopes))
	misses, weights := make([]float64, len(observations)), make([]float64, len(observations))
	for range 8 {
		for i, o := range observations {
			misses[i] = math.Abs(o.miss(unknowns))
		}
		scale := 3 * max(median(misses), floor)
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

// median returns NaN for no values.
func median(values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	sorted := slices.Clone(values)
	slices.Sort(sorted)
	return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
}

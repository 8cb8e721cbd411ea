package network

import (
	"math"
	"math/rand/v2"
	"slices"
)

// Pupil improves weights by the Muon method: each layer steps along its slope's momentum, with all singular values made equal.
type Pupil struct {
	Weights  Weights
	momentum Weights
}

// NewPupil starts from random weights.
func NewPupil(random *rand.Rand) *Pupil {
	p := &Pupil{newWeights(), newWeights()}
	for i, l := range layers {
		spread := math.Sqrt(2 / float64(l.taps()*l.in))
		if l.plus > 0 || i == len(layers)-1 {
			spread /= 3
		}
		for at := range p.Weights[i].weights {
			p.Weights[i].weights[at] = float32(spread * random.NormFloat64())
		}
	}
	return p
}

// Step takes one step from some lessons. The rate is the step's spectral norm.
func (p *Pupil) Step(lessons []Lesson, rate float32) {
	const memory, decay = 0.92, 0.015
	slopes := newWeights()
	sums, momenta := slopes.lists(), p.momentum.lists()
	for i := range lessons {
		for at, list := range lessons[i].weights.lists() {
			add(sums[at], list)
		}
	}
	for i, list := range sums {
		for at, slope := range list {
			momenta[i][at] = memory*momenta[i][at] + slope
			list[at] += memory * momenta[i][at]
		}
	}
	for i, l := range layers {
		normalise(slopes[i].biases)
		equalise(slopes[i].weights, l.out)
		for at, slope := range slopes[i].weights {
			p.Weights[i].weights[at] -= rate * (slope + decay*p.Weights[i].weights[at])
		}
		for at, slope := range slopes[i].biases {
			p.Weights[i].biases[at] -= rate * slope
		}
	}
}

func normalise(values []float32) {
	sum := 1e-20
	for _, value := range values {
		sum += float64(value) * float64(value)
	}
	scale(values, float32(1/math.Sqrt(sum)))
}

func scale(values []float32, by float32) {
	for i := range values {
		values[i] *= by
	}
}

// equalise brings a matrix's singular values near 1 by Newton-Schulz steps, with Muon's coefficients.
func equalise(values []float32, columns int) {
	const a, b, c = 3.4445, -4.7750, 2.0315
	normalise(values)
	for range 5 {
		x, gram := rowsOf(slices.Clone(values), columns), make([]float32, columns*columns)
		addProduct(rowsOf(gram, columns), x.transposed(), x, columns, len(values)/columns, columns)
		factor := slices.Clone(gram)
		scale(factor, b/c)
		addProduct(rowsOf(factor, columns), rowsOf(gram, columns), rowsOf(gram, columns), columns, columns, columns)
		scale(factor, c)
		scale(values, a)
		addProduct(rowsOf(values, columns), x, rowsOf(factor, columns), len(values)/columns, columns, columns)
	}
}

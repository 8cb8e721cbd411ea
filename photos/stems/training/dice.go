package main

import (
	"math"
	"math/rand/v2"
)

// dice are the random choices of one scene.
type dice struct{ *rand.Rand }

func newDice(seed, purpose uint64) dice { return dice{rand.New(rand.NewPCG(seed, purpose))} }

func (d dice) between(low, high float64) float64 { return low + (high-low)*d.Float64() }

// scale is between for sizes: its logarithm is uniform.
func (d dice) scale(low, high float64) float64 { return low * math.Pow(high/low, d.Float64()) }

func (d dice) chance(share float64) bool { return d.Float64() < share }

// sometimes returns a value with some chance, and otherwise 0.
func (d dice) sometimes(share, value float64) float64 {
	if d.chance(share) {
		return value
	}
	return 0
}

// count rounds at random, so that the mean is kept.
func (d dice) count(mean float64) int { return int(mean + d.Float64()) }

func (d dice) spread(sd float64) float64 { return sd * d.NormFloat64() }

// vary changes a colour's lightness and its hue by some standard deviations of their logarithms.
func (d dice) vary(c colour, light, hue float64) colour {
	shade := d.spread(light)
	for i := range c {
		c[i] *= math.Exp(shade + d.spread(hue))
	}
	return c
}

func (d dice) among(colours []colour) colour { return d.vary(colours[d.IntN(len(colours))], 0.2, 0.06) }

package network

import "math"

// Cover is a kind of thing that a cell can show.
type Cover uint8

// The covers.
const (
	Ground  Cover = iota // and what grows on it, up to about the ankle
	Foliage              // and twigs, the sky and all else
	Bark                 // of a standing stem
	Log                  // a stem that lies
	Covers               // their number
)

// The widths of the stems that the network reads, and how far below a cell it looks for a foot, in pixels.
const (
	Narrowest = 2.5
	Widest    = 40.0
	FootReach = 36.0
)

// Cell is the network's reading of a cell. It starts with the logarithm of each cover's odds.
type Cell [tileColumns]float32

// The other values of a cell. A length is followed by the logarithm of its mean error, in pixels.
const (
	onAxis   = int(Covers) + iota // the logarithm of the odds
	nearFoot                      // the same
	toLeft
	_
	toRight
	_
	toFoot
)

// lengthUnit is the pixels that a length of 1 stands for.
const lengthUnit = 8

func chance(logOdds float32) float64 { return 1 / (1 + math.Exp(-float64(logOdds))) }

// Mix is the logarithm of each cover's odds.
type Mix [Covers]float32

// Mix returns what the cell shows.
func (c *Cell) Mix() Mix { return Mix(c[:Covers]) }

// Chances returns the chance of each cover.
func (m Mix) Chances() (chances [Covers]float64) {
	most, sum := max(m[Ground], m[Foliage], m[Bark], m[Log]), 0.0
	for cover := range chances {
		chances[cover] = math.Exp(float64(m[cover] - most))
		sum += chances[cover]
	}
	for cover := range chances {
		chances[cover] /= sum
	}
	return chances
}

// AxisOdds returns the logarithm of the odds of OnAxis, which is quicker to compare.
func (c *Cell) AxisOdds() float32 { return c[onAxis] }

// OnAxis returns the chance that the cell is in the middle of a stem, of which at least half the width shows.
func (c *Cell) OnAxis() float64 { return chance(c[onAxis]) }

// NearFoot returns the chance that the stem's foot, seen or not, is within FootReach.
func (c *Cell) NearFoot() float64 { return chance(c[nearFoot]) }

// Length is a distance from a cell's centre and its mean error, in pixels.
type Length struct{ Pixels, Error float64 }

func (c *Cell) length(at int) Length {
	return Length{lengthUnit * float64(c[at]), math.Exp(float64(min(max(c[at+1], -3), 4)))}
}

// Left returns the distance to the stem's left edge, seen or not.
func (c *Cell) Left() Length { return c.length(toLeft) }

// Right returns the distance to the stem's right edge, seen or not.
func (c *Cell) Right() Length { return c.length(toRight) }

// Foot returns the distance down to where the stem's near side meets the ground, if that is within FootReach.
func (c *Cell) Foot() Length { return c.length(toFoot) }

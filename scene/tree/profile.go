package tree

import (
	"math"

	"plotsphere/scene/species"
)

// Ring is a circle at which one cone ends and the next begins.
type Ring struct{ Height, Radius float64 }

// Cones is a stack of interlocked cones about one axis, by rising height.
type Cones []Ring

// The stem profile. Radii are shares of the radius at breast height.
var (
	// FootCones runs from the ground, at 0, to breast height, at 1.
	// It goes on underground, so that no foot floats on a slope.
	FootCones = Cones{{-1, 1.7}, {0, 1.42}, {0.1, 1.22}, {0.3, 1.08}, {1, 1}}
	// StemCones runs from breast height, at 0, to the tip, at 1.
	StemCones = Cones{{0, 1}, {0.4, 0.73}, {0.68, 0.39}, {0.86, 0.11}, {1, 0}}
)

// Radius returns the radius at a height. Beyond either end it is that end's.
func (c Cones) Radius(height float64) float64 {
	for i, top := range c[1:] {
		if bottom := c[i]; height < top.Height {
			share := max(0, (height-bottom.Height)/(top.Height-bottom.Height))
			return bottom.Radius + (top.Radius-bottom.Radius)*share
		}
	}
	return c[len(c)-1].Radius
}

// volume returns the volume above height 0.
func (c Cones) volume() (sum float64) {
	for i, top := range c[1:] {
		if bottom := c[i]; bottom.Height >= 0 {
			a, b := bottom.Radius, top.Radius
			sum += math.Pi / 3 * (top.Height - bottom.Height) * (a*a + a*b + b*b)
		}
	}
	return sum
}

// CrownProfile returns a crown's radius as a share of its widest, at a share of
// its length from the base (0) to the tip (1). Outside that range it is 0.
func CrownProfile(form species.Form, share float64) float64 {
	outline := form.Look().Outline
	switch {
	case !(share >= 0 && share < 1):
		return 0
	case share < outline.Widest:
		below := 1 - share/outline.Widest
		return 1 - (1-outline.Base)*below*below
	}
	above := (share - outline.Widest) / (1 - outline.Widest)
	return math.Pow(1-math.Pow(above, outline.Round), 1/outline.Round)
}

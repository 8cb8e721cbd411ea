package calliper

import (
	"math"

	"plotsphere/scene/plot"
)

// A stem's usual shape, in shares of its width at breast height.
const (
	usualTaper = 0.03 // lost with each metre
	usualFlare = 0.35 // gained at the ground
)

// A level is a height on a stem.
type level struct {
	height float64 // metres above the click, which is taken to be at breast height
	flare  float64 // the share of the foot's flare that is left there
}

func levelAt(height float64) level {
	const fading = 0.25 // metres
	return level{height, math.Exp(-max(0, height+plot.BreastHeight) / fading)}
}

// curve is one edge of a stem: its azimuth from the click's, in radians, at each level.
type curve struct{ offset, lean, bend, flare float64 }

func (c curve) at(l level) float64 {
	return c.offset + (c.lean+c.bend*l.height)*l.height + c.flare*l.flare
}

// outline is a stem's left and right edge.
type outline [2]curve

// outward is the way in which azimuths lead away from a stem on each side.
var outward = [2]float64{-1, 1}

// usualOutline returns that of a stem whose middle is at an offset from the click.
func usualOutline(offset, width, lean float64) (o outline) {
	for side, way := range outward {
		half := way * width / 2
		o[side] = curve{offset: offset + half, lean: lean - usualTaper*half, flare: usualFlare * half}
	}
	return o
}

// axis returns the curve midway between the edges.
func (o outline) axis() curve {
	return curve{(o[0].offset + o[1].offset) / 2, (o[0].lean + o[1].lean) / 2, (o[0].bend + o[1].bend) / 2, (o[0].flare + o[1].flare) / 2}
}

// width is that at the click.
func (o outline) width() float64 { return o[1].offset - o[0].offset }

func square(x float64) float64 { return x * x }

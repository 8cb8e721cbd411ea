package studio

import (
	"image/color"
	"math"

	"plotsphere/scene/sketch"
	"plotsphere/sphere"
)

// pen draws directions, and curves of them, over a panel.
type pen struct {
	sketch.Canvas
	panel
}

// at returns where the panel shows a direction, which may be beyond its edges.
func (p pen) at(d sphere.Vec) (sketch.Point, bool) {
	pixel, ok := p.view.Project(d)
	return sketch.Point(pixel).Mul(1 / p.scale), ok
}

// runs returns the pieces of a curve that lie on or near the panel. It breaks at a wrap or a pole.
func (p pen) runs(curve []sphere.Vec) (runs [][]sketch.Point) {
	size, broken := p.Size(), true
	var last sketch.Point
	for _, d := range curve {
		at, seen := p.at(d)
		if !seen || math.Abs(at.X-size.X/2) > size.X || math.Abs(at.Y-size.Y/2) > size.X/2+size.Y/2 {
			broken = true
			continue
		}
		if broken || at.Sub(last).Norm() > max(size.X, size.Y)/2.1 {
			runs = append(runs, nil)
		}
		runs[len(runs)-1], last, broken = append(runs[len(runs)-1], at), at, false
	}
	return runs
}

func (p pen) trace(curve []sphere.Vec, colour color.NRGBA, width float64) {
	for _, run := range p.runs(curve) {
		p.Polyline(run, sketch.Style{Line: colour, Width: width})
	}
}

// bold is trace over a dark line.
func (p pen) bold(curve []sphere.Vec, colour color.NRGBA) {
	p.trace(curve, dark, 5.5)
	p.trace(curve, colour, 2.8)
}

// tag writes a word on a dark plate.
func (p pen) tag(at sketch.Point, text string, colour color.NRGBA, align sketch.Align) {
	sketch.Tag(p, at, text, sketch.Type{Size: textSize - 2, Colour: colour, Align: align}, color.NRGBA{12, 15, 16, 200})
}

// sampled returns a curve's directions for a parameter from 0 to 1.
func sampled(steps int, curve func(t float64) sphere.Vec) []sphere.Vec {
	points := make([]sphere.Vec, steps+1)
	for i := range points {
		points[i] = curve(float64(i) / float64(steps))
	}
	return points
}

// circle returns the directions at an angle from a unit centre.
func circle(centre sphere.Vec, radius sphere.Angle) []sphere.Vec {
	frame := sphere.Facing(centre).WorldFromCamera()
	sin, cos := math.Sincos(radius.Radians())
	return sampled(32+int(1.5*radius.Degrees()), func(t float64) sphere.Vec {
		right, up := math.Sincos(2 * math.Pi * t)
		return frame.Apply(sphere.Vec{X: sin * right, Y: cos, Z: sin * up})
	})
}

func meridian(azimuth, from, to sphere.Angle) []sphere.Vec {
	return sampled(60, func(t float64) sphere.Vec { return sphere.Toward(azimuth, from+(to-from)*sphere.Angle(t)) })
}

var zenith = sphere.Vec{Z: 1}

const (
	gridStep   = 30 * sphere.Degree
	spotRadius = 6 * sphere.Degree // of the distortion circles and the cursor
)

// guides draws the graticule and the distortion circles, if they are on.
func (p pen) guides(s State) {
	if s[Graticule] > 0 {
		p.graticule(0.8)
	}
	for i := range 12 * 5 * int(s[Circles]) {
		spot := circle(sphere.Toward((sphere.Angle(i%12)+0.5)*gridStep, sphere.Angle(i/12-2)*gridStep), spotRadius)
		if runs := p.runs(spot); len(runs) == 1 && len(runs[0]) == len(spot) {
			p.Polygon(runs[0], sketch.Style{Fill: sketch.Faded(pink, 0.35)})
		}
		p.trace(spot, pink, 1.3)
	}
}

func (p pen) graticule(opacity float64) {
	const short = 89.9 * sphere.Degree // of the poles, which have no azimuth
	for i := range 12 {
		p.trace(meridian(sphere.Angle(i)*gridStep, -short, short), sketch.Faded(white, opacity), 1.1)
	}
	for i := range 5 {
		if radius := sphere.Angle(i+1) * gridStep; i == 2 {
			p.trace(circle(zenith, radius), sketch.Faded(blue, opacity), 2.5)
		} else {
			p.trace(circle(zenith, radius), sketch.Faded(white, opacity), 1.1)
		}
	}
}

// cursor draws the linked cursor, whose ring is a distortion circle too.
func (p pen) cursor(d sphere.Vec) {
	p.bold(circle(d, spotRadius), sketch.Selection)
	p.dot(d)
}

func (p pen) dot(d sphere.Vec) {
	if at, seen := p.at(d); seen {
		p.Disc(at, 3.5, sketch.Style{Fill: sketch.Selection, Line: dark, Width: 1})
	}
}

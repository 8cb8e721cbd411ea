package view

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"plotsphere/photos"
	"plotsphere/photos/check"
	"plotsphere/scene/plot"
	"plotsphere/scene/sketch"
	"plotsphere/sphere"
)

// LookAtCase returns the view from an eye that shows a case's lower stem, and where it really stands, with some room round it.
func LookAtCase(in *plot.Plot, c *photos.Case, eye sphere.Vec) Look {
	middle, spread := c.Stem.Local(in), 0.0
	if m := c.Proposal(); m != nil {
		middle, spread = middle.Add(m.Local(in)).Mul(0.5), m.Local(in).Sub(middle).Norm()
	}
	sight := in.Above(middle, plot.BreastHeight).Sub(eye)
	fov := sphere.Angle(2 * math.Atan((2.4+spread/2)/sight.Norm()))
	return Look{Heading: sphere.Azimuth(sight), Pitch: sphere.Elevation(sight), FOV: min(max(fov, 24*sphere.Degree), DefaultFOV)}
}

// Outlines returns the layer that outlines and tags the stems in range as the census has them, in the colour of their verdicts.
// A proposed stem is dashed. The case with the name is emphasised.
func Outlines(verdicts *photos.Verdicts, name string) Layer {
	in, reach := verdicts.Doc.Plot(), verdicts.Doc.CheckSettings().Range
	return func(canvas sketch.Canvas, o Overlay) {
		eye := plot.Point{X: o.Eye.X, Y: o.Eye.Y}
		away := func(c *photos.Case) float64 { return c.Stem.Local(in).Sub(eye).Norm() }
		var cases []*photos.Case
		for i := range o.Forest.Near(eye, reach+3) {
			if c := verdicts.Of(i); verdicts.Census.Trees[i].Status.Standing() && (away(c) <= reach || c.Name == name) {
				cases = append(cases, c)
			}
		}
		for _, c := range verdicts.Cases {
			if c.Index < 0 && away(c) <= reach+3 && (Shown(c) || c.Name == name) {
				cases = append(cases, c)
			}
		}
		rank := func(c *photos.Case) float64 { // tags that matter are placed first
			switch {
			case c.Name == name:
				return -2 * reach
			case c.Doubtful():
				return away(c) - reach
			}
			return away(c)
		}
		slices.SortFunc(cases, func(a, b *photos.Case) int { return cmp.Compare(rank(a), rank(b)) })
		const most = 150 // a thicket of thin stems would only be lines
		cases = cases[:min(len(cases), most)]
		for _, c := range slices.Backward(cases) {
			o.outlineCase(canvas, in, c, c.Name == name)
		}
		var tags []r2.Rect
		for _, c := range cases {
			tags = o.tagCase(canvas, in, c, tags)
		}
	}
}

const outlineHeight = 3.5 // metres

func (o Overlay) outlineCase(canvas sketch.Canvas, in *plot.Plot, c *photos.Case, chosen bool) {
	line := sketch.Style{Line: VerdictSymbol(c.Final()).Colour, Width: 1.2}
	casing := sketch.Faded(shade, 0.45)
	if chosen {
		line.Width = 2.2
	}
	// To the colour-blind, red and green are both the colour of a forest, so each needs some white.
	if !c.Doubtful() {
		line.Line = color.NRGBA{line.Line.R/2 + 128, line.Line.G/2 + 128, line.Line.B/2 + 128, 190}
	} else if c.Final() == check.Absent {
		casing = sketch.Faded(white, 0.85)
	}
	side := func(style sketch.Style, from, to float64, centre func(float64) sphere.Vec, radius func(float64) float64) {
		for _, style := range []sketch.Style{{Line: casing, Width: style.Width + 1.6}, style} {
			var sides [2][]sketch.Point
			for _, height := range []float64{from, min(0.13, to), min(0.4, to), min(plot.BreastHeight, to), to} {
				left, right, outside := o.Edges(centre(max(height, from)), radius(max(height, from)))
				for i, edge := range [2]sphere.Vec{left, right} {
					if at, seen := o.Project(edge); seen && outside {
						sides[i] = append(sides[i], at)
					}
				}
			}
			canvas.Polyline(sides[0], style)
			canvas.Polyline(sides[1], style)
		}
	}
	if c.Index >= 0 {
		shape := o.Forest.Tree(c.Index)
		side(line, 0, min(outlineHeight, shape.Height), shape.Centre, shape.StemRadius)
	}
	proposed := c.Stem
	if m := c.Proposal(); m != nil {
		proposed = m.Stem
	} else if c.Index >= 0 {
		return
	}
	const dash = 0.35 // metres
	for height := 0.0; height < outlineHeight; height += dash {
		side(line, height, height+0.55*dash, func(h float64) sphere.Vec { return in.Above(proposed.Local(in), h) }, func(float64) float64 { return proposed.DiameterCM / 200 })
	}
}

// tagCase writes a case's name under its foot, unless other tags leave no room, and returns the tags so far.
func (o Overlay) tagCase(canvas sketch.Canvas, in *plot.Plot, c *photos.Case, tags []r2.Rect) []r2.Rect {
	at, seen := o.Project(in.Above(c.Stem.Local(in), 0))
	text, typ, plate := c.Name, sketch.Type{Size: 11, Colour: white, Align: sketch.Middle}, shade
	colour, ticked := VerdictSymbol(c.Final()).Colour, c.Final() == check.Confirmed && !c.Doubtful()
	if ticked {
		text += "    " // room for the tick
	} else if c.Final() != "" {
		text += " " + c.Final().Words()
	}
	if c.Doubtful() {
		if typ.Colour, plate = (color.NRGBA{A: 255}), colour; c.Decision == nil && c.Final() != check.Unsure {
			text += "?"
		}
	}
	size := sketch.At(sketch.TextWidth(text, typ.Size)+10, 18)
	at.Y = min(at.Y, canvas.Size().Y-60)
	for range 3 {
		at.Y += size.Y
		if box := r2.RectFromCenterSize(at, size); seen && !slices.ContainsFunc(tags, box.InteriorIntersects) {
			if tag := sketch.Tag(canvas, at, text, typ, plate); c.Doubtful() {
				sketch.Box(canvas, tag, typ.Size/3, sketch.Style{Line: white, Width: 1})
			} else if ticked {
				foot := sketch.At(box.X.Hi-11, at.Y+3.5)
				canvas.Polyline([]sketch.Point{foot.Add(sketch.At(-3, -3)), foot, foot.Add(sketch.At(5.5, -7.5))}, sketch.Style{Line: colour, Width: 2})
			}
			return append(tags, box)
		}
	}
	return tags
}

// OutlineAlone returns the layer that outlines and tags one case, for a picture too small to hold its neighbours' tags.
func OutlineAlone(c *photos.Case) Layer {
	return func(canvas sketch.Canvas, o Overlay) {
		o.outlineCase(canvas, o.Forest.Plot, c, true)
		o.tagCase(canvas, o.Forest.Plot, c, nil)
	}
}

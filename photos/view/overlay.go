package view

import (
	"image/color"
	"math"
	"strings"

	"plotsphere/scene/plot"
	"plotsphere/scene/sketch"
	"plotsphere/sphere"
)

var (
	white = color.NRGBA{255, 255, 255, 255}
	shade = color.NRGBA{12, 15, 16, 175} // behind white text, over any picture
)

// Layer draws over a pane, after the rods and under the compass. It runs off the UI thread, once for each pane.
type Layer func(canvas sketch.Canvas, pane Overlay)

// Overlay is one pane as marks are drawn over it.
type Overlay struct {
	Panes
	Virtual bool // it is the forest's pane

	camera  sphere.Camera
	scale   float64
	picture *Picture
}

func (o Overlay) draw(canvas sketch.Canvas, caption string) {
	if o.Virtual || !o.NoRodsInPhoto {
		o.picture.rods = o.drawRods(canvas)
	}
	for _, layer := range o.Layers {
		layer(canvas, o)
	}
	if o.Selected != NoTree {
		o.drawOutline(canvas)
	}
	o.drawCompass(canvas)
	drawCaption(canvas, caption)
}

func drawCaption(canvas sketch.Canvas, caption string) {
	if caption != "" {
		sketch.Tag(canvas, sketch.At(8, canvas.Size().Y-18), caption, sketch.Type{Size: 12, Colour: white}, shade)
	}
}

// linesOf breaks a text between its words into lines that fit the pane.
func linesOf(canvas sketch.Canvas, text string, size float64) (lines []string) {
	const margins = 30
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && sketch.TextWidth(lines[last]+" "+word, size) <= canvas.Size().X-margins {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// lineHeight is that of the lines of a banner or a notice, in logical pixels.
const lineHeight = 21

// Project returns where a point of the plot lies in a pane, or false behind the camera or far outside the pane.
func (o Overlay) Project(point sphere.Vec) (sketch.Point, bool) {
	const reach = 8000 // logical pixels
	pixel, ok := o.camera.Project(point)
	at := sketch.At(pixel.X, pixel.Y).Mul(1 / o.scale)
	return at, ok && math.Abs(at.X) < reach && math.Abs(at.Y) < reach
}

// Edges returns the two points at which the eye's lines of sight touch a level circle, or false from within it.
func (o Overlay) Edges(centre sphere.Vec, radius float64) (left, right sphere.Vec, outside bool) {
	back := sphere.Vec{X: o.Eye.X - centre.X, Y: o.Eye.Y - centre.Y}
	distance := back.Norm()
	if distance <= radius {
		return centre, centre, false
	}
	sin := radius / distance
	middle := centre.Add(back.Mul(sin * sin))
	side := back.Cross(sphere.Vec{Z: 1}).Mul(sin * math.Sqrt(1-sin*sin))
	return middle.Add(side), middle.Sub(side), true
}

// Trace draws a curve in the plot, for a parameter from 0 to 1, wherever it exists and can be seen.
func (o Overlay) Trace(canvas sketch.Canvas, style sketch.Style, curve func(t float64) (sphere.Vec, bool)) {
	const steps = 48
	var run []sketch.Point
	for i := range steps + 1 {
		point, exists := curve(float64(i) / steps)
		at, seen := o.Project(point)
		if exists && seen {
			run = append(run, at)
		}
		if !exists || !seen || i == steps {
			canvas.Polyline(run, style)
			run = run[:0]
		}
	}
}

// drawOutline outlines the selected tree as the census has it, so that the photo can be held against it.
func (o Overlay) drawOutline(canvas sketch.Canvas) {
	shape := o.Forest.Tree(o.Selected)
	sides := func(style sketch.Style, from, to float64, radius func(float64) float64) {
		for side := range 2 {
			o.Trace(canvas, style, func(t float64) (sphere.Vec, bool) {
				height := from + (to-from)*(1-math.Cos(math.Pi*t))/2 // finest at the foot and the tip
				left, right, outside := o.Edges(shape.Centre(height), radius(height))
				return [...]sphere.Vec{left, right}[side], outside
			})
		}
	}
	ring := func(style sketch.Style, height, radius float64) {
		o.Trace(canvas, style, func(t float64) (sphere.Vec, bool) {
			return shape.Centre(height).Add(sphere.Toward(sphere.Angle(t)*sphere.FullTurn, 0).Mul(radius)), true
		})
	}
	sketch.Highlight(func(style sketch.Style) {
		if !o.Forest.Stands(o.Selected) {
			ring(style, 0, 2*shape.StemRadius(0))
			return
		}
		sides(style, 0, max(shape.CrownBase, plot.BreastHeight), shape.StemRadius)
		ring(style, shape.Breast, shape.BreastRadius)
		style.Width, style.Line.A = style.Width*0.7, style.Line.A/3*2
		sides(style, shape.CrownBase, shape.Height, shape.CrownRadius)
		ring(style, shape.CrownBase, shape.CrownRadius(shape.CrownBase))
	})
	if _, right, outside := o.Edges(shape.Centre(shape.Breast), shape.BreastRadius); outside {
		if at, seen := o.Project(right); seen {
			id := o.Forest.Census.Trees[o.Selected].ID
			sketch.Tag(canvas, at.Add(sketch.At(7, 0)), id, sketch.Type{Size: 12, Colour: sketch.Faded(shade, 1)}, sketch.Selection)
		}
	}
}

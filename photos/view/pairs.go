package view

import (
	"fmt"
	"image"
	"image/color"

	"plotsphere/photos"
	"plotsphere/photos/register"
	"plotsphere/scene/plot"
	"plotsphere/scene/sketch"
	"plotsphere/sphere"
)

// Bracket is a stem that a person has picked in the photo.
type Bracket struct {
	register.Snapped
	Text    string
	Doubted bool // it is far from its place on the map, or has none yet
}

// Brackets returns the layer that shows picked stems in the photo, numbered from 1.
func Brackets(brackets []Bracket) Layer {
	return func(canvas sketch.Canvas, o Overlay) {
		for i, b := range brackets {
			project := func(d sphere.Vec) (sketch.Point, bool) { return o.Project(o.Eye.Add(o.Photo.PlotFromPhoto.Apply(d))) }
			left, seen := project(b.Left)
			right, _ := project(b.Right)
			if !seen || o.Virtual {
				continue
			}
			paint, arm := color.NRGBA{110, 200, 255, 255}, sketch.At(0, 14)
			if b.Doubted {
				paint = sketch.Selection
			}
			for _, style := range []sketch.Style{{Line: shade, Width: 4}, {Line: paint, Width: 2}} {
				for _, line := range [][]sketch.Point{{left.Sub(arm), left.Add(arm)}, {right.Sub(arm), right.Add(arm)}, {left, right}} {
					canvas.Polyline(line, style)
				}
			}
			sketch.Tag(canvas, left.Add(right).Mul(0.5).Sub(arm.Mul(2)), fmt.Sprint(i+1, ": ", b.Text), sketch.Type{Size: 12, Colour: color.NRGBA{A: 255}, Align: sketch.Middle}, paint)
		}
	}
}

// MappedStems returns the layer that outlines and names a census's stems, without verdicts: in the forest, and in the photo if wanted.
func MappedStems(doc *photos.Document, census *plot.Census, inPhoto bool) Layer {
	outlines := Outlines(&photos.Verdicts{Doc: doc, Census: census}, "")
	return func(canvas sketch.Canvas, o Overlay) {
		if o.Virtual || inPhoto {
			outlines(canvas, o)
		}
	}
}

// Ray returns the direction in the plot that a pane of some size shows at a place.
func (l Look) Ray(at, pane sketch.Point) sphere.Vec {
	d, _ := sphere.NewPerspective(image.Pt(int(pane.X), int(pane.Y)), l.FOV).Direction(sphere.Pixel(at)) // every place has one
	return l.Pose().WorldFromCamera().Apply(d)
}

// Banner returns the layer that says something at the top of the photo's pane.
func Banner(text string) Layer {
	return func(canvas sketch.Canvas, o Overlay) {
		if o.Virtual {
			return
		}
		letters := sketch.Type{Size: 13, Colour: white, Align: sketch.Middle}
		for i, line := range linesOf(canvas, text, letters.Size) {
			sketch.Tag(canvas, sketch.At(canvas.Size().X/2, float64(46+i*lineHeight)), line, letters, shade)
		}
	}
}

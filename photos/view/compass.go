package view

import (
	"fmt"
	"image/color"
	"math"

	"github.com/golang/geo/r2"

	"plotsphere/scene/render"
	"plotsphere/scene/sketch"
	"plotsphere/sphere"
)

const compassHeight = 26 // logical pixels

var cardinals = map[int]string{0: "N", 90: "E", 180: "S", 270: "W"}

// drawCompass draws a strip of bearings along the top of a pane, each above where it meets a level horizon.
// Dots mark the rods and the selected tree; one that is out of view waits at the side to turn to.
func (o Overlay) drawCompass(canvas sketch.Canvas) {
	width := canvas.Size().X
	focal := width / 2 / math.Tan(o.Look.FOV.Radians()/2)
	place := func(bearing sphere.Angle) (x float64, inView bool) {
		off := (bearing - o.Look.Heading).Normalized()
		return width/2 + focal*math.Tan(min(max(off, -o.Look.FOV/2), o.Look.FOV/2).Radians()), off.Abs() < o.Look.FOV/2
	}
	sketch.Box(canvas, r2.RectFromPoints(sketch.Point{}, sketch.At(width, compassHeight)), 0, sketch.Style{Fill: shade})
	labelled, ticked := compassSteps(focal * math.Pi / 180)
	for degrees := 0; degrees < 360; degrees += ticked {
		x, inView := place(sphere.Degrees(float64(degrees)))
		if !inView {
			continue
		}
		length := 3.0
		if degrees%labelled == 0 {
			length = 6
			label, typ := fmt.Sprint(degrees), sketch.Type{Size: 11, Colour: sketch.Faded(white, 0.75), Align: sketch.Middle}
			if letter, ok := cardinals[degrees]; ok {
				label, typ.Size, typ.Colour = letter, 13, white
			}
			if fromCentre := math.Abs(x - width/2); fromCentre > 38 && fromCentre < width/2-12 {
				canvas.Text(sketch.At(x, 10), label, typ)
			}
		}
		canvas.Polyline([]sketch.Point{sketch.At(x, compassHeight-length), sketch.At(x, compassHeight)}, sketch.Style{Line: sketch.Faded(white, 0.7), Width: 1})
	}
	dot := func(point sphere.Vec, paint color.NRGBA, always bool) {
		if x, inView := place(sphere.Azimuth(point.Sub(o.Eye))); inView || always {
			canvas.Disc(sketch.At(min(max(x, 6), width-6), compassHeight-4), 3.5, sketch.Style{Fill: paint, Line: white, Width: 1})
		}
	}
	for _, rod := range o.Rods {
		dot(sphere.Vec{X: rod.At.X, Y: rod.At.Y}, color.NRGBA(render.RodRed), false)
	}
	if o.Selected != NoTree {
		dot(o.Forest.Tree(o.Selected).Foot, sketch.Selection, true)
	}
	heading := math.Mod(math.Round(sphere.Bearing(o.Look.Heading).Degrees()*10), 3600) / 10
	sketch.Tag(canvas, sketch.At(width/2, 10), fmt.Sprintf("%.1f°", heading), sketch.Type{Size: 11, Colour: sketch.Faded(shade, 1), Align: sketch.Middle}, white)
	canvas.Polygon([]sketch.Point{sketch.At(width/2-4, 18), sketch.At(width/2+4, 18), sketch.At(width/2, 24)}, sketch.Style{Fill: white})
}

// compassSteps returns the degrees between labels and between ticks.
func compassSteps(pixelsPerDegree float64) (labelled, ticked int) {
	for _, steps := range [][2]int{{1, 1}, {2, 1}, {5, 1}, {10, 5}, {15, 5}} {
		if float64(steps[0])*pixelsPerDegree >= 46 {
			return steps[0], steps[1]
		}
	}
	return 30, 10
}

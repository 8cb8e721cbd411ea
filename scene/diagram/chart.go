package diagram

import (
	"cmp"
	"fmt"
	"image/color"
	"math"

	"github.com/golang/geo/r2"

	"plotsphere/scene/sketch"
)

// Series is one value for each place along a chart. NaN is none.
type Series struct {
	Name       string
	Values, SD []float64 // SD may be nil
}

// Chart sets the photos' values beside the model's, from zero upward.
type Chart struct {
	Title  string
	Places []string
	Series [2]Series // the photos', and the model's; either may be empty
	Bars   bool      // the places are separate things, not steps along a scale
}

// modelColour differs from either palette's accent, also for the colour-blind.
var modelColour = color.NRGBA{226, 132, 20, 255}

const chartText = 11

// Draw fills a canvas with the chart.
func (c Chart) Draw(canvas sketch.Canvas, palette Palette) {
	const left, top, right, bottom = 40, 30, 14, 22
	size := canvas.Size()
	sketch.Box(canvas, whole(canvas).ExpandedByMargin(1), 0, sketch.Style{Fill: palette.Paper})
	canvas.Text(sketch.At(10, 13), c.Title, sketch.Type{Size: chartText + 1, Colour: palette.Ink})
	quiet := func(x, y float64, align sketch.Align, text string) {
		canvas.Text(sketch.At(x, y), text, sketch.Type{Size: chartText, Colour: sketch.Faded(palette.Ink, 0.75), Align: align})
	}
	base, most, width := size.Y-bottom, roundUp(c.highest()), (size.X-left-right)/float64(max(1, len(c.Places)))
	place := func(along, value float64) sketch.Point {
		return sketch.At(left+(along+0.5)*width, base-max(value, 0)/most*(base-top))
	}
	for _, share := range []float64{0, 0.5, 1} {
		y := place(0, share*most).Y
		canvas.Polyline([]sketch.Point{{X: left, Y: y}, {X: size.X - right, Y: y}}, sketch.Style{Line: sketch.Faded(palette.Grid, 0.6), Width: 1})
		quiet(left-5, y, sketch.Right, fmt.Sprintf("%.6g", share*most))
	}
	free := math.Inf(-1)
	for i, name := range c.Places {
		if x, half := place(float64(i), 0).X, sketch.TextWidth(name, chartText)/2+3; x-half >= free {
			quiet(x, base+bottom/2, sketch.Middle, name)
			free = x + half
		}
	}
	legend := size.X - right
	for s := len(c.Series) - 1; s >= 0; s-- {
		if series, paint := c.Series[s], [2]color.NRGBA{palette.Accent, modelColour}[s]; c.drawSeries(canvas, s, place, paint, palette) {
			quiet(legend, 13, sketch.Right, series.Name)
			legend -= sketch.TextWidth(series.Name, chartText) + 22
			canvas.Disc(sketch.At(legend+13, 13), 4.5, sketch.Style{Fill: paint})
		}
	}
}

func (s Series) spread(i int) float64 {
	if s.SD == nil {
		return 0
	}
	return s.SD[i]
}

func (c Chart) highest() float64 {
	var highest float64
	for _, series := range c.Series {
		for i, value := range series.Values {
			if reach := value + series.spread(i); reach > highest {
				highest = reach
			}
		}
	}
	return cmp.Or(highest, 1)
}

func (c Chart) drawSeries(canvas sketch.Canvas, s int, place func(along, value float64) sketch.Point, paint color.NRGBA, palette Palette) (drawn bool) {
	series, bar := c.Series[s], min(0.36, 0.05*float64(len(c.Places)))
	var line []sketch.Point
	for i, value := range series.Values {
		along := float64(i)
		switch {
		case math.IsNaN(value):
			continue
		case c.Bars:
			along += (float64(s) - 0.5) * bar
			sketch.Box(canvas, r2.RectFromPoints(place(along-bar/2, 0), place(along+bar/2, value)), 0, sketch.Style{Fill: paint})
		default:
			line = append(line, place(along, value))
			canvas.Disc(place(along, value), 3.5, sketch.Style{Fill: paint})
		}
		if sd := series.spread(i); sd > 0 {
			canvas.Polyline([]sketch.Point{place(along, value-sd), place(along, value+sd)}, sketch.Style{Line: sketch.Faded(palette.Ink, 0.8), Width: 1.2})
		}
		drawn = true
	}
	canvas.Polyline(line, sketch.Style{Line: paint, Width: 2})
	return drawn
}

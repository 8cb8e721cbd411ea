package diagram

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"plotsphere/scene/sketch"
	"plotsphere/scene/species"
)

const (
	margin      = 12  // between the canvas's edge and its legend, scale and north arrow
	legendWidth = 172 // of one column
)

// drawLegend lists the forms that stand, commonest first, in as many columns as the height needs.
func (s Stand) drawLegend(canvas sketch.Canvas) {
	counts := map[species.Form]int{}
	for i := range s.Forest.Census.Trees {
		if s.Forest.Stands(i) {
			counts[s.Forest.Tree(i).Form]++
		}
	}
	if !s.Legend || len(counts) == 0 {
		return
	}
	forms := slices.SortedFunc(maps.Keys(counts), func(a, b species.Form) int { return cmp.Or(counts[b]-counts[a], int(a-b)) })
	const line, column, pad = 19, legendWidth, 6
	rows := min(len(forms), max(1, int(canvas.Size().Y-6*margin)/line))
	columns := (len(forms) + rows - 1) / rows
	box := r2.RectFromPoints(sketch.At(margin, margin), sketch.At(margin+float64(columns*column), margin+float64(rows*line+2*pad)))
	sketch.Box(canvas, box, 5, sketch.Style{Fill: sketch.Faded(s.Palette.Paper, 0.9), Line: s.Palette.Grid, Width: 0.5})
	for i, form := range forms {
		at := sketch.At(margin+float64(i/rows*column), margin+pad+(float64(i%rows)+0.5)*line)
		canvas.Disc(at.Add(sketch.At(15, 0)), 5.5, crownStyle(colourOf(form), 5.5))
		canvas.Text(at.Add(sketch.At(27, 0)), form.String(), sketch.Type{Size: 12, Colour: s.Palette.Ink})
		canvas.Text(at.Add(sketch.At(column-10, 0)), fmt.Sprint(counts[form]), sketch.Type{Size: 11, Colour: sketch.Faded(s.Palette.Ink, 0.65), Align: sketch.Right})
	}
}

// roundLength returns the greatest length of the series 1, 2, 5, 10, 20... that is at most limit.
func roundLength(limit float64) float64 {
	decade := math.Pow(10, math.Floor(math.Log10(limit)))
	for _, factor := range []float64{5, 2} {
		if factor*decade <= limit {
			return factor * decade
		}
	}
	return decade
}

func longestScale(canvas sketch.Canvas) float64 { return min(canvas.Size().X/4, 160) }

// scaleRoom returns what the longest scale bar would cover.
func scaleRoom(canvas sketch.Canvas) r2.Rect {
	return r2.RectFromPoints(sketch.At(0, canvas.Size().Y), sketch.At(margin+longestScale(canvas), canvas.Size().Y-margin-9))
}

// drawScale draws a scale bar in the bottom left corner; where is added to its label.
func (p Palette) drawScale(canvas sketch.Canvas, pixelsPerMetre float64, where string) {
	metres := roundLength(longestScale(canvas) / pixelsPerMetre)
	label := fmt.Sprintf("%g m%s", metres, where)
	left := sketch.At(margin, canvas.Size().Y-margin)
	right, tick := left.Add(sketch.At(metres*pixelsPerMetre, 0)), sketch.At(0, -4)
	plate := r2.RectFromPoints(left.Add(sketch.At(-5, -9)), right.Add(sketch.At(sketch.TextWidth(label, 10)+11, 6)))
	sketch.Box(canvas, plate, 3, sketch.Style{Fill: sketch.Faded(p.Paper, 0.85)})
	canvas.Polyline([]sketch.Point{left.Add(tick), left, right, right.Add(tick)}, sketch.Style{Line: p.Ink, Width: 1.2})
	canvas.Text(right.Add(sketch.At(6, -2)), label, sketch.Type{Size: 10, Colour: p.Ink})
}

const northRadius = 16

func northAt(canvas sketch.Canvas) sketch.Point { return sketch.At(canvas.Size().X-margin-9, margin+9) }

// drawNorth draws the plot's +y direction, a unit vector on the canvas, in the top right corner.
func (p Palette) drawNorth(canvas sketch.Canvas, north sketch.Point) {
	centre, side := northAt(canvas), north.Ortho().Mul(4)
	canvas.Disc(centre, northRadius, sketch.Style{Fill: sketch.Faded(p.Paper, 0.85)})
	base := centre.Add(north.Mul(2))
	canvas.Polygon([]sketch.Point{centre.Add(north.Mul(14)), base.Add(side), base.Sub(side)}, sketch.Style{Fill: p.Ink})
	canvas.Text(centre.Sub(north.Mul(6)), "N", sketch.Type{Size: 10, Colour: p.Ink, Align: sketch.Middle})
}

package diagram

import (
	"fmt"
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"plotsphere/scene/plot"
	"plotsphere/scene/sketch"
)

// DrawHistogram fills a canvas with a stand's stems a hectare by diameter class.
func DrawHistogram(canvas sketch.Canvas, stand *plot.Summary, palette Palette) {
	const left, top, right, bottom, textSize = 36, 20, 12, 17, 10
	size := canvas.Size()
	sketch.Box(canvas, r2.RectFromPoints(sketch.At(-1, -1), size.Add(sketch.At(1, 1))), 0, sketch.Style{Fill: palette.Paper})
	label := func(x, y float64, align sketch.Align, text string) {
		canvas.Text(sketch.At(x, y), text, sketch.Type{Size: textSize, Colour: sketch.Faded(palette.Ink, 0.75), Align: align})
	}
	label(size.X-right, top/2, sketch.Right, "Living stems/ha by diameter (cm)")
	if len(stand.Classes) == 0 {
		return
	}
	base, width, most := size.Y-bottom, (size.X-left-right)/float64(len(stand.Classes)), roundUp(slices.Max(stand.Classes))
	for _, share := range []float64{0, 0.5, 1} {
		y := base - share*(base-top)
		canvas.Polyline([]sketch.Point{{X: left, Y: y}, {X: size.X - right, Y: y}}, sketch.Style{Line: sketch.Faded(palette.Grid, 0.6), Width: 1})
		if share > 0 {
			label(left-4, y, sketch.Right, fmt.Sprintf("%.6g", share*most))
		}
	}
	for i, stems := range stand.Classes {
		if x := left + float64(i)*width; stems > 0 { // a rare class still shows
			bar := r2.RectFromPoints(sketch.At(x+0.5, base), sketch.At(x+width-0.5, base-max(1, stems/most*(base-top))))
			sketch.Box(canvas, bar, 0, sketch.Style{Fill: palette.Accent})
		}
	}
	every := int(24/width) + 1
	for i := 0; i <= len(stand.Classes); i += every {
		label(left+float64(i)*width, base+bottom/2, sketch.Middle, fmt.Sprint(float64(i)*stand.ClassWidth))
	}
}

// roundUp returns the next round number whose half is round too.
func roundUp(value float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(value)))
	for _, step := range []float64{1, 1.2, 1.6, 2, 3, 4, 5, 6, 8} {
		if value <= step*power {
			return step * power
		}
	}
	return 10 * power
}

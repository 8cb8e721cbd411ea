package studio

import (
	"math"

	"github.com/golang/geo/r2"

	"plotsphere/scene/sketch"
)

// drawCosts tabulates what each mistake costs by itself, and what all cost together.
func (s *sheet) drawCosts(box r2.Rect, target stem) {
	const column = 88
	step, y := box.Size().Y/(float64(len(mistakes))+1.6), box.Y.Lo
	write := func(colour sketch.Type, cells ...string) {
		s.canvas.Text(sketch.At(box.X.Lo, y), cells[0], colour)
		colour.Align = sketch.Right
		for i, cell := range cells[1:] {
			s.canvas.Text(sketch.At(box.X.Hi-float64(2-i)*column, y), cell, colour)
		}
		y += step
	}
	rule := func() {
		s.canvas.Polyline([]sketch.Point{{X: box.X.Lo, Y: y - step/2}, {X: box.X.Hi, Y: y - step/2}}, sketch.Style{Line: s.Palette.Grid, Width: 1})
	}
	row := func(name string, c cost, typ sketch.Type) {
		write(typ, name, FormatNumber(c.degrees, 2)+"°", signed(c.onSeam)+" cm", signed(c.offSeam)+" cm")
	}
	plain, faultless := sketch.Type{Size: textSize - 1, Colour: s.Palette.Ink}, s.State.Faultless()
	y += step / 5
	write(plain, "Mistake", "Direction", "On seam", "Off seam")
	rule()
	for _, key := range mistakes {
		typ := plain
		if math.Abs(s.State[key]-faultless[key]) < 1e-6 {
			typ.Colour = sketch.Faded(typ.Colour, 0.55)
		}
		row(Settings[key].Label+" "+Settings[key].Format(s.State[key]), faultless.With(key, s.State[key]).costOf(target), typ)
	}
	rule()
	total := s.State.costOf(target)
	plain.Colour = s.Palette.Accent
	row("All together", total, plain)
	s.Readings[costDegrees], s.Readings[costOnSeam], s.Readings[costOffSeam] = total.degrees, total.onSeam, total.offSeam
	s.Readings[stemDistance], s.Readings[seamDoubled] = target.distance, total.doubled
}

func signed(value float64) string {
	if value >= 0.05 {
		return "+" + FormatNumber(value, 1)
	}
	return FormatNumber(value, 1)
}

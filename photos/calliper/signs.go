package calliper

import (
	"math"

	"plotsphere/sphere/robust"
)

// signs holds what speaks for an edge, by row and column. A step lies on the left of its column.
type signs struct {
	click        int
	steps        [][]tone
	short, long  [][]float64 // the surprise of a step in its own row, and in five rows together
	grain, apart [][]float64 // that of a step in roughness, and of a column's colour against the click's
}

// grid makes a value for each column of each row.
func grid[T any](rows []row, value func(i, x int) T) [][]T {
	values := make([][]T, len(rows))
	for i := range rows {
		values[i] = make([]T, len(rows[i].rgb))
		for x := range values[i] {
			values[i][x] = value(i, x)
		}
	}
	return values
}

func readSigns(rows []row, bark core) signs {
	patches := grid(rows, func(i, x int) patch { return rows[i].patch(x, x+1) })
	s := signs{click: (bark.clicked.from + bark.clicked.to) / 2}
	s.steps = grid(rows, func(i, x int) tone {
		across := func(reach int) tone { return at(patches[i], x+reach).surface.Sub(at(patches[i], x-1-reach).surface) }
		return across(0).Mul(2.0 / 3).Add(across(1).Mul(1.0 / 3))
	})
	s.short = bark.surprise(s.steps, 0.008)
	// Strong steps are tamed, so that one row cannot speak for five.
	tamed := grid(rows, func(i, x int) tone { return s.steps[i][x].Mul(1 / math.Sqrt(1+s.short[i][x]/10)) })
	s.long = bark.surprise(grid(rows, func(i, x int) (mean tone) {
		for _, row := range tamed[max(0, i-2):min(len(rows), i+3)] {
			mean = mean.Add(row[x].Mul(0.2))
		}
		return mean
	}), 0.004)
	s.grain = bark.surprise(grid(rows, func(i, x int) (step tone) {
		for reach := range 3 {
			step.X += (at(patches[i], x+reach).roughness - at(patches[i], x-1-reach).roughness) / 3
		}
		return step
	}), 0.05)
	clicked := make([]tone, len(rows))
	for i := range rows {
		clicked[i] = rows[i].patch(bark.clicked.from, bark.clicked.to).surface
	}
	s.apart = bark.surprise(grid(rows, func(i, x int) tone { return patches[i][x].surface.Sub(clicked[i]) }), 0.03)
	return s
}

// peak is a place in a row where the bark may end.
type peak struct{ column, chance float64 }

// peaks returns the steepest steps in a row.
func (s *signs) peaks(i int) (peaks []peak) {
	steepness := func(x int) float64 { return math.Sqrt(s.short[i][x] + 2*s.long[i][x]) }
	for x := 2; x < len(s.steps[i])-1; x++ {
		if shift, ok := crest(steepness(x-1), steepness(x), steepness(x+1)); ok {
			peaks = append(peaks, peak{float64(x) + shift, s.chance(i, x)})
		}
	}
	return peaks
}

// crest returns where a parabola through three values is highest, if the middle one is.
func crest(before, here, after float64) (shift float64, ok bool) {
	return robust.Crest(before, here, after), here > before && here >= after
}

// chance returns how likely a step is to be a stem's edge, and not a mark on its bark. The weights are those
// of a logistic regression on four simulated forests, made less sure because neighbouring rows say much the same.
func (s *signs) chance(i, x int) float64 {
	const surest = 0.97
	beyond := x + 1
	if x < s.click {
		beyond = x - 3
	}
	outside := func(i int) float64 {
		return math.Log1p((at(at(s.apart, i), beyond) + at(at(s.apart, i), beyond+1)) / 2)
	}
	odds := math.Exp(-6.4 + 0.5*(outside(i-1)+outside(i+1)) + 1.6*math.Log1p(s.long[i][x]) +
		0.55*math.Log1p(s.grain[i][x]) + 0.7*math.Log(0.01+s.steps[i][x].Norm()))
	return surest * odds / (1 + odds)
}

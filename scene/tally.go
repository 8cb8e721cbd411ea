package scene

import "math"

// Tally sums a group of trees.
type Tally struct {
	Trees     int
	BasalArea float64 // square metres at breast height
	Volume    float64 // cubic metres, of the drawn stems
}

// Summary says what a scenario leaves and takes. Marked trees also count as standing.
type Summary struct {
	Standing, Felled Tally
	Marked           map[Mark]Tally
}

// Summary sums the trees that stand in the census.
func (f *Forest) Summary() Summary {
	s := Summary{Marked: map[Mark]Tally{}}
	for i := range f.shapes {
		shape := &f.shapes[i]
		add := func(t Tally) Tally {
			return Tally{t.Trees + 1, t.BasalArea + math.Pi*shape.BreastRadius*shape.BreastRadius, t.Volume + shape.Volume()}
		}
		if f.felled[i] {
			s.Felled = add(s.Felled)
		} else if f.Stands(i) {
			s.Standing = add(s.Standing)
		}
		if mark := f.marks[i]; mark != NoMark {
			s.Marked[mark] = add(s.Marked[mark])
		}
	}
	return s
}

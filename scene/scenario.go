package scene

import (
	"fmt"
	"image/color"
	"maps"
	"slices"
)

// Mark is the colour of a ring painted round a stem at breast height.
type Mark int

// The marks, in the order in which clicks cycle through them.
const (
	NoMark Mark = iota
	Red
	Yellow
	Blue
	White
)

var markNames = []string{"none", "red", "yellow", "blue", "white"}

// String returns the colour's name.
func (m Mark) String() string { return markNames[m] }

// Colour returns the paint's colour; transparent for NoMark.
func (m Mark) Colour() color.RGBA {
	return [...]color.RGBA{{}, {232, 36, 32, 255}, {255, 214, 20, 255}, {30, 110, 255, 255}, {250, 250, 250, 255}}[m]
}

// MarshalText stores a mark by its name.
func (m Mark) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads a mark's name.
func (m *Mark) UnmarshalText(name []byte) error {
	i := slices.Index(markNames, string(name))
	if i < 0 {
		return fmt.Errorf("%q is not a mark; use red, yellow, blue or white", name)
	}
	*m = Mark(i)
	return nil
}

// Scenario is marking and felling over a census, by tree id; the census itself is never edited.
// Its methods return changed copies, so old values serve for undo.
type Scenario struct {
	Marks  map[string]Mark `json:"marks,omitempty"`
	Felled []string        `json:"felled,omitempty"` // in the order of felling
}

// Empty reports whether nothing is marked or felled.
func (s Scenario) Empty() bool { return len(s.Marks) == 0 && len(s.Felled) == 0 }

// CycleMark gives a tree the next colour, and no mark after the last.
func (s Scenario) CycleMark(id string) Scenario {
	marks := map[string]Mark{}
	maps.Copy(marks, s.Marks)
	if marks[id]++; marks[id] > White {
		delete(marks, id)
	}
	s.Marks = marks
	return s
}

// Fell fells a tree. It keeps its mark, for when it is restored.
func (s Scenario) Fell(id string) Scenario {
	s = s.Restore(id)
	s.Felled = append(s.Felled, id)
	return s
}

// Restore stands a felled tree up again.
func (s Scenario) Restore(id string) Scenario {
	s.Felled = slices.DeleteFunc(slices.Clone(s.Felled), func(felled string) bool { return felled == id })
	return s
}

// With returns the forest under a scenario, in place of any earlier one.
// Ids that do not stand in this census are ignored.
func (f *Forest) With(s Scenario) *Forest {
	changed := *f
	changed.marks, changed.felled = map[int]Mark{}, map[int]bool{}
	felled := map[string]bool{}
	for _, id := range s.Felled {
		felled[id] = true
	}
	for i := range f.Census.Trees {
		switch t := &f.Census.Trees[i]; {
		case !t.Status.Standing():
		case felled[t.ID]:
			changed.felled[i] = true
		case s.Marks[t.ID] != NoMark:
			changed.marks[i] = s.Marks[t.ID]
		}
	}
	return &changed
}

// Mark returns the ring on a standing tree.
func (f *Forest) Mark(i int) Mark { return f.marks[i] }

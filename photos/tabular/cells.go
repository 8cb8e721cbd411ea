package tabular

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"plotsphere/scene/plotfile"
	"plotsphere/scene/plotfile/table"
)

// Has reports whether the header names a column.
func (s *Sheet) Has(name string) bool {
	_, found := s.columns[name]
	return found
}

func (s *Sheet) index(name string) int {
	if !s.Has(name) {
		return math.MaxInt
	}
	return s.columns[name]
}

// Text returns a row's cell as it was typed; it is empty if there is no such column.
func (s *Sheet) Text(row int, name string) string {
	cell := s.Rows[row].Cell(s.index(name))
	if bare := strings.TrimPrefix(cell, "'"); plotfile.Inert(bare) == cell {
		return bare
	}
	return cell
}

// Numbers returns a column's numbers, with NaN for empty cells. See Err.
func (s *Sheet) Numbers(name string) []float64 {
	numbers, err := s.Column(s.index(name), "")
	if err != nil { // nothing shows what the mark in 1,234 is, so it is the one that goes with the separator, or none
		commas := slices.ContainsFunc(s.Rows, func(r table.Row) bool { return strings.Contains(r.Cell(s.index(name)), ",") })
		if commas != (s.Separator == ';') {
			s.err = fmt.Errorf("the column %s may have decimal marks or thousands marks; save it without the latter, with commas between the cells and decimal points", name)
		}
		numbers, _ = s.Column(s.index(name), map[bool]string{true: ",", false: "."}[commas]) // a stated mark leaves no doubt
	}
	s.refuse(name, strings.TrimSuffix("number of "+s.units[name], " of "), func(row int) bool {
		return math.IsNaN(numbers.Values[row]) || numbers.Units[row] != "" && !s.isUnit(name, numbers.Units[row])
	})
	return numbers.Values
}

// Times returns a column's dates, with the zero time for empty cells. See Err.
func (s *Sheet) Times(name string) []time.Time {
	times, err := s.Dates(s.index(name), "")
	if err != nil {
		s.err = fmt.Errorf("the column %s: %w", name, err)
		return make([]time.Time, len(s.Rows))
	}
	s.refuse(name, "date", func(row int) bool { return times[row].IsZero() })
	return times
}

func (s *Sheet) refuse(name, kind string, unread func(row int) bool) {
	for row := range s.Rows {
		if cell := s.Text(row, name); s.err == nil && !table.IsMissing(cell) && unread(row) {
			s.err = fmt.Errorf("line %d has %q as its %s; write a plain %s", s.Rows[row].Line, cell, name, kind)
		}
	}
}

// Err returns the fault, if any, that Numbers or Times has met.
func (s *Sheet) Err() error { return s.err }

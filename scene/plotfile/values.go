package plotfile

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"plotsphere/scene/plotfile/table"
)

// values is a column of numbers in metres, degrees or whatever else its role is measured in.
// The zero value stands for a column that the table does not have.
type values struct {
	column
	numbers []float64
}

// at returns a row's value, or NaN.
func (v *values) at(row int) float64 {
	if v.numbers == nil {
		return math.NaN()
	}
	return v.numbers[row]
}

// values reads a role's column for a census.
func (r *reading) values(role Role, census string) values {
	c, ok := r.columns.in(role, census)
	if !ok && (census != "" || !r.columns.has(role)) {
		return values{}
	} else if !ok {
		c = r.columns[role][0]
	}
	r.use(role, c)
	if c.mean == nil {
		return values{c, r.measured(role, c)}
	}
	means, counts := make([]float64, len(r.sheet.Rows)), make([]float64, len(r.sheet.Rows))
	for _, index := range append([]int{c.index}, c.mean...) {
		for i, value := range r.measured(role, column{heading: c.heading, index: index}) {
			if value > 0 {
				means[i], counts[i] = means[i]+value, counts[i]+1
			}
		}
	}
	for i := range means {
		means[i] /= counts[i]
	}
	return values{c, means}
}

// measured reads one column, and records its unit.
func (r *reading) measured(role Role, c column) []float64 {
	read, err := r.sheet.Column(c.index, r.options.Decimal)
	r.err = cmp.Or(r.err, err)
	typed := map[string]unitFacts{}
	for _, row := range slices.Sorted(maps.Keys(read.Units)) {
		if _, seen := typed[read.Units[row]]; !seen {
			typed[read.Units[row]] = unitSpelt(read.Units[row]).facts()
		}
		if unit := typed[read.Units[row]]; c.unit == "" && unit.measure == role.measure() && len(read.Units)*2 > len(read.Values) {
			c.unit = unit.unit
		}
	}
	r.Units[role] = r.unit(role, c)
	size := r.Units[role].facts().size
	for i, value := range read.Values {
		scale := size
		if text, has := read.Units[i]; has {
			if scale = typed[text].size; typed[text].measure != role.measure() {
				scale = math.NaN()
			}
		}
		if read.Values[i] = value * scale; value == -999 || value == -9999 || math.Abs(value) > 1e9 {
			read.Values[i] = math.NaN()
		}
	}
	return read.Values
}

// unit returns a column's unit: the user's, else its heading's, else its format's, else that of its kin, else the usual one.
func (r *reading) unit(role Role, c column) Unit {
	if unit := r.chosenUnits[role]; unit != "" {
		return unit
	}
	kin := role.follows()
	if unit := r.chosenUnits[kin]; unit != "" && (c.unit == "" || kin != Height && kin != Azimuth) {
		return unit
	}
	if c.unit.facts().measure == role.measure() {
		return c.unit
	}
	if unit := cmp.Or(r.remembered.Units[role], r.remembered.Units[kin], r.stated.units[role]); unit != "" {
		return unit
	}
	if unit := r.stated.units[Position]; unit != "" && kin == Position {
		return unit
	}
	r.Assumed[role] = true
	if partner := map[Role]Role{X: Y, Y: X, Easting: Northing, Northing: Easting}[role]; r.columns.has(partner) {
		return cmp.Or(r.columns[partner][0].unit, "m")
	}
	if role == DBH && r.stated.forestGEO {
		return "mm"
	}
	return cmp.Or(r.Units[kin], r.chosenUnits[kin.follows()], role.Units()[0])
}

// describe says why a row has no value in a column.
func (r *reading) describe(v *values, row int) string {
	if cell := r.sheet.Rows[row].Cell(v.index); cell != "" {
		return fmt.Sprintf("%s is %.40q", v.name, cell)
	}
	return v.name + " is empty"
}

// take returns a row's value if it lies from low to high. Nothing, 0 and negative codes are gaps;
// anything else is a problem.
func (r *reading) take(v *values, row int, low, high float64) (float64, bool) {
	if v.numbers == nil {
		return 0, false
	}
	value := tidy(v.numbers[row])
	switch {
	case value >= low && value <= high:
		return value, true
	case value <= 0 || table.IsMissing(r.sheet.Rows[row].Cell(v.index)):
	case math.IsNaN(value):
		r.problem(r.line(row), "%s, which is not a number and was not used", r.describe(v, row))
	default:
		r.problem(r.line(row), "%s, which is out of range and was not used", r.describe(v, row))
	}
	return 0, false
}

package plotfile

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"plotsphere/scene/plotfile/table"
	"plotsphere/scene/words"
)

// north is what a heading is measured from. Each is one correction further from the plot's +y.
type north int

const (
	plotNorth north = iota
	gridNorth
	trueNorth
	magneticNorth
)

var northWords = [...]string{
	plotNorth:     "plot local p y flache lokal placette parcela plocha mistni",
	gridNorth:     "grid map g gn utm gitter gitternord grille quadrillage cuadricula sitovy kartograficky",
	trueNorth:     "tru t tn geographic geografisch geographisch rechtweisend geographique vrai verdadero geografico zemepisny pravy",
	magneticNorth: "magnetic mag m mn compass magnetisch kompass magnetiqu boussole magnetico brujula magneticky",
}

func northNamed(text string) (north, bool) {
	parts := words.Split(text)
	for _, word := range parts {
		for n, list := range northWords {
			if slices.Contains(strings.Fields(list), word) && (len(word) > 1 || len(parts) == 1) {
				return north(n), true
			}
		}
	}
	return plotNorth, false
}

var compassPoints = strings.Fields("N NNE NE ENE E ESE SE SSE S SSW SW WSW W WNW NW NNW")

// headings returns each row's heading in degrees from the plot's +y, or NaN.
func (r *pointReading) headings() ([]float64, error) {
	noted := r.values(Heading, "")
	if err := r.checkCircle(Heading, &noted); err != nil {
		return nil, err
	}
	references, declinations, convergences := r.labels(North), r.eastward(Declination), r.eastward(Convergence)
	usual, named := northNamed(noted.name) // "compass", "heading (magnetic)"
	if !named && references == nil && noted.numbers != nil && (declinations.numbers != nil || r.options.DeclinationDeg != nil) {
		usual = magneticNorth
		r.note("a declination is given, so %s was taken as magnetic; a column called north says otherwise", noted.name)
	}
	headings := make([]float64, len(r.sheet.Rows))
	for row := range headings {
		heading, ok := r.heading(&noted, row)
		if !ok {
			headings[row] = math.NaN()
			continue
		}
		from := usual
		if references != nil && references[row] != "" {
			if from, ok = northNamed(references[row]); !ok {
				return nil, fmt.Errorf("line %d: %.40q is no kind of north; write magnetic, true, grid or plot", r.line(row), references[row])
			}
		}
		if from >= magneticNorth {
			heading += r.correction(declinations.at(row), r.options.DeclinationDeg, "magnetic", "declination")
		}
		if from >= trueNorth {
			heading -= r.correction(convergences.at(row), r.options.ConvergenceDeg, "magnetic or true", "convergence")
		}
		if from >= gridNorth {
			heading -= r.axisBearing()
		}
		headings[row] = heading
	}
	return headings, nil
}

// eastward reads a column of corrections, which may be written as on a map: 10 W is -10.
func (r *pointReading) eastward(role Role) values {
	angles := r.values(role, "")
	for row, angle := range angles.numbers {
		cell := strings.ToUpper(r.sheet.Rows[row].Cell(angles.index))
		if finite(angle) || table.IsMissing(cell) {
			continue
		}
		if angles.numbers[row] = table.Number(strings.Trim(cell, "EW° ")); !finite(angles.numbers[row]) || !strings.ContainsAny(cell, "EW") {
			r.err = cmp.Or(r.err, fmt.Errorf("line %d: %s; write it in decimal degrees, as 2.5 E or -2.5", r.line(row), r.describe(&angles, row)))
		} else if strings.Contains(cell, "W") {
			angles.numbers[row] = -math.Abs(angles.numbers[row])
		}
	}
	return angles
}

// heading reads a number, or a point of the compass.
func (r *pointReading) heading(noted *values, row int) (float64, bool) {
	if noted.numbers == nil {
		return 0, false
	}
	cell := r.sheet.Rows[row].Cell(noted.index)
	if i := slices.Index(compassPoints, strings.ToUpper(table.Text(cell))); i >= 0 {
		return float64(i) * 22.5, true
	}
	return r.take(noted, row, -360, 360)
}

// correction returns the row's own angle, else the user's, else 0 with a note.
func (r *pointReading) correction(own float64, given *float64, north, name string) float64 {
	switch {
	case finite(own):
		return own
	case given != nil:
		return *given
	}
	r.note("headings are from %s north, and the %s was taken as 0; give it with --%[2]s", north, name)
	return 0
}

func (r *pointReading) axisBearing() float64 {
	if given := r.options.AxisBearingDeg; given != nil {
		return *given
	}
	if r.plot.AxisBearing == 0 && r.plot.MapOrigin == nil {
		r.note("the plot's y axis was taken to point to grid north; give its bearing with --axis-bearing")
	}
	return r.plot.AxisBearing.Degrees()
}

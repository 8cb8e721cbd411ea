package plotfile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"plotsphere/scene/plot"
	"plotsphere/sphere"
)

// FieldPoint is one visit to a photo point, as noted in the field.
type FieldPoint struct {
	Name        string
	Position    plot.Point   // local
	LensHeight  float64      // metres above the ground
	Heading     sphere.Angle // of the front lens, clockwise from the plot's +y
	HasHeading  bool
	Date        time.Time // zero if none was noted
	Accuracy    float64   // of the position, in metres
	Front, Back string    // file names; a single photo is Front
}

// FieldSheet is a list of photo points. A name repeats only with another date.
type FieldSheet struct {
	Report
	Points []FieldPoint
}

// What a field sheet means by leaving them out, in metres.
const (
	// DefaultLensHeight is assumed where nobody noted one, in metres.
	DefaultLensHeight = 1.5
	defaultAccuracy   = 1
)

// ReadFieldSheet reads a plot's photo points, given in its tree table's coordinates or on the map.
// With an error it returns no points, but still the columns that it had found.
func ReadFieldSheet(path string, p *plot.Plot, options Options) (*FieldSheet, error) {
	sheet := &FieldSheet{}
	if err := options.check(); err != nil {
		return sheet, err
	}
	r := &pointReading{reading: newReading(&pointTable, &sheet.Report, &options), plot: p}
	r.stated.units = map[Role]Unit{Position: cmp.Or(options.Units[Position], options.Units[X])} // as the tree table was said to be
	err := r.open(context.Background(), path)
	if err == nil {
		sheet.Points, err = r.points()
	}
	if err = cmp.Or(r.err, err); err != nil {
		r.reportGuesses()
		return &FieldSheet{Report: sheet.Report}, inFile(path, err)
	}
	if r.Units[X] == "m" || r.Units[Easting] == "m" { // which checking the points against the plot has borne out
		for _, role := range []Role{X, Y, Easting, Northing} {
			delete(r.Assumed, role)
		}
	}
	r.noteUnread()
	r.finish()
	return sheet, nil
}

type pointReading struct {
	*reading
	plot *plot.Plot
}

func (r *pointReading) points() ([]FieldPoint, error) {
	if err := r.keepOwnPlot(); err != nil {
		return nil, err
	}
	places, err := r.localPlaces()
	if err != nil {
		return nil, err
	}
	dates, err := r.dates()
	if err != nil {
		return nil, err
	}
	headings, err := r.headings()
	if err != nil {
		return nil, err
	}
	text := func(role Role) []string {
		return append(r.labels(role), make([]string, len(dates))...) // empty if there is no such column
	}
	names, front, back, photo := text(Point), text(Front), text(Back), text(Photo)
	lens, accuracy := r.values(LensHeight, ""), r.values(Accuracy, "")
	if r.Assumed[LensHeight] && quantile(nonMissing(lens.numbers), 0.5) > 4 {
		return nil, fmt.Errorf("%s is high for a lens in metres; give its unit, as in --point-unit lens_height=cm, or leave an elevation out with --point-column lens_height=", lens.name)
	}
	var points []FieldPoint
	lineOf := map[string]int{}
	for row, at := range places.points {
		if !placed(at) {
			r.problem(r.line(row), "left out: %s", r.whyUnplaced(places, row))
			continue
		}
		point := FieldPoint{
			Name: cmp.Or(names[row], fmt.Sprintf("P%d", row+1)), Position: at, Date: dates[row],
			HasHeading: finite(headings[row]), Front: cmp.Or(front[row], photo[row]), Back: back[row],
		}
		if point.HasHeading {
			point.Heading = sphere.Bearing(sphere.Degrees(headings[row]))
		}
		var noted bool
		if point.LensHeight, noted = r.take(&lens, row, 0.01, 100); !noted {
			point.LensHeight = DefaultLensHeight
			r.note("where no lens height is noted, it was taken as %g m", DefaultLensHeight)
		}
		point.Accuracy, _ = r.take(&accuracy, row, 0.001, 1000)
		point.Accuracy = cmp.Or(point.Accuracy, defaultAccuracy)
		visit := strings.ToLower(point.Name) + point.Date.Format(" on 2006-01-02")
		if line := lineOf[visit]; line > 0 {
			return nil, fmt.Errorf("lines %d and %d are both point %s; rename one, or give a later visit its date", line, r.line(row), point.Name)
		}
		points, lineOf[visit] = append(points, point), r.line(row)
	}
	return points, nil
}

// keepOwnPlot drops the points of other plots.
func (r *pointReading) keepOwnPlot() error {
	names := fillDown(r.labels(Plot))
	plots := sortedDistinct(names)
	i := indexOfName(plots, r.plot.Name)
	if i >= 0 {
		r.keepRows(func(row int) bool { return names[row] == plots[i] })
	} else if len(plots) > 1 {
		return fmt.Errorf("the field sheet holds several plots; choose one with --plot: %s", join(plots))
	}
	return nil
}

// localPlaces returns the points' positions in the plot, from whichever frame puts them there.
func (r *pointReading) localPlaces() (*placing, error) {
	if !r.columns.has(X, Y) && !r.columns.has(Easting, Northing) {
		return nil, errors.New("the points need x and y in the tree table's coordinates, or eastings and northings; project longitude and latitude in a GIS")
	}
	places := r.coordinates()
	if places.count() == 0 {
		return nil, fmt.Errorf("no point has a position (line %d, %s)", r.line(0), r.whyUnplaced(places, 0))
	}
	distance := func(toLocal func(plot.Point) plot.Point) float64 {
		var outside []float64
		for _, at := range places.points {
			if placed(at) {
				outside = append(outside, r.plot.Outside(toLocal(at)))
			}
		}
		return quantile(outside, 0.4)
	}
	const near, far = 15, 100 // metres outside the boundary
	toLocal := r.plot.Local
	if len(r.plot.Censuses) == 1 && len(r.plot.Latest().Trees) == 0 { // a project with no trees yet takes any coordinates
		return places, nil
	}
	if r.plot.MapOrigin != nil && distance(r.plot.FromMap) < distance(toLocal) {
		toLocal = r.plot.FromMap
	}
	if distance(toLocal) > far {
		return nil, fmt.Errorf("the points lie %.0f m outside the plot; give them in the tree table's coordinates, or their unit with --point-unit position=UNIT", distance(toLocal))
	}
	if r.Assumed[X] && distance(toLocal) > near && distance(func(at plot.Point) plot.Point { return r.plot.Local(at.Mul(foot)) }) == 0 {
		return nil, errors.New("the points lie outside the plot in metres, and inside it in feet; say which with --point-unit position=ft or position=m")
	}
	for row, at := range places.points {
		places.points[row] = tidyPoint(toLocal(at))
		if outside := r.plot.Outside(places.points[row]); outside > near && placed(at) {
			r.problem(r.line(row), "the point lies %.0f m outside the plot", outside)
		}
	}
	return places, nil
}

func (r *pointReading) dates() ([]time.Time, error) {
	if !r.columns.has(Date) {
		return make([]time.Time, len(r.sheet.Rows)), nil
	}
	dates, err := r.sheet.Dates(r.columns[Date][0].index, r.options.Dates)
	for row, cell := range r.labels(Date) {
		if err == nil && cell != "" && dates[row].IsZero() {
			r.problem(r.line(row), "%.40q is not a date, and was not used; write it as 2024-06-30", cell)
		}
	}
	return dates, err
}

// Package plotfile reads stem maps, terrain and field sheets as foresters keep them, and writes
// the tidy table and the form in which a project stores its plot.
package plotfile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile/table"
	"plotsphere/scene/species"
)

// MaxTrees is the most trees that a plot can hold, over all its censuses.
const MaxTrees = 2_000_000

var errTooManyTrees = fmt.Errorf("there are more than %d trees, which is the limit; split the table by plot or census", MaxTrees)

// Options settle what a file leaves open. The zero value guesses everything. Projects store them.
type Options struct {
	Census   string `json:"census,omitempty"` // the census to choose, or the label for a table that names none
	Plot     string `json:"plot,omitempty"`
	Sheet    string `json:"sheet,omitempty"`
	Encoding string `json:"encoding,omitempty"` // such as windows-1250
	Decimal  string `json:"decimal,omitempty"`  // "." or ",", for numbers such as 1,234
	Dates    string `json:"dates,omitempty"`    // "dmy" or "mdy", for dates such as 01/02/2024

	Columns  map[Role]string         `json:"columns,omitempty"` // a column's name, or "" for none
	Units    map[Role]Unit           `json:"units,omitempty"`
	Forms    map[string]species.Form `json:"forms,omitempty"`    // by species, as the table names it
	Statuses map[string]plot.Status  `json:"statuses,omitempty"` // by the table's code

	QuadratSize float64               `json:"quadrat_size_m,omitempty"`
	Centres     map[string][2]float64 `json:"subplot_centres_m,omitempty"`

	Boundary      [][2]float64 `json:"boundary_m,omitempty"` // in the table's coordinates: a polygon, or two corners of a box
	AreaHa        float64      `json:"area_ha,omitempty"`
	MinDiameterCM float64      `json:"min_dbh_cm,omitempty"`

	SlopeDeg  float64 `json:"slope_deg,omitempty"`
	AspectDeg float64 `json:"aspect_deg,omitempty"`       // the way downhill, clockwise from +y
	ZAbove    float64 `json:"z_above_ground_m,omitempty"` // how far the table's z lies above the ground

	AxisBearingDeg *float64 `json:"axis_bearing_deg,omitempty"` // of the plot's +y axis, from grid north
	DeclinationDeg *float64 `json:"declination_deg,omitempty"`  // true = magnetic + declination
	ConvergenceDeg *float64 `json:"convergence_deg,omitempty"`  // grid = true - convergence

	// As Sheet, Columns and Units, for the field sheet.
	PointSheet   string          `json:"point_sheet,omitempty"`
	PointColumns map[Role]string `json:"point_columns,omitempty"`
	PointUnits   map[Role]Unit   `json:"point_units,omitempty"`

	// Remembered is how an earlier table was read. Its columns hold where this table has their
	// names too, and its units where this table states none.
	Remembered *Options `json:"-"`
}

// Merged returns the options with what they remember made their own, to be stored and remembered in turn.
func (o Options) Merged() Options {
	if was := o.Remembered; was != nil {
		o = o.withRememberedCodes()
		o.Columns, o.Units, o.Remembered = overlay(was.Columns, o.Columns), overlay(was.Units, o.Units), nil
	}
	return o
}

func (o Options) withRememberedCodes() Options {
	if was := o.Remembered; was != nil {
		o.Forms, o.Statuses, o.Centres = overlay(was.Forms, o.Forms), overlay(was.Statuses, o.Statuses), overlay(was.Centres, o.Centres)
		o.QuadratSize = cmp.Or(o.QuadratSize, was.QuadratSize)
	}
	return o
}

func overlay[K comparable, V any](under, over map[K]V) map[K]V {
	if len(under) == 0 {
		return over
	}
	all := maps.Clone(under)
	maps.Copy(all, over)
	return all
}

// check refuses options that no file could satisfy.
func (o *Options) check() error {
	switch {
	case o.Decimal != "" && o.Decimal != "." && o.Decimal != ",":
		return errors.New("--decimal takes a point or a comma")
	case o.Dates != "" && o.Dates != "dmy" && o.Dates != "mdy":
		return errors.New("--dates takes dmy or mdy")
	case !(math.Abs(o.SlopeDeg) < 80):
		return errors.New("--slope takes degrees, below 80")
	case !finite(o.AspectDeg+o.ZAbove+o.QuadratSize+o.AreaHa+o.MinDiameterCM) || min(o.QuadratSize, o.AreaHa, o.MinDiameterCM) < 0:
		return errors.New("--quadrat-size, --area and --min-dbh take positive numbers, and --aspect and --z-above-ground any number")
	case len(o.Boundary) > 0 && !(math.Abs(plot.PolygonArea(polygon(o.Boundary))) > 0):
		return errors.New("--boundary encloses nothing; give two opposite corners, or the corners of a polygon")
	}
	for _, angle := range []*float64{o.AxisBearingDeg, o.DeclinationDeg, o.ConvergenceDeg} {
		if angle != nil && !(math.Abs(*angle) <= 360) {
			return errors.New("--axis-bearing, --declination and --convergence take degrees, up to 360")
		}
	}
	if err := checkRoles(TreeRoles, o.Columns, o.Units); err != nil {
		return err
	}
	return checkRoles(PointRoles, o.PointColumns, o.PointUnits)
}

func checkRoles(known []Role, columns map[Role]string, units map[Role]Unit) error {
	for _, role := range slices.Concat(slices.Sorted(maps.Keys(columns)), slices.Sorted(maps.Keys(units))) {
		if _, named := columns[role]; !slices.Contains(known, role) && (role != Position || named) {
			return fmt.Errorf("%q is no role of a column; use one of %s", role, join(known))
		}
		if unit, given := units[role]; given {
			if err := checkUnit(role, unit); err != nil {
				return err
			}
		}
	}
	return nil
}

// ParseCorners reads a boundary as it is typed: x and y of each corner in turn, with commas between.
func ParseCorners(text string) (corners [][2]float64, err error) {
	fields := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' })
	for xy := range slices.Chunk(fields, 2) {
		corner := [2]float64{table.Number(xy[0]), table.Number(xy[len(xy)-1])}
		if len(xy) < 2 || !finite(corner[0]+corner[1]) {
			return nil, errors.New("a boundary is x and y of each corner in metres, with commas between, as in 0,0,50,50")
		}
		corners = append(corners, corner)
	}
	return corners, nil
}

// polygon returns corners anticlockwise and not closed. Two are opposite corners of a box.
func polygon(corners [][2]float64) []plot.Point {
	points := make([]plot.Point, len(corners))
	for i, corner := range corners {
		points[i] = point(corner)
	}
	if len(points) <= 2 {
		return plot.Corners(plot.Bounds(points))
	}
	if points[0] == points[len(points)-1] {
		points = points[1:]
	}
	if plot.PolygonArea(points) < 0 {
		slices.Reverse(points)
	}
	return points
}

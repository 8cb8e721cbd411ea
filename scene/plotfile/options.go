// Package plotfile reads stem maps, terrain and field sheets as foresters keep them, and writes
// the tidy table and the form in which a project stores its plot.
package plotfile

import (
	"fmt"

	"plotsphere/scene/plot"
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

	PointColumns map[Role]string `json:"point_columns,omitempty"` // as Columns and Units, for the field sheet
	PointUnits   map[Role]Unit   `json:"point_units,omitempty"`
}

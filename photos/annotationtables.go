package photos

import (
	"math"
	"path"
	"slices"
	"strings"
	"time"

	"plotsphere/photos/measure"
	"plotsphere/photos/tabular"
	"plotsphere/sphere"
)

// visitDate returns a visit's date, or "" for no visit.
func visitDate(visit *Visit) string {
	if visit == nil {
		return ""
	}
	return visit.Date()
}

// identityFields say which annotation a row is about.
func identityFields[Row any](of func(Row) *Placed) []tabular.Field[Row] {
	return []tabular.Field[Row]{
		tabular.Words("id", "the annotation's id, which never changes", func(r Row) string { return of(r).ID }),
		tabular.Words("point", "the photo point; empty if no visit has the annotation's photos", func(r Row) string { return of(r).Point }),
		tabular.Words("date", "the day of the visit", func(r Row) string { return visitDate(of(r).In) }),
		tabular.Words("shape", "point, stem, line or area", func(r Row) string { return string(of(r).Shape) }),
		tabular.Words("label", "from the project's vocabulary", func(r Row) string { return of(r).Label }),
		tabular.Words("tree", "the tree that it is linked to", func(r Row) string { return of(r).Tree }),
		tabular.Numbers("taped_range_m", "m", "level distance to its centre, as measured in the field", 3, func(r Row) float64 {
			return valueIf(of(r).Taped > 0, of(r).Taped)
		}),
	}
}

// valueIf returns a value, or NaN, which leaves a cell empty.
func valueIf(known bool, value float64) float64 {
	if !known {
		return math.NaN()
	}
	return value
}

// AnnotationTable lists annotations. ReadAnnotations takes it back without loss.
func AnnotationTable(annotations []*Placed) tabular.Table {
	angle := func(of func(sphere.Vec) sphere.Angle) func(*Placed) float64 {
		return func(p *Placed) float64 {
			if p.In == nil {
				return math.NaN()
			}
			return of(p.Centre()).Degrees()
		}
	}
	return tabular.Of("annotations", append(identityFields(func(p *Placed) *Placed { return p }),
		tabular.Numbers("bearing_deg", "deg", "of its middle, clockwise from the plot's north", 3, angle(func(d sphere.Vec) sphere.Angle { return sphere.Bearing(sphere.Azimuth(d)) })),
		tabular.Numbers("elevation_deg", "deg", "of its middle, above the horizon", 3, angle(sphere.Elevation)),
		tabular.Words("note", "as typed", func(p *Placed) string { return p.Note }),
		tabular.Words("observer", "who last changed it", func(p *Placed) string { return p.Observer }),
		tabular.Words("time", "of the last change, in UTC", func(p *Placed) string {
			if p.Time.IsZero() {
				return ""
			}
			return p.Time.UTC().Format(time.RFC3339)
		}),
		tabular.Cells("vertices_deg", "deg", "each vertex as bearing/elevation, a stem's parts by name", func(p *Placed) tabular.Cell {
			return tabular.Text(formatVertices(p.Vertices))
		}),
		tabular.Words("photos", "the files that it was drawn in", func(p *Placed) string {
			var names []string
			for _, sum := range p.Photos {
				if p.In != nil {
					names = append(names, path.Base(p.In.Photos[slices.Index(p.In.Checksums, sum)]))
				}
			}
			return strings.Join(names, " + ")
		}),
		tabular.Words("checksums", "of those files, by which a merge knows them", func(p *Placed) string { return checksumPrefix + strings.Join(p.Photos, "+") }),
		tabular.Words("spots", "each vertex as photo/x/y in pixels, or as longitude/latitude in a finished sphere, and its error in degrees after ~",
			func(p *Placed) string { return formatSpots(p.Spots) }),
	), annotations)
}

type measured struct {
	*Placed
	result measure.Result
}

// valueFields returns the columns of a measurement and of its standard deviation.
func valueFields[Row any](name, unit, meaning string, decimals int, of func(Row) measure.Value) []tabular.Field[Row] {
	ending := "_" + strings.ReplaceAll(unit, "/", "_")
	return []tabular.Field[Row]{
		tabular.Numbers(name+ending, unit, meaning, decimals, func(r Row) float64 { return valueIf(of(r).Known, of(r).Value) }),
		tabular.Numbers(name+"_sd"+ending, unit, "standard deviation of "+name+ending, decimals, func(r Row) float64 { return valueIf(of(r).Known, of(r).SD) }),
	}
}

// MeasurementTable lists what can be measured of annotations. What is withheld is empty, and the remarks say why.
func (a *Annotated) MeasurementTable(annotations []*Placed) tabular.Table {
	rows := make([]measured, len(annotations))
	for i, p := range annotations {
		rows[i] = measured{p, a.Measure(p)}
	}
	type row = measured
	type value = measure.Value
	return tabular.Of("measurements", slices.Concat(
		identityFields(func(r row) *Placed { return r.Placed }),
		valueFields("bearing", "deg", "of its middle, clockwise from the plot's north", 3, func(r row) value { return r.result.Bearing }),
		valueFields("elevation", "deg", "of its middle, above the horizon", 3, func(r row) value { return r.result.Elevation }),
		valueFields("width", "deg", "azimuth between a stem's edges", 3, func(r row) value { return r.result.Width }),
		valueFields("range", "m", "level distance to its centre, by the surest method", 3, func(r row) value { return r.result.Range }),
		[]tabular.Field[row]{tabular.Words("range_source", "tape, two points, foot or stem map", func(r row) string { return string(r.result.RangeSource) })},
		valueFields("foot_range", "m", "the range by its foot on the terrain alone", 3, func(r row) value { return r.result.FootRange }),
		valueFields("crossed_range", "m", "the range by bearings from two or more points alone", 3, func(r row) value { return r.result.CrossedRange }),
		valueFields("x", "m", "in the tree table's coordinates; never taken from the stem map", 3, func(r row) value { return r.result.X }),
		valueFields("y", "m", "as x_m; both have the whole error on the map", 3, func(r row) value { return r.result.Y }),
		valueFields("mark_height", "m", "of a point, or of a stem's edges, above the ground", 2, func(r row) value { return r.result.MarkHeight }),
		valueFields("diameter", "cm", "between the edges", 1, func(r row) value { return r.result.Diameter }),
		valueFields("dbh", "cm", "the diameter brought to 1.3 m", 1, func(r row) value { return r.result.BreastDiameter }),
		valueFields("crown_base", "m", "above the ground", 1, func(r row) value { return r.result.CrownBase }),
		valueFields("height", "m", "of the top above the ground", 1, func(r row) value { return r.result.Height }),
		valueFields("arc", "deg", "along a line, or round an area", 2, func(r row) value { return r.result.Arc }),
		valueFields("solid_angle", "sr", "of an area", 5, func(r row) value { return r.result.SolidAngle }),
		valueFields("length", "m", "along a line, or round an area, that lies on the ground", 2, func(r row) value { return r.result.Length }),
		valueFields("area", "m2", "on the map, of an area that lies on the ground", 2, func(r row) value { return r.result.Area }),
		[]tabular.Field[row]{tabular.Words("remarks", "why something is withheld, or is doubtful", func(r row) string { return strings.Join(r.result.Remarks, ". ") })},
	), rows)
}

package photos

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"plotsphere/photos/tabular"
	"plotsphere/scene/plotfile/table"
	"plotsphere/sphere"
)

// ReadAnnotations reads annotations that are to be merged into a document: those of a colleague's
// project, or a table of annotations or measurements. A row that cannot be read stops it all.
func ReadAnnotations(ctx context.Context, path string, into *Document) (*Annotations, error) {
	if IsProject(path) {
		theirs, err := Read(path)
		if err != nil {
			return nil, err
		}
		return theirs.Document().Drawn(), nil
	}
	sheet, err := tabular.Read(ctx, path, AnnotationTable(nil).Columns)
	if err != nil {
		return nil, err
	}
	r := annotationReader{
		Sheet: sheet, into: into, mine: map[string]*Annotation{},
		bearings: sheet.Numbers("bearing_deg"), elevations: sheet.Numbers("elevation_deg"), taped: sheet.Numbers("taped_range_m"),
		dates: sheet.Times("date"), times: sheet.Times("time"),
	}
	if err := sheet.Err(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for _, one := range into.Drawn().List {
		r.mine[one.ID] = one
	}
	read, lines := &Annotations{}, map[string]int{}
	for row := range sheet.Rows {
		one, err := r.annotation(row)
		if first, repeated := lines[one.ID]; err == nil && repeated {
			err = fmt.Errorf("it repeats line %d; remove one of them", first)
		}
		if err = cmp.Or(err, one.check()); err != nil {
			return nil, fmt.Errorf("%s, line %d: %w", path, sheet.Rows[row].Line, err)
		}
		read.List, lines[one.ID] = append(read.List, &one), sheet.Rows[row].Line
	}
	return read, ctx.Err()
}

type annotationReader struct {
	*tabular.Sheet
	into                        *Document
	mine                        map[string]*Annotation
	bearings, elevations, taped []float64
	dates, times                []time.Time
}

// annotation reads a row. Of an annotation that the project has, what the table has no column for stays as it is.
func (r *annotationReader) annotation(row int) (Annotation, error) {
	one := Annotation{ID: r.Text(row, "id")}
	if mine := r.mine[one.ID]; mine != nil {
		one = *mine
	}
	for column, text := range map[string]*string{"label": &one.Label, "tree": &one.Tree, "note": &one.Note, "observer": &one.Observer} {
		if r.Has(column) {
			*text = r.Text(row, column)
		}
	}
	one.Label, one.Tree = cmp.Or(one.Label, "other"), r.treeID(one)
	if r.Has("taped_range_m") {
		if one.Taped = r.taped[row]; math.IsNaN(one.Taped) {
			one.Taped = 0
		}
	}
	if exact, err := time.Parse(time.RFC3339, r.Text(row, "time")); err == nil {
		one.Time = exact.UTC()
	} else {
		one.Time = cmp.Or(r.times[row], one.Time)
	}
	if one.Shape == "" && r.Has("shape") && r.Text(row, "shape") == "" {
		return one, errors.New("it has no shape; give point, stem, line or area, or remove the row if it is a total or a remark")
	}
	one.Shape = cmp.Or(Shape(strings.ToLower(r.Text(row, "shape"))), one.Shape, PointShape)
	err := r.place(&one, row)
	if one.ID == "" { // the same row has the same id, so that importing it again adds nothing
		one.ID = "a" + checksum(fmt.Append(nil, one.Shape, one.Label, one.Photos, r.Text(row, "spots"), r.Text(row, "vertices_deg"), r.bearings[row], r.elevations[row]))[:11]
	}
	return one, err
}

// treeID gives a tree's id back the leading zeros that a spreadsheet has dropped.
func (r *annotationReader) treeID(one Annotation) string {
	if table.IsMissing(one.Tree) {
		return ""
	}
	if mine := r.mine[one.ID]; mine != nil && strings.TrimLeft(mine.Tree, "0") == one.Tree {
		return mine.Tree
	}
	return one.Tree
}

// place gives an annotation its spots: the source pixels if the table has them, or else those of its directions.
func (r *annotationReader) place(one *Annotation, row int) (err error) {
	if spots := r.Text(row, "spots"); !table.IsMissing(spots) {
		one.Photos = strings.Split(strings.TrimPrefix(r.Text(row, "checksums"), checksumPrefix), "+")
		if one.Spots, err = parseSpots(spots); err == nil && one.Photos[0] == "" {
			return errors.New("it has spots but no checksums; keep both columns, or remove both")
		}
		return err
	}
	angles := []Spot{{Longitude: r.bearings[row], Latitude: r.elevations[row], SD: importedSD}}
	if vertices := r.Text(row, "vertices_deg"); !table.IsMissing(vertices) {
		if angles, err = parseSpots(vertices); err != nil {
			return err
		}
	} else if len(one.Spots) > 0 && (r.Has("shape") || one.Shape != PointShape || math.IsNaN(r.bearings[row])) {
		return nil // a row of measurements, whose bearing only follows from the spots
	} else if one.ID != "" && (one.Shape.Corners() > 1 || math.IsNaN(r.bearings[row])) {
		return fmt.Errorf("the project has no annotation %q, and the row does not say where it is; correct the id, or merge the table of annotations first", one.ID)
	}
	var vertices []Vertex
	for _, a := range angles {
		if a.Photo != 0 || !a.possible() {
			return errors.New("it needs a bearing_deg and an elevation_deg, or vertices_deg, in degrees; or the id of an annotation in the project")
		}
		vertices = append(vertices, Vertex{sphere.Toward(sphere.Degrees(a.Longitude), sphere.Degrees(a.Latitude)), a.Part, sphere.Degrees(a.SD)})
	}
	visit, err := r.into.VisitOn(r.Text(row, "point"), r.dates[row])
	if err != nil {
		return err
	}
	if len(visit.Checksums) == 0 {
		return errors.New("its photo point has no photo yet; add that first")
	}
	placed := visit.Placer().New(one.Shape, vertices)
	one.Visit, one.Photos, one.Spots = placed.Visit, placed.Photos, placed.Spots
	return nil
}

// VisitOn finds a point's visit by its day. The name may be empty if there is one point, and the day zero if that has one visit.
func (d *Document) VisitOn(name string, day time.Time) (*Visit, error) {
	if name == "" && len(d.Points) > 1 {
		return nil, errors.New("it names no photo point; add the column point")
	}
	point, err := d.Point(name)
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(point.Visits, func(v Visit) bool { return v.Date() == day.Format(time.DateOnly) })
	if len(point.Visits) == 1 && (day.IsZero() || point.Visits[0].Taken.IsZero()) {
		at = 0
	}
	if at < 0 {
		var dates []string
		for _, visit := range point.Visits {
			dates = append(dates, cmp.Or(visit.Date(), "undated"))
		}
		return nil, fmt.Errorf("give the date of one of the visits to %s: %s", point.Name, strings.Join(dates, ", "))
	}
	return &point.Visits[at], nil
}

package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"plotsphere/photos"
	"plotsphere/photos/prose"
	"plotsphere/photos/tabular"
)

var spellings = strings.NewReplacer("_sd", " ±", "dbh", "DBH", "lai_effective", "effective LAI", "lai", "true LAI", "difn", "DIFN", "_", " ")

// heading returns a column's name for people: range_m is "range (m)".
func heading(c tabular.Column) string {
	if c.Unit == "" {
		return spellings.Replace(c.Name)
	}
	name := c.Name
	if i := strings.LastIndex(name, "_"); i > 0 {
		name = name[:i]
	}
	return fmt.Sprintf("%s (%s)", spellings.Replace(name), strings.ReplaceAll(c.Unit, "deg", "°"))
}

func (w *writer) describePoints() {
	var seams []tabular.Cell
	table := w.Document.PoseTable().Only("point", "date", "pose", "x_m", "y_m", "heading_deg", "pitch_deg", "roll_deg", "position_sd_m", "heading_sd_deg", "stems")
	for _, point := range w.Document.Points {
		for i := range point.Visits {
			visit, seam := &point.Visits[i], math.NaN()
			var remarks []string
			if visit.Rig != nil {
				if remarks = slices.Clone(visit.Rig.Report.Warnings); visit.Rig.Report.Calibrated {
					seam = visit.Rig.Report.SeamError
				}
			}
			if row := table.Rows[len(seams)]; visit.Pose.Source != photos.Unplaced {
				at := w.position(visit.Pose.X, visit.Pose.Y)
				row[3], row[4] = tabular.Number(at.X, 2), tabular.Number(at.Y, 2)
			}
			seams = append(seams, tabular.Number(seam, 3))
			for _, remark := range remarks {
				w.PointNotes = append(w.PointNotes, note{strings.TrimSpace(point.Name + " " + visit.Date()), prose.Sentence(remark)})
			}
		}
	}
	table.Columns = append(table.Columns, tabular.Column{Name: "seam_error_deg", Unit: "deg", Meaning: "the median by which the two halves miss each other; empty if it is not known"})
	for i, seam := range seams {
		table.Rows[i] = append(table.Rows[i], seam)
	}
	w.Points = withoutEmptyColumns(table)
}

func (w *writer) describeCanopy() {
	var overheads []photos.Overhead
	for _, s := range w.Stops {
		overheads = append(overheads, s.overhead)
		for _, remark := range s.remarks {
			w.CanopyNotes = append(w.CanopyNotes, note{s.Name, prose.Sentence(remark)})
		}
	}
	w.Canopy = withoutEmptyColumns(photos.CanopyTable(overheads, w.Document.CanopyMethod().Readings).
		Only("point", "date", "source", "threshold", "openness_pct", "difn_pct", "lai_effective", "lai", "clumping", "unmapped_pct"))
}

func withoutEmptyColumns(t tabular.Table) tabular.Table {
	var names []string
	for i, column := range t.Columns {
		if slices.ContainsFunc(t.Rows, func(row []tabular.Cell) bool { return row[i].Text != "" }) {
			names = append(names, column.Name)
		}
	}
	return t.Only(names...)
}

func (w *writer) listAnnotations() {
	all := w.annotated.Select(photos.Filter{})
	table, measured := photos.AnnotationTable(all).Only("point", "label", "tree", "note", "observer", "bearing_deg"), w.annotated.MeasurementTable(all).Only("range_m", "dbh_cm", "height_m")
	table.Columns = append(table.Columns, measured.Columns...)
	for i, row := range measured.Rows {
		table.Rows[i] = append(table.Rows[i], row...)
	}
	w.Annotations = withoutEmptyColumns(table)
}

package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"plotsphere/photos"
	"plotsphere/photos/check"
	"plotsphere/photos/tabular"
	"plotsphere/scene/words"
	"plotsphere/sphere"
)

// sentence starts a text with a capital, and ends it with a full stop.
func sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(text[size:], ".") + "."
}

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
				w.PointNotes = append(w.PointNotes, note{strings.TrimSpace(point.Name + " " + visit.Date()), sentence(remark)})
			}
		}
	}
	table.Columns = append(table.Columns, tabular.Column{Name: "seam_error_deg", Unit: "deg", Meaning: "the median by which the two halves miss each other; empty if it is not known"})
	for i, seam := range seams {
		table.Rows[i] = append(table.Rows[i], seam)
	}
	w.Points = withoutEmptyColumns(table)
	var overheads []photos.Overhead
	for _, s := range w.Stops {
		overheads = append(overheads, s.overhead)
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

// errands says what is to be done at a tree.
var errands = map[check.Verdict]string{
	check.Displaced: "Survey its position again",
	check.WrongSize: "Measure its diameter again",
	check.Dead:      "Record it as dead",
	check.Fallen:    "Record it as fallen, if it is",
	check.Absent:    "Look for its stump or its tag",
	check.Unmapped:  "Tag, map and measure it",
	check.Unsure:    "The photos leave doubt; look at it",
	check.Hidden:    "Hidden in the photos; look at it",
}

// errand is a tree to go to, from the point that shows it best.
type errand struct {
	*photos.Case
	point string
	way   sphere.Vec // level; zero if there is no point
}

// planVisit lists the trees to look at, as a walk round each point, and then what else is left to do.
func (w *writer) planVisit() {
	var list []errand
	for _, c := range w.verdicts.Cases {
		if errands[c.Final()] == "" || c.Index < 0 && c.Final() == check.Absent {
			continue
		}
		e := errand{Case: c}
		if visit := w.verdicts.BestVisit(c); visit != nil {
			point, _ := w.Document.Visit(visit.ID)
			e.point, e.way = point.Name, sphere.Vec{X: c.Stem.X - visit.Pose.X, Y: c.Stem.Y - visit.Pose.Y}
		}
		list = append(list, e)
	}
	bearing := func(e errand) float64 { return sphere.Bearing(sphere.Azimuth(e.way)).Degrees() }
	slices.SortStableFunc(list, func(a, b errand) int {
		return cmp.Or(words.Compare(a.point, b.point), cmp.Compare(bearing(a), bearing(b)))
	})
	fromPoint := func(name, unit, meaning string, decimals int, value func(errand) float64) tabular.Field[errand] {
		return tabular.Cells(name, unit, meaning, func(e errand) tabular.Cell {
			if e.point == "" {
				return tabular.Cell{}
			}
			return tabular.Number(value(e), decimals)
		})
	}
	w.Visit = tabular.Of("", []tabular.Field[errand]{
		tabular.Words("tree", "its tag", func(e errand) string { return e.Name }),
		tabular.Words("task", "what its verdict calls for", func(e errand) string { return errands[e.Final()] }),
		tabular.Words("from", "the point that shows it best", func(e errand) string { return e.point }),
		fromPoint("bearing_deg", "deg", "from there, clockwise from the plot's north", 0, func(e errand) float64 { return math.Mod(math.Round(bearing(e)), 360) }),
		fromPoint("distance_m", "m", "level, from there", 1, func(e errand) float64 { return e.way.Norm() }),
		tabular.Numbers("x_m", "m", "as mapped, or as found if it is new", 1, func(e errand) float64 { return w.position(e.Stem.X, e.Stem.Y).X }),
		tabular.Numbers("y_m", "m", "as x", 1, func(e errand) float64 { return w.position(e.Stem.X, e.Stem.Y).Y }),
		tabular.Numbers("dbh_cm", "cm", "as x", 1, func(e errand) float64 { return e.Stem.DiameterCM }),
	}, list)
	w.noteGaps()
}

// noteGaps names the points that gave no verdicts, and the trees that no point reaches.
func (w *writer) noteGaps() {
	const mostNamed = 60
	for _, point := range w.Document.Points {
		if why := w.Document.Refused(point.Latest()); why != "" {
			w.VisitNotes = append(w.VisitNotes, note{point.Name + " gave no verdicts", sentence(why)})
		}
	}
	var far []string
	for _, c := range w.verdicts.All() {
		if c.Final() == check.OutOfRange {
			far = append(far, c.Name)
		}
	}
	if len(far) > 0 {
		text := "Add photo points near them, or look at them: " + strings.Join(far[:min(len(far), mostNamed)], ", ")
		if len(far) > mostNamed {
			text += fmt.Sprintf(" and %d more", len(far)-mostNamed)
		}
		w.VisitNotes = append(w.VisitNotes, note{photos.Counted(len(far), "tree") + " out of range", text + "."})
	}
}

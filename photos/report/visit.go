package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"plotsphere/photos"
	"plotsphere/photos/check"
	"plotsphere/photos/prose"
	"plotsphere/photos/tabular"
	"plotsphere/scene/words"
	"plotsphere/sphere"
)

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
			w.VisitNotes = append(w.VisitNotes, note{point.Name + " gave no verdicts", prose.Sentence(why)})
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

package report

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"plotsphere/photos"
	"plotsphere/photos/view"
	"plotsphere/scene/plot"
	"plotsphere/scene/render"
	"plotsphere/scene/sketch"
	"plotsphere/sphere"
)

// mark is something in a sphere that can be clicked.
type mark struct {
	ID     string    `json:"id,omitempty"`
	Title  string    `json:"title"`
	Text   string    `json:"text"`
	Colour string    `json:"colour"`
	At     direction `json:"at"`
	Lines  []line    `json:"lines,omitempty"`
	To     *int      `json:"to,omitempty"` // the stop that a rod leads to
}

// direction is a unit vector in the plot.
type direction [3]float64

func toward(v sphere.Vec) direction {
	v = v.Normalize().Mul(1e4)
	return direction{math.Round(v.X) / 1e4, math.Round(v.Y) / 1e4, math.Round(v.Z) / 1e4}
}

type line struct {
	Colour string      `json:"colour"`
	Path   []direction `json:"path"`
}

// arc returns the great circle between two directions, in steps short enough to be cut off at the edge of a view.
func arc(colour string, from, to sphere.Vec) line {
	l, angle := line{Colour: colour}, from.Angle(to)
	axis, steps := cmp.Or(from.Cross(to).Normalize(), from.Ortho()), math.Ceil(angle.Degrees()/10)
	for i := range int(steps) + 1 {
		l.Path = append(l.Path, toward(sphere.About(axis, angle*sphere.Angle(float64(i)/max(steps, 1))).Apply(from)))
	}
	return l
}

// rodMarks returns the range rods at the other points, the nearest first.
func (w *writer) rodMarks(from *stop) (marks []mark) {
	const mostRods = 8
	p := w.Forest.Plot
	eye := from.visit.Pose.Eye(p)
	foot := func(i int) sphere.Vec { return p.Above(w.Stops[i].visit.Pose.Local(p), 0).Sub(eye) }
	var others []int
	for i, s := range w.Stops {
		if s.Name == s.point && s.point != from.point && s.visit.Pose.Source != photos.Unplaced && from.visit.Pose.Source != photos.Unplaced &&
			math.Hypot(foot(i).X, foot(i).Y) >= view.NearestRod {
			others = append(others, i)
		}
	}
	slices.SortStableFunc(others, func(a, b int) int { return cmp.Compare(foot(a).Norm(), foot(b).Norm()) })
	colours := [2]string{sketch.Hex(color.NRGBA(render.RodRed)), sketch.Hex(color.NRGBA(render.RodWhite))}
	for _, i := range others[:min(len(others), mostRods)] {
		up := func(metres float64) sphere.Vec { return foot(i).Add(sphere.Vec{Z: metres}) }
		m := mark{Title: w.Stops[i].Name, Text: fmt.Sprintf("Go to %s, %.0f m away", w.Stops[i].Name, foot(i).Norm()), Colour: colours[0], At: toward(up(render.RodHeight)), To: &i}
		for band := range int(render.RodHeight / render.RodBand) {
			m.Lines = append(m.Lines, arc(colours[band%2], up(float64(band)*render.RodBand), up(float64(band+1)*render.RodBand)))
		}
		marks = append(marks, m)
	}
	return marks
}

// caseMarks returns the flagged trees that a stop shows. The link under a tree's evidence leads to its best stop.
func (w *writer) caseMarks(s *stop) (marks []mark) {
	p := w.Forest.Plot
	for i, e := range w.Cases {
		if e.best != s.visit && !slices.Contains(e.of.SeenFrom, s.visit.ID) {
			continue
		}
		at := p.Above(e.of.Stem.Local(p), plot.BreastHeight).Sub(s.visit.Pose.Eye(p))
		m := mark{Title: e.of.Name + " " + e.of.Final().Words(), Text: strings.Join(e.Lines, " "), Colour: e.Colour, At: toward(at), Lines: []line{arc(e.Colour, at, at)}}
		if e.best == s.visit {
			m.ID = fmt.Sprint("case-", i)
			e.Mark = m.ID
		}
		marks = append(marks, m)
	}
	return marks
}

func (w *writer) annotationMarks(s *stop) (marks []mark) {
	for _, a := range w.annotated.Select(photos.Filter{Visit: s.visit.ID}) {
		m := mark{Title: a.Title(), Text: a.Note, Colour: sketch.Hex(view.LabelColour(w.Document.Drawn(), a.Label)), At: toward(a.Centre())}
		if a.Observer != "" {
			m.Text += " (" + a.Observer + ")"
		}
		for _, ends := range view.Strokes(a) {
			m.Lines = append(m.Lines, arc(m.Colour, ends[0], ends[1]))
		}
		marks = append(marks, m)
	}
	return marks
}

package report

import (
	"context"
	"fmt"
	"html/template"
	"image"
	"math"
	"slices"

	"plotsphere/photos"
	"plotsphere/photos/check"
	"plotsphere/photos/prose"
	"plotsphere/photos/view"
	"plotsphere/scene/plot"
)

// evidence is a flagged tree, or a stem that the census lacks.
type evidence struct {
	symbol
	Title   string
	Lines   []string
	Picture template.URL
	Mark    string // its id in the tour

	of   *photos.Case
	best *photos.Visit // nil if no photo shows it
}

func flagged(c *photos.Case) bool {
	return c.Final().Flagged() && (c.Index >= 0 || c.Final() == check.Unmapped)
}

func caseName(c *photos.Case) string {
	if c.Index < 0 {
		return "Stem " + c.Name
	}
	return "Tree " + c.Name
}

// position returns a place in the tree table's coordinates as the report gives it.
func (w *writer) position(x, y float64) plot.Point {
	if w.Location {
		return plot.Point{X: x, Y: y}
	}
	return w.Forest.Plot.Local(plot.Point{X: x, Y: y})
}

func (w *writer) stemText(s photos.Stem) string {
	at := w.position(s.X, s.Y)
	return fmt.Sprintf("%.1f cm at %.2f, %.2f", s.DiameterCM, at.X, at.Y)
}

func (w *writer) listCases() {
	for _, c := range w.verdicts.Cases {
		if !flagged(c) {
			continue
		}
		e := &evidence{Title: caseName(c) + ": " + c.Final().Words(), symbol: symbolOf(c.Final()), Lines: []string{prose.Sentence(c.Story())}, of: c, best: w.verdicts.BestVisit(c)}
		var sizes string
		if c.Index >= 0 {
			sizes = fmt.Sprintf("Mapped: %s %s. ", w.Forest.Census.Trees[c.Index].Species, w.stemText(c.Stem))
		}
		if m := c.Proposal(); m != nil {
			sizes += fmt.Sprintf("In the photos: %s (±%.1f cm, ±%.2f m).", w.stemText(m.Stem), m.DiameterSD, m.PositionSD)
		}
		e.Lines = append(e.Lines, sizes)
		w.Cases = append(w.Cases, e)
	}
	rank := func(e *evidence) int { return slices.Index(check.Verdicts, e.of.Final()) }
	slices.SortStableFunc(w.Cases, func(a, b *evidence) int { return rank(a) - rank(b) })
}

// drawCases paints the photo beside the model for the cases that a visit shows best.
func (w *writer) drawCases(ctx context.Context, painter *view.Painter, visit *photos.Visit, panes view.Panes) (err error) {
	size, scale := image.Pt(880, 550), 1.5
	if len(w.Cases) > 40 {
		size, scale = image.Pt(560, 350), 1
	}
	panes.Rods = nil
	for _, e := range w.Cases {
		if e.best != visit {
			continue
		}
		panes.Look, panes.Layers = view.LookAtCase(w.Forest.Plot, e.of, panes.Eye), []view.Layer{view.OutlineAlone(e.of)}
		picture, err := painter.Paint(ctx, panes, size, scale, false)
		if err != nil {
			return err
		}
		if e.Picture, err = jpegAddress(picture.Image, math.MaxInt); err != nil {
			return err
		}
	}
	return nil
}

package ui

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos"
	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile"
	"plotsphere/scene/render"
	"plotsphere/scene/sketch"
	"plotsphere/scene/species"
	"plotsphere/stitch"
	"plotsphere/ui/viewport"
)

// harness is a window on Fyne's test driver. The test's own goroutine is its UI thread.
type harness struct {
	*Window
	t      *testing.T
	posted chan func()
}

func newHarness(t *testing.T, paths ...string) *harness {
	t.Helper()
	h := &harness{t: t, posted: make(chan func(), 4096)}
	h.Window = New(test.NewTempApp(t), func(f func()) { h.posted <- f })
	h.Resize(fyne.NewSize(960, 560))
	t.TempDir() // the test's folders are then deleted after the clean-up below
	t.Cleanup(func() {
		h.jobs.cancelAll() // or quit would ask first
		h.quit()
		h.Finish()
	})
	h.Launch(paths)
	h.settle()
	return h
}

// until runs what jobs and painters post until a condition holds.
func (h *harness) until(what string, holds func() bool) {
	h.t.Helper()
	for giveUp := time.After(time.Minute); !holds(); {
		select {
		case f := <-h.posted:
			f()
		case <-giveUp:
			h.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// settle waits until no job runs and nothing moves, and the panes show the view as it is.
func (h *harness) settle() {
	h.t.Helper()
	h.until("the jobs", func() bool { return len(h.jobs.running) == 0 && len(h.posted) == 0 })
	if s := h.stage; h.isOpen() && slices.Contains([]mode{s.compare, s.check, s.annotate, s.walk}, s.mode) {
		if s.picture == nil {
			h.Canvas().Capture() // only painting tells a pane its size
		}
		h.awaitOldFrames()
		s.picture = nil
		s.redraw()
		h.until("the picture", func() bool {
			return s.picture != nil && s.lastTick.IsZero() && s.pictured.Look == s.goal && s.pictured.Eye == s.eye() && !s.picture.Rough
		})
	}
}

// awaitOldFrames shows the frames that were begun before now. A pane starts no painter until its last frame is on show.
func (h *harness) awaitOldFrames() {
	h.t.Helper()
	var begun atomic.Bool
	h.until("the old frames", func() bool {
		h.stage.pane.Paint(func(context.Context, viewport.Request) (viewport.Frame, error) { // each time, as a tick may replace it
			begun.Store(true)
			return viewport.Frame{}, nil
		})
		return begun.Load()
	})
}

// choose runs a menu entry.
func (h *harness) choose(name string) {
	h.t.Helper()
	for _, entry := range h.actions.table {
		if entry.name == name && entry.isEnabled() {
			h.actions.do(entry)
			h.settle()
			return
		}
	}
	h.t.Fatalf("no menu offers %q now", name)
}

func (h *harness) press(keys ...fyne.KeyName) {
	for _, key := range keys {
		h.stage.pane.TypedKey(&fyne.KeyEvent{Name: key})
		h.settle()
	}
}

func position(at sketch.Point) fyne.Position { return fyne.NewPos(float32(at.X), float32(at.Y)) }

// find returns a place where the stage shows a part of the tree or rod with that index.
func (h *harness) find(part render.Part, index int) sketch.Point {
	h.t.Helper()
	var places []sketch.Point
	size := h.stage.pane.Extent()
	for x := 0.5; x < size.X; x += 2 {
		for y := 0.5; y < size.Y; y += 2 {
			if hit := h.stage.hit(sketch.At(x, y)); hit.Part == part && hit.Index == index {
				places = append(places, sketch.At(x, y))
			}
		}
	}
	if len(places) == 0 {
		h.t.Fatalf("part %d of number %d is not in view", part, index)
	}
	return places[len(places)/4] // in the left pane, if there are two
}

func (h *harness) click(part render.Part, index int) {
	h.t.Helper()
	h.stage.pane.Tapped(&fyne.PointEvent{Position: position(h.find(part, index))})
	h.settle()
}

// within returns the widgets of one type in an object.
func within[W fyne.CanvasObject](root fyne.CanvasObject) (found []W) {
	if root != nil {
		for _, object := range test.LaidOutObjects(root) {
			if widget, ok := object.(W); ok {
				found = append(found, widget)
			}
		}
	}
	return found
}

func inDialog[W fyne.CanvasObject](h *harness) []W { return within[W](h.Canvas().Overlays().Top()) }

// button returns the first in an object that has that text, and one that can be pressed if there is such.
func (h *harness) button(root fyne.CanvasObject, text string) (found *widget.Button) {
	h.t.Helper()
	for _, b := range within[*widget.Button](root) {
		if b.Text == text && (found == nil || found.Disabled()) {
			found = b
		}
	}
	if found == nil {
		h.t.Fatalf("no button says %q", text)
	}
	return found
}

// offers reports whether a button of the top dialog can be pressed.
func (h *harness) offers(text string) bool {
	h.t.Helper()
	return !h.button(h.Canvas().Overlays().Top(), text).Disabled()
}

// tap presses a button of the top dialog.
func (h *harness) tap(text string) {
	h.t.Helper()
	if !h.offers(text) {
		h.t.Fatalf("%q cannot be pressed", text)
	}
	test.Tap(h.button(h.Canvas().Overlays().Top(), text))
	h.settle()
}

// textOf returns what the labels in an object say, a line each.
func textOf(root fyne.CanvasObject) (said string) {
	for _, label := range within[*widget.Label](root) {
		said += label.Text + "\n"
	}
	return said
}

// answer fills the top dialog's entries from the first, and presses Enter.
func (h *harness) answer(texts ...string) {
	h.t.Helper()
	entries := inDialog[*dialogEntry](h)
	for i, text := range texts {
		entries[i].SetText(text)
	}
	entries[0].TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	h.settle()
}

// wantMessage checks that the top dialog says something, and closes it.
func (h *harness) wantMessage(part string) {
	h.t.Helper()
	if said := textOf(h.Canvas().Overlays().Top()); !strings.Contains(said, part) {
		h.t.Fatalf("the dialog says %q, want %q", said, part)
	}
	h.typed(fyne.KeyEscape)
	h.settle()
}

// smallProject has two censuses of three trees round P1, at (0, 0) and facing north, and P2 8 m to its north.
func smallProject(t *testing.T) string {
	t.Helper()
	stand := &plot.Plot{Terrain: plot.FlatTerrain(0), Boundary: plot.Corners(plot.Bounds([]plot.Point{{X: -10, Y: -10}, {X: 10, Y: 10}}))}
	for _, year := range []string{"2010", "2020"} {
		census := plot.Census{Label: year, Trees: []plot.Tree{
			{ID: "10", Species: "oak", Form: species.Oak, X: -7, Y: -7, DiameterCM: 35},
			{ID: "007", Species: "beech", Form: species.Beech, X: -1.5, Y: 4, DiameterCM: 50},
			{ID: "9", Species: "beech", Form: species.Beech, X: 6, DiameterCM: 20},
		}}
		for i := range census.Trees {
			census.Trees[i].DiameterHeight = plot.BreastHeight
		}
		census.EstimateSizes()
		stand.Censuses = append(stand.Censuses, census)
	}
	dir := filepath.Join(t.TempDir(), "plot")
	err := photos.Create(dir, func(p *photos.Project) error {
		edit, err := p.StoreStand("import", nil, stand, plotfile.Options{})
		if err != nil {
			return err
		}
		first, second := photos.NewVisit(stand), photos.NewVisit(stand)
		first.Pose.Source = photos.ByHand
		second.Pose = photos.Pose{Y: 8, LensHeight: 1.5, Pose: stitch.Pose{Heading: 200}, Source: photos.ByHand}
		return p.Apply(photos.Together("set up", edit, photos.AddVisit("P1", first), photos.AddVisit("P2", second)))
	})
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

package ui

import (
	"context"
	"errors"
	"path/filepath"

	"plotsphere/photos"
	"plotsphere/photos/prose"
	"plotsphere/photos/view"
	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// session is what is open, and where in it the user is. The zero value is the start page.
type session struct {
	project *photos.Project // nil for a lone sphere
	shot    *photos.Shot    // the lone sphere

	doc     *photos.Document // as it is shown; nil without a project
	visitID string           // empty if the project has no photo point
	census  string           // a label; empty for the latest

	placed *scene.Forest // the census as measured, which is what photos are compared with
	marked *scene.Forest // with the walk's marking and felling

	ready   *scene.Forest // placed in the background, to take over once its census is chosen
	placing *plot.Census  // the last that was given to the background

	selectedID string
	selected   int // its index in the census, or view.NoTree

	photo       *sphere.Picture
	preview     *sphere.Picture // of the photo that is being opened
	photoKey    string          // of the capture that photo shows, or will
	photoNotice string
}

func (s *session) isOpen() bool { return s.project != nil || s.shot != nil }

func (s *session) hasProject() bool { return s.project != nil }

func (s *session) editable() bool { return s.project != nil && s.project.Writable() }

func (s *session) hasTrees() bool { return s.project != nil && len(s.placed.Census.Trees) > 0 }

func (s *session) hasVisit() bool { return s.visitID != "" }

func (s *session) editableVisit() bool { return s.editable() && s.hasVisit() }

// visit returns the visit that the panes look from, and its point; nil if there is none.
func (s *session) visit() (*photos.Point, *photos.Visit) {
	if s.doc == nil {
		return nil, nil
	}
	return s.doc.Visit(s.visitID)
}

func (s *session) selectedTree() *plot.Tree {
	if s.selected == view.NoTree {
		return nil
	}
	return &s.placed.Census.Trees[s.selected]
}

// lack says how to add what a project needs before photos and trees can be compared; "" if it has both.
func (s *session) lack() string {
	switch {
	case !s.editable():
	case !s.hasTrees():
		return "The project has no trees yet. Choose File > Import trees, or drop a tree table on the window."
	case !s.hasVisit():
		return "The project has no photos yet. Choose Point > Add from a field sheet, or drop photos or their folder on the window."
	}
	return ""
}

func (s *session) title() string {
	switch {
	case s.editable():
		return s.doc.Name + " – Plotsphere"
	case s.project != nil:
		return s.doc.Name + " (read only) – Plotsphere"
	case s.shot != nil:
		return filepath.Base(s.shot.Paths[0]) + " – Plotsphere"
	}
	return "Plotsphere"
}

// apply makes an edit and shows it, or says why not.
func (w *Window) apply(edit photos.Edit) bool {
	err := w.project.Apply(edit)
	if err != nil {
		w.fail(err)
	} else if notice := photos.DetachedNotice(w.doc, w.project.Document()); notice != "" {
		w.tell("The annotations are kept", prose.Sentence(notice))
	}
	w.refresh()
	return err == nil
}

// followDocument moves the session on to the project's document, whatever an edit or an undo has taken away.
func (w *Window) followDocument() {
	if w.project == nil {
		return
	}
	before := w.doc
	w.doc = w.project.Document()
	if _, visit := w.visit(); visit == nil {
		w.visitID, w.stage.placing = "", false
		if first, err := w.doc.Point(""); err == nil {
			w.visitID = first.Latest().ID
		}
	}
	if forest := w.forestOf(w.chosenCensus()); forest != w.placed {
		w.placed, w.ready, w.placing, before = forest, nil, nil, nil
	}
	if before != w.doc {
		w.marked = w.placed
		if scenario := w.scenario(); !scenario.Empty() {
			w.marked = w.placed.With(scenario)
		}
		var err error
		if w.selected, err = photos.FindTree(w.placed.Census, w.selectedID); err != nil {
			w.selected = view.NoTree
		}
	}
	w.followPhoto()
}

// chosenCensus returns the census that is on show, or will be once its forest is placed.
func (s *session) chosenCensus() *plot.Census {
	census, err := s.doc.Plot().Census(s.census)
	if err != nil {
		s.census, census = "", s.doc.Plot().Latest()
	}
	return census
}

// placedAtOnce is the most trees that are placed on the UI thread, which takes about 2 ms.
const placedAtOnce = 10_000

// forestOf returns the forest to show for a census. While a large one is being placed, that is the one on show.
func (w *Window) forestOf(census *plot.Census) *scene.Forest {
	in := w.doc.Plot()
	switch {
	case w.placed != nil && w.placed.Census == census:
		return w.placed
	case w.ready != nil && w.ready.Census == census:
		return w.ready
	case w.placed == nil || len(census.Trees) <= placedAtOnce:
		return scene.New(in, census)
	case w.placing != census:
		w.placing = census
		w.jobs.run("Placing the trees", func(context.Context, work.Progress) (func(), error) {
			forest := scene.New(in, census)
			return func() { w.ready = forest }, nil
		})
	}
	return w.placed
}

func (s *session) scenario() scene.Scenario { return s.doc.Scenarios[s.placed.Census.Label] }

// followPhoto starts loading the visit's sphere if that is not the one on show.
func (w *Window) followPhoto() {
	var capture photos.Capture
	if _, visit := w.visit(); visit != nil {
		capture = visit.Capture
	}
	if capture.Key() == w.photoKey {
		return
	}
	w.photo, w.photoKey, w.photoNotice = nil, capture.Key(), ""
	w.jobs.cancel(loadingPhoto)
	if len(capture.Photos) == 0 {
		return
	}
	w.photoNotice = loadingPhoto + "…"
	w.loadPreview(capture)
	project := w.project
	w.jobs.runThen(loadingPhoto, func(ctx context.Context, progress work.Progress) (func(), error) {
		picture, err := project.Sphere(ctx, capture, progress)
		return func() { w.photo = picture }, err
	}, func(err error) {
		if w.photoNotice = "The photo is not shown"; errors.Is(err, photos.ErrPhotoLost) {
			w.photoNotice = "The photo is lost: choose File > Find missing photos"
		} else {
			w.fail(err)
		}
	})
}

const loadingPhoto = "Opening the photo"

func (s *session) canUndo() bool { return s.project != nil && s.project.CanUndo() }

func (s *session) canRedo() bool { return s.project != nil && s.project.CanRedo() }

func (w *Window) undo() { w.retrace("Undone", w.project.Undo) }

func (w *Window) redo() { w.retrace("Redone", w.project.Redo) }

func (w *Window) retrace(verb string, step func() string) {
	name := step()
	w.refresh()
	w.status.say(verb + ": " + name)
}

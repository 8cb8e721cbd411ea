package ui

import (
	"context"
	"errors"

	"fyne.io/fyne/v2/widget"

	"plotsphere/photos"
	"plotsphere/photos/imagefile"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
	"plotsphere/stitch"
)

// shotSource makes a shot, off the UI thread.
type shotSource func(context.Context, work.Progress) (*photos.Shot, error)

const automaticLens = "Automatic"

func newLensChoice() *widget.Select {
	return &widget.Select{Options: append([]string{automaticLens}, sphere.LensNames()...), Selected: automaticLens}
}

// chosenLens returns the name of the lens, or "" to leave it to the stitcher.
func chosenLens(choice *widget.Select) string {
	if choice.Selected == automaticLens {
		return ""
	}
	return choice.Selected
}

// photoForm is the part of a question that names the photos of one sphere.
type photoForm struct {
	front, back pathEntry
	lens        *widget.Select
	adjust      *widget.Check
}

const photoNote = "Give the two photos of a fish-eye pair, or one file: a frame with both circles, or a finished sphere."

func newPhotoForm(paths []string) photoForm {
	paths = append(paths[:len(paths):len(paths)], "", "")
	return photoForm{newPathEntry(paths[0], "JPEG, PNG or TIFF"), newPathEntry(paths[1], "only for a pair"), newLensChoice(),
		widget.NewCheck("Check and adjust the stitch first", nil)}
}

func (f photoForm) rows(w *Window) []*widget.FormItem {
	browse := w.chooseFile(imagefile.Extensions...)
	return []*widget.FormItem{
		f.front.row("Front photo", browse), f.back.row("Back photo", browse), widget.NewFormItem("Lens", f.lens), widget.NewFormItem("", f.adjust),
	}
}

func (f photoForm) read() (paths []string, options stitch.Options, err error) {
	if f.front.path() == "" {
		return nil, options, errors.New("choose the front photo")
	}
	if paths = []string{f.front.path()}; f.back.path() != "" {
		paths = append(paths, f.back.path())
	}
	return paths, stitch.Options{Lens: chosenLens(f.lens)}, mustExist(f.front, f.back)
}

// askForShot opens photos outside any project.
func (w *Window) askForShot() {
	form := newPhotoForm(nil)
	w.ask(question{title: "Open photos", confirm: "Open", note: photoNote, rows: form.rows(w), submit: func() error {
		paths, options, err := form.read()
		if err == nil && form.adjust.Checked {
			w.adjustStitch(paths, options, w.showStitched)
		} else if err == nil {
			w.openShot(paths, options)
		}
		return err
	}})
}

// askForPhotos adds a photo point, or replaces the photos of the current one.
func (w *Window) askForPhotos(paths []string, replace bool) {
	form, name := newPhotoForm(paths), newEntry("", "")
	q := question{title: "Change the photos", confirm: "Change", note: photoNote, rows: form.rows(w)}
	if !replace {
		name.Text = w.doc.FreeName()
		q.title, q.confirm, q.rows = "Add a photo point", "Add", append(q.rows, widget.NewFormItem("Name", name))
		q.note += " With the name of an existing point, they become another visit to it."
	}
	q.submit = func() error {
		paths, options, err := form.read()
		if err != nil {
			return err
		}
		use := w.replaceShot
		if !replace {
			use = func(source shotSource) { w.addShot(name.Text, source) }
		}
		if form.adjust.Checked {
			w.adjustStitch(paths, options, use)
		} else {
			use(func(ctx context.Context, progress work.Progress) (*photos.Shot, error) {
				return photos.OpenShot(ctx, paths, options, progress)
			})
		}
		return nil
	}
	w.ask(q)
}

// addShot adds a visit to the named point, goes there, and asks where it stands if that is not known.
func (w *Window) addShot(name string, source shotSource) {
	w.storeShot(w.doc.NextVisit(name), source, func(visit photos.Visit) {
		if w.apply(photos.AddVisit(name, visit)) {
			w.stage.setMode(w.stage.compare)
			w.travel(visit.ID)
			w.stage.resetView()
			w.setPlacing(visit.Pose.Source == photos.Unplaced)
		}
	})
}

// replaceShot gives the current visit other photos.
func (w *Window) replaceShot(source shotSource) {
	_, before := w.visit()
	w.storeShot(*before, source, func(after photos.Visit) { w.apply(photos.ReplacePhotos(*before, after)) })
}

// showStitched shows a sphere by itself.
func (w *Window) showStitched(source shotSource) {
	w.jobs.run(opening, func(ctx context.Context, progress work.Progress) (func(), error) {
		shot, err := source(ctx, progress)
		return func() { w.showShot(shot) }, err
	})
}

func (w *Window) canRestitch() bool {
	_, visit := w.visit()
	return w.shot != nil && w.shot.Rig != nil || w.editableVisit() && visit.Rig != nil
}

// restitch opens the stitch view on the sphere that is on show.
func (w *Window) restitch() {
	if w.shot != nil {
		w.adjustStitch(w.shot.Paths, w.shot.Options, w.showStitched)
	} else {
		w.restitchVisit(w.visitID, func(photos.Visit) {})
	}
}

func (w *Window) restitchVisit(id string, applied func(photos.Visit)) {
	if _, visit := w.doc.Visit(id); visit != nil {
		before := *visit
		w.adjustStitch(w.project.PhotoPaths(before.Capture), before.Options, func(source shotSource) {
			w.storeShot(before, source, func(after photos.Visit) {
				if w.apply(photos.Restitched(before, after)) {
					applied(after)
				}
			})
		})
	}
}

func (w *Window) storeShot(visit photos.Visit, source shotSource, stored func(photos.Visit)) {
	project := w.project
	w.jobs.run("Adding photos to visit "+visit.ID, func(ctx context.Context, progress work.Progress) (func(), error) {
		shot, err := source(ctx, progress.Span(0, 0.9))
		if err != nil {
			return nil, err
		}
		progress.Report("Storing the photos", 0.9)
		visit, err := project.StoreShot(visit, shot)
		return func() {
			stored(visit)
			w.warn(shot.Warnings())
		}, err
	})
}

// setPlacing makes the next click on a map place the photo point, or stops that.
func (w *Window) setPlacing(placing bool) {
	w.stage.placing = placing
	if placing {
		w.sidebar.showPoint()
	}
	w.refresh()
	w.describeSelection()
}

func (w *Window) removeVisit() {
	point, _ := w.visit()
	if w.apply(photos.RemoveVisit(w.visitID)) {
		w.status.say(point.Name + " is removed. Edit > Undo brings it back.")
	}
}

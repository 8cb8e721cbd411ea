package ui

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"plotsphere/photos"
	"plotsphere/photos/demo"
	"plotsphere/photos/imagefile"
	"plotsphere/photos/prose"
	"plotsphere/scene"
	"plotsphere/sphere/work"
	"plotsphere/stitch"
)

const opening = "Opening" // one job, so that the last choice wins

// Launch shows what the program was started with, and the start page only if that is nothing or fails.
func (w *Window) Launch(paths []string) {
	w.open(paths)
	show(w.start.content, len(paths) == 0)
}

// open shows a project, a sphere, a frame with two circles, a fish-eye pair, or a folder of pairs.
func (w *Window) open(paths []string) {
	if len(paths) > 0 {
		w.rememberFolderOf(paths[0])
	}
	switch {
	case len(paths) == 1 && holdsPhotos(paths[0]):
		w.pairFolder(paths[0])
	case len(paths) == 1 && photos.IsProject(paths[0]):
		w.openProject(paths[0], nil)
	case len(paths) > 0:
		w.openShot(paths, stitch.Options{})
	}
}

// holdsPhotos reports whether a path is a camera's card or a folder with photos in it, and no project.
func holdsPhotos(path string) bool {
	entries, _ := os.ReadDir(path)
	return !photos.HoldsProject(path) && slices.ContainsFunc(entries, func(e os.DirEntry) bool { return imagefile.IsPhoto(e.Name()) || e.Name() == "DCIM" })
}

// drop takes files that were dragged onto the window, by what they are.
func (w *Window) drop(uris []fyne.URI) {
	if w.Canvas().Overlays().Top() != nil || len(uris) == 0 {
		return
	}
	paths := droppedPaths(uris)
	first, onlyPhotos := paths[0], !slices.ContainsFunc(paths, func(path string) bool { return !imagefile.IsPhoto(path) })
	switch {
	case onlyPhotos && len(paths) <= 2 && w.editable():
		w.askForPhotos(paths, false)
	case onlyPhotos && len(paths) <= 2:
		w.open(paths)
	case len(paths) > 1:
		w.fail(errors.New("drop one project, table or folder of photos, or the one or two photos of one point"))
	case filepath.Base(first) == photos.DocumentName || photos.HoldsProject(first):
		w.open(paths)
	case isFolder(first) && w.editable():
		w.pairFolder(first)
	case isFolder(first):
		w.askForProject("", first)
	case w.editable():
		w.importTrees(first)
	default:
		w.askForProject(first, "")
	}
}

func droppedPaths(uris []fyne.URI) (paths []string) {
	for _, uri := range uris {
		paths = append(paths, filepath.FromSlash(uri.Path()))
	}
	slices.Sort(paths) // file managers hand them over in any order
	return paths
}

func (w *Window) chooseProject() {
	w.chooseFolder("Choose a project's folder", func(dir string) { w.openProject(dir, nil) })
}

// openProject opens a project, read only if it cannot be written, and then runs opened, which may be nil.
func (w *Window) openProject(path string, opened func()) {
	if whole, _ := filepath.Abs(strings.TrimSuffix(path, photos.DocumentName)); w.editable() && whole == w.project.Dir {
		return
	}
	w.jobs.run(opening, func(ctx context.Context, _ work.Progress) (func(), error) {
		project, refusal := photos.Open(path)
		err := refusal
		if errors.Is(refusal, photos.ErrReadOnly) {
			project, err = photos.Read(path)
		}
		if errors.Is(refusal, photos.ErrRecoverable) {
			return func() { w.offerRecovery(path, err) }, nil
		} else if err != nil {
			return nil, err
		}
		if ctx.Err() != nil {
			return nil, errors.Join(ctx.Err(), project.Close())
		}
		forest, _ := project.Document().Forest("") // every plot has a census to open with
		return func() {
			w.leave(func() {
				w.adopt(project, forest)
				switch {
				case refusal != nil:
					w.tell("Opened for reading", prose.Sentence(refusal.Error()))
				case opened != nil:
					opened()
				default:
					w.offerRelink(project.MissingPhotos())
				}
			}, func() { _ = project.Close() }) // it has no edits to lose
		}, nil
	})
}

// adopt shows a project, whose forest is placed already, from where the user last left it.
func (w *Window) adopt(project *photos.Project, forest *scene.Forest) {
	w.project, w.ready = project, forest
	warned := false
	project.OnSave(func(err error) {
		w.post(func() {
			if w.project != project {
				return
			}
			if w.status.showSaved(project); err != nil && !warned {
				w.tell("The project is not saved", prose.Sentence(err.Error())+" Your edits are kept while the window is open. File > Save tries again.")
			}
			warned = err != nil
		})
	})
	w.rememberProject(project.Dir)
	var mode string
	w.visitID, mode = w.storedPlace()
	w.followDocument()
	w.sidebar.begin()
	w.stage.begin()
	if at := slices.IndexFunc(w.stage.modes(), func(m namedMode) bool { return m.name == mode }); at > 0 {
		w.stage.setMode(w.stage.modes()[at].mode)
	} else if at < 0 && w.doc.Stand == nil && len(w.doc.Drawn().List) > 0 { // there is nothing to compare, and the work would look lost
		w.stage.setMode(w.stage.annotate)
	}
}

func (w *Window) save() {
	project := w.project
	w.jobs.run("Saving", func(context.Context, work.Progress) (func(), error) { return nil, project.Save() })
}

// openShot shows a sphere by itself, stitching it first if need be.
func (w *Window) openShot(paths []string, options stitch.Options) {
	w.jobs.run(opening, func(ctx context.Context, progress work.Progress) (func(), error) {
		shot, err := photos.OpenShot(ctx, paths, options, progress)
		return func() { w.showShot(shot) }, err
	})
}

func (w *Window) showShot(shot *photos.Shot) {
	w.leave(func() {
		w.shot = shot
		w.stage.begin()
		w.warn(shot.Warnings())
	}, nil)
}

// openDemo opens the user's own copy of the demo, which is generated the first time.
func (w *Window) openDemo() {
	dir := filepath.Join(w.app.Storage().RootURI().Path(), "Demo")
	w.jobs.run(opening, func(ctx context.Context, progress work.Progress) (_ func(), err error) {
		if !photos.HoldsProject(dir) {
			if err = os.MkdirAll(dir, 0o755); err == nil {
				err = demo.Write(ctx, dir, progress)
			}
		}
		return func() { w.openProject(dir, nil) }, err
	})
}

package ui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos/imagefile"
	"plotsphere/photos/studio"
	"plotsphere/photos/view"
	"plotsphere/scene/diagram"
	"plotsphere/sphere/work"
)

// offerSources drops down what the figures can be made of.
func (w *studioWindow) offerSources() {
	item := func(name string, paths ...string) *fyne.MenuItem {
		return fyne.NewMenuItem(name, func() { w.open(paths) })
	}
	items := []*fyne.MenuItem{item("The demo forest")}
	if main := w.main; main.shot != nil {
		items = append(items, item("The photo in the main window", main.shot.Paths...))
	} else if main.hasTrees() {
		items = append(items, item("The forest in the main window", main.project.Dir))
	}
	if point, visit := w.main.visit(); visit != nil && len(w.main.project.PhotoPaths(visit.Capture)) > 0 {
		items = append(items, item("The photo of "+oneLine(point.Name), w.main.project.PhotoPaths(visit.Capture)...))
	}
	items = append(items, fyne.NewMenuItem("Your own photos…", func() { w.post(w.askForPhotos) }))
	widget.ShowPopUpMenuAtRelativePosition(fyne.NewMenu("", items...), w.Canvas(), fyne.NewPos(0, w.origin.Size().Height), w.origin)
}

func (w *studioWindow) askForPhotos() {
	front, back := newPathEntry("", "a fish-eye photo, a frame with both circles, or a sphere"), newPathEntry("", "only for a pair of files")
	w.ask(question{
		title: "Your own photos", confirm: "Open", note: "Every figure and lesson then uses them. You can also drop the files on this window.",
		rows: []*widget.FormItem{front.row("Front", w.chooseFile(imagefile.Extensions...)), back.row("Back", w.chooseFile(imagefile.Extensions...))},
		submit: func() error {
			paths := slices.DeleteFunc([]string{front.path(), back.path()}, func(path string) bool { return path == "" })
			if len(paths) == 0 {
				return errors.New("choose a photo")
			} else if err := mustExist(front, back); err != nil {
				return err
			}
			w.open(paths)
			return nil
		},
	})
}

// drop takes a lesson file, a project, or the one or two photos of a sphere.
func (w *studioWindow) drop(uris []fyne.URI) {
	paths := droppedPaths(uris)
	switch {
	case len(paths) == 0 || len(w.dialogs) > 0:
	case strings.EqualFold(filepath.Ext(paths[0]), ".toml"):
		w.lessons.open(paths[0])
	default:
		w.open(paths)
	}
}

func (w *studioWindow) open(paths []string) {
	w.jobs.run(opening, func(ctx context.Context, progress work.Progress) (func(), error) {
		source, err := studio.Open(ctx, paths, progress)
		return func() { w.use(source); w.warn(source.Warnings()) }, err
	})
}

func (w *studioWindow) use(source *studio.Source) {
	const longest = 28
	name := []rune(oneLine(source.Name))
	if len(name) > longest {
		name = append(name[:longest-1], '…')
	}
	w.source = source
	w.origin.SetText("Source: " + string(name))
	w.show(w.state)
}

func (w *studioWindow) askToExport() {
	request := studio.Request{Source: w.source, State: w.state}
	name := studio.Settings[studio.Shown].Format(w.state[studio.Shown])
	path := newPathEntry(filepath.Join(w.lastFolder(), name+".png"), ".png, .jpg or .tif")
	size := newEntry(fmt.Sprintf("%dx%d", studio.SlideSize.X, studio.SlideSize.Y), "1920x1080")
	dark := &widget.Check{Text: "Light text on a dark ground", Checked: palette() == diagram.Dark}
	w.ask(question{
		title: "Export the figure", confirm: "Export",
		rows: []*widget.FormItem{path.row("File", path.inFolder(w.shell)), widget.NewFormItem("Size in pixels", size), widget.NewFormItem("Colours", dark)},
		submit: func() (err error) {
			target, request := path.path(), request
			if request.Palette = diagram.Light; dark.Checked {
				request.Palette = diagram.Dark
			}
			request.Size, err = view.ParseSize(size.Text)
			if err = cmp.Or(err, studio.CheckSize(request.Size), imagefile.CheckOutput(target, request.Source.Files...)); err == nil {
				w.write(target, func(ctx context.Context) error {
					_, err := new(studio.Painter).Save(ctx, target, request, nil)
					return err
				})
			}
			return err
		},
	})
}

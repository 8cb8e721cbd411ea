package ui

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2/widget"

	"plotsphere/photos/imagefile"
	"plotsphere/photos/prose"
	"plotsphere/photos/view"
	"plotsphere/scene/diagram"
	"plotsphere/scene/sketch"
	"plotsphere/sphere/work"
)

// export is one kind of picture that can be saved now. save runs off the UI thread.
type export struct {
	name  string
	size  image.Point
	check func(path string, inputs ...string) error
	save  func(ctx context.Context, path string, size image.Point) error
}

// exports lists the pictures that the stage's mode offers, the one on show first.
func (w *Window) exports() []export {
	s, extent := w.stage, w.stage.pane.Extent()
	asShown := image.Pt(int(2*extent.X), int(2*extent.Y))
	drawing := func(name string, draw func(context.Context, sketch.Canvas) error) []export {
		return []export{{name + " (PNG or SVG)", asShown, view.CheckDiagramOutput, func(ctx context.Context, path string, size image.Point) error {
			return view.SaveDiagram(path, size, func(canvas sketch.Canvas) error { return draw(ctx, canvas) })
		}}}
	}
	switch s.mode {
	case s.schematic:
		stand, stance, targets := s.schematic.stand(), s.schematic.stance, view.Targets(w.doc, "")
		return drawing("The schematic view", func(ctx context.Context, canvas sketch.Canvas) error {
			return stand.Schematic(stance, canvas.Size()).Draw(ctx, canvas, targets)
		})
	case s.crowns:
		stand, shown, targets := s.crowns.stand(), s.crowns.view(), view.Targets(w.doc, "")
		stand.Palette = diagram.Light
		return drawing("The crown map", func(ctx context.Context, canvas sketch.Canvas) error {
			return stand.DrawMap(ctx, canvas, shown.Resized(canvas.Size()), targets)
		})
	case s.specimen:
		tree, style, orbit := s.specimen.tree, s.specimen.style(), s.specimen.orbit
		return []export{{"The tree", asShown, imagefile.CheckOutput, func(ctx context.Context, path string, size image.Point) error {
			return view.SaveSpecimen(ctx, path, tree, style, orbit, size)
		}}}
	}
	if own, ok := s.mode.(interface {
		exports(size image.Point) []export
	}); ok {
		return own.exports(asShown)
	}
	return paneExports(s.mode.(interface{ panes() view.Panes }).panes(), asShown)
}

func paneExports(panes view.Panes, asShown image.Point) []export {
	exports := []export{{"The view as it is shown", asShown, imagefile.CheckOutput, func(ctx context.Context, path string, size image.Point) error {
		return view.SavePanes(ctx, path, panes, size)
	}}}
	for _, projection := range []view.Projection{view.Perspective, view.Equirect, view.Fisheye} {
		name, framing := string(projection), view.Framing{Projection: projection, Pose: panes.Look.Pose()}
		switch projection {
		case view.Perspective:
			framing.FOV = panes.Look.FOV
		case view.Equirect:
			name, framing.Pose.Pitch = "whole sphere", 0
		}
		sized := func(size image.Point) view.Framing {
			framing := framing
			framing.Size = size
			return framing
		}
		if panes.Photo.Picture != nil {
			exports = append(exports, export{"Photo, " + name, projection.DefaultSize(), imagefile.CheckOutput, func(ctx context.Context, path string, size image.Point) error {
				return view.SavePhoto(ctx, path, panes.Photo, sized(size))
			}})
		}
		if panes.Forest != nil {
			exports = append(exports, export{"Forest, " + name, projection.DefaultSize(), imagefile.CheckOutput, func(ctx context.Context, path string, size image.Point) error {
				style := panes.Style
				style.Rods = panes.RodPlaces()
				return view.SaveForest(ctx, view.ForestFiles{Colour: path}, panes.Forest, style, panes.Eye, sized(size))
			}})
		}
	}
	return exports
}

// inputs lists the files that no export may overwrite.
func (w *Window) inputs() []string {
	if w.shot != nil {
		return w.shot.Paths
	}
	return w.project.Files()
}

func (w *Window) askToExport() {
	exports, size := w.exports(), newEntry("", "1920x1080")
	path := newPathEntry(filepath.Join(w.lastFolder(), "plotsphere.png"), ".png, .jpg or .tif")
	kind := &widget.Select{}
	for _, e := range exports {
		kind.Options = append(kind.Options, e.name)
	}
	kind.OnChanged = func(string) {
		suggested := exports[kind.SelectedIndex()].size
		size.SetText(fmt.Sprintf("%dx%d", suggested.X, suggested.Y))
	}
	kind.SetSelectedIndex(0)
	w.ask(question{
		title: "Export a picture", confirm: "Export",
		rows: []*widget.FormItem{path.row("File", path.inFolder(w)), widget.NewFormItem("Picture", kind), widget.NewFormItem("Size in pixels", size)},
		submit: func() error {
			chosen, target := exports[kind.SelectedIndex()], path.path()
			pixels, err := view.ParseSize(size.Text)
			if err = cmp.Or(err, chosen.check(target, w.inputs()...)); err == nil {
				w.write(target, func(ctx context.Context) error { return chosen.save(ctx, target, pixels) })
			}
			return err
		},
	})
}

func (w *Window) askToSaveSphere() {
	shot := w.shot
	suggested := strings.TrimSuffix(shot.Paths[0], filepath.Ext(shot.Paths[0])) + "-sphere.jpg"
	w.askToSavePicture("Save the sphere", prose.Sentence(shot.Rig.String()), suggested, func(_ context.Context, path string) error {
		return imagefile.Save(path, shot.Picture.Pixels(), shot.Metadata)
	})
}

// askToSavePicture asks for a picture's file, refuses an input, and runs save as a job.
func (w *Window) askToSavePicture(title, note, suggested string, save func(ctx context.Context, path string) error) {
	w.askToSave(title, note, newPathEntry(suggested, ".jpg, .png or .tif"), func(path string) error { return imagefile.CheckOutput(path, w.inputs()...) }, save)
}

// askToSave asks for a file's name until check accepts it, and runs save as a job.
func (w *shell) askToSave(title, note string, path pathEntry, check func(path string) error, save func(ctx context.Context, path string) error) {
	w.ask(question{
		title: title, confirm: "Save", note: note,
		rows: []*widget.FormItem{path.row("File", path.inFolder(w))},
		submit: func() error {
			target := path.path()
			err := check(target)
			if err == nil {
				w.write(target, func(ctx context.Context) error { return save(ctx, target) })
			}
			return err
		},
	})
}

// write makes a file as a job, after asking if it exists.
func (w *shell) write(path string, save func(context.Context) error) {
	w.replacing(path, func() {
		w.jobs.run("Writing "+filepath.Base(path), func(ctx context.Context, _ work.Progress) (func(), error) {
			return func() { w.status.say("Wrote " + path) }, save(ctx)
		})
	})
}

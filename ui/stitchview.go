package ui

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos"
	"plotsphere/photos/prose"
	"plotsphere/sphere/work"
	"plotsphere/stitch"
)

// stitchView shows both fish-eyes, the sphere that they make and its seam, with the controls of the stitch.
// A change shows at once with the seam as it was, and is fitted properly when the user pauses.
type stitchView struct {
	w        *Window
	fisheyes *photos.Fisheyes
	options  stitch.Options
	joined   *stitch.Joined
	settled  bool   // joined was fitted with the options as they are
	problem  string // why the options cannot be fitted

	circles   [2]*circlePane
	inspector *seamInspector
	controls  *stitchControls
	apply     *widget.Button
}

const fittingStitch = "Fitting the stitch"

// adjustStitch opens the stitch view, and hands the sphere to use if the user accepts it.
func (w *Window) adjustStitch(paths []string, options stitch.Options, use func(shotSource)) {
	w.jobs.run("Opening the stitch", func(ctx context.Context, progress work.Progress) (func(), error) {
		fisheyes, err := photos.OpenFisheyes(ctx, paths, progress.Span(0, 0.4))
		if err != nil {
			return nil, err
		}
		progress.Report(fittingStitch, 0.4)
		v := &stitchView{w: w, fisheyes: fisheyes, options: options, settled: true}
		if v.joined, err = fisheyes.Join(ctx, options); errors.Is(err, stitch.ErrNoCircle) {
			v.options.Circles, v.problem = fisheyes.Capture.PlainCircles(), "No circle was found: drag each one onto its picture."
			v.joined, err = fisheyes.Join(ctx, v.options)
		}
		return func() { v.show(use) }, err
	})
}

func (v *stitchView) show(use func(shotSource)) {
	ctx, stop := context.WithCancel(v.w.ctx)
	v.circles = [2]*circlePane{newCirclePane(ctx, v, stitch.Front), newCirclePane(ctx, v, stitch.Back)}
	v.inspector, v.controls = newSeamInspector(ctx, v), newStitchControls(v)
	pictures := container.NewGridWithColumns(2)
	for _, picture := range []fyne.CanvasObject{v.circles[0].content, v.circles[1].content, v.inspector.overview, v.inspector.closeUp} {
		pictures.Add(inset(3, picture))
	}
	var names []string
	for _, path := range v.fisheyes.Paths {
		names = append(names, filepath.Base(path))
	}
	var box *dialog.CustomDialog
	v.apply = &widget.Button{Text: "Apply", Importance: widget.HighImportance, OnTapped: func() {
		box.Hide()
		use(v.source())
	}}
	buttons := container.NewGridWithColumns(2, widget.NewButton("Cancel", func() { box.Hide() }), v.apply)
	side := container.NewBorder(nil, buttons, nil, nil, container.NewVScroll(besideScrollBar(v.controls.content)))
	box = dialog.NewCustomWithoutButtons("Stitch "+oneLine(strings.Join(names, " and ")), container.NewBorder(nil, nil, nil, inset(4, side), pictures), v.w)
	box.SetOnClosed(func() {
		stop()
		v.w.jobs.cancel(fittingStitch)
	})
	v.w.present(box)
	box.Resize(v.w.Canvas().Size().Subtract(fyne.NewSquareSize(8)))
	v.refresh()
}

// source returns the way to make the sphere that is on show.
func (v *stitchView) source() shotSource {
	fisheyes, options, rig := v.fisheyes, v.options, v.joined.Rig()
	return func(ctx context.Context, progress work.Progress) (*photos.Shot, error) {
		stitched, err := fisheyes.Compose(ctx, rig, options, progress)
		if err != nil {
			return nil, err
		}
		return stitched.Shot(fisheyes.Paths, options), nil
	}
}

// change edits the options, unless that makes them impossible.
func (v *stitchView) change(edit func(*stitch.Options)) {
	const pause = 200 * time.Millisecond
	options := v.options
	edit(&options)
	if err := options.Check(); err != nil {
		v.complain(err)
		return
	}
	if moved, err := v.joined.Moved(v.joined.Rig().With(options)); err == nil {
		v.joined = moved
	}
	v.options, v.settled, v.problem = options, false, ""
	v.refresh()
	v.w.jobs.runThen(fittingStitch, func(ctx context.Context, _ work.Progress) (func(), error) {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(pause):
		}
		joined, err := v.fisheyes.Join(ctx, options)
		return func() {
			v.joined, v.settled = joined, true
			v.refresh()
		}, err
	}, v.complain)
}

func (v *stitchView) complain(err error) {
	if fault, ok := errors.AsType[*stitch.PhotoError](err); ok { // the title names the files
		err = errors.New([2]string{"the front", "the back"}[fault.Side] + " photo: " + fault.Error())
	}
	v.problem = prose.Sentence(err.Error())
	v.refresh()
}

// holdCircle fixes both circles where they are, and then edits one.
func (v *stitchView) holdCircle(side stitch.Side, edit func(*stitch.Circle)) {
	v.change(func(o *stitch.Options) {
		rig := v.joined.Rig()
		o.Circles = []stitch.Circle{rig.Front.Circle, rig.Back.Circle}
		edit(&o.Circles[side])
	})
}

func (v *stitchView) refresh() {
	for _, circle := range v.circles {
		circle.redraw()
	}
	v.inspector.redraw()
	v.controls.refresh()
	enable(v.apply, v.settled)
}

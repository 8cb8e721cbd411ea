package ui

import (
	"context"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos"
	"plotsphere/photos/imagefile"
	"plotsphere/sphere/work"
)

// runBatch stitches captures into the open project, or else into a folder. What is done when the user cancels is kept.
func (w *Window) runBatch(batch photos.Batch, folder, ending string) {
	project := w.project
	if !w.editable() {
		project = nil
	}
	var results []photos.BatchResult
	finish := func() {
		if project != nil && slices.ContainsFunc(results, func(r photos.BatchResult) bool { return r.Err == nil }) {
			w.apply(photos.AddPoints(results))
		}
		if len(results) > 0 {
			w.showBatch(batch, results)
		}
	}
	w.jobs.runThen("Stitching from "+batch.Captures[0].Paths[0], func(ctx context.Context, progress work.Progress) (_ func(), err error) {
		if project != nil {
			results, err = batch.Store(ctx, project, progress)
		} else {
			results, err = batch.Save(ctx, folder, ending, progress)
		}
		return finish, err
	}, func(err error) {
		finish()
		w.fail(err)
	})
}

// showBatch lists a batch's results, the worst seam first, each with a way into the stitch view.
func (w *Window) showBatch(batch photos.Batch, results []photos.BatchResult) {
	rows, done := container.NewVBox(), 0
	var inputs []string
	for _, r := range results {
		remark, name := sentence(r.Rig.String()), ""
		for _, warning := range r.Rig.Report.Warnings {
			remark += " " + sentence(warning)
		}
		if r.Err != nil {
			remark = sentence(r.Err.Error())
		} else if done++; r.Output == "" {
			point, _ := w.doc.Visit(r.Visit.ID)
			name = point.Name
		}
		inspect := widget.NewButton("Inspect…", func() { w.inspectResult(r) })
		show(inspect, r.Err == nil)
		alarming := r.Err != nil || len(r.Rig.Report.Warnings) > 0
		label := atLeastWide(40, container.NewCenter(boldLabel(name)))
		show(label, r.Output == "")
		rows.Add(captureRow(label, batch.Captures[r.Index], remark, alarming, inspect))
		inputs = append(inputs, r.Paths...)
	}
	title := fmt.Sprintf("%d of %d stitched, the worst seam first", done, len(batch.Captures))
	box := dialog.NewCustomWithoutButtons(title, container.NewVScroll(rows), w)
	box.SetButtons([]fyne.CanvasObject{
		widget.NewButton("Save their common rig…", func() {
			w.askToSaveRig(inputs, func(path string) error { return photos.SaveBatchRig(path, results) })
		}),
		atLeastWide(90, &widget.Button{Text: "Close", Importance: widget.HighImportance, OnTapped: box.Hide}),
	})
	w.present(box)
	box.Resize(listDialogSize.Min(w.Canvas().Size()))
}

// inspectResult opens the stitch view on one result. Applying it replaces the visit's sphere, or the file.
func (w *Window) inspectResult(r photos.BatchResult) {
	if r.Output == "" {
		w.restitchVisit(r.Visit.ID)
		return
	}
	w.adjustStitch(r.Paths, r.Options, func(source shotSource) {
		w.jobs.run("Writing "+r.Output, func(ctx context.Context, progress work.Progress) (func(), error) {
			shot, err := source(ctx, progress)
			if err == nil {
				err = imagefile.Save(r.Output, shot.Picture.Pixels(), shot.Metadata)
			}
			return func() { w.status.say("Wrote " + r.Output) }, err
		})
	})
}

package ui

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos"
	"plotsphere/photos/imagefile"
	"plotsphere/photos/prose"
	"plotsphere/sphere/work"
	"plotsphere/stitch"
)

// runBatch stitches captures into the open project, or else into a folder. What is done when the user cancels is kept.
func (w *Window) runBatch(batch photos.Batch, folder, ending string, skipped int) {
	project := w.project
	if !w.editable() {
		project = nil
	}
	var results []photos.BatchResult
	finish := func() {
		if project != nil && slices.ContainsFunc(results, func(r photos.BatchResult) bool { return r.Err == nil }) && !w.apply(photos.AddPoints(results)) {
			return
		}
		if len(results) > 0 {
			w.showBatch(batch, results, skipped)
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

// batchView lists a batch's results, the worst seam first, each with a way into the stitch view.
type batchView struct {
	w     *Window
	batch photos.Batch
	box   *dialog.CustomDialog
}

func (w *Window) showBatch(batch photos.Batch, results []photos.BatchResult, skipped int) {
	v, rows, done := &batchView{w: w, batch: batch}, container.NewVBox(), 0
	var inputs []string
	var where, left string
	for i, r := range results {
		if r.Err == nil {
			done++
		}
		if r.Output != "" {
			where = "The spheres are in " + filepath.Dir(r.Output) + ". "
		}
		rows.Add(v.row(&results[i]))
		inputs = append(inputs, r.Paths...)
	}
	if skipped > 0 {
		left = "The pairing skipped " + photos.Counted(skipped, "photo") + "."
	}
	note := &widget.Label{Text: oneLine(where + left), Wrapping: fyne.TextWrapWord}
	show(note, note.Text != "")
	title := fmt.Sprintf("%d of %d stitched, the worst seam first", done, len(batch.Captures))
	v.box = dialog.NewCustomWithoutButtons(title, container.NewBorder(note, nil, nil, nil, container.NewVScroll(rows)), w)
	v.box.SetButtons([]fyne.CanvasObject{
		widget.NewButton("Save their common rig…", func() {
			now := slices.Clone(results)
			w.askToSaveRig(inputs, func(path string) error { return photos.SaveBatchRig(path, now) })
		}),
		atLeastWide(90, &widget.Button{Text: "Close", Importance: widget.HighImportance, OnTapped: v.box.Hide}),
	})
	w.present(v.box)
	v.box.Resize(listDialogSize.Min(w.Canvas().Size()))
}

// row shows a result, and keeps it up with any adjustment.
func (v *batchView) row(r *photos.BatchResult) fyne.CanvasObject {
	row, name := container.NewStack(), ""
	if r.Err == nil && r.Output == "" {
		point, _ := v.w.doc.Visit(r.Visit.ID)
		name = point.Name
	}
	var fill func()
	fill = func() {
		remark := prose.Sentence(r.Rig.String())
		for _, warning := range r.Rig.Report.Warnings {
			remark += " " + prose.Sentence(warning)
		}
		if r.Err != nil {
			remark = prose.Sentence(r.Err.Error())
		}
		buttons := container.NewHBox(widget.NewButton("Inspect…", func() { v.inspect(r, fill) }), widget.NewButton("Open", func() { v.open(r) }))
		show(buttons, r.Err == nil)
		label := atLeastWide(40, container.NewCenter(boldLabel(name)))
		show(label, r.Output == "")
		row.Objects = []fyne.CanvasObject{captureRow(label, v.batch.Captures[r.Index], remark, r.Err != nil || len(r.Rig.Report.Warnings) > 0, buttons)}
		row.Refresh()
	}
	fill()
	return row
}

func (v *batchView) open(r *photos.BatchResult) {
	if v.box.Hide(); r.Output == "" {
		v.w.travel(r.Visit.ID)
	} else {
		v.w.openShot([]string{r.Output}, r.Options)
	}
}

// inspect opens the stitch view on a result. Applying it replaces the visit's sphere, or the file.
func (v *batchView) inspect(r *photos.BatchResult, changed func()) {
	w, output := v.w, r.Output
	took := func(options stitch.Options, rig *stitch.Rig) {
		r.Options, r.Rig = options, *rig
		changed()
	}
	if output == "" {
		w.restitchVisit(r.Visit.ID, func(after photos.Visit) { took(after.Options, after.Rig) })
		return
	}
	w.adjustStitch(r.Paths, r.Options, func(source shotSource) {
		w.jobs.run("Writing "+output, func(ctx context.Context, progress work.Progress) (func(), error) {
			shot, err := source(ctx, progress)
			if err == nil {
				err = imagefile.Save(output, shot.Picture.Pixels(), shot.Metadata)
			}
			return func() {
				took(shot.Options, shot.Rig)
				w.status.say("Wrote " + output)
			}, err
		})
	})
}

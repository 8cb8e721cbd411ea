package ui

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos"
	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile"
	"plotsphere/sphere/work"
)

func (w *Window) chooseTrees() { w.chooseFile()("Choose a tree table", w.importTrees) }

// importTrees adds a table's census to the open project, or gives it the table's trees.
func (w *Window) importTrees(path string) {
	project := w.project
	w.showImport(photos.TreeImport{Table: path, Into: w.doc.Stand}, "", func(request photos.TreeImport, result *importResult) {
		if result == nil {
			return
		}
		read := result.trees
		w.jobs.run("Storing the trees", func(context.Context, work.Progress) (func(), error) {
			edit, err := project.StoreImport(request, read.Plot)
			forest := scene.New(read.Plot, read.Census)
			return func() {
				w.census, w.ready = read.Census.Label, forest
				w.sidebar.overview.reset()
				if w.apply(edit) {
					w.warn(w.doc.StrandedPoints(read.Plot))
				}
			}, err
		})
	})
}

// importDialog shows how a table is read, beside what comes of it, and reads it again after every change.
type importDialog struct {
	w          *Window
	request    photos.TreeImport
	fieldSheet string // a path, or empty
	result     importResult
	recalled   bool // the preferences have been asked for this table's mapping

	source       *importSource
	columns      *columnEditor
	pointColumns *columnEditor
	codes        *codeEditor
	settings     *importSettings
	preview      *importPreview
	accept       *widget.Button
}

// importResult is one reading of the dialog's files.
type importResult struct {
	trees   *plotfile.Import
	summary plot.Summary
	points  *plotfile.FieldSheet // nil if there is none, or the trees failed
	err     error
}

const readingTrees = "Reading the trees"

// showImport opens the import dialog, which passes on the request as the user left it, and its result if they accepted that.
func (w *Window) showImport(request photos.TreeImport, fieldSheet string, closed func(photos.TreeImport, *importResult)) {
	d := &importDialog{w: w, request: request, fieldSheet: fieldSheet, preview: newImportPreview(w)}
	o := &d.request.Options
	d.source, d.settings, d.codes = newImportSource(d), newImportSettings(d), newCodeEditor(d)
	d.columns = newColumnEditor(d.read, plotfile.TreeRoles, &o.Columns, &o.Units,
		plotfile.ID, plotfile.Species, plotfile.Status, plotfile.DBH, plotfile.Height)
	d.pointColumns = newColumnEditor(d.read, plotfile.PointRoles, &o.PointColumns, &o.PointUnits,
		plotfile.Point, plotfile.LensHeight, plotfile.Heading, plotfile.Front, plotfile.Back)
	tab := func(title string, content ...fyne.CanvasObject) *container.TabItem {
		return container.NewTabItem(title, container.NewVScroll(besideScrollBar(container.NewVBox(content...))))
	}
	tabs := container.NewAppTabs(tab("Columns", d.columns.content), tab("Species and status", d.codes.content), tab("Plot and file", d.settings.content))
	if fieldSheet != "" {
		tabs.Append(tab("Field sheet", d.settings.forPoints, d.pointColumns.content))
	}
	left := atLeastWide(editorWidth, container.NewBorder(d.source.content, nil, nil, nil, tabs))
	box := dialog.NewCustomWithoutButtons("Import "+oneLine(filepath.Base(request.Table)), container.NewBorder(nil, nil, left, nil, inset(4, d.preview.content)), w)
	var accepted *importResult
	d.accept = &widget.Button{Text: "Import", Importance: widget.HighImportance, OnTapped: func() {
		accepted = &d.result
		d.rememberMapping()
		box.Hide()
	}}
	box.SetButtons([]fyne.CanvasObject{atLeastWide(90, widget.NewButton("Cancel", box.Hide)), atLeastWide(90, d.accept)})
	box.SetOnClosed(func() {
		w.jobs.cancel(readingTrees)
		d.preview.close()
		w.post(func() { closed(d.request, accepted) }) // once the dialog has gone
	})
	w.present(box)
	box.Resize(fyne.NewSize(1240, 760).Min(w.Canvas().Size().SubtractWidthHeight(24, 24)))
	d.read()
}

// read reads the files with the options as they now stand. The options' maps are never changed in place, so the job can share them.
func (d *importDialog) read() {
	d.accept.Disable()
	if err := d.settings.apply(); err != nil {
		d.w.jobs.cancel(readingTrees)
		d.preview.show(importResult{trees: &plotfile.Import{}, err: err})
		return
	}
	d.preview.headline.SetText("Reading…")
	request, fieldSheet := d.request, d.fieldSheet
	d.w.jobs.run(readingTrees, func(ctx context.Context, progress work.Progress) (func(), error) {
		var r importResult
		if r.trees, r.err = request.Read(ctx, progress); r.err == nil {
			r.summary = r.trees.Plot.Summarise(r.trees.Census)
			if fieldSheet != "" {
				r.points, r.err = plotfile.ReadFieldSheet(fieldSheet, r.trees.Plot, request.Options)
			}
		}
		return func() { d.show(r) }, ctx.Err()
	})
}

func (d *importDialog) show(r importResult) {
	d.result = r
	if d.source.chooseFirst(r) || d.recallMapping() {
		d.read()
		return
	}
	d.source.show(r)
	d.columns.show(&r.trees.Report)
	if r.points != nil {
		d.pointColumns.show(&r.points.Report)
	}
	d.codes.show(r)
	d.preview.show(r)
	enable(d.accept, r.err == nil)
}

// with returns a copy of a map with one more entry.
func with[K comparable, V any](entries map[K]V, key K, value V) map[K]V {
	copied := map[K]V{}
	maps.Copy(copied, entries)
	copied[key] = value
	return copied
}

// mappingKey is the preference that holds the user's choices for tables with this one's header.
func (d *importDialog) mappingKey() string {
	return fmt.Sprintf("mapping %.8x", sha256.Sum256([]byte(strings.Join(d.result.trees.Header, "\n"))))
}

func (d *importDialog) rememberMapping() {
	o := &d.request.Options
	if text, err := json.Marshal(plotfile.Options{Columns: o.Columns, Units: o.Units, Forms: o.Forms, Statuses: o.Statuses}); err == nil {
		d.w.app.Preferences().SetString(d.mappingKey(), string(text))
	}
}

// recallMapping takes over, once, what the user chose for the last table with the same header.
func (d *importDialog) recallMapping() bool {
	if d.recalled || d.result.trees.Header == nil {
		return false
	}
	d.recalled = true
	var was plotfile.Options
	if json.Unmarshal([]byte(d.w.app.Preferences().String(d.mappingKey())), &was) != nil || len(was.Columns)+len(was.Units)+len(was.Forms)+len(was.Statuses) == 0 {
		return false
	}
	o := &d.request.Options
	o.Columns, o.Units, o.Forms, o.Statuses = was.Columns, was.Units, was.Forms, was.Statuses
	d.source.forget.Show()
	return true
}

func (d *importDialog) forgetMapping() {
	o := &d.request.Options
	o.Columns, o.Units, o.Forms, o.Statuses = nil, nil, nil, nil
	d.source.forget.Hide()
	d.read()
}

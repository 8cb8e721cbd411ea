package ui

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos"
	"plotsphere/photos/prose"
	"plotsphere/photos/tabular"
	"plotsphere/sphere/work"
)

func (a *annotateMode) askToExport() {
	annotated := a.all()
	all := annotated.Select(photos.Filter{})
	a.w.askToSaveTable(a.w.inputs(),
		offerTable("Annotations", func() tabular.Table { return photos.AnnotationTable(all) }),
		offerTable("Measurements", func() tabular.Table { return annotated.MeasurementTable(all) }),
		offerTable("Angle counts", func() tabular.Table {
			return photos.AngleCountTable(annotated.CountAngles(annotated.Doc.Drawn().Factor, nil))
		}))
}

func (w *Window) askToMerge() {
	path := newPathEntry("", "a .csv or .xlsx table, or a "+photos.DocumentName)
	w.ask(question{
		title: "Merge or import annotations", confirm: "Read",
		note: "Give a colleague's project, or a table of annotations or measurements. You will see what it would change first.",
		rows: []*widget.FormItem{path.row("From", w.chooseFile())},
		submit: func() error {
			source, doc := path.path(), w.doc
			if source == "" {
				return fmt.Errorf("choose a table, or the %s of a project", photos.DocumentName)
			} else if err := mustExist(path); err != nil {
				return err
			}
			w.jobs.run("Reading the annotations", func(ctx context.Context, _ work.Progress) (func(), error) {
				theirs, err := photos.ReadAnnotations(ctx, source, doc)
				if err != nil {
					return nil, err
				}
				_, preview := doc.Merge(theirs, photos.PreferMine)
				return func() { w.previewMerge(theirs, preview, source) }, nil
			})
			return nil
		},
	})
}

// previewMerge lists the disagreements, and lets the user say whose version stays.
func (w *Window) previewMerge(theirs *photos.Annotations, preview photos.Merged, source string) {
	const width = 760
	prefer := &widget.RadioGroup{Options: []string{"Keep mine", "Take theirs", "Take the newer"}, Selected: "Keep mine", Horizontal: true, Required: true}
	list := widget.NewList(func() int { return len(preview.Disagreements) }, newListLine, func(row int, line fyne.CanvasObject) {
		d := preview.Disagreements[row]
		setListLine(line, fmt.Sprintf("%s: mine “%s”, theirs “%s”", prose.Capital(d.About), d.Mine, d.Theirs), strings.TrimSpace(d.Point+"  "+d.Annotation))
	})
	save := widget.NewButton("Export the list…", func() {
		w.askToSaveTable(append(w.inputs(), source), offerTable("Disagreements", preview.Table))
	})
	content := container.NewVBox(paragraph(prose.Sentence(preview.String()), width))
	if len(preview.Disagreements) > 0 {
		content.Add(container.NewGridWrap(fyne.NewSize(width, 230), list))
		content.Add(container.NewBorder(nil, nil, widget.NewLabel("Where you disagree:"), save, prefer))
	}
	w.present(dialog.NewCustomConfirm("What the merge would do", "Merge", "Cancel", content, func(yes bool) {
		var report photos.Merged
		whose := map[string]photos.Preference{prefer.Options[1]: photos.PreferTheirs, prefer.Options[2]: photos.PreferNewer}[prefer.Selected]
		if yes && w.apply(photos.MergeAnnotations(theirs, cmp.Or(whose, photos.PreferMine), &report)) {
			w.status.say(prose.Sentence(report.String()) + " Edit > Undo takes the merge back.")
		}
	}, w))
}

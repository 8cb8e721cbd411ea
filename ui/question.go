package ui

import (
	"context"
	"errors"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos/prose"
)

// question is a form in a dialog. If submit fails, the dialog stays, with what was typed and the reason.
type question struct {
	title, note, confirm string
	rows                 []*widget.FormItem
	submit               func() error
	failure              error // optional: why the work that it last started came to nothing
}

const questionWidth = 560

// ask shows a question. Enter in any entry submits it.
func (w *shell) ask(q question) {
	problem := &widget.Label{Wrapping: fyne.TextWrapWord, Importance: widget.DangerImportance}
	problem.Hide()
	content := container.NewVBox(paragraph(q.note, questionWidth), atLeastWide(questionWidth, widget.NewForm(q.rows...)), problem)
	show(content.Objects[0], q.note != "")
	box := dialog.NewCustomWithoutButtons(q.title, container.New(layout.NewCustomPaddedLayout(0, 12, 6, 6), content), w)
	complain := func(err error) {
		problem.Resize(fyne.NewSize(questionWidth, 0))
		problem.SetText(prose.Sentence(err.Error()))
		problem.Show()
		box.Resize(box.MinSize())
	}
	submit := func() {
		if err := q.submit(); err != nil {
			complain(err)
			return
		}
		box.Hide()
		w.changed()
	}
	box.SetButtons([]fyne.CanvasObject{
		atLeastWide(90, widget.NewButton("Cancel", box.Hide)),
		atLeastWide(90, &widget.Button{Text: q.confirm, Importance: widget.HighImportance, OnTapped: submit}),
	})
	if w.present(box); q.failure != nil && !errors.Is(q.failure, context.Canceled) {
		complain(q.failure)
	}
	for _, row := range slices.Backward(q.rows) {
		if entry := entryIn(row.Widget); entry != nil {
			entry.OnSubmitted = func(string) { submit() }
			w.Canvas().Focus(entry)
		}
	}
}

func entryIn(object fyne.CanvasObject) *dialogEntry {
	if box, ok := object.(*fyne.Container); ok && len(box.Objects) > 0 {
		return entryIn(box.Objects[0])
	}
	entry, _ := object.(*dialogEntry)
	return entry
}

// replacing runs write, after asking if the file exists.
func (w *shell) replacing(path string, write func()) {
	w.rememberFolderOf(path)
	if !exists(path) {
		write()
		return
	}
	w.post(func() { w.confirm("Replace the file?", path+" exists already.", "Replace", write) }) // once the asking dialog has gone
}

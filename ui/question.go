package ui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/widget"
)

// question is a form in a dialog. If submit fails, the dialog stays, with what was typed and the reason.
type question struct {
	title, note, confirm string
	rows                 []*widget.FormItem
	submit               func() error
}

const questionWidth = 560

// ask shows a question. Enter in any entry submits it.
func (w *Window) ask(q question) {
	problem := &widget.Label{Wrapping: fyne.TextWrapWord, Importance: widget.DangerImportance}
	problem.Hide()
	content := container.NewVBox(paragraph(q.note, questionWidth), widget.NewForm(q.rows...), problem)
	show(content.Objects[0], q.note != "")
	box := dialog.NewCustomWithoutButtons(q.title, content, w)
	submit := func() {
		if err := q.submit(); err != nil {
			problem.Resize(fyne.NewSize(questionWidth, 0))
			problem.SetText(sentence(err.Error()))
			problem.Show()
			box.Resize(box.MinSize())
			return
		}
		box.Hide()
		w.refresh()
	}
	box.SetButtons([]fyne.CanvasObject{
		atLeastWide(90, widget.NewButton("Cancel", box.Hide)),
		atLeastWide(90, &widget.Button{Text: q.confirm, Importance: widget.HighImportance, OnTapped: submit}),
	})
	w.present(box)
	for _, row := range slices.Backward(q.rows) {
		if entry := entryIn(row.Widget); entry != nil {
			entry.OnSubmitted = func(string) { submit() }
			w.Canvas().Focus(entry)
		}
	}
}

func entryIn(object fyne.CanvasObject) *widget.Entry {
	if box, ok := object.(*fyne.Container); ok && len(box.Objects) > 0 {
		return entryIn(box.Objects[0])
	}
	entry, _ := object.(*widget.Entry)
	return entry
}

// pathEntry is a path that can be typed or browsed for.
type pathEntry struct{ *widget.Entry }

func newPathEntry(text, placeHolder string) pathEntry {
	entry := widget.NewEntry()
	entry.Text, entry.PlaceHolder, entry.CursorColumn = text, placeHolder, len([]rune(text))
	return pathEntry{entry}
}

// path returns what was typed, with ~ for the home folder.
func (e pathEntry) path() string {
	typed := strings.Trim(strings.TrimSpace(e.Text), `"`)
	if rest, ok := strings.CutPrefix(typed, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return typed
}

// row returns the entry with a Browse button, which passes it a way to take the choice.
func (e pathEntry) row(label string, browse func(chosen func(path string))) *widget.FormItem {
	button := widget.NewButton("Browse…", func() { browse(e.SetText) })
	return widget.NewFormItem(label, container.NewBorder(nil, nil, nil, button, e.Entry))
}

// inFolder is the way to browse for something new: the user picks the folder, and the name stays.
// Fyne's own save dialog empties the chosen file at once, so it is never used.
func (e pathEntry) inFolder(w *Window) func(chosen func(string)) {
	return func(chosen func(string)) {
		w.chooseFolder(func(folder string) { chosen(filepath.Join(folder, filepath.Base(e.path()))) })
	}
}

const lastFolderKey = "last folder"

// lastFolder returns where the user last found or put something.
func (w *Window) lastFolder() string {
	if folder := w.app.Preferences().String(lastFolderKey); isFolder(folder) {
		return folder
	}
	home, _ := os.UserHomeDir()
	return home
}

func (w *Window) rememberFolderOf(path string) {
	if whole, err := filepath.Abs(path); err == nil {
		w.app.Preferences().SetString(lastFolderKey, filepath.Dir(whole))
	}
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// chooseFile returns a way to browse for a file with one of some endings, or with any.
func (w *Window) chooseFile(endings ...string) func(chosen func(string)) {
	return func(chosen func(string)) {
		picker := dialog.NewFileOpen(func(file fyne.URIReadCloser, err error) {
			if file != nil {
				file.Close()
				w.chose(file.URI(), chosen)
			} else if err != nil {
				w.fail(err)
			}
		}, w)
		if len(endings) > 0 {
			picker.SetFilter(storage.NewExtensionFileFilter(endings))
		}
		w.showPicker(picker)
	}
}

func (w *Window) chooseFolder(chosen func(string)) {
	w.showPicker(dialog.NewFolderOpen(func(folder fyne.ListableURI, err error) {
		if folder != nil {
			w.chose(folder, chosen)
		} else if err != nil {
			w.fail(err)
		}
	}, w))
}

func (w *Window) chose(uri fyne.URI, chosen func(string)) {
	w.rememberFolderOf(uri.Path())
	chosen(filepath.FromSlash(uri.Path()))
}

func (w *Window) showPicker(picker *dialog.FileDialog) {
	if folder, err := storage.ListerForURI(storage.NewFileURI(w.lastFolder())); err == nil {
		picker.SetLocation(folder)
	}
	picker.SetView(dialog.ListView)
	w.present(picker)
	picker.Resize(fyne.NewSize(820, 540).Min(w.Canvas().Size()))
}

// confirm asks before something that the user may not have meant.
func (w *Window) confirm(title, message, verb string, do func()) {
	w.present(dialog.NewCustomConfirm(title, verb, "Cancel", paragraph(message, 440), func(yes bool) {
		if yes {
			do()
		}
	}, w))
}

// replacing runs write, after asking if the file exists.
func (w *Window) replacing(path string, write func()) {
	w.rememberFolderOf(path)
	if _, err := os.Stat(path); err != nil {
		write()
		return
	}
	w.post(func() { w.confirm("Replace the file?", path+" exists already.", "Replace", write) }) // once the asking dialog has gone
}

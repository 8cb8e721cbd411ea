package ui

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/widget"
)

// pathEntry is a path that can be typed or browsed for.
type pathEntry struct{ *dialogEntry }

func newPathEntry(text, placeHolder string) pathEntry {
	return pathEntry{newEntry(text, placeHolder)}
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

// browser shows a chooser under a title that says what is wanted, and passes the choice on.
type browser func(title string, chosen func(path string))

// row returns the entry with a Browse button.
func (e pathEntry) row(label string, browse browser) *widget.FormItem {
	title := label
	if wanted := strings.TrimPrefix(e.PlaceHolder, "optional: "); wanted != "" {
		title += ": " + wanted
	}
	button := widget.NewButton("Browse…", func() { browse(title, e.SetText) })
	return widget.NewFormItem(label, container.NewBorder(nil, nil, nil, button, e.dialogEntry))
}

// inFolder is the way to browse for something new: the user picks the folder, and the name stays.
// Fyne's own save dialog empties the chosen file at once, so it is never used.
func (e pathEntry) inFolder(w interface{ chooseFolder(string, func(string)) }) browser {
	return func(_ string, chosen func(string)) {
		name := filepath.Base(e.path())
		w.chooseFolder("Choose the folder to put “"+name+"” in", func(folder string) { chosen(filepath.Join(folder, name)) })
	}
}

// mustExist refuses a path that was typed but leads nowhere.
func mustExist(entries ...pathEntry) error {
	for _, entry := range entries {
		if entry.path() != "" && !exists(entry.path()) {
			return errors.New("there is no " + entry.path())
		}
	}
	return nil
}

const lastFolderKey = "last folder"

// lastFolder returns where the user last found or put something.
func (w *shell) lastFolder() string {
	if folder := w.app.Preferences().String(lastFolderKey); isFolder(folder) {
		return folder
	}
	home, _ := os.UserHomeDir()
	return home
}

func (w *shell) rememberFolderOf(path string) {
	if whole, err := filepath.Abs(path); err == nil {
		w.app.Preferences().SetString(lastFolderKey, filepath.Dir(whole))
	}
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// chooseFile returns a way to browse for a file with one of some endings, or with any.
func (w *shell) chooseFile(endings ...string) browser {
	return func(title string, chosen func(string)) {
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
		w.showPicker(title, picker)
	}
}

func (w *shell) chooseFolder(title string, chosen func(string)) {
	w.showPicker(title, dialog.NewFolderOpen(func(folder fyne.ListableURI, err error) {
		if folder != nil {
			w.chose(folder, chosen)
		} else if err != nil {
			w.fail(err)
		}
	}, w))
}

func (w *shell) chose(uri fyne.URI, chosen func(string)) {
	w.rememberFolderOf(uri.Path())
	chosen(filepath.FromSlash(uri.Path()))
}

func (w *shell) showPicker(title string, picker *dialog.FileDialog) {
	if folder, err := storage.ListerForURI(storage.NewFileURI(w.lastFolder())); err == nil {
		picker.SetLocation(folder)
	}
	picker.SetTitleText(title)
	picker.SetConfirmText("Choose")
	picker.SetView(dialog.ListView)
	w.present(picker)
	picker.Resize(fyne.NewSize(820, 540).Min(w.Canvas().Size()))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

package ui

import (
	"context"
	"errors"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
)

// shell is what every window of the program has: jobs, a status bar, and a way to show a dialog.
type shell struct {
	fyne.Window
	app  fyne.App
	post func(func())    // runs a function on the UI thread
	ctx  context.Context // ends when the window closes
	stop context.CancelFunc

	jobs    *jobs
	status  *statusBar
	dialogs []dialog.Dialog // those on show, the top one last

	// The window sets those of these that it needs.
	changed func()             // a job or a question has ended
	refocus func()             // a dialog has gone
	pressed func(fyne.KeyName) // a key that no widget and no dialog takes
}

func newShell(app fyne.App, post func(func()), title string) *shell {
	w := &shell{Window: app.NewWindow(title), app: app, post: post, status: newStatusBar()}
	w.ctx, w.stop = context.WithCancel(context.Background())
	w.jobs, w.changed, w.refocus, w.pressed = &jobs{w: w}, func() {}, func() {}, func(fyne.KeyName) {}
	w.SetPadded(false)
	w.SetIcon(icon)
	w.SetOnClosed(w.stop)
	w.Canvas().SetOnTypedKey(func(e *fyne.KeyEvent) { w.typed(e.Name) })
	return w
}

// typed takes the keys that no widget has the focus for.
func (w *shell) typed(key fyne.KeyName) {
	if len(w.dialogs) == 0 {
		w.pressed(key)
	} else if key == fyne.KeyEscape {
		w.dialogs[len(w.dialogs)-1].Hide()
	}
}

// fail tells the user why something did not happen.
func (w *shell) fail(err error) {
	if !errors.Is(err, context.Canceled) {
		w.tell("That did not work", sentence(err.Error()))
	}
}

// tell shows a message that wraps.
func (w *shell) tell(title, message string) {
	w.present(dialog.NewCustom(title, "OK", paragraph(message, 480), w))
}

// present shows a dialog that Escape closes.
func (w *shell) present(box dialog.Dialog) {
	w.dialogs = append(w.dialogs, box)
	box.SetOnClosed(func() {
		w.dialogs = slices.DeleteFunc(w.dialogs, func(other dialog.Dialog) bool { return other == box })
		w.post(w.refocus) // once the dialog has gone
	})
	box.Show()
}

// warn shows what an operation that succeeded had to say.
func (w *shell) warn(warnings []string) {
	const most = 8
	var lines []string
	for _, warning := range warnings[:min(len(warnings), most)] {
		lines = append(lines, sentence(warning))
	}
	if len(warnings) > most {
		lines = append(lines, "…and more of the kind.")
	}
	if len(lines) > 0 {
		w.tell("Done, with remarks", strings.Join(lines, "\n\n"))
	}
}

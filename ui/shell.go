package ui

import (
	"context"
	"sync"

	"fyne.io/fyne/v2"
)

// shell is what every window of the program has: jobs, a status bar, and a way to show a dialog.
type shell struct {
	fyne.Window
	app  fyne.App
	post func(func())    // runs a function on the UI thread, unless the window has closed
	ctx  context.Context // ends when the window closes
	stop context.CancelFunc

	jobs    *jobs
	status  *statusBar
	dialogs []shownDialog // those on show, the top one last

	// The window sets those of these that it needs.
	changed func()             // a job or a question has ended
	refocus func()             // a dialog has gone
	pressed func(fyne.KeyName) // a key that no widget and no dialog takes
	working func(*job)         // the job on show has moved on; nil once there is none
}

// newShell makes a window whose work ends with ctx at the latest, and is counted in bodies until it has.
func newShell(ctx context.Context, app fyne.App, post func(func()), bodies *sync.WaitGroup, title string) *shell {
	w := &shell{Window: app.NewWindow(title), app: app, status: newStatusBar()}
	w.ctx, w.stop = context.WithCancel(ctx)
	w.post = func(f func()) {
		if w.ctx.Err() == nil {
			post(f)
		}
	}
	w.jobs, w.changed, w.refocus, w.pressed = &jobs{w: w, bodies: bodies}, func() {}, func() {}, func(fyne.KeyName) {}
	w.working = w.status.showJob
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
	} else if top := w.dialogs[len(w.dialogs)-1]; key == fyne.KeyEscape || top.onlyTells && (key == fyne.KeyReturn || key == fyne.KeyEnter) {
		top.Hide()
	}
}

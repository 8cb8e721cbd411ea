package ui

import (
	"cmp"
	"slices"

	"plotsphere/photos/prose"
	"plotsphere/photos/view"
)

// leave closes what is open and then goes on, unless that would lose edits and the user would rather stay.
// In that case it runs stayed, which may be nil.
func (w *Window) leave(then, stayed func()) {
	left := func() {
		w.jobs.cancelAll()
		w.session = session{selected: view.NoTree}
		w.stage.end()
		w.status.say("")
		then()
	}
	if w.project == nil {
		left()
		return
	}
	w.storePlace()
	if err := w.project.Close(); err != nil {
		project := w.project
		w.either("The project is not saved", prose.Sentence(err.Error())+" If you close it now, the latest edits are lost.", "Close and lose them", "Keep it open", func() {
			_ = project.Abandon() // the lock ends with the program at the latest
			left()
		}, stayed)
	} else {
		left()
	}
}

// interrupt is leave at the user's request, after asking if work that they started is still running.
func (w *Window) interrupt(then func()) {
	if i := slices.IndexFunc(w.jobs.running, func(j *job) bool { return j.visible && j.title != loadingPhoto }); i >= 0 {
		running := w.jobs.running[i]
		w.either("Work is still running", cmp.Or(running.stage, running.title)+" has not finished.", "Stop it", "Let it go on", func() { w.leave(then, nil) }, nil)
		return
	}
	w.leave(then, nil)
}

func (w *Window) closeAll() { w.interrupt(w.refresh) }

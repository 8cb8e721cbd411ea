package ui

import (
	"slices"

	"fyne.io/fyne/v2"
)

// The preferences that remember the layout, the projects, and where in each the user was.
const (
	widthKey, heightKey, sidebarKey = "width", "height", "side panel"
	recentKey, placeKey             = "recent projects", "place in "
)

// restoreSize gives a window the size that storeSize kept under a name.
func (w *shell) restoreSize(name string) {
	const width, height = 1340, 690 // fits a 1366x768 screen with a title bar and a task bar
	stored := w.app.Preferences()
	w.Resize(fyne.NewSize(float32(stored.FloatWithFallback(name+" "+widthKey, width)), float32(stored.FloatWithFallback(name+" "+heightKey, height))))
}

func (w *shell) storeSize(name string) {
	if size := w.Canvas().Size(); !w.FullScreen() {
		w.app.Preferences().SetFloat(name+" "+widthKey, float64(size.Width))
		w.app.Preferences().SetFloat(name+" "+heightKey, float64(size.Height))
	}
}

// recentProjects returns the folders of the projects that were last open, the newest first.
func (w *Window) recentProjects() []string {
	return slices.Clone(w.app.Preferences().StringList(recentKey))
}

func (w *Window) rememberProject(dir string) {
	const most = 6
	recent := append([]string{dir}, slices.DeleteFunc(w.recentProjects(), func(other string) bool { return other == dir })...)
	if len(recent) > most {
		w.app.Preferences().RemoveValue(placeKey + recent[most])
	}
	w.app.Preferences().SetStringList(recentKey, recent[:min(len(recent), most)])
}

// storePlace remembers the visit and the mode, so that a long review goes on where it stopped.
func (w *Window) storePlace() {
	w.app.Preferences().SetStringList(placeKey+w.project.Dir, []string{w.visitID, w.stage.modes()[w.stage.modeIndex()].name})
}

// storedPlace returns what storePlace kept for the open project, or nothing.
func (w *Window) storedPlace() (visitID, mode string) {
	place := slices.Concat(w.app.Preferences().StringList(placeKey+w.project.Dir), []string{"", ""})
	return place[0], place[1]
}

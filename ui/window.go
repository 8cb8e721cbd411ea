// Package ui is the Plotsphere window. Its callbacks build a request for the photos package and show the result.
// Everything here belongs to the UI thread, apart from the bodies of jobs and painters.
package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"plotsphere/photos/view"
)

// Window is the main window: the start page, or the workspace with what is open.
type Window struct {
	*shell

	session
	settings forestSettings

	actions *actions
	start   *startPage
	toolbar *toolbar
	stage   *stage
	sidebar *sidebar

	renderer  *renderer
	workspace *fyne.Container
	studio    *studioWindow // nil until it is opened
}

// New makes the window, showing the start page. post runs a function on the UI thread.
func New(app fyne.App, post func(func())) *Window {
	w := &Window{shell: newShell(app, post, "Plotsphere"), session: session{selected: view.NoTree}}
	w.changed, w.refocus = w.refresh, w.focusStage
	app.Settings().SetTheme(newTheme(app.Preferences().String(themeKey)))
	w.settings.plants = true
	w.start, w.stage = newStartPage(w), newStage(w)
	w.toolbar, w.sidebar = newToolbar(w), newSidebar(w)
	w.sidebar.overview.pane.Follow(w.stage.pane)
	w.actions, w.renderer = &actions{w: w}, newRenderer(w)

	w.workspace = tightBorder(w.toolbar.content, nil, w.sidebar.content, w.stage.pane)
	w.SetContent(tightBorder(nil, w.status.content, nil, container.NewStack(w.start.content, w.workspace)))
	w.SetMaster()
	w.restoreLayout()
	w.pressed = w.actions.press
	w.SetOnDropped(func(_ fyne.Position, uris []fyne.URI) { w.drop(uris) })
	w.SetCloseIntercept(w.quit)
	app.Settings().AddListener(func(fyne.Settings) { w.refresh() })
	w.refresh()
	return w
}

// refresh brings all that is shown into line with the session. It is cheap when little has changed.
func (w *Window) refresh() {
	w.followDocument()
	show(w.start.content, !w.isOpen())
	show(w.workspace, w.isOpen())
	w.SetTitle(w.title())
	w.actions.refresh()
	w.status.showSaved(w.project)
	if !w.isOpen() {
		w.start.refresh()
		return
	}
	w.toolbar.refresh()
	w.sidebar.refresh()
	w.redraw()
}

// redraw repaints the pictures, after a change to the view alone.
func (w *Window) redraw() {
	w.stage.redraw()
	w.sidebar.overview.redraw()
}

func (w *Window) focusStage() {
	if w.isOpen() && w.Canvas().Overlays().Top() == nil {
		w.Canvas().Focus(w.stage.pane)
	}
}

// The preferences that remember the layout.
const widthKey, heightKey, sidebarKey = "window width", "window height", "side panel"

func (w *Window) restoreLayout() {
	const width, height = 1340, 690 // fits a 1366x768 screen with a title bar and a task bar
	stored := w.app.Preferences()
	w.Resize(fyne.NewSize(float32(stored.FloatWithFallback(widthKey, width)), float32(stored.FloatWithFallback(heightKey, height))))
	w.sidebar.wanted = stored.BoolWithFallback(sidebarKey, true)
}

func (w *Window) quit() {
	stored := w.app.Preferences()
	if size := w.Canvas().Size(); !w.FullScreen() {
		stored.SetFloat(widthKey, float64(size.Width))
		stored.SetFloat(heightKey, float64(size.Height))
	}
	stored.SetBool(sidebarKey, w.sidebar.wanted)
	w.interrupt(func() {
		w.renderer.stop() // before Fyne takes the window system away
		w.Close()
	})
}

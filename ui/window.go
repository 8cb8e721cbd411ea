// Package ui is the Plotsphere window. Its callbacks build a request for the photos package and show the result.
// Everything here belongs to the UI thread, apart from the bodies of jobs and painters.
package ui

import (
	"context"
	"sync"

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
	w := &Window{shell: newShell(context.Background(), app, post, new(sync.WaitGroup), "Plotsphere"), session: session{selected: view.NoTree}}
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
	w.restoreSize(mainWindow)
	w.sidebar.wanted = app.Preferences().BoolWithFallback(sidebarKey, true)
	w.working = w.showJob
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

// showJob shows running work in the status bar or, where nothing else is to be seen, in the middle of the start page.
func (w *Window) showJob(j *job) {
	onPage, inBar := (*job)(nil), j
	if w.start.content.Visible() && len(w.dialogs) == 0 {
		onPage, inBar = j, nil
	}
	w.start.showJob(onPage)
	w.status.showJob(inBar)
}

const mainWindow = "window"

func (w *Window) quit() {
	w.storeSize(mainWindow)
	w.app.Preferences().SetBool(sidebarKey, w.sidebar.wanted)
	w.interrupt(func() {
		w.renderer.stop() // before Fyne takes the window system away
		w.Close()
	})
}

// Finish stops all work once the window has closed, and waits for it. Work that the program's end cut off would leave half a file.
func (w *Window) Finish() {
	w.stop()
	w.jobs.bodies.Wait()
}

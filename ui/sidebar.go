package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"plotsphere/ui/viewport"
)

const sidebarWidth = 344

// panel is a tab of the sidebar.
type panel struct {
	title   string
	content fyne.CanvasObject
	refresh func() // called only while the tab is on show
}

// sidebar is the crown map above the panels.
type sidebar struct {
	w       *Window
	content *fyne.Container
	wanted  bool

	overview *crownMap
	trees    *treeList
	panels   []panel
	tabs     *container.AppTabs
}

func newSidebar(w *Window) *sidebar {
	s := &sidebar{w: w, wanted: true, trees: newTreeList(w), tabs: container.NewAppTabs()}
	s.overview = &crownMap{w: w, pane: viewport.New(w.ctx, w.post, fyne.NewSize(sidebarWidth-1, 256))}
	s.overview.pane.Input = s.overview.input()
	s.panels = []panel{{"Trees", s.trees.content, func() {}}, newPointPanel(w), newStandPanel(w), newMarksPanel(w)}
	for _, p := range s.panels {
		s.tabs.Append(container.NewTabItem(p.title, p.content))
	}
	s.tabs.OnSelected = func(*container.TabItem) {
		s.refresh()
		w.focusStage()
	}
	column := tightBorder(container.NewVBox(s.overview.pane), nil, nil, s.tabs)
	s.content = tightBorder(nil, nil, column, widget.NewSeparator())
	return s
}

// begin resets the sidebar for a newly opened project.
func (s *sidebar) begin() {
	s.overview.reset()
	s.trees.search.SetText("")
}

func (s *sidebar) refresh() {
	if visible := s.wanted && s.w.hasProject(); visible != s.content.Visible() {
		show(s.content, visible)
		s.w.workspace.Refresh()
	}
	if s.w.hasProject() {
		s.trees.refresh() // next and previous need it, on show or not
		s.panels[s.tabs.SelectedIndex()].refresh()
	}
}

func (s *sidebar) showPanel(index int) {
	s.wanted = true
	s.tabs.SelectIndex(index)
	s.refresh()
}

func (s *sidebar) showPoint() { s.showPanel(1) }

func (s *sidebar) findTree() {
	s.showPanel(0)
	s.w.Canvas().Focus(s.trees.search)
	s.trees.search.TypedShortcut(&fyne.ShortcutSelectAll{})
}

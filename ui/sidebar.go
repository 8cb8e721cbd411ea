package ui

import (
	"slices"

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

	overview                                      *crownMap
	mapBox                                        *fyne.Container
	trees                                         *treeList
	treePanel, pointPanel, standPanel, marksPanel *panel

	panels []*panel // the mode's, as the tabs show them
	tabs   *container.AppTabs
}

func newSidebar(w *Window) *sidebar {
	s := &sidebar{w: w, trees: newTreeList(w), tabs: container.NewAppTabs()}
	s.overview = &crownMap{w: w, pane: viewport.New(w.ctx, w.post, fyne.NewSize(sidebarWidth-1, 256))}
	s.treePanel, s.pointPanel = &panel{"Trees", s.trees.content, func() {}}, new(newPointPanel(w))
	s.standPanel, s.marksPanel = new(newStandPanel(w)), new(newMarksPanel(w))
	s.tabs.OnSelected = func(*container.TabItem) {
		s.refresh()
		w.focusStage()
	}
	s.mapBox = container.NewVBox(s.overview.pane)
	column := tightBorder(s.mapBox, nil, nil, s.tabs)
	s.content = tightBorder(nil, nil, column, widget.NewSeparator())
	return s
}

// begin resets the sidebar for a newly opened project.
func (s *sidebar) begin() {
	s.overview.reset()
	s.overview.pane.Input = s.overview.input()
	s.trees.search.SetText("")
}

func (s *sidebar) refresh() {
	if visible := s.wanted && s.w.hasProject(); visible != s.content.Visible() {
		show(s.content, visible)
		s.w.workspace.Refresh()
	}
	if s.w.hasProject() {
		s.showMap(s.w.doc.Stand != nil || len(s.w.doc.Points) != 1 || s.w.stage.placing)
		s.trees.refresh() // next and previous need it, on show or not
		s.setPanels(s.w.stage.mode.panels())
		s.panels[s.tabs.SelectedIndex()].refresh()
	}
}

// showMap gives the map's room to the panels while it would show nothing but one point.
func (s *sidebar) showMap(visible bool) {
	if s.mapBox.Visible() != visible {
		show(s.mapBox, visible)
		s.content.Refresh()
	}
}

// forestPanels returns the tabs of the modes that show no photo.
func (s *sidebar) forestPanels() []*panel { return []*panel{s.treePanel, s.standPanel, s.marksPanel} }

// setPanels changes the tabs. The first is selected, unless it stays the first and the selected one stays too.
func (s *sidebar) setPanels(panels []*panel) {
	if slices.Equal(panels, s.panels) {
		return
	}
	selected, onSelected := 0, s.tabs.OnSelected
	if len(s.panels) > 0 && s.panels[0] == panels[0] {
		selected = max(0, slices.Index(panels, s.panels[s.tabs.SelectedIndex()]))
	}
	var items []*container.TabItem
	for _, p := range panels {
		items = append(items, container.NewTabItem(p.title, p.content))
	}
	s.panels, s.tabs.OnSelected = panels, nil
	s.tabs.SetItems(items)
	s.tabs.SelectIndex(selected)
	s.tabs.OnSelected = onSelected
}

// showPanel brings a panel to the front. If the mode has no such tab, it changes to the comparison, which has.
func (s *sidebar) showPanel(p *panel) {
	s.wanted = true
	if stage := s.w.stage; !slices.Contains(stage.mode.panels(), p) {
		stage.setMode(stage.compare)
	}
	s.refresh()
	s.tabs.SelectIndex(slices.Index(s.panels, p))
}

func (s *sidebar) showPoint() { s.showPanel(s.pointPanel) }

func (s *sidebar) findTree() {
	s.showPanel(s.treePanel)
	s.w.Canvas().Focus(s.trees.search)
	s.trees.search.TypedShortcut(&fyne.ShortcutSelectAll{})
}

package ui

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"plotsphere/scene/species"
)

// toolbar chooses the mode, the photo point and the census.
type toolbar struct {
	w       *Window
	content *fyne.Container

	modes               []*widget.Button
	point, census, form *picker
	undo, redo          *widget.Button
}

// picker is a labelled drop-down list that is hidden while it has nothing to choose from.
type picker struct {
	content *fyne.Container
	list    *widget.Select
	choose  func(index int)
}

func newPicker(w *Window, label string, width float32) *picker {
	p := &picker{list: &widget.Select{}}
	p.list.OnChanged = func(string) {
		p.choose(p.list.SelectedIndex())
		w.refresh()
		w.post(w.focusStage) // once the list has closed
	}
	p.content = container.NewHBox(quietLabel("  "+label), atLeastWide(width, p.list))
	return p
}

func (p *picker) set(options []string, chosen int, choose func(index int)) {
	p.choose = choose
	show(p.content, chosen >= 0)
	if chosen >= 0 && (!slices.Equal(options, p.list.Options) || p.list.Selected != options[chosen]) {
		p.list.Options, p.list.Selected = options, options[chosen]
		p.list.Refresh()
	}
}

func newToolbar(w *Window) *toolbar {
	t := &toolbar{w: w, point: newPicker(w, "Point", 130), census: newPicker(w, "Census", 80), form: newPicker(w, "Form", 160)}
	row := container.NewHBox()
	for _, m := range w.stage.modes() {
		button := widget.NewButton(m.name, func() { w.stage.setMode(m.mode) })
		t.modes = append(t.modes, button)
		row.Add(atLeastWide(button.MinSize().Width+8, button))
	}
	t.undo = &widget.Button{Text: "Undo", Icon: theme.ContentUndoIcon(), Importance: widget.LowImportance, OnTapped: w.undo}
	t.redo = &widget.Button{Text: "Redo", Icon: theme.ContentRedoIcon(), Importance: widget.LowImportance, OnTapped: w.redo}
	row.Objects = append(row.Objects, t.point.content, t.census.content, t.form.content, layout.NewSpacer(), t.undo, t.redo)
	t.content = container.NewVBox(inset(3, row), widget.NewSeparator())
	return t
}

func (t *toolbar) refresh() {
	w := t.w
	if show(t.content, w.hasProject()); !w.hasProject() {
		return
	}
	for i, m := range w.stage.modes() {
		emphasise(t.modes[i], m.mode == w.stage.mode, widget.LowImportance)
	}
	enable(t.undo, w.canUndo())
	enable(t.redo, w.canRedo())

	var names, visits []string
	for _, point := range w.doc.Points {
		for i, visit := range point.Visits {
			name := oneLine(point.Name)
			if len(point.Visits) > 1 {
				name += fmt.Sprintf(" (%d) %s", i+1, visit.Date())
			}
			names, visits = append(names, name), append(visits, visit.ID)
		}
	}
	single, visit := w.stage.mode == w.stage.specimen, slices.Index(visits, w.visitID)
	if single {
		visit = -1
	}
	t.point.set(names, visit, func(i int) { w.travel(visits[i]) })

	labels, census := w.doc.Plot().Labels(), -1
	if len(labels) > 1 && !single {
		census = slices.Index(labels, w.placed.Census.Label)
	}
	t.census.set(labels, census, func(i int) { w.census = labels[i] })

	tree, form := &w.stage.specimen.tree, -1
	if single {
		form = int(tree.Form) - 1
	}
	t.form.set(formNames(), form, func(i int) { tree.Form = species.Form(i + 1) })
}

// formNames lists the forms in the order of their numbers.
func formNames() []string {
	names := make([]string, species.FormCount)
	for i := range names {
		names[i] = species.Form(i + 1).String()
	}
	return names
}

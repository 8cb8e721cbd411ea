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

	modes                []*widget.Button
	point, census, form  *picker
	drawings, undo, redo *widget.Button
	forProject, forShot  *fyne.Container
}

// picker is a labelled drop-down list that is hidden while it has nothing to choose from.
type picker struct {
	content *fyne.Container
	list    *widget.Select
	choose  func(index int)
}

func newPicker(w *Window, label string, width float32) *picker {
	p := &picker{}
	p.list = w.newChoice(func(index int) { p.choose(index) })
	p.content = container.NewHBox(quietLabel("  "+label), atLeastWide(width, p.list))
	return p
}

func (p *picker) set(options []string, chosen int, choose func(index int)) {
	p.choose = choose
	if show(p.content, chosen >= 0); chosen >= 0 {
		setChoice(p.list, options, chosen)
	}
}

func newToolbar(w *Window) *toolbar {
	t := &toolbar{w: w, point: newPicker(w, "Point", 120), census: newPicker(w, "Census", 80), form: newPicker(w, "Form", 160)}
	t.forProject = container.NewHBox()
	modes, drawings := w.stage.modes(), fyne.NewMenu("")
	for _, m := range modes[:len(modes)-drawingModes] {
		button := widget.NewButton(m.name, func() { w.stage.setMode(m.mode) })
		t.modes = append(t.modes, button)
		t.forProject.Add(atLeastWide(button.MinSize().Width+6, button))
	}
	for _, m := range modes[len(modes)-drawingModes:] {
		drawings.Items = append(drawings.Items, fyne.NewMenuItem(m.name, func() { w.post(func() { w.stage.setMode(m.mode) }) }))
	}
	t.drawings = &widget.Button{Text: "Drawings", Icon: theme.MenuDropDownIcon(), IconPlacement: widget.ButtonIconTrailingText, OnTapped: func() {
		widget.ShowPopUpMenuAtRelativePosition(drawings, w.Canvas(), fyne.NewPos(0, t.drawings.Size().Height), t.drawings)
	}}
	t.undo = &widget.Button{Text: "Undo", Importance: widget.LowImportance, OnTapped: w.undo}
	t.redo = &widget.Button{Text: "Redo", Importance: widget.LowImportance, OnTapped: w.redo}
	t.forProject.Objects = append(t.forProject.Objects, t.drawings, t.point.content, t.census.content, t.form.content, layout.NewSpacer(), t.undo, t.redo)
	t.forShot = container.NewHBox(widget.NewButton("Annotate", w.annotateShot), widget.NewButton("Canopy", w.canopyOfShot),
		widget.NewButton("Compare with a stem map…", func() { w.askForProject("", "") }))
	t.content = container.NewVBox(inset(3, container.NewStack(t.forProject, t.forShot)), widget.NewSeparator())
	return t
}

// drawingModes is how many of the stage's modes, the last ones, share one drop-down button.
const drawingModes = 3

func (t *toolbar) refresh() {
	w := t.w
	show(t.forShot, !w.hasProject())
	if show(t.forProject, w.hasProject()); !w.hasProject() {
		return
	}
	current := w.stage.modeIndex()
	for i, button := range t.modes {
		emphasise(button, i == current, widget.LowImportance)
	}
	emphasise(t.drawings, current >= len(t.modes), widget.LowImportance)
	enable(t.undo, w.canUndo())
	enable(t.redo, w.canRedo())

	var names, visits []string
	for _, point := range w.doc.Points {
		for i, visit := range point.Visits {
			name := oneLine(point.Name)
			if len(point.Visits) > 1 {
				name += fmt.Sprintf(" (%d) %s", i+1, visit.Date())
			}
			if len(visit.Photos) == 0 {
				name += ", no photo"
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

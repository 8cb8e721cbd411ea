package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"
)

// importSource chooses which part of a file is imported, and as what.
type importSource struct {
	d           *importDialog
	content     *fyne.Container
	rows        *fyne.Container
	sheet, plot *widget.Select
	census      *dialogEntry
	forget      *fyne.Container
}

func newImportSource(d *importDialog) *importSource {
	o := &d.request.Options
	s := &importSource{d: d, rows: container.New(layout.NewFormLayout()), census: newEntry(o.Census, "")}
	s.sheet = widget.NewSelect(nil, func(name string) {
		o.Sheet, o.Plot = name, ""
		d.read()
	})
	s.plot = widget.NewSelect(nil, func(name string) {
		o.Plot = name
		d.read()
	})
	s.census.OnChanged = func(label string) {
		o.Census = strings.TrimSpace(label)
		d.read()
	}
	if d.request.Into != nil {
		const add, replace = "A further census", "A replacement for all the trees"
		addLabelled(s.rows, "Import as", &widget.RadioGroup{Options: []string{add, replace}, Selected: add, Horizontal: true, Required: true, OnChanged: func(choice string) {
			d.request.Replace = choice == replace
			d.read()
		}})
	}
	addLabelled(s.rows, "Sheet", s.sheet)
	addLabelled(s.rows, "Plot", s.plot)
	addLabelled(s.rows, "Census", s.census)
	s.offer(s.sheet, nil, "")
	s.offer(s.plot, nil, "")
	s.forget = container.NewBorder(nil, nil, nil, widget.NewButton("Guess afresh", d.forgetMapping), quietLabel("Read as the last table with these columns was."))
	s.forget.Hide()
	s.content = container.NewVBox(s.rows, s.forget)
	return s
}

func addLabelled(form *fyne.Container, label string, control fyne.CanvasObject) {
	form.Objects = append(form.Objects, widget.NewLabel(label), control)
}

// offer fills a list, and hides its row unless there is a choice.
func (s *importSource) offer(list *widget.Select, names []string, chosen string) {
	list.Options, list.Selected = names, chosen
	list.Refresh()
	show(list, len(names) > 1)
	show(s.rows.Objects[slices.Index(s.rows.Objects, fyne.CanvasObject(list))-1], len(names) > 1)
}

// chooseFirst picks the first of several sheets or plots, which the dialog then shows as a choice.
func (s *importSource) chooseFirst(r importResult) bool {
	o := &s.d.request.Options
	switch {
	case r.err == nil:
		return false
	case o.Sheet == "" && len(r.trees.Sheets) > 1:
		o.Sheet = r.trees.Sheets[0]
	case o.Plot == "" && len(r.trees.Plots) > 1 && !s.d.request.Adds():
		o.Plot = r.trees.Plots[0]
	case o.PointSheet == "" && r.points != nil && len(r.points.Sheets) > 1:
		o.PointSheet = r.points.Sheets[slices.IndexFunc(r.points.Sheets, func(name string) bool { return name != o.Sheet })]
	default:
		return false
	}
	return true
}

func (s *importSource) show(r importResult) {
	o := &s.d.request.Options
	plot, hint := o.Plot, "a year or name, if the table does not give one"
	if p := r.trees.Plot; p != nil {
		if plot = p.Name; p.Latest().Label != "" {
			hint = strings.Join(p.Labels(), ", ")
		}
	}
	s.offer(s.sheet, r.trees.Sheets, o.Sheet)
	s.offer(s.plot, r.trees.Plots, plot)
	s.census.SetPlaceHolder(hint)
	s.content.Refresh()
}

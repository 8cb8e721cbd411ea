package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos"
	"plotsphere/photos/view"
)

// annotationList searches and filters the annotations, and goes to the one that is clicked.
type annotationList struct {
	*annotateMode
	search       *field
	scope, label *widget.Select
	count        *widget.Label
	list         *widget.List

	within int // an index of listScopes
	rows   []*photos.Placed
	listed drawnKey
	marked string
}

var listScopes = []string{"This visit", "All points", "Without a photo"}

func newAnnotationList(a *annotateMode) *panel {
	l, w := &annotationList{annotateMode: a, count: quietLabel("")}, a.w
	l.search = newField(nil, w.focusStage)
	l.search.PlaceHolder = "Find by label, tree, note or observer"
	l.search.OnChanged = func(text string) {
		a.filter.Words, l.search.shown = text, text
		w.refresh()
	}
	l.scope = w.newChoice(func(i int) { l.within = i })
	l.label = w.newChoice(func(i int) {
		if a.filter.Label = ""; i > 0 {
			a.filter.Label = w.doc.Drawn().Labels[i-1].Name
		}
	})
	l.list = widget.NewList(func() int { return len(l.rows) }, newListLine, func(row int, line fyne.CanvasObject) {
		p := l.rows[row]
		kind := string(p.Shape)
		if p.InDoubt() {
			kind = "edges in doubt"
		}
		setListLine(line, strings.TrimSuffix(p.Where()+" · "+p.Note, " · "), kind+", "+cmp.Or(p.Point, "no photo"))
	})
	l.list.HideSeparators = true
	l.list.OnSelected = func(row int) {
		if l.rows[row].ID != l.marked {
			a.goTo(l.rows[row])
		}
	}
	top := container.NewVBox(container.NewBorder(nil, nil, nil, l.count, l.search), container.NewGridWithColumns(2, l.scope, l.label))
	return &panel{"List", tightBorder(inset(3, top), nil, nil, l.list), l.refresh}
}

func (l *annotationList) refresh() {
	drawn, labels := l.w.doc.Drawn(), []string{"All labels"}
	for _, label := range drawn.Labels {
		labels = append(labels, oneLine(label.Name))
	}
	l.search.show(l.filter.Words)
	setChoice(l.scope, listScopes, l.within)
	setChoice(l.label, labels, drawn.LabelIndex(l.filter.Label)+1)
	key := drawnKey{l.w.doc, l.filter}
	if key.filter.Detached = l.within == 2; l.within == 0 {
		key.filter.Visit = cmp.Or(l.w.visitID, "none")
	}
	if key == l.listed && l.marked == l.chosenID {
		return
	}
	l.listed, l.marked, l.rows = key, l.chosenID, l.all().Select(key.filter)
	setText(l.count, fmt.Sprintf("%d of %d", len(l.rows), len(drawn.List)))
	l.list.UnselectAll()
	l.list.Refresh()
	if row := slices.IndexFunc(l.rows, func(p *photos.Placed) bool { return p.ID == l.marked }); row >= 0 {
		l.list.Select(row)
	}
}

// goTo selects an annotation and turns to it, at whatever point it is.
func (a *annotateMode) goTo(p *photos.Placed) {
	a.chosenID = p.ID
	if p.In != nil {
		a.w.selectTree(view.NoTree)
		a.w.travel(p.In.ID)
		a.turnTo(a.look.Toward(p.Centre()))
	}
	a.setTool("")
	a.w.focusStage()
}

package ui

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"plotsphere/scene/plot"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// treeQuery is all that the list's rows depend on.
type treeQuery struct {
	census     *plot.Census
	eye        sphere.Vec
	search     string
	column     int
	descending bool
}

// rows returns the indexes of the trees that match every word of the search, in the list's order.
func (q treeQuery) rows() []int {
	words, trees := strings.Fields(strings.ToLower(q.search)), q.census.Trees
	var rows []int
	for i := range trees {
		if len(words) > 0 {
			text := strings.ToLower(strings.Join([]string{trees[i].ID, trees[i].Species, trees[i].Form.String(), trees[i].Status.String()}, " "))
			if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
				continue
			}
		}
		rows = append(rows, i)
	}
	treeColumns[q.column].sort(rows, trees, q.eye)
	if q.descending {
		slices.Reverse(rows)
	}
	return rows
}

// treeList is the searchable, sortable list of trees. Its order is the order of next and previous.
type treeList struct {
	w       *Window
	content fyne.CanvasObject
	search  *field
	count   *widget.Label
	header  *treeRow
	list    *widget.List

	wanted, sorting, shown treeQuery
	rows                   []int
	marked                 int // the tree whose row is selected
}

func newTreeList(w *Window) *treeList {
	l := &treeList{w: w, count: quietLabel(""), wanted: treeQuery{column: distanceColumn}}
	l.search = newField(nil, w.focusStage)
	l.search.OnSubmitted = l.submit
	l.search.PlaceHolder = "Find by number or species"
	l.search.OnChanged = func(string) { l.refresh() }
	l.header = newTreeRow(true, l.sortBy)
	l.list = widget.NewList(func() int { return len(l.rows) }, func() fyne.CanvasObject { return newTreeRow(false, nil) }, l.fillRow)
	l.list.HideSeparators = true
	l.list.OnSelected = func(row int) {
		if l.rows[row] != l.marked { // chosen with the list's own keys
			w.goToTree(l.rows[row])
		}
	}
	top := container.NewVBox(inset(3, container.NewBorder(nil, nil, nil, l.count, l.search)), l.header, widget.NewSeparator())
	l.content = tightBorder(top, nil, nil, l.list)
	return l
}

func (l *treeList) fillRow(row int, object fyne.CanvasObject) {
	index, census := l.rows[row], l.shown.census
	cells := object.(*treeRow)
	cells.onTap = func(int) {
		if census == l.w.placed.Census {
			l.w.goToTree(index)
		}
	}
	cells.set(func(c int) string { return treeColumns[c].text(&census.Trees[index], l.shown.eye) }, !census.Trees[index].Status.Standing())
}

func (l *treeList) sortBy(column int) {
	l.wanted.column, l.wanted.descending = column, column == l.wanted.column && !l.wanted.descending
	l.refresh()
	l.w.focusStage()
}

func (l *treeList) refresh() {
	const sorting, sortedAtOnce = "Sorting the trees", 5000 // that many take about a millisecond
	query := l.wanted
	query.census, query.eye, query.search = l.w.placed.Census, l.w.stage.eye(), l.search.Text
	l.wanted = query
	switch {
	case query == l.shown:
		l.sorting = treeQuery{}
		l.w.jobs.cancel(sorting)
	case len(query.census.Trees) <= sortedAtOnce:
		l.show(query, query.rows())
	case query != l.sorting:
		l.sorting = query
		l.w.jobs.run(sorting, func(context.Context, work.Progress) (func(), error) {
			rows := query.rows()
			return func() { l.show(query, rows) }, nil
		})
	}
	if l.marked != l.w.selected {
		l.markSelection()
	}
}

func (l *treeList) show(query treeQuery, rows []int) {
	l.shown, l.sorting, l.rows = query, treeQuery{}, rows
	l.header.set(func(c int) string { return treeColumns[c].title }, false)
	l.header.markSorted(query.column, query.descending)
	if all := len(query.census.Trees); len(rows) == all {
		setText(l.count, fmt.Sprintf("%d trees", all))
	} else {
		setText(l.count, fmt.Sprintf("%d of %d", len(rows), all))
	}
	l.list.Refresh()
	l.list.ScrollToTop()
	l.markSelection()
}

func (l *treeList) markSelection() {
	l.marked = l.w.selected
	l.list.UnselectAll()
	if row := slices.Index(l.rows, l.marked); row >= 0 {
		l.list.Select(row)
	}
}

// submit goes to the tree with exactly the number typed, or else to the first that matches.
func (l *treeList) submit(text string) {
	bare := func(id string) string { return strings.ToLower(strings.TrimLeft(strings.TrimSpace(id), "0")) }
	trees := l.w.placed.Census.Trees
	index := slices.IndexFunc(trees, func(t plot.Tree) bool { return t.ID == strings.TrimSpace(text) })
	if index < 0 && text != "" {
		index = slices.IndexFunc(trees, func(t plot.Tree) bool { return bare(t.ID) == bare(text) })
	}
	switch {
	case index >= 0:
		l.search.SetText("") // so that next and previous go on through all trees
		l.w.goToTree(index)
	case len(l.rows) > 0 && l.shown == l.wanted:
		l.w.goToTree(l.rows[0])
	default:
		l.w.status.say(fmt.Sprintf("No tree matches %q", text))
	}
}

// step goes to the next or the previous tree in the list, round and round.
func (l *treeList) step(by int) {
	if len(l.rows) == 0 || l.shown.census != l.w.placed.Census {
		return
	}
	row := slices.Index(l.rows, l.w.selected)
	if row < 0 {
		row = -max(by, 0)
	}
	l.w.goToTree(l.rows[(row+by+len(l.rows))%len(l.rows)])
}

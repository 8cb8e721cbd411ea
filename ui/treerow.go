package ui

import (
	"cmp"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"plotsphere/scene/plot"
	"plotsphere/scene/words"
	"plotsphere/sphere"
)

// treeColumn is a column of the tree list: text, or a number that is set to the right.
type treeColumn struct {
	title  string
	width  float32
	text   func(tree *plot.Tree, eye sphere.Vec) string
	number func(tree *plot.Tree, eye sphere.Vec) float64 // nil for text
}

const distanceColumn = 4

var treeColumns = []treeColumn{
	{"Tree", 54, func(t *plot.Tree, _ sphere.Vec) string { return t.ID }, nil},
	{"Species", 110, func(t *plot.Tree, _ sphere.Vec) string { return speciesName(t) }, nil},
	{"d cm", 42, func(t *plot.Tree, _ sphere.Vec) string { return fmt.Sprintf("%.1f", t.DiameterCM) },
		func(t *plot.Tree, _ sphere.Vec) float64 { return t.DiameterCM }},
	{"h m", 42, heightText, func(t *plot.Tree, _ sphere.Vec) float64 { return t.Height }},
	{"Dist.", 42, func(t *plot.Tree, eye sphere.Vec) string { return fmt.Sprintf("%.1f", treeDistance(t, eye)) }, treeDistance},
	{"Az.", 40, func(t *plot.Tree, eye sphere.Vec) string { return wholeBearing(treeBearing(t, eye)) }, treeBearing},
}

func heightText(t *plot.Tree, _ sphere.Vec) string {
	if t.Estimated.Height {
		return fmt.Sprintf("~%.0f", t.Height)
	}
	return fmt.Sprintf("%.1f", t.Height)
}

func treeDistance(t *plot.Tree, eye sphere.Vec) float64 {
	metres, _ := sighting(eye, t.Position())
	return metres
}

func treeBearing(t *plot.Tree, eye sphere.Vec) float64 {
	_, degrees := sighting(eye, t.Position())
	return degrees
}

// sort orders indexes of trees by the column, and equal ones as in the census.
func (c treeColumn) sort(rows []int, trees []plot.Tree, eye sphere.Vec) {
	if c.number == nil {
		slices.SortFunc(rows, func(a, b int) int { return cmp.Or(words.Compare(c.text(&trees[a], eye), c.text(&trees[b], eye)), a-b) })
		return
	}
	keys := make([]float64, len(trees))
	for _, i := range rows {
		keys[i] = c.number(&trees[i], eye)
	}
	slices.SortFunc(rows, func(a, b int) int { return cmp.Or(cmp.Compare(keys[a], keys[b]), a-b) })
}

const (
	rowHeight   = 20
	rowTextSize = 12
	cellPadding = 6
)

// treeRow is one line of the tree list, or its header. It is plain text, which scrolls far faster than labels.
type treeRow struct {
	widget.BaseWidget
	cells []*canvas.Text
	arrow canvas.Text // in the header; only the font of symbols has it
	onTap func(column int)
}

func newTreeRow(header bool, tapped func(column int)) *treeRow {
	r := &treeRow{onTap: tapped, arrow: canvas.Text{TextSize: rowTextSize - 2, TextStyle: fyne.TextStyle{Symbol: true}}}
	x := float32(0)
	for _, column := range treeColumns {
		cell := &canvas.Text{TextSize: rowTextSize, TextStyle: fyne.TextStyle{Bold: header}}
		if column.number != nil {
			cell.Alignment = fyne.TextAlignTrailing
		}
		cell.Move(fyne.NewPos(x+cellPadding, 0))
		cell.Resize(fyne.NewSize(column.width-cellPadding, rowHeight))
		r.cells, x = append(r.cells, cell), x+column.width
	}
	r.ExtendBaseWidget(r)
	return r
}

// CreateRenderer implements fyne.Widget.
func (r *treeRow) CreateRenderer() fyne.WidgetRenderer {
	box := container.NewWithoutLayout(&r.arrow)
	for _, cell := range r.cells {
		box.Add(cell)
	}
	return widget.NewSimpleRenderer(box)
}

// MinSize implements fyne.Widget.
func (r *treeRow) MinSize() fyne.Size { return fyne.NewSize(sidebarWidth-1, rowHeight) }

// Tapped implements fyne.Tappable.
func (r *treeRow) Tapped(e *fyne.PointEvent) {
	next := slices.IndexFunc(r.cells, func(cell *canvas.Text) bool { return cell.Position().X > e.Position.X+cellPadding/2 })
	if next < 0 {
		next = len(r.cells)
	}
	r.onTap(max(next-1, 0))
}

// set fills the cells; faint is for a tree that does not stand.
func (r *treeRow) set(text func(column int) string, faint bool) {
	for i, cell := range r.cells {
		cell.Text, cell.Color = shortened(oneLine(text(i)), cell.Size().Width), nil
		if faint {
			cell.Color = theme.Color(theme.ColorNameDisabled)
		}
		cell.Refresh()
	}
}

// markSorted colours the header of the column that the list is sorted by.
func (r *treeRow) markSorted(column int, descending bool) {
	cell := r.cells[column]
	cell.Color = theme.Color(theme.ColorNamePrimary)
	end := cell.MinSize().Width
	if cell.Alignment == fyne.TextAlignTrailing {
		end = cell.Size().Width
	}
	if r.arrow.Color, r.arrow.Text = cell.Color, "↑"; descending {
		r.arrow.Text = "↓"
	}
	r.arrow.Move(cell.Position().AddXY(end, 0))
	r.arrow.Resize(fyne.NewSize(cellPadding, rowHeight))
	r.Refresh()
}

// shortened cuts text to a width, and marks the cut.
func shortened(text string, width float32) string {
	const mostLetters = 40
	letters := []rune(text)
	for n := min(len(letters), mostLetters); n > 1 && fyne.MeasureText(text, rowTextSize, fyne.TextStyle{}).Width > width; n-- {
		text = string(letters[:n-1]) + "…"
	}
	return text
}

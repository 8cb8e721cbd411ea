package ui

import (
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// dotRow is a line of a dotList.
type dotRow struct {
	dot          color.Color
	text, remark string
}

// dotList is a dense list whose lines start with a coloured dot.
type dotList struct {
	*widget.List
	rows    []dotRow
	chosen  int
	setting bool
}

func newDotList(tapped func(row int)) *dotList {
	const dot = 10
	l := &dotList{chosen: -1}
	l.List = widget.NewList(func() int { return len(l.rows) }, func() fyne.CanvasObject {
		disc := container.NewCenter(container.NewGridWrap(fyne.NewSquareSize(dot), &canvas.Circle{}))
		line := container.NewBorder(nil, nil, disc, &canvas.Text{TextSize: rowTextSize}, &canvas.Text{TextSize: rowTextSize})
		return container.New(layout.NewCustomPaddedLayout(0, 0, 8, 14), line)
	}, func(row int, object fyne.CanvasObject) {
		line := object.(*fyne.Container).Objects[0].(*fyne.Container)
		text, remark := line.Objects[0].(*canvas.Text), line.Objects[2].(*canvas.Text)
		line.Objects[1].(*fyne.Container).Objects[0].(*fyne.Container).Objects[0].(*canvas.Circle).FillColor = l.rows[row].dot
		text.Text, remark.Text = shortened(oneLine(l.rows[row].text), sidebarWidth/2), shortened(oneLine(l.rows[row].remark), sidebarWidth/2.5)
		remark.Color = theme.Color(theme.ColorNamePlaceHolder)
		line.Refresh()
	})
	l.HideSeparators = true
	l.OnSelected = func(row int) {
		if l.chosen = row; !l.setting {
			tapped(row)
		}
	}
	return l
}

// set shows some rows, and one of them, or none for -1, as chosen.
func (l *dotList) set(rows []dotRow, chosen int) {
	if !slices.Equal(rows, l.rows) {
		l.rows = rows
		l.Refresh()
	}
	if l.setting = true; chosen < 0 && l.chosen >= 0 {
		l.UnselectAll()
	} else if chosen != l.chosen {
		l.Select(chosen)
	}
	l.chosen, l.setting = chosen, false
}

package ui

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos"
	"plotsphere/photos/canopy"
	"plotsphere/photos/prose"
	"plotsphere/photos/view"
	"plotsphere/scene/sketch"
	"plotsphere/ui/viewport"
)

// skyView is a canopy sheet in a pane with its controls, for a project's point or a single photo.
type skyView struct {
	pane  *viewport.Pane
	sheet view.CanopySheet

	setThreshold func(int) // 0 for automatic
	setGrid      func(canopy.Grid)

	figures, gridForm *fyne.Container
	slider            *widget.Slider
	level, remarks    *widget.Label
	automatic         *widget.Button
	table             *fyne.Container
	tabled            []string
	grid              canopy.Grid
	gridFields        []*field
}

func newSkyView(w *Window, pane *viewport.Pane, done func()) *skyView {
	v := &skyView{pane: pane, slider: widget.NewSlider(1, 254), level: widget.NewLabel(""), remarks: smallPrint(), table: container.NewHBox()}
	v.slider.OnChanged = func(level float64) { v.setThreshold(int(level)) }
	v.slider.OnChangeEnded = func(float64) { done() }
	v.automatic = widget.NewButton("Auto", func() { v.setThreshold(0) })
	v.figures = container.NewVBox(container.NewBorder(nil, nil, atLeastWide(108, v.level), v.automatic, v.slider), v.table, v.remarks)
	v.gridForm = container.New(layout.NewFormLayout())
	for i, name := range []string{"From zenith (°)", "To zenith (°)", "Rings", "Segments"} {
		entry := numberField(w.shell, done, func(number float64) {
			values := gridValues(v.grid)
			values[i] = number
			v.setGrid(canopy.Grid{MinZenith: values[0], MaxZenith: values[1], Rings: int(values[2]), Segments: int(values[3])})
		})
		v.gridFields, v.gridForm.Objects = append(v.gridFields, entry), append(v.gridForm.Objects, widget.NewLabel(name), entry)
	}
	return v
}

func gridValues(g canopy.Grid) [4]float64 {
	return [4]float64{g.MinZenith, g.MaxZenith, float64(g.Rings), float64(g.Segments)}
}

func (v *skyView) showGrid(grid canopy.Grid, editable bool) {
	v.grid = grid.Filled()
	for i, value := range gridValues(v.grid) {
		v.gridFields[i].show(fmt.Sprint(value))
		enable(v.gridFields[i], editable)
	}
}

func (v *skyView) showFigures(manual, editable bool, readings []photos.CanopyReading, remarks []string) {
	photo, model := v.sheet.Photo, v.sheet.Model
	enable(v.slider, editable && photo != nil)
	enable(v.automatic, editable && manual)
	if photo == nil {
		setText(v.level, "Threshold")
	} else if setText(v.level, fmt.Sprint("Threshold ", photo.Figures.Threshold)); v.slider.Value != float64(photo.Figures.Threshold) {
		v.slider.Value = float64(photo.Figures.Threshold)
		v.slider.Refresh()
	}
	overhead := photos.OverheadOf("", nil, "", photo, model)
	v.showTable(overhead, readings)
	var lines []string
	for _, remark := range slices.Concat(remarks, overhead.Remarks()) {
		lines = append(lines, prose.Sentence(remark))
	}
	if model != nil && overhead.Unmapped > 0 {
		lines = append(lines, "In the model, brown is ground or invented forest beyond the plot.")
	}
	setText(v.remarks, strings.Join(lines, " "))
}

// showTable lists the figures of the photo, the model and the latest imported reading side by side.
func (v *skyView) showTable(o photos.Overhead, readings []photos.CanopyReading) {
	columns := [][]string{{""}}
	add := func(title string, of func(photos.CanopyFigure) (float64, bool)) {
		column := []string{title}
		for _, figure := range photos.CanopyFigures {
			value, known := of(figure)
			column = append(column, map[bool]string{true: fmt.Sprintf("%.*f", figure.Decimals, value)}[known])
		}
		columns = append(columns, column)
	}
	for _, figure := range photos.CanopyFigures {
		columns[0] = append(columns[0], figure.Title)
	}
	for side, figures := range []*canopy.Figures{o.Photo, o.Model} {
		if figures != nil {
			add([]string{"Photo", "Model"}[side], func(f photos.CanopyFigure) (float64, bool) { return f.Of(figures), true })
		}
	}
	for _, reading := range readings[max(0, len(readings)-1):] {
		add(fmt.Sprintf("%.9s", oneLine(reading.Source)), func(f photos.CanopyFigure) (float64, bool) {
			value, known := reading.Figures[f.Name]
			return value, known
		})
	}
	if cells := slices.Concat(columns...); !slices.Equal(cells, v.tabled) {
		v.tabled, v.table.Layout, v.table.Objects = cells, layout.NewGridLayoutWithColumns(len(columns)), nil
		for i, column := range columns {
			v.table.Add(&widget.Label{Text: strings.Join(column, "\n"), Alignment: []fyne.TextAlign{fyne.TextAlignLeading, fyne.TextAlignTrailing}[min(i, 1)]})
		}
	}
}

func (v *skyView) painter() viewport.Painter {
	sheet := v.sheet
	sheet.Palette = palette()
	return func(ctx context.Context, request viewport.Request) (viewport.Frame, error) {
		pixels, err := sheet.Paint(ctx, request.Size, request.Scale)
		return viewport.Frame{Image: pixels}, err
	}
}

func (v *skyView) zoom(factor float64, pull sketch.Point) {
	v.sheet.Zoom = v.sheet.Zoom.Zoomed(factor, pull)
	v.pane.Paint(v.painter())
}

func (v *skyView) steer(right, up, in float64) {
	v.zoom(math.Pow(zoomStep, in), sketch.At(-right, up).Mul(0.2))
}

func (v *skyView) input() viewport.Input {
	return viewport.Input{
		OnScroll: func(_ sketch.Point, notches float64) { v.steer(0, 0, notches) },
		OnDrag:   func(from, to sketch.Point) { v.zoom(1, to.Sub(from).Mul(2/v.sheet.DiscSide(v.pane.Extent()))) },
	}
}

package ui

import (
	"context"
	"image"
	"slices"

	"plotsphere/photos/prose"
	"plotsphere/scene/diagram"
	"plotsphere/scene/sketch"
	"plotsphere/ui/viewport"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// scrolling stacks the rows of a panel. It is as wide whatever they hold, so that the picture beside it stays still.
func scrolling(rows ...fyne.CanvasObject) fyne.CanvasObject {
	return atLeastWide(sidebarWidth-1, container.NewVScroll(besideScrollBar(container.NewVBox(rows...))))
}

// smallPrint is a wrapping label for remarks.
func smallPrint() *widget.Label {
	return &widget.Label{Importance: widget.LowImportance, Wrapping: fyne.TextWrapWord, SizeName: theme.SizeNameCaptionText}
}

// newChoice returns a drop-down list that gives the keys back to the stage.
func (w *Window) newChoice(chosen func(index int)) *widget.Select {
	list := &widget.Select{}
	list.OnChanged = func(string) {
		chosen(list.SelectedIndex())
		w.refresh()
		w.post(w.focusStage) // once the list has closed
	}
	return list
}

// setChoice fills a drop-down list without calling it back.
func setChoice(list *widget.Select, options []string, chosen int) {
	if !slices.Equal(options, list.Options) || list.Selected != options[chosen] {
		list.Options, list.Selected = options, options[chosen]
		list.Refresh()
	}
}

// numberField returns a field that hands over only numbers.
func numberField(w *shell, done func(), commit func(float64)) *field {
	return newField(func(text string) {
		if number, err := prose.Number(text); err != nil {
			w.status.say(prose.Sentence(err.Error()))
		} else {
			commit(number)
		}
	}, done)
}

func paintChart(chart diagram.Chart) viewport.Painter {
	colours := palette()
	return func(_ context.Context, request viewport.Request) (viewport.Frame, error) {
		pixels := image.NewRGBA(image.Rectangle{Max: request.Size})
		chart.Draw(sketch.NewRaster(pixels, request.Scale), colours)
		return viewport.Frame{Image: pixels}, nil
	}
}

// newListLine returns a row of a list, with a text and a quiet remark at its right.
func newListLine() fyne.CanvasObject {
	return container.NewBorder(nil, nil, nil, quietLabel(""), &widget.Label{Truncation: fyne.TextTruncateEllipsis})
}

func setListLine(line fyne.CanvasObject, text, remark string) {
	parts := line.(*fyne.Container).Objects
	setText(parts[0].(*widget.Label), oneLine(text))
	setText(parts[1].(*widget.Label), oneLine(remark))
	line.Refresh()
}

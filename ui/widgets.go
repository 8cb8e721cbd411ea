package ui

import (
	"image/color"
	"strings"

	"plotsphere/photos/prose"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"
)

// The setters below skip Fyne's refresh when nothing changes, which keeps Window.refresh cheap.

func show(object fyne.CanvasObject, visible bool) {
	if visible && !object.Visible() {
		object.Show()
	} else if !visible && object.Visible() {
		object.Hide()
	}
}

func enable(control fyne.Disableable, enabled bool) {
	if enabled && control.Disabled() {
		control.Enable()
	} else if !enabled && !control.Disabled() {
		control.Disable()
	}
}

func setText(label *widget.Label, text string) {
	if label.Text != text {
		label.SetText(text)
	}
}

// emphasise lights a button up while it is active.
func emphasise(button *widget.Button, active bool, otherwise widget.Importance) {
	if active {
		otherwise = widget.HighImportance
	}
	if button.Importance != otherwise {
		button.Importance = otherwise
		button.Refresh()
	}
}

// quietLabel is for units, hints and other text that should not draw the eye.
func quietLabel(text string) *widget.Label {
	return &widget.Label{Text: text, Importance: widget.LowImportance}
}

// atLeastWide keeps an object from being narrower than a width.
func atLeastWide(width float32, object fyne.CanvasObject) *fyne.Container {
	strut := canvas.NewRectangle(color.Transparent)
	strut.SetMinSize(fyne.NewSize(width, 0))
	return container.NewStack(strut, object)
}

// paragraph is text that wraps at a width, and knows its height before it is shown.
func paragraph(text string, width float32) *fyne.Container {
	label := &widget.Label{Text: text, Wrapping: fyne.TextWrapWord}
	label.Resize(fyne.NewSize(width, label.MinSize().Height))
	return atLeastWide(width, label)
}

func inset(by float32, object fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(by, by, by, by), object)
}

// tightBorder is a border layout without gaps. Any edge may be nil.
func tightBorder(top, bottom, right, centre fyne.CanvasObject) *fyne.Container {
	edges := tightLayout{top, bottom, right, centre}
	box := container.New(edges)
	for _, object := range []fyne.CanvasObject{centre, top, bottom, right} {
		if object != nil {
			box.Add(object)
		}
	}
	return box
}

type tightLayout struct{ top, bottom, right, centre fyne.CanvasObject }

func leastSize(object fyne.CanvasObject) fyne.Size {
	if object == nil || !object.Visible() {
		return fyne.Size{}
	}
	return object.MinSize()
}

func (l tightLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	top, bottom, right, centre := leastSize(l.top), leastSize(l.bottom), leastSize(l.right), leastSize(l.centre)
	return fyne.NewSize(max(top.Width, bottom.Width, centre.Width+right.Width), top.Height+max(centre.Height, right.Height)+bottom.Height)
}

func (l tightLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	top, bottom, right := leastSize(l.top).Height, leastSize(l.bottom).Height, leastSize(l.right).Width
	place := func(object fyne.CanvasObject, x, y, width, height float32) {
		if object != nil {
			object.Move(fyne.NewPos(x, y))
			object.Resize(fyne.NewSize(width, height))
		}
	}
	place(l.top, 0, 0, size.Width, top)
	place(l.bottom, 0, size.Height-bottom, size.Width, bottom)
	place(l.right, size.Width-right, top, right, size.Height-top-bottom)
	place(l.centre, 0, top, size.Width-right, size.Height-top-bottom)
}

// Nearly every message of the window passes through one of these.
var sentence, sentenceCase, parseNumber = prose.Sentence, prose.Capital, prose.Number

// oneLine keeps a user's text from breaking a line of the window.
func oneLine(text string) string {
	return strings.NewReplacer("\r", "", "\n", " ", "\t", " ").Replace(text)
}

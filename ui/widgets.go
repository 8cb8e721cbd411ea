package ui

import (
	"image/color"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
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

// steppers returns the buttons that take a step from a number, and add one.
func steppers(step float64, change func(by float64)) (less, more *widget.Button) {
	return widget.NewButtonWithIcon("", theme.ContentRemoveIcon(), func() { change(-step) }), widget.NewButtonWithIcon("", theme.ContentAddIcon(), func() { change(step) })
}

// besideScrollBar pads what scrolls, and keeps it clear of the bar.
func besideScrollBar(content fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(4, 4, 4, 12), content)
}

func boldLabel(text string) *widget.Label {
	return &widget.Label{Text: text, TextStyle: fyne.TextStyle{Bold: true}}
}

// oneLine keeps a user's text from breaking a line of the window.
func oneLine(text string) string {
	return strings.NewReplacer("\r", "", "\n", " ", "\t", " ").Replace(text)
}

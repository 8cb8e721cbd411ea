package ui

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos/prose"
)

// dialogEntry is a one-line entry that lets Escape through to its dialog.
type dialogEntry struct{ widget.Entry }

func newEntry(text, placeHolder string) *dialogEntry {
	e := &dialogEntry{}
	e.Text, e.PlaceHolder, e.CursorColumn = text, placeHolder, len([]rune(text))
	e.ExtendBaseWidget(e)
	return e
}

// TypedKey implements fyne.Focusable.
func (e *dialogEntry) TypedKey(key *fyne.KeyEvent) {
	if key.Name == fyne.KeyEscape {
		fyne.CurrentApp().Driver().CanvasForObject(e).OnTypedKey()(key)
		return
	}
	e.Entry.TypedKey(key)
}

// field is a one-line entry that hands its text over on Enter, and when the user leaves it after typing.
type field struct {
	widget.Entry
	shown    string
	onCommit func(text string) // nil if the text just stays
	onDone   func()            // after Enter or Escape
}

func newField(commit func(text string), done func()) *field {
	f := &field{onCommit: commit, onDone: done}
	f.ExtendBaseWidget(f)
	f.OnSubmitted = func(string) {
		f.commit()
		f.onDone()
	}
	return f
}

// show sets the text, unless that would wipe out what is being typed over the same value.
func (f *field) show(text string) {
	if f.shown != text {
		f.shown = text
		f.SetText(text)
	}
}

func (f *field) commit() {
	if typed := f.Text; typed != f.shown && f.onCommit != nil {
		f.SetText(f.shown) // stays if the value is refused
		f.onCommit(typed)
	}
}

// FocusLost implements fyne.Focusable.
func (f *field) FocusLost() {
	f.Entry.FocusLost()
	f.commit()
}

// TypedKey implements fyne.Focusable.
func (f *field) TypedKey(e *fyne.KeyEvent) {
	if e.Name == fyne.KeyEscape {
		f.SetText(f.shown)
		f.onDone()
		return
	}
	f.Entry.TypedKey(e)
}

// parseOptionalNumber is parseNumber for an entry that may be left empty, which gives nil.
func parseOptionalNumber(text string) (number *float64, err error) {
	if strings.TrimSpace(text) != "" {
		number = new(float64)
		*number, err = prose.Number(text)
	}
	return number, err
}

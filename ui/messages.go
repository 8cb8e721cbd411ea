package ui

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"

	"plotsphere/photos/prose"
)

// shownDialog is a dialog on show. Escape closes any, and Enter one that asks nothing.
type shownDialog struct {
	dialog.Dialog
	onlyTells bool
}

// present shows a dialog that Escape closes.
func (w *shell) present(box dialog.Dialog) {
	w.dialogs = append(w.dialogs, shownDialog{Dialog: box})
	box.SetOnClosed(func() {
		w.dialogs = slices.DeleteFunc(w.dialogs, func(other shownDialog) bool { return other.Dialog == box })
		w.post(w.refocus) // once the dialog has gone
	})
	box.Show()
}

// showBox shows something to read.
func (w *shell) showBox(title string, content fyne.CanvasObject) {
	w.present(dialog.NewCustom(title, "OK", content, w))
	w.dialogs[len(w.dialogs)-1].onlyTells = true
}

const messageWidth = 480

// tell shows a message that wraps, and scrolls if it is long.
func (w *shell) tell(title, message string) {
	text := paragraph(message, messageWidth)
	if room := w.Canvas().Size().Height - 180; text.MinSize().Height > room {
		scroll := container.NewVScroll(besideScrollBar(text))
		scroll.SetMinSize(fyne.NewSize(messageWidth, room))
		text = container.NewStack(scroll)
	}
	w.showBox(title, text)
}

// fail tells the user why something did not happen.
func (w *shell) fail(err error) {
	if !errors.Is(err, context.Canceled) {
		w.tell("That did not work", prose.Sentence(err.Error()))
	}
}

// warn shows what an operation that succeeded had to say.
func (w *shell) warn(warnings []string) {
	var lines []string
	for _, warning := range warnings {
		lines = append(lines, prose.Sentence(withoutOptions(warning)))
	}
	if len(lines) > 0 {
		w.tell("Done, with remarks", strings.Join(lines, "\n\n"))
	}
}

// optionAdvice matches the part of a message that names command-line options, which the window has controls for.
var optionAdvice = regexp.MustCompile(` \(--[^()]*\)|; [^;]*--[a-z].*$`)

func withoutOptions(message string) string { return optionAdvice.ReplaceAllString(message, "") }

// confirm asks before something that the user may not have meant.
func (w *shell) confirm(title, message, verb string, do func()) {
	w.either(title, message, verb, "Cancel", do, nil)
}

// either asks a question with two answers. The second needs no function.
func (w *shell) either(title, message, yes, no string, ifYes, ifNo func()) {
	w.present(dialog.NewCustomConfirm(title, yes, no, paragraph(message, messageWidth), func(agreed bool) {
		if agreed {
			ifYes()
		} else if ifNo != nil {
			ifNo()
		}
	}, w))
}

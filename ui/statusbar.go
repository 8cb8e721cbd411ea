package ui

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos"
)

// statusBar is the bottom line: the console, the running job, what draws the forest, and whether all is saved.
type statusBar struct {
	content *fyne.Container
	console *widget.Label
	saved   *widget.Label

	renderer *widget.Label

	job    *fyne.Container
	stage  *widget.Label
	bar    *widget.ProgressBar
	cancel *widget.Button
}

func newStatusBar() *statusBar {
	s := &statusBar{console: widget.NewLabel(""), saved: quietLabel(""), renderer: quietLabel(""), stage: widget.NewLabel(""), bar: widget.NewProgressBar()}
	s.console.Truncation = fyne.TextTruncateEllipsis
	s.bar.TextFormatter = func() string { return "" }
	s.cancel = &widget.Button{Text: "Cancel", Importance: widget.LowImportance}
	s.job = container.NewHBox(s.stage, container.NewCenter(container.NewGridWrap(fyne.NewSize(160, 8), s.bar)), s.cancel)
	s.job.Hide()
	s.content = tightBorder(widget.NewSeparator(), nil, container.NewHBox(s.job, s.renderer, s.saved), s.console)
	return s
}

// say writes a line to the console.
func (s *statusBar) say(text string) { setText(s.console, oneLine(text)) }

func (s *statusBar) showRenderer(name string) {
	setText(s.renderer, name)
	s.content.Refresh()
}

func (s *statusBar) showJob(j *job) {
	if j != nil {
		setText(s.stage, oneLine(cmp.Or(j.stage, j.title))+"…")
		s.bar.SetValue(j.done)
		s.cancel.OnTapped = j.stop
	}
	show(s.job, j != nil)
	s.content.Refresh()
}

func (s *statusBar) showSaved(project *photos.Project) {
	switch {
	case project == nil:
		setText(s.saved, "")
	case !project.Writable():
		setText(s.saved, "Read only")
	case project.Saved():
		setText(s.saved, "Saved")
	default:
		setText(s.saved, "Not yet saved")
	}
}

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

	job *jobView
}

// jobView is a job's stage, its progress and the button that cancels it.
type jobView struct {
	content fyne.CanvasObject
	stage   *widget.Label
	bar     *widget.ProgressBar
	cancel  *widget.Button
}

func newJobView(barWidth float32, arrange func(...fyne.CanvasObject) *fyne.Container) *jobView {
	v := &jobView{stage: widget.NewLabel(""), bar: widget.NewProgressBar(), cancel: &widget.Button{Text: "Cancel"}}
	v.bar.TextFormatter = func() string { return "" }
	v.content = arrange(v.stage, container.NewCenter(container.NewGridWrap(fyne.NewSize(barWidth, 8), v.bar)), container.NewCenter(v.cancel))
	v.content.Hide()
	return v
}

// show shows a job, or hides the view for nil.
func (v *jobView) show(j *job) {
	if j != nil {
		setText(v.stage, oneLine(cmp.Or(j.stage, j.title))+"…")
		v.bar.SetValue(j.done)
		v.cancel.OnTapped = j.stop
	}
	show(v.content, j != nil)
}

func newStatusBar() *statusBar {
	s := &statusBar{console: widget.NewLabel(""), saved: quietLabel(""), renderer: quietLabel(""), job: newJobView(160, container.NewHBox)}
	s.console.Truncation, s.job.cancel.Importance = fyne.TextTruncateEllipsis, widget.LowImportance
	s.content = tightBorder(widget.NewSeparator(), nil, container.NewHBox(s.job.content, s.renderer, s.saved), s.console)
	return s
}

// say writes a line to the console.
func (s *statusBar) say(text string) { setText(s.console, oneLine(text)) }

func (s *statusBar) showRenderer(name string) {
	setText(s.renderer, name)
	s.content.Refresh()
}

func (s *statusBar) showJob(j *job) {
	s.job.show(j)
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

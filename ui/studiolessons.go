package ui

import (
	"context"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos/studio/course"
	"plotsphere/sphere/work"
	"plotsphere/ui/lesson"
)

// studioLessons is the studio's left side: the list of lessons, or the one that is being followed.
type studioLessons struct {
	w       *studioWindow
	content *fyne.Container
	all     []*course.Lesson
	card    *lesson.Card
	list    fyne.CanvasObject
	entries *fyne.Container
}

// finishedKey is the preference that holds the titles of the lessons that were followed to their end.
const finishedKey = "finished lessons"

func newStudioLessons(w *studioWindow) *studioLessons {
	const width = 350
	l := &studioLessons{w: w, all: course.BuiltIn(), entries: container.NewVBox()}
	l.card = lesson.NewCard(lesson.Host{Show: w.show, Rebuilt: l.rebuilt, Finished: l.finish, Left: l.showList, Post: w.post})
	heading := &widget.Label{Text: "Lessons", TextStyle: fyne.TextStyle{Bold: true}, SizeName: theme.SizeNameSubHeadingText}
	hint := &widget.Label{Text: "Choose a lesson, or explore the figures freely.", Wrapping: fyne.TextWrapWord, Importance: widget.LowImportance}
	l.list = container.NewBorder(container.NewVBox(heading, hint), container.NewVBox(
		widget.NewButton("Open a lesson file…", func() { w.chooseFile(".toml")("Choose a lesson file", l.open) }),
		widget.NewButton("Make an exercise…", w.askForExercise),
		widget.NewButton("Grade an exercise…", w.askToGrade),
	), nil, nil, container.NewVScroll(l.entries))
	l.content = tightBorder(nil, nil, widget.NewSeparator(), atLeastWide(width, inset(8, container.NewStack(l.list, l.card.Content))))
	l.fillList()
	l.card.Content.Hide()
	return l
}

func (l *studioLessons) fillList() {
	finished := l.w.app.Preferences().StringList(finishedKey)
	l.entries.Objects = nil
	for i, entry := range l.all {
		mark := widget.NewIcon(theme.RadioButtonIcon())
		if slices.Contains(finished, entry.Title) {
			mark.Resource = theme.NewPrimaryThemedResource(theme.ConfirmIcon())
		}
		title := &widget.Label{Text: fmt.Sprintf("%d  %s", i+1, oneLine(entry.Title)), Truncation: fyne.TextTruncateEllipsis}
		l.entries.Add(container.NewStack(widget.NewButton("", func() { l.begin(entry) }), inset(3, container.NewBorder(nil, nil, mark, nil, title))))
	}
}

// rebuilt enlarges new widgets, and takes the keys back from a slider or an answer that has gone.
func (l *studioLessons) rebuilt() {
	l.w.enlarged.Refresh()
	l.w.Canvas().Unfocus()
}

func (l *studioLessons) following() bool { return l.card.Content.Visible() }

func (l *studioLessons) toggle() {
	show(l.content, !l.content.Visible())
	l.rebuilt()
}

func (l *studioLessons) showList() {
	l.fillList()
	l.card.Content.Hide()
	l.list.Show()
	l.rebuilt()
}

func (l *studioLessons) begin(chosen *course.Lesson) {
	l.w.status.say("")
	l.list.Hide()
	l.content.Show()
	l.card.Content.Show()
	l.card.Begin(chosen)
}

func (l *studioLessons) finish(done *course.Lesson) {
	if stored := l.w.app.Preferences(); !slices.Contains(stored.StringList(finishedKey), done.Title) {
		stored.SetStringList(finishedKey, append(slices.Clone(stored.StringList(finishedKey)), done.Title))
	}
	l.w.status.say("You have finished " + done.Title + ".")
	l.showList()
}

func (l *studioLessons) observe(view course.View) {
	if l.following() {
		l.card.Observe(view)
	}
}

// page turns to the next step or the one before; outside a lesson, to the next figure.
func (l *studioLessons) page(forward bool) {
	switch {
	case !l.following():
		l.w.show(l.w.state.Paged(forward))
	case forward:
		l.card.Forward()
	default:
		l.card.Back()
	}
}

// open begins a lecturer's own lesson, and lists it in place of an earlier reading of the same file.
func (l *studioLessons) open(path string) {
	l.w.jobs.run("Reading the lesson", func(context.Context, work.Progress) (func(), error) {
		read, err := course.Read(path)
		return func() {
			if at := slices.IndexFunc(l.all, func(other *course.Lesson) bool { return other.Name == read.Name }); at >= 0 {
				l.all[at] = read
			} else {
				l.all = append(l.all, read)
			}
			l.begin(read)
		}, err
	})
}

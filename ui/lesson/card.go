// Package lesson holds the card that leads a student through one lesson of the teaching studio.
package lesson

import (
	"fmt"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos/studio"
	"plotsphere/photos/studio/course"
)

// Host is what a card asks of its window.
type Host struct {
	Show     func(studio.State)   // the figure should change
	Rebuilt  func()               // the card has new widgets, or needs the keys no more
	Finished func(*course.Lesson) // the student has left the last step behind
	Left     func()               // the student wants the list of lessons
	Post     func(func())         // runs a function on the UI thread
}

// Card shows one step at a time, and opens the way to the next once it is done. It belongs to the UI thread.
type Card struct {
	Content fyne.CanvasObject

	host   Host
	lesson *course.Lesson
	at     int
	done   []bool
	view   course.View
	views  int // counts the figures that were shown

	place, title, text, task, feedback *widget.Label
	answers                            *fyne.Container
	scroll                             *container.Scroll
	back, help, next, home             *widget.Button
	give                               func(answer string) // enters an answer as the student would
}

func wrapping(bold bool) *widget.Label {
	return &widget.Label{Wrapping: fyne.TextWrapWord, TextStyle: fyne.TextStyle{Bold: bold}}
}

// NewCard returns a card without a lesson.
func NewCard(host Host) *Card {
	c := &Card{host: host, title: wrapping(true), text: wrapping(false), task: wrapping(true), feedback: wrapping(false), answers: container.NewVBox()}
	c.place, c.title.SizeName = &widget.Label{Importance: widget.LowImportance}, theme.SizeNameSubHeadingText
	c.back, c.help, c.next = widget.NewButton("Back", c.Back), widget.NewButton("Show me", c.reveal), widget.NewButton("Next", c.Next)
	c.next.Importance = widget.HighImportance
	c.home = widget.NewButton("Back to this step's figure", func() { host.Show(c.step().Start) })
	list := &widget.Button{Text: "All lessons", Icon: theme.NavigateBackIcon(), Importance: widget.LowImportance, OnTapped: host.Left}
	c.scroll = container.NewVScroll(container.NewVBox(c.title, c.text, c.task, c.home, c.answers, c.feedback))
	c.Content = container.NewBorder(container.NewBorder(nil, nil, list, c.place), container.NewGridWithColumns(3, c.back, c.help, c.next), nil, nil, c.scroll)
	return c
}

// Begin shows a lesson's first step.
func (c *Card) Begin(lesson *course.Lesson) {
	c.lesson, c.done = lesson, make([]bool, len(lesson.Steps))
	c.title.SetText(lesson.Title)
	c.enter(0)
}

// Back goes to the step before, if there is one.
func (c *Card) Back() { c.enter(max(c.at-1, 0)) }

// Next goes on, if the step is done.
func (c *Card) Next() {
	switch {
	case !c.done[c.at]:
	case c.at+1 < len(c.done):
		c.enter(c.at + 1)
	default:
		c.host.Finished(c.lesson)
	}
}

// Forward is Next for a presenter's remote: a step that is not done is first shown done.
func (c *Card) Forward() {
	if c.done[c.at] {
		c.Next()
	} else {
		c.reveal()
	}
}

func (c *Card) step() *course.Step { return &c.lesson.Steps[c.at] }

func (c *Card) enter(at int) {
	c.at, c.view, c.views = at, course.View{}, c.views+1
	step := c.step()
	c.place.SetText(fmt.Sprintf("Step %d of %d", at+1, len(c.done)))
	c.text.SetText(step.Text)
	c.task.SetText(step.Task)
	c.next.Text = "Next"
	if at+1 == len(c.done) {
		c.next.Text = "Finish"
	}
	c.answers.Objects, c.give, c.home.Hidden = nil, nil, true
	if step.AsksNumber() {
		c.offerEntry()
	} else if len(step.Choices) > 0 {
		c.offerChoices(step.Choices)
	}
	c.say("", widget.MediumImportance)
	c.host.Show(step.Start)
	c.host.Rebuilt()
	c.scroll.ScrollToTop()
}

// Observe takes the figure that has just been shown. A goal counts once it has held for a moment, not in passing.
func (c *Card) Observe(view course.View) {
	const moment = 350 * time.Millisecond
	if c.lesson == nil {
		return
	}
	shown := view.State[studio.Shown]
	if astray := shown != c.step().Start[studio.Shown] && shown != c.step().Solution[studio.Shown]; astray == c.home.Hidden {
		c.home.Hidden = !astray
		c.host.Rebuilt()
	}
	if view.State != c.view.State {
		c.views++
	}
	if c.view = view; c.step().Reached(view) {
		seen := c.views
		time.AfterFunc(moment, func() {
			c.host.Post(func() {
				if c.views == seen {
					c.judge(true)
				}
			})
		})
	}
}

func (c *Card) judge(right bool) {
	if c.done[c.at] = c.done[c.at] || right; right {
		c.say("Right. "+c.step().Then, widget.SuccessImportance)
	} else {
		c.say("Not quite. Look at the figure again.", widget.WarningImportance)
	}
}

func (c *Card) say(text string, importance widget.Importance) {
	c.feedback.Importance = importance
	c.feedback.SetText(text)
	for button, enabled := range map[*widget.Button]bool{c.back: c.at > 0, c.next: c.done[c.at]} {
		if button.Enable(); !enabled {
			button.Disable()
		}
	}
	c.next.Refresh()
	c.scroll.Refresh()
	c.scroll.ScrollToBottom()
}

// reveal does the step for the student.
func (c *Card) reveal() {
	if answer := c.step().Answer(c.view); answer != "" {
		c.give(answer)
	} else {
		c.host.Show(c.step().Solution)
	}
}

package lesson

import (
	"slices"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

func (c *Card) offerEntry() {
	entry := &widget.Entry{PlaceHolder: "Type a number"}
	c.give = func(answer string) {
		entry.SetText(answer)
		right := c.step().Accepts(answer, c.view)
		if c.judge(right); right {
			c.host.Rebuilt() // the keys turn the pages again
		}
	}
	entry.OnSubmitted = c.give
	c.answers.Add(container.NewPadded(container.NewBorder(nil, nil, nil, widget.NewButton("Check", func() { c.give(entry.Text) }), entry)))
}

// offerChoices lays each choice over a button, since a button's own text cannot wrap.
func (c *Card) offerChoices(choices []string) {
	marks := make([]*widget.Icon, len(choices))
	c.give = func(answer string) {
		right, mark := c.step().Accepts(answer, c.view), theme.NewErrorThemedResource(theme.CancelIcon())
		if marks[slices.Index(choices, answer)].SetResource(mark); right {
			marks[slices.Index(choices, answer)].SetResource(theme.NewSuccessThemedResource(theme.ConfirmIcon()))
		}
		c.judge(right)
	}
	for i, choice := range choices {
		label := wrapping(false)
		marks[i], label.Text = widget.NewIcon(theme.RadioButtonIcon()), choice
		c.answers.Add(container.NewStack(widget.NewButton("", func() { c.give(choice) }), container.NewBorder(nil, nil, container.NewPadded(marks[i]), nil, label)))
	}
}

package ui

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos/studio"
)

// studioControls chooses the figure, and holds a slider or a tick for each of its settings.
type studioControls struct {
	w               *studioWindow
	topics, figures *fyne.Container // above the figure
	content, grid   *fyne.Container // below it

	topicButtons  map[string]*widget.Button
	figureButtons []*widget.Button
	settings      map[studio.Key]settingControl
	mend, fly     *widget.Button
	flight        *fyne.Animation
	laidOutFor    float64 // the figure
}

type settingControl struct {
	content fyne.CanvasObject
	show    func(value float64)
}

// studioSlider keeps only the keys that move it, so that a presenter's remote works on after it was touched.
type studioSlider struct {
	widget.Slider
	otherKey func(fyne.KeyName)
}

// TypedKey implements fyne.Focusable.
func (s *studioSlider) TypedKey(e *fyne.KeyEvent) {
	if e.Name == fyne.KeyLeft || e.Name == fyne.KeyRight {
		s.Slider.TypedKey(e)
	} else {
		s.otherKey(e.Name)
	}
}

func newStudioControls(w *studioWindow) *studioControls {
	c := &studioControls{
		w: w, topics: container.NewHBox(), grid: container.NewGridWithColumns(4), laidOutFor: -1,
		topicButtons: map[string]*widget.Button{}, settings: map[studio.Key]settingControl{},
	}
	row := container.NewHBox()
	for _, state := range w.state.EachFigure() {
		figure, choose := state.Figure(), func() { w.show(w.state.With(studio.Shown, state[studio.Shown])) }
		if c.topicButtons[figure.Topic] == nil {
			c.topicButtons[figure.Topic] = widget.NewButton(figure.Topic, choose)
			c.topics.Add(c.topicButtons[figure.Topic])
		}
		c.figureButtons = append(c.figureButtons, widget.NewButton(figure.Title, choose))
		row.Add(c.figureButtons[len(c.figureButtons)-1])
		for _, key := range figure.Controls {
			c.settings[key] = c.newControl(key)
		}
	}
	c.figures = container.NewCenter(inset(3, row))
	c.mend, c.fly = widget.NewButton("No mistakes", func() { w.show(w.state.Faultless()) }), widget.NewButton("", c.startFlight)
	c.content = inset(4, container.NewBorder(nil, nil, nil, container.NewCenter(c.mend, atLeastWide(90, c.fly)), c.grid))
	return c
}

func (c *studioControls) newControl(key studio.Key) settingControl {
	setting, change := studio.Settings[key], func(value float64) { c.w.show(c.w.state.With(key, value)) }
	if len(setting.Choices) == 2 {
		tick := &widget.Check{Text: setting.Label}
		tick.OnChanged = func(bool) { c.w.Canvas().Unfocus(); change(1 - c.w.state[key]) }
		return settingControl{tick, func(value float64) {
			if tick.Checked != (value > 0) {
				tick.Checked = value > 0
				tick.Refresh()
			}
		}}
	}
	label := &widget.Label{Truncation: fyne.TextTruncateClip}
	slider := &studioSlider{otherKey: c.w.press}
	slider.Min, slider.Max, slider.Step, slider.OnChanged = setting.Min, setting.Max, setting.Step, change
	slider.ExtendBaseWidget(slider)
	return settingControl{tightBorder(label, nil, nil, slider), func(value float64) {
		if setText(label, setting.Label+"  "+setting.Format(value)); slider.Value != value {
			slider.Value = value
			slider.Refresh()
		}
	}}
}

func (c *studioControls) refresh() {
	state := c.w.state
	figure := state.Figure()
	for _, key := range figure.Controls {
		c.settings[key].show(state[key])
	}
	if text := map[bool]string{true: "Fly in", false: "Fly out"}[state[studio.Flight] < 50]; c.fly.Text != text {
		c.fly.SetText(text)
	}
	if c.laidOutFor == state[studio.Shown] {
		return
	}
	c.laidOutFor = state[studio.Shown]
	siblings := 0
	for i, other := range state.EachFigure() {
		if show(c.figureButtons[i], other.Figure().Topic == figure.Topic); c.figureButtons[i].Visible() {
			siblings++
		}
		emphasise(c.figureButtons[i], other == state, widget.LowImportance)
	}
	for topic, button := range c.topicButtons {
		emphasise(button, topic == figure.Topic, widget.MediumImportance)
	}
	c.grid.Objects = nil
	for _, key := range figure.Controls {
		c.grid.Objects = append(c.grid.Objects, c.settings[key].content)
	}
	show(c.figures, siblings > 1)
	show(c.mend, slices.Contains(figure.Controls, studio.Turn))
	show(c.fly, slices.Contains(figure.Controls, studio.Flight))
	c.w.enlarged.Refresh()
}

// startFlight flies from outside the sphere to its centre, or back.
func (c *studioControls) startFlight() {
	const duration = 2500 * time.Millisecond
	from, to := c.w.state[studio.Flight], 0.0
	if from < 50 {
		to = 100
	}
	if c.flight != nil {
		c.flight.Stop()
	}
	c.flight = fyne.NewAnimation(duration, func(done float32) { c.w.show(c.w.state.With(studio.Flight, from+(to-from)*float64(done))) })
	c.flight.Start()
}

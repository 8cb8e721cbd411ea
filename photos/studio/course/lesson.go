// Package course holds the guided lessons: their file format, the built-in ones, and the check of each step.
package course

import (
	"math"
	"slices"
	"strings"

	"plotsphere/photos/prose"
	"plotsphere/photos/studio"
)

// Lesson is a few steps on one subject.
type Lesson struct {
	Name  string // of its file, without the ending
	Title string
	Steps []Step
}

// Step is a few sentences and one thing to do: to reach a goal in the figure, to choose an answer, or to read off a number.
type Step struct {
	Text, Task string
	Then       string       // what to take from it, once it is done
	Start      studio.State // the figure as the step begins
	Solution   studio.State // one way to reach the goal; otherwise Start

	Choices []string // if it asks for a choice
	answer  string
	goal    []bounds
	ask     *bounds // the quantity that it asks for, and how far below and above the answer may lie
}

// View is a figure as the student has it now.
type View struct {
	State    studio.State
	Readings map[studio.Reading]float64
}

// bounds is a range of a setting, or else of a reading.
type bounds struct {
	key       studio.Key
	reading   studio.Reading
	low, high float64
}

func (b bounds) valueIn(v View) (float64, bool) {
	if b.reading == "" {
		return v.State[b.key], true
	}
	value, shown := v.Readings[b.reading]
	return value, shown
}

func (b bounds) holds(value float64) bool {
	const slack = 1e-6 // sliders step in tenths, which are not exact
	return value >= b.low-slack && value <= b.high+slack
}

// AsksNumber reports whether the step wants a number typed.
func (s *Step) AsksNumber() bool { return s.ask != nil }

// Reached reports whether the step has a goal, and the view meets it.
func (s *Step) Reached(v View) bool {
	return len(s.goal) > 0 && !slices.ContainsFunc(s.goal, func(b bounds) bool {
		value, shown := b.valueIn(v)
		return !shown || !b.holds(value)
	})
}

// Accepts reports whether a chosen or typed answer is right. A number may be followed by its unit.
func (s *Step) Accepts(answer string, v View) bool {
	if s.ask == nil {
		return len(s.Choices) > 0 && answer == s.answer
	}
	given, err := prose.Number(strings.TrimRightFunc(answer, func(r rune) bool { return r < '0' || r > '9' }))
	value, shown := s.ask.valueIn(v)
	return err == nil && shown && s.ask.holds(given-value)
}

// Answer returns the right choice, or the number that is asked for; nothing if the view does not show it.
func (s *Step) Answer(v View) string {
	if s.ask == nil {
		return s.answer
	}
	if value, shown := s.ask.valueIn(v); shown {
		return studio.FormatNumber(value, min(max(int(math.Ceil(-math.Log10(s.ask.high))), 0), 3))
	}
	return ""
}

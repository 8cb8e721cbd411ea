package ui

import (
	"math"
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"plotsphere/photos/view"
	"plotsphere/sphere"
	"plotsphere/ui/viewport"
)

// mode is one way of looking at the project on the stage.
type mode interface {
	painter() viewport.Painter
	input() viewport.Input
	hint() string // for the console
	// steer answers the arrow and zoom keys; each argument is -1, 0 or 1.
	steer(right, up, in float64)
	// reset returns to the view that the mode starts with.
	reset()
	// advance moves what is in motion on by some seconds, and reports whether anything was.
	advance(seconds float64) bool
	// enter runs when the user changes to the mode.
	enter()
	// panels returns the sidebar's tabs, the same ones each time.
	panels() []*panel
	// actions returns the mode's own part of the action table.
	actions() []action
}

// still is the part of a mode that has no motion, set-up or actions of its own.
type still struct{}

func (still) advance(float64) bool { return false }
func (still) enter()               {}
func (still) actions() []action    { return nil }

// stage is the large picture, and the camera that its modes and the map share.
type stage struct {
	w    *Window
	pane *viewport.Pane

	mode      mode
	compare   *compareMode
	check     *checkMode
	annotate  *annotateMode
	canopy    *canopyMode
	visits    *visitsMode
	walk      *walkMode
	schematic *schematicMode
	crowns    *crownMap
	specimen  *specimenMode

	look, goal view.Look // the look eases towards the goal
	placing    bool      // the next click on a map places the photo point

	painter  view.Painter  // the pane's worker alone uses it
	picture  *view.Picture // on show, in the compare and walk modes
	pictured view.Panes    // what picture shows
	lastTick time.Time     // zero at rest
	clock    float64       // seconds of animation so far
}

func newStage(w *Window) *stage {
	s := &stage{w: w, pane: viewport.New(w.ctx, w.post, fyne.NewSize(320, 200))}
	s.compare, s.walk = &compareMode{stage: s}, &walkMode{stage: s}
	s.schematic, s.specimen = &schematicMode{stage: s}, &specimenMode{stage: s}
	s.crowns = &crownMap{w: w, pane: s.pane, large: true}
	s.check, s.annotate, s.canopy, s.visits = newCheckMode(s), newAnnotateMode(s), newCanopyMode(s), newVisitsMode(s)
	s.mode = s.compare
	return s
}

type namedMode struct {
	name string
	mode
}

func (s *stage) modes() []namedMode {
	return []namedMode{
		{"Compare", s.compare}, {"Check", s.check}, {"Annotate", s.annotate}, {"Canopy", s.canopy}, {"Visits", s.visits},
		{"Walk", s.walk}, {"Schematic", s.schematic}, {"Crown map", s.crowns}, {"Single tree", s.specimen},
	}
}

func (s *stage) modeIndex() int {
	return slices.IndexFunc(s.modes(), func(m namedMode) bool { return m.mode == s.mode })
}

// begin sets every mode up for a newly opened project or sphere.
func (s *stage) begin() {
	s.placing, s.picture = false, nil
	for _, m := range []mode{s.schematic, s.crowns, s.check, s.annotate, s.canopy, s.visits, s.compare} {
		m.reset()
	}
	s.look = s.goal
	s.setMode(s.compare)
}

// end lets go of the project. A drag may outlast it, so the panes stop listening.
func (s *stage) end() {
	s.mode, s.pane.Input, s.w.sidebar.overview.pane.Input = s.compare, viewport.Input{}, viewport.Input{}
}

func (s *stage) setMode(m mode) {
	if m != s.mode {
		m.enter()
	}
	s.mode, s.pane.Input = m, m.input()
	s.pane.OnKey, s.pane.OnHold, s.pane.OnLeave = s.w.actions.press, s.wakeForKeys, s.w.describeSelection
	s.w.refresh()
	s.w.status.say(s.hint())
	s.w.focusStage()
}

func (s *stage) resetView() {
	s.mode.reset()
	s.w.redraw()
}

func (s *stage) wakeForKeys() {
	if s.mode == s.walk || s.mode == s.specimen {
		s.redraw() // the frame's tick reads the keys
	}
}

func (s *stage) hint() string {
	if point, _ := s.w.visit(); s.placing && point != nil {
		return "Click on the map where " + point.Name + " was taken, or press Escape"
	}
	return s.mode.hint()
}

// eye returns where bearings and distances are taken from.
func (s *stage) eye() sphere.Vec {
	if s.mode == s.walk {
		return s.walk.eye()
	}
	return s.compare.eye()
}

func (s *stage) redraw() { s.pane.Paint(s.ticking(s.mode.painter())) }

// setLook moves the view at once, and turnTo smoothly.
func (s *stage) setLook(look view.Look) {
	s.look = look
	s.turnTo(look)
}

func (s *stage) turnTo(goal view.Look) {
	s.goal = goal
	s.w.redraw()
}

// tick runs as each frame appears, so that motion goes at the pace at which frames can be drawn.
func (s *stage) tick() {
	const firstStep, longestStep = 1.0 / 30, 0.25 // seconds
	if !s.w.isOpen() {
		return
	}
	seconds := firstStep
	if !s.lastTick.IsZero() {
		seconds = min(time.Since(s.lastTick).Seconds(), longestStep)
	}
	s.lastTick = time.Now()
	if turning, moving := s.ease(seconds), s.mode.advance(seconds); turning || moving {
		s.clock += seconds
		s.w.redraw()
	} else {
		s.lastTick = time.Time{}
	}
}

func (s *stage) ease(seconds float64) (turning bool) {
	const lag = 0.07 // seconds in which the remaining turn shrinks to 1/e
	if s.look == s.goal {
		return false
	}
	s.look = s.look.Between(s.goal, 1-math.Exp(-seconds/lag))
	if left := (s.goal.Heading - s.look.Heading).Normalized().Abs() + (s.goal.Pitch - s.look.Pitch).Abs() + (s.goal.FOV - s.look.FOV).Abs(); left < s.look.FOV/300 {
		s.look = s.goal
	}
	return true
}

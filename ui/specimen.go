package ui

import (
	"context"
	"math"

	"fyne.io/fyne/v2"

	"plotsphere/photos/view"
	"plotsphere/scene/render"
	"plotsphere/scene/sketch"
	"plotsphere/scene/species"
	"plotsphere/sphere"
	"plotsphere/ui/viewport"
)

// specimenMode shows how one tree is grown from its branch hierarchy.
type specimenMode struct {
	*stage
	tree  render.Specimen
	orbit view.Orbit
	frame render.Frame // the pane's worker alone uses it
}

// enter shows the selected tree's form, or else the one that was shown last.
func (m *specimenMode) enter() {
	if m.tree.Form == 0 {
		m.tree.Form = species.Oak
	}
	if w := m.w; w.selected != view.NoTree {
		m.tree.Form, m.tree.Seed = w.placed.Tree(w.selected).Form, w.placed.Tree(w.selected).Seed
	}
	m.reset()
}

func (m *specimenMode) style() render.View {
	style := m.w.forestStyle(true)
	style.Surroundings, style.LeafOff = false, false
	return style
}

func (m *specimenMode) painter() viewport.Painter {
	tree, orbit, style := m.tree, m.orbit, m.style()
	return func(ctx context.Context, request viewport.Request) (viewport.Frame, error) {
		pixels, err := view.PaintSpecimen(ctx, &m.frame, tree, style, orbit, request.Size, request.Scale, request.Hurry)
		return viewport.Frame{Image: pixels, Rough: request.Hurry}, err
	}
}

func (m *specimenMode) hint() string {
	return "W and S move nearer and away, A and D round the tree. 1 and 2 take and add a generation, 3 switches the leaves and 4 the wind."
}

func (m *specimenMode) input() viewport.Input {
	return viewport.Input{
		OnDrag:   func(from, to sketch.Point) { m.move((from.X-to.X)/3, (to.Y-from.Y)/3, 0) },
		OnScroll: func(_ sketch.Point, notches float64) { m.move(0, 0, notches) },
	}
}

// move takes the observer right and up by degrees, and nearer by notches.
func (m *specimenMode) move(right, up, in float64) {
	m.orbit = m.orbit.Moved(sphere.Degrees(-right), sphere.Degrees(-up), math.Pow(zoomStep, -in))
	m.redraw()
}

func (m *specimenMode) steer(right, up, in float64) { m.move(5*right, 5*up, in) }

func (m *specimenMode) reset() {
	m.orbit, m.tree.Generations, m.tree.Leaves = view.DefaultOrbit, render.DefaultGenerations, true
}

func (m *specimenMode) grow(by int) {
	m.tree.Generations = min(max(m.tree.Generations+by, 0), render.MaxGenerations)
}

func (m *specimenMode) advance(seconds float64) bool {
	right, in := m.axis(fyne.KeyA, fyne.KeyD), m.axis(fyne.KeyS, fyne.KeyW)
	if right != 0 || in != 0 {
		m.move(60*right*seconds, 0, 4*in*seconds)
	}
	return right != 0 || in != 0 || m.w.settings.wind
}

func (m *specimenMode) panels() []*panel { return m.w.sidebar.forestPanels() }

func (m *specimenMode) actions() []action {
	shown := m.w.in(m)
	return []action{
		separator("Forest"),
		{"Forest", "One generation fewer", plain(fyne.Key1), shown, nil, func() { m.grow(-1) }},
		{"Forest", "One generation more", plain(fyne.Key2), shown, nil, func() { m.grow(1) }},
		toggle("Forest", "Leaves", plain(fyne.Key3), shown, &m.tree.Leaves),
	}
}

package ui

import (
	"slices"

	"fyne.io/fyne/v2"

	"plotsphere/photos"
	"plotsphere/photos/view"
	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/scene/render"
	"plotsphere/scene/sketch"
	"plotsphere/scene/walk"
	"plotsphere/sphere"
	"plotsphere/ui/viewport"
)

// walkMode is the walk through the virtual forest, and the only place where clicks mark and fell.
type walkMode struct {
	*stage
	walker      walk.Walker
	thirdPerson bool
	facing      sphere.Angle // the avatar's heading
	crystal     plot.Point
	falls       []render.Fall
	fallsIn     *plot.Census
}

// enter starts the walk just behind the photo point, whose rod is then in sight, with the crystal sphere ahead.
func (m *walkMode) enter() {
	m.walker, m.falls = walk.Walker{}, nil
	m.startAtVisit()
	m.crystal = walk.CrystalPlace(m.w.doc.Plot(), m.walker.At.Add(plot.Turn(plot.Point{X: 2.6, Y: 5}, m.look.Heading)))
}

func (m *walkMode) startAtVisit() {
	eye := m.compare.eye()
	m.teleport(plot.Point{X: eye.X, Y: eye.Y}.Add(plot.Turn(plot.Point{X: 1.2, Y: -3}, m.look.Heading)))
}

func (m *walkMode) teleport(to plot.Point) {
	m.walker, m.facing = m.walker.Teleported(m.w.marked, to), m.look.Heading
	m.w.refresh()
}

func (m *walkMode) eye() sphere.Vec { return m.walker.Eye(m.w.marked, m.look.Pose(), m.thirdPerson) }

func (m *walkMode) panes() view.Panes {
	w := m.w
	panes := view.Panes{
		Layout: view.ForestOnly, Eye: m.eye(), Look: m.look, Forest: w.marked, Style: w.forestStyle(true),
		Rods: view.Targets(w.doc, w.visitID), Selected: w.selected, ForestCaption: view.ForestCaption(w.marked.Census),
	}
	if m.walker.Flying {
		panes.ForestCaption += " · flying"
	}
	if m.thirdPerson {
		panes.Style.Avatar = &render.Avatar{Position: m.walker.Feet(w.marked), Heading: m.facing, Walked: m.walker.Walked}
	}
	if crystal := m.crystal; len(w.doc.Plot().Censuses) > 1 {
		panes.Style.Crystal = &crystal
	}
	for _, fall := range m.falls {
		if m.fallsIn == w.marked.Census && !w.marked.Stands(fall.Tree) { // not if it was undone in mid-air
			panes.Style.Falls = append(panes.Style.Falls, fall)
		}
	}
	return panes
}

func (m *walkMode) painter() viewport.Painter { return m.paintPanes(m.panes()) }

func (m *walkMode) hint() string {
	return "W, A, S, D walk, Space jumps, F flies, V shows the avatar. Click a stem to mark it, its foot to fell it, or the ground to teleport."
}

func (m *walkMode) input() viewport.Input {
	return viewport.Input{
		OnDrag:   func(from, to sketch.Point) { m.dragLook(view.ForestOnly, from, to) },
		OnScroll: func(at sketch.Point, notches float64) { m.zoomLook(view.ForestOnly, at, notches) },
		OnTap:    m.tap,
		OnHover:  m.hover,
	}
}

func (m *walkMode) tap(at sketch.Point) {
	w := m.w
	switch hit := m.hit(at); hit.Part {
	case render.Rod:
		w.openPhoto(m.pictured.Rods[hit.Index].Name)
	case render.Crystal:
		w.stepCensus(1)
	case render.Ground:
		m.teleport(plot.Point{X: hit.Point.X, Y: hit.Point.Y})
	case render.Stem:
		m.change("mark", hit.Index, scene.Scenario.CycleMark)
	case render.Foot:
		m.fell(hit.Index)
	case render.Crown, render.Stump:
		w.selectTree(hit.Index)
	default:
		w.selectTree(view.NoTree)
	}
}

// change applies a change of the scenario to a tree that stands.
func (m *walkMode) change(verb string, tree int, change func(scene.Scenario, string) scene.Scenario) bool {
	census := m.w.placed.Census
	id := census.Trees[tree].ID
	return m.w.marked.Stands(tree) && m.w.apply(photos.SetScenario(verb+" tree "+id, census.Label, change(m.w.scenario(), id)))
}

// fell lets a tree fall away from the walker and to one side, where the fall can be seen.
func (m *walkMode) fell(tree int) {
	if !m.change("fell", tree, scene.Scenario.Fell) {
		return
	}
	if m.fallsIn != m.w.placed.Census {
		m.falls, m.fallsIn = nil, m.w.placed.Census
	}
	away := sphere.Azimuth(m.w.placed.Tree(tree).Foot.Sub(m.eye()))
	m.falls = append(m.falls, render.Fall{Tree: tree, Toward: away + 40*sphere.Degree})
	m.w.status.say("Tree " + m.fallsIn.Trees[tree].ID + " is felled. Edit > Undo stands it up again.")
	m.redraw()
}

func (m *walkMode) hover(at sketch.Point) (clickable bool) {
	w := m.w
	switch hit := m.hit(at); hit.Part {
	case render.Rod:
		w.describePoint(m.pictured.Rods[hit.Index].Name, m.pictured.Rods[hit.Index].At, "open its photo")
	case render.Crystal:
		w.status.say("The crystal sphere  ·  click to move to the next census")
	case render.Stem:
		w.status.say("Click to mark  ·  " + w.treeLine(hit.Index))
	case render.Foot:
		w.status.say("Click to fell  ·  " + w.treeLine(hit.Index))
	case render.Crown, render.Stump:
		w.describeTree(hit.Index)
		return false
	default:
		w.describeSelection()
		return false
	}
	return true
}

func (m *walkMode) steer(right, up, in float64) { m.steerLook(right, up, in) }

func (m *walkMode) reset() {
	m.compare.reset()
	m.look = m.goal
	m.enter()
}

// axis returns -1, 0 or 1 for a pair of held keys.
func (s *stage) axis(less, more fyne.KeyName) (value float64) {
	if s.pane.Holding(more) {
		value++
	}
	if s.pane.Holding(less) {
		value--
	}
	return value
}

func (m *walkMode) advance(seconds float64) bool {
	intent := walk.Intent{Forward: m.axis(fyne.KeyS, fyne.KeyW), Right: m.axis(fyne.KeyA, fyne.KeyD), Up: m.axis(fyne.KeyC, fyne.KeySpace), Hurry: shiftHeld()}
	if intent.Forward != 0 || intent.Right != 0 {
		m.facing = m.look.Heading + sphere.Azimuth(sphere.Vec{X: intent.Right, Y: intent.Forward})
	}
	var moving bool
	m.walker, moving = m.walker.After(seconds, m.w.marked, m.look.Pose(), intent)
	if !moving {
		m.w.sidebar.trees.refresh() // its distances are from the walker
	}
	falling := len(m.falls) > 0
	for i := range m.falls {
		m.falls[i].Elapsed += seconds
	}
	m.falls = slices.DeleteFunc(m.falls, func(f render.Fall) bool { return f.Elapsed > render.FallSeconds })
	return moving || falling || m.w.settings.wind
}

func (m *walkMode) panels() []*panel { return m.w.sidebar.forestPanels() }

func (m *walkMode) actions() []action {
	settings, walking := &m.w.settings, m.w.in(m)
	return []action{
		separator("Forest"),
		toggle("Forest", "Fly", plain(fyne.KeyF), walking, &m.walker.Flying),
		toggle("Forest", "Avatar (third person)", plain(fyne.KeyV), walking, &m.thirdPerson),
		toggle("Forest", "Herbs, mushrooms and shrubs", keys{}, walking, &settings.plants),
		toggle("Forest", "Surrounding forest", keys{}, walking, &settings.surroundings),
		toggle("Forest", "Wind", plain(fyne.Key4), m.w.in(m, m.specimen), &settings.wind),
	}
}

// openPhoto leaves for the comparison at a photo point.
func (w *Window) openPhoto(point string) {
	w.stage.setMode(w.stage.compare)
	w.travelToPoint(point)
}

// shownForest returns the forest for the maps: as marked and felled away from the photos, and otherwise as measured.
func (w *Window) shownForest() *scene.Forest {
	if s := w.stage; w.in(s.walk, s.schematic, s.crowns)() {
		return w.marked
	}
	return w.placed
}

package ui

import (
	"fmt"
	"path/filepath"

	"fyne.io/fyne/v2"

	"plotsphere/photos"
	"plotsphere/photos/view"
	"plotsphere/scene/render"
	"plotsphere/scene/sketch"
	"plotsphere/sphere"
	"plotsphere/ui/viewport"
)

// compareMode shows the photo beside the forest, from the photo point. Its clicks only select and travel.
type compareMode struct {
	*stage
	still
	layout view.Layout // as the user chose it
	drags  int         // counts the drags, each of which is one step to undo
}

// panes returns what the mode shows now.
func (c *compareMode) panes() view.Panes {
	w := c.w
	var panes view.Panes
	switch {
	case w.shot != nil:
		panes = view.Panes{Layout: view.PhotoOnly, Selected: view.NoTree, PhotoCaption: filepath.Base(w.shot.Paths[0])}
		panes.Photo = view.PhotoOf(w.shot.Sphere)
	case w.hasVisit():
		panes = view.AtVisit(w.doc, w.visitID, w.placed)
		panes.Layout, panes.Photo.Picture, panes.Selected = c.layout, w.photo, w.selected
		if w.photoNotice != "" {
			panes.Notice = w.photoNotice
		} else if w.editable() {
			panes.Notice += ": choose Point > Change its photos"
		}
	default:
		panes = view.Panes{Layout: c.layout, Eye: c.eye(), Forest: w.placed, Selected: w.selected, ForestCaption: view.ForestCaption(w.placed.Census)}
		panes.Notice = "Drop a fish-eye pair or a sphere here, or choose Point > Add a photo point"
	}
	if w.project != nil {
		panes.Style = w.forestStyle(false)
		if w.doc.Stand == nil {
			panes.ForestCaption = "No trees yet: choose File > Import trees"
		}
	}
	panes.Look = c.look
	return panes
}

func (c *compareMode) eye() sphere.Vec {
	if c.w.project == nil {
		return sphere.Vec{}
	}
	stand := c.w.doc.Plot()
	if _, visit := c.w.visit(); visit != nil {
		return visit.Pose.Eye(stand)
	}
	return photos.NewVisit(stand).Pose.Eye(stand)
}

func (c *compareMode) shownLayout() view.Layout {
	if c.w.shot != nil {
		return view.PhotoOnly
	}
	return c.layout
}

func (c *compareMode) painter() viewport.Painter { return c.paintPanes(c.panes()) }

func (c *compareMode) hint() string {
	if c.w.shot != nil {
		return "Drag to look around, and scroll to zoom."
	}
	if lack := c.w.lack(); lack != "" {
		return lack
	}
	if _, visit := c.w.visit(); visit != nil && len(visit.Photos) > 0 && visit.Pose.Source == photos.FromFieldSheet && c.w.editable() {
		return "With the field sheet's pose, stems stand apart in the two panes: Check finds the exact one. Drag to look around. F1 lists the keys."
	}
	return "Drag to look around, and scroll to zoom. Click a tree to outline it, or a rod to travel. N and P go from tree to tree. F1 lists the keys."
}

func (c *compareMode) input() viewport.Input {
	return viewport.Input{
		OnDragStart: func(sketch.Point) { c.drags++ },
		OnDrag:      c.drag,
		OnScroll:    func(at sketch.Point, notches float64) { c.zoomLook(c.shownLayout(), at, notches) },
		OnTap:       c.tap,
		OnHover:     c.hover,
	}
}

func (c *compareMode) drag(from, to sketch.Point) {
	if !shiftHeld() || !c.w.editableVisit() {
		c.dragLook(c.shownLayout(), from, to)
		return
	}
	// The photo follows the pointer and the forest stays, so the turn is the opposite of the look's.
	level := view.Look{FOV: c.look.FOV}
	pulled := level.Dragged(to.Sub(from), c.layout.PaneSize(c.pane.Extent()))
	c.w.nudge(fmt.Sprint("drag ", c.drags), photos.Nudge{Turn: -pulled.Heading.Normalized(), Tilt: -pulled.Pitch})
}

func (c *compareMode) tap(at sketch.Point) {
	switch hit := c.hit(at); {
	case hit.Part == render.Rod:
		c.w.travelToPoint(c.pictured.Rods[hit.Index].Name)
	case hit.Part.OfTree():
		c.w.selectTree(hit.Index)
	case c.w.project != nil:
		c.w.selectTree(view.NoTree)
	}
}

func (c *compareMode) hover(at sketch.Point) (clickable bool) {
	switch hit := c.hit(at); {
	case hit.Part == render.Rod:
		rod := c.pictured.Rods[hit.Index]
		c.w.describePoint(rod.Name, rod.At, "travel there")
		return true
	case hit.Part.OfTree():
		c.w.describeTree(hit.Index)
	default:
		c.w.describeSelection()
	}
	return false
}

func (c *compareMode) steer(right, up, in float64) { c.steerLook(right, up, in) }

// reset looks at the middle of the front photo.
func (c *compareMode) reset() {
	c.goal = view.Look{FOV: view.DefaultFOV}
	if _, visit := c.w.visit(); visit != nil {
		c.goal.Heading = sphere.Degrees(visit.Pose.Heading)
	} else if c.w.shot != nil {
		c.goal.Heading, c.goal.FOV = sphere.Bearing(c.w.shot.Pose.Heading), 100*sphere.Degree
	}
}

func (c *compareMode) panels() []*panel {
	s := c.w.sidebar
	return []*panel{s.treePanel, s.pointPanel, s.standPanel}
}

func (c *compareMode) actions() []action {
	const step, turn = 0.02, 0.1 * sphere.Degree
	nudge := func(name string, key fyne.KeyName, by photos.Nudge) action {
		enabled := func() bool { return c.w.editableVisit() && c.mode == c.compare }
		return action{"Point/Nudge", name, shift(key), enabled, nil, func() { c.w.nudge(name, by) }}
	}
	return []action{
		nudge("Photo left", fyne.KeyLeft, photos.Nudge{Turn: -turn}), nudge("Photo right", fyne.KeyRight, photos.Nudge{Turn: turn}),
		nudge("Photo up", fyne.KeyUp, photos.Nudge{Tilt: turn}), nudge("Photo down", fyne.KeyDown, photos.Nudge{Tilt: -turn}),
		nudge("Photo anticlockwise", fyne.KeyQ, photos.Nudge{Roll: -turn}), nudge("Photo clockwise", fyne.KeyE, photos.Nudge{Roll: turn}),
		separator("Point/Nudge"),
		nudge("Camera forward", fyne.KeyW, photos.Nudge{Forward: step}), nudge("Camera back", fyne.KeyS, photos.Nudge{Forward: -step}),
		nudge("Camera left", fyne.KeyA, photos.Nudge{Right: -step}), nudge("Camera right", fyne.KeyD, photos.Nudge{Right: step}),
		nudge("Camera higher", fyne.KeyR, photos.Nudge{Up: step}), nudge("Camera lower", fyne.KeyF, photos.Nudge{Up: -step}),
	}
}

// nudge moves or turns the photo point by a step, as seen from the current look.
func (w *Window) nudge(gesture string, step photos.Nudge) {
	_, visit := w.visit()
	w.setPose(gesture, visit.Pose.Nudged(w.stage.look.Heading, step))
}

// setPose gives the visit a pose. Changes with the same gesture, unless it is empty, are undone as one.
func (w *Window) setPose(gesture string, pose photos.Pose) {
	edit := photos.SetPose(w.visitID, pose)
	if gesture != "" {
		edit.Gesture = w.visitID + gesture
	}
	w.apply(edit)
}

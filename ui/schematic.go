package ui

import (
	"context"
	"fmt"

	"plotsphere/photos/view"
	"plotsphere/scene/diagram"
	"plotsphere/scene/sketch"
	"plotsphere/sphere"
	"plotsphere/ui/viewport"
)

// schematicMode is SIBYLA's schematic view, in which the stand is shifted and turned before a fixed observer.
type schematicMode struct {
	*stage
	still
	stance diagram.Stance
	sheet  diagramSheet[schematicContent]
}

// schematicContent is all that the view's slow layer depends on.
type schematicContent struct {
	stand   diagram.Stand
	stance  diagram.Stance
	targets string
}

func (m *schematicMode) stand() diagram.Stand {
	return diagram.Stand{Forest: m.w.shownForest(), Palette: diagram.Light, Legend: true} // black stems need light paper
}

func (m *schematicMode) view() diagram.Schematic {
	return m.stand().Schematic(m.stance, m.pane.Extent())
}

func (m *schematicMode) painter() viewport.Painter {
	stand, stance, targets, selected := m.stand(), m.stance, view.Targets(m.w.doc, m.w.visitID), m.w.selected
	return func(ctx context.Context, request viewport.Request) (viewport.Frame, error) {
		return m.sheet.paint(request, schematicContent{stand, stance, fmt.Sprint(targets)}, stand, func(canvas sketch.Canvas, stand diagram.Stand) error {
			return stand.Schematic(stance, canvas.Size()).Draw(ctx, canvas, targets)
		}, func(canvas sketch.Canvas) {
			if selected != view.NoTree {
				stand.Schematic(stance, canvas.Size()).Highlight(canvas, selected)
			}
		})
	}
}

func (m *schematicMode) hint() string {
	return "Drag to turn the stand. Shift+drag or the arrow keys shift it, and scrolling brings it nearer. Click a tree or a target."
}

func (m *schematicMode) input() viewport.Input {
	return viewport.Input{
		OnDrag: func(from, to sketch.Point) {
			if step := to.Sub(from); shiftHeld() {
				m.shift(step, 0)
			} else {
				m.stance.Rotation += sphere.Degrees(step.X / 3)
				m.redraw()
			}
		},
		OnScroll: func(_ sketch.Point, notches float64) { m.shift(sketch.Point{}, notches) },
		OnTap:    m.tap,
		OnHover:  m.hover,
	}
}

// shift moves the stand by a step on the canvas, and by notches towards the observer.
func (m *schematicMode) shift(step sketch.Point, notches float64) {
	shown := m.view()
	step = step.Mul(1 / shown.CentreScale())
	m.stance.Shift = m.stance.Shift.Add(sphere.Vec{X: step.X, Z: -step.Y}).Add(shown.Nearer(notches * (1 - 1/zoomStep)))
	m.redraw()
}

func (m *schematicMode) targetAt(at sketch.Point) (diagram.Target, bool) {
	return targetNear(view.Targets(m.w.doc, m.w.visitID), at, m.view().TargetAt)
}

func (m *schematicMode) tap(at sketch.Point) {
	if target, found := m.targetAt(at); found {
		m.w.openPhoto(target.Name)
	} else if tree, found := m.view().TreeAt(at); found {
		m.w.goToTree(tree)
	} else {
		m.w.selectTree(view.NoTree)
	}
}

func (m *schematicMode) hover(at sketch.Point) (clickable bool) {
	if target, found := m.targetAt(at); found {
		m.w.describePoint(target.Name, target.At, "open its photo")
		return true
	}
	if tree, found := m.view().TreeAt(at); found {
		m.w.describeTree(tree)
	} else {
		m.w.describeSelection()
	}
	return false
}

func (m *schematicMode) steer(right, up, in float64) { m.shift(sketch.At(right, -up).Mul(30), in) }

func (m *schematicMode) reset() { m.stance = diagram.DefaultStance }

func (m *schematicMode) panels() []*panel { return m.w.sidebar.forestPanels() }

package ui

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"plotsphere/photos/view"
	"plotsphere/scene/diagram"
	"plotsphere/scene/plot"
	"plotsphere/scene/sketch"
	"plotsphere/ui/viewport"
)

// crownMap is the crown projection map: large as a mode of the stage, or small in the sidebar.
type crownMap struct {
	still
	w     *Window
	pane  *viewport.Pane
	large bool

	moved   diagram.MapView // as the user has panned and zoomed it; zero while it fits the plot
	carries bool            // the drag began on the current photo point
	drags   int
	sheet   diagramSheet[mapContent]
	names   *diagram.Names // that go with the sheet's verdicts, or nil; the pane's worker alone uses them
}

// mapContent is all that the map's slow layer depends on.
type mapContent struct {
	stand    diagram.Stand
	view     diagram.MapView
	fade     float64
	verdicts *verdictMap // or nil
}

// framing returns what gives the view on a canvas of any size. Until the user moves it, that is the whole plot,
// or the observer's surroundings if the whole would be too small to use, or while stems are being paired.
func (m *crownMap) framing() func(size sketch.Point) diagram.MapView {
	const tooSmall, following, pairingMetres, grid = 2, 3, 28, 10 // pixels to a metre; metres
	stage, in, moved, targets := m.w.stage, m.w.doc.Plot(), m.moved, view.Targets(m.w.doc, m.w.visitID)
	eye, follows, pairing := stage.eye(), !m.large && !stage.placing, m.checking() && stage.check.pairing != nil
	fit := diagram.FitMap
	if m.large && m.checking() {
		fit = diagram.FitMapBesideKey
	}
	return func(size sketch.Point) diagram.MapView {
		fitted := fit(in, size, targets)
		if pairing {
			fitted.Centre, fitted.Scale = plot.Point{X: eye.X, Y: eye.Y}, min(size.X, size.Y)/pairingMetres
		} else if follows && fitted.Scale < tooSmall { // on a grid, so that the slow layer is seldom redrawn
			fitted.Centre, fitted.Scale = plot.Point{X: math.Round(eye.X / grid), Y: math.Round(eye.Y / grid)}.Mul(grid), following
		}
		shown := cmp.Or(moved, fitted)
		shown.Size = size
		return shown
	}
}

func (m *crownMap) view() diagram.MapView { return m.framing()(m.pane.Extent()) }

func (m *crownMap) checking() bool { return m.w.stage.mode == m.w.stage.check }

func (m *crownMap) stand() diagram.Stand {
	return diagram.Stand{Forest: m.w.shownForest(), Palette: palette(), Legend: m.large && !m.checking()}
}

func (m *crownMap) marks() diagram.Marks {
	eye, look := m.w.stage.eye(), m.w.stage.look
	marks := diagram.Marks{
		Targets: view.Targets(m.w.doc, m.w.visitID), Selected: m.w.selectedTree(),
		Observer: &diagram.Observer{At: plot.Point{X: eye.X, Y: eye.Y}, Heading: look.Heading, FOV: look.FOV},
	}
	if at := slices.IndexFunc(marks.Targets, func(t diagram.Target) bool { return t.Current }); at >= 0 { // on top of any neighbour
		marks.Targets = slices.Concat(marks.Targets[:at], marks.Targets[at+1:], marks.Targets[at:at+1])
	}
	if m.checking() {
		if m.w.stage.check.mark(&marks); m.large && m.w.stage.check.pairing == nil {
			marks.Observer = nil // no view is on show, and its wedge would veil the verdicts
		}
	}
	return marks
}

func (m *crownMap) redraw() {
	if m.w.project != nil {
		m.pane.Paint(m.painter())
	}
}

func (m *crownMap) painter() viewport.Painter {
	content, marks, framing := mapContent{stand: m.stand(), fade: 0.55}, m.marks(), m.framing()
	if m.checking() {
		content.fade, content.verdicts = diagram.VerdictFade, m.w.stage.check.verdictMap()
	} else if m.large {
		content.fade = 0
	}
	large := m.large
	return func(ctx context.Context, request viewport.Request) (viewport.Frame, error) {
		content.view = framing(logicalSize(request))
		return m.sheet.paint(request, content, content.stand, func(canvas sketch.Canvas, stand diagram.Stand) error {
			if err := stand.DrawCrowns(ctx, canvas, content.view, content.fade); err != nil {
				return err
			}
			if m.names = nil; content.verdicts != nil {
				verdicts := content.verdicts.made()
				verdicts.Compact = !large
				m.names = verdicts.Draw(canvas, content.view, stand.Palette)
			}
			return nil
		}, func(canvas sketch.Canvas) {
			marks.Names = m.names
			marks.Draw(canvas, content.view, content.stand.Palette)
		})
	}
}

func (m *crownMap) hint() string {
	return "Drag to move the map, and scroll to zoom. Click a crown to select its tree, or a target to go to its photo point."
}

func (m *crownMap) input() viewport.Input {
	return viewport.Input{
		OnDragStart: func(at sketch.Point) {
			target, found := m.targetAt(at)
			m.carries = found && target.Current && m.w.editable()
			m.drags++
		},
		OnDrag:   m.drag,
		OnScroll: func(at sketch.Point, notches float64) { m.setView(m.view().Zoomed(at, math.Pow(zoomStep, notches))) },
		OnTap:    m.tap,
		OnHover:  m.hover,
		OnLeave:  m.w.describeSelection,
	}
}

func (m *crownMap) setView(moved diagram.MapView) {
	m.moved = moved
	m.w.redraw()
}

func (m *crownMap) drag(from, to sketch.Point) {
	if m.carries {
		m.place(fmt.Sprint("map drag ", m.large, m.drags), to)
	} else {
		m.setView(m.view().Panned(from, to))
	}
}

// place puts the photo point under the pointer, to the centimetre.
func (m *crownMap) place(gesture string, at sketch.Point) {
	_, visit := m.w.visit()
	m.moved = m.view() // the map must not refit itself under the pointer
	pose, place := visit.Pose, m.w.doc.Plot().Table(m.moved.Plot(at))
	pose.X, pose.Y = math.Round(place.X*100)/100, math.Round(place.Y*100)/100
	m.w.stage.placing = false
	m.w.setPose(gesture, pose)
	m.w.describeSelection()
}

func (m *crownMap) targetAt(at sketch.Point) (diagram.Target, bool) {
	return targetNear(view.Targets(m.w.doc, m.w.visitID), at, m.view().TargetAt)
}

func (m *crownMap) tap(at sketch.Point) {
	w := m.w
	defer w.focusStage()
	if w.stage.placing {
		m.place("", at)
		return
	}
	if m.checking() && w.stage.check.tapMap(m, at) {
		return
	}
	if target, found := m.targetAt(at); found {
		w.travelToPoint(target.Name)
	} else if w.stage.mode == w.stage.walk {
		w.stage.walk.teleport(m.view().Plot(at))
	} else if tree, found := m.stand().TreeAt(m.view(), at); found {
		w.goToTree(tree)
	} else {
		w.selectTree(view.NoTree)
	}
}

func (m *crownMap) hover(at sketch.Point) (clickable bool) {
	w := m.w
	place := w.doc.Plot().Table(m.view().Plot(at))
	if w.stage.placing {
		w.status.say(fmt.Sprintf("%s  ·  x %.2f, y %.2f", w.stage.hint(), place.X, place.Y))
	} else if m.checking() && w.stage.check.hoverMap(m, at) {
		return true
	} else if target, found := m.targetAt(at); found && target.Current {
		w.status.say("Photo point " + target.Name + "  ·  you are here  ·  drag the target to move it")
	} else if found {
		w.describePoint(target.Name, target.At, "travel there")
	} else if w.stage.mode == w.stage.walk {
		w.status.say(fmt.Sprintf("Click to teleport to x %.1f, y %.1f", place.X, place.Y))
	} else if tree, found := m.stand().TreeAt(m.view(), at); found {
		w.describeTree(tree)
	} else {
		w.describeSelection()
		return false
	}
	return true
}

func (m *crownMap) steer(right, up, in float64) {
	const step = 40 // logical pixels
	centre := m.pane.Extent().Mul(0.5)
	m.setView(m.view().Panned(centre.Add(sketch.At(right, -up).Mul(step)), centre).Zoomed(centre, math.Pow(zoomStep, in)))
}

func (m *crownMap) reset() { m.moved = diagram.MapView{} }

func (m *crownMap) panels() []*panel { return m.w.sidebar.forestPanels() }

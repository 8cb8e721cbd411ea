package ui

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"plotsphere/photos"
	"plotsphere/photos/stems"
	"plotsphere/photos/view"
	"plotsphere/scene/sketch"
	"plotsphere/sphere/work"
	"plotsphere/ui/viewport"
)

// drawingHand is what the next click or drag in the panes does.
type drawingHand struct {
	tool  photos.Shape // empty to select
	label string       // of what is drawn next

	draft      []photos.Vertex // too few, as yet, to be an annotation
	draftVisit string
	extending  bool            // clicks add vertices to the selected line or area, which is saved as it grows
	part       photos.StemPart // the next click marks it on the selected stem
	pointer    photos.Vertex
	held       *hold
	snaps      int
}

var partNames = map[photos.StemPart]string{
	photos.Foot: "foot, where the near side of the stem meets the ground", photos.CrownBase: "crown base", photos.Top: "top of the tree",
}

func (a *annotateMode) setTool(tool photos.Shape) {
	a.drawingHand, a.hidden = drawingHand{tool: tool, label: a.label, snaps: a.snaps}, false
	if tool != "" {
		a.chosenID = ""
	}
	a.choose(a.chosenID)
}

// nextLabel returns the label of what is drawn next.
func (a *annotateMode) nextLabel() string {
	drawn := a.w.doc.Drawn()
	return drawn.Labels[max(0, drawn.LabelIndex(a.label))].Name
}

func (a *annotateMode) drafted() []photos.Vertex {
	if a.draftVisit != a.w.visitID {
		return nil
	}
	return a.draft
}

// unfinished returns the vertices so far of what is being drawn.
func (a *annotateMode) unfinished(chosen *photos.Placed) []photos.Vertex {
	if a.extending && chosen != nil {
		return chosen.Vertices
	}
	return a.drafted()
}

func (a *annotateMode) input() viewport.Input {
	input := a.compareMode.input()
	input.OnDragStart, input.OnDrag, input.OnTap, input.OnHover = a.grab, a.drag, a.tap, a.hover
	return input
}

// aim returns the aim of the panes on show, or false while they show no photo.
func (a *annotateMode) aim() (view.Aim, bool) {
	if a.picture == nil || a.w.photo == nil || a.pictured.Photo.Picture != a.w.photo {
		return view.Aim{}, false
	}
	return a.picture.Aim(a.pictured.Look), true
}

// vertexAt returns a place in a pane, marked as exactly as the screen and the photo allow.
func (a *annotateMode) vertexAt(aim view.Aim, inPane sketch.Point) photos.Vertex {
	return photos.Vertex{Toward: aim.Direction(inPane), SD: max(aim.Pixel(), view.SourcePixel(a.w.photo))}
}

// pick returns the annotation at a place in the picture, and its vertex there.
func (a *annotateMode) pick(at sketch.Point) (*photos.Placed, int) {
	aim, shown := a.aim()
	if !shown || a.hidden {
		return nil, 0
	}
	return a.shown().Pick(aim, a.picture.InPane(at), a.chosenID)
}

func (a *annotateMode) hover(at sketch.Point) (clickable bool) {
	if aim, shown := a.aim(); shown && len(a.unfinished(a.chosen())) > 0 {
		a.pointer = a.vertexAt(aim, a.picture.InPane(at))
		a.redraw()
		return false
	}
	switch picked, _ := a.pick(at); {
	case picked != nil && picked.ID == a.chosenID:
		return true
	case picked != nil && a.tool == "":
		a.w.status.say(describeAnnotation(picked))
		return true
	case a.tool == "" && a.chosen() == nil:
		return a.compareMode.hover(at)
	}
	return false
}

func (a *annotateMode) tap(at sketch.Point) {
	aim, shown := a.aim()
	picked, vertex := a.pick(at)
	reshapes := shiftHeld() && picked != nil && picked.ID == a.chosenID
	if !shown || !a.w.editable() || a.tool == "" && a.part == "" && !reshapes {
		a.selectAt(at, picked)
		return
	}
	a.pointer, a.hidden = a.vertexAt(aim, a.picture.InPane(at)), false
	a.drawAtPointer(picked, vertex)
	a.w.refresh()
	a.w.status.say(a.hint())
}

// drawAtPointer carries out a click, given what it has hit.
func (a *annotateMode) drawAtPointer(picked *photos.Placed, vertex int) {
	chosen := a.chosen()
	if chosen == nil || chosen.In == nil { // undone, or left behind at another visit
		a.part, a.extending = "", false
	}
	snaps := a.tool == photos.StemShape && len(a.drafted()) == 0 && !shiftHeld()
	switch onChosen := picked != nil && picked == chosen; {
	case a.part != "":
		a.markPart(chosen)
	case a.extending && onChosen && (vertex == 0 || vertex == len(chosen.Vertices)-1):
		a.extending = false
	case a.extending:
		a.reshape("draw the "+string(a.tool), drawGesture, append(slices.Clone(chosen.Vertices), a.pointer))
	case onChosen && shiftHeld():
		a.addOrRemoveVertex(chosen, vertex)
	case a.tool == "":
	case snaps && picked != nil && picked.Shape == photos.StemShape: // a second mark would hide under the first
		a.chosenID = picked.ID
	case snaps:
		a.snap()
	default:
		a.addToDraft()
	}
}

func (a *annotateMode) selectAt(at sketch.Point, picked *photos.Placed) {
	if picked != nil {
		a.choose(picked.ID)
		return
	}
	a.choose("")
	a.compareMode.tap(at)
}

const drawGesture = "draw"

func (a *annotateMode) addToDraft() {
	a.draft, a.draftVisit = append(a.drafted(), a.pointer), a.w.visitID
	if len(a.draft) == a.tool.Corners() {
		_, visit := a.w.visit()
		a.add(visit.Placer().New(a.tool, a.draft))
		a.draft, a.extending = nil, a.tool == photos.LineShape || a.tool == photos.AreaShape
	}
}

func (a *annotateMode) add(one photos.Annotation) {
	one.Label = a.nextLabel()
	put := photos.PutAnnotations("draw the "+string(one.Shape), one.Signed(a.w.observer()))
	put.Gesture, a.chosenID, a.extending = one.ID+drawGesture, one.ID, false
	a.filter = photos.Filter{} // or what is drawn would vanish as soon as it is let go
	a.w.apply(put)
}

// snap looks for the stem at the pointer. Each click is a job of its own, so that quick ones are not lost.
func (a *annotateMode) snap() {
	_, visit := a.w.visit()
	annotated, picture, toward := a.all(), a.w.photo, a.pointer.Toward
	a.snaps++
	a.w.jobs.runThen(fmt.Sprint("Finding stem ", a.snaps), func(ctx context.Context, _ work.Progress) (func(), error) {
		vertices, err := annotated.SnapStem(ctx, picture, visit, toward)
		return func() {
			a.add(visit.Placer().New(photos.StemShape, vertices))
			a.w.status.say(a.hint())
		}, err
	}, func(err error) {
		if errors.Is(err, stems.ErrNoStem) {
			a.w.status.say("No stem with two clear edges is there. Click its middle at breast height, or Shift+click one edge and then click the other.")
		} else {
			a.w.fail(err)
		}
	})
}

// takeBack removes the last vertex of what is being drawn.
func (a *annotateMode) takeBack() {
	chosen := a.chosen()
	drawn := a.unfinished(chosen)
	shorter := slices.Clone(drawn[:len(drawn)-1])
	switch {
	case !a.extending:
		a.draft = shorter
	case len(shorter) >= a.tool.Corners():
		a.reshape("draw the "+string(a.tool), drawGesture, shorter)
	default:
		a.draft, a.draftVisit, a.extending = shorter, a.w.visitID, false
		a.w.apply(photos.RemoveAnnotation(chosen.ID))
	}
}

// backOut ends, in turn, what is being drawn, the selection and the tool.
func (a *annotateMode) backOut() {
	switch {
	case a.part != "" || len(a.unfinished(a.chosen())) > 0:
		a.draft = nil
		a.choose(a.chosenID)
	case a.chosen() != nil:
		a.choose("")
	case a.tool != "":
		a.setTool("")
	default:
		a.w.escape()
	}
}

package ui

import (
	"slices"

	"plotsphere/photos"
	"plotsphere/photos/view"
	"plotsphere/sphere"
)

// travel goes to a visit. The view keeps its bearing, or stays on the selected tree.
func (w *Window) travel(visitID string) {
	w.visitID = visitID
	w.stage.placing = false
	w.refresh()
	if w.stage.mode == w.stage.walk {
		w.stage.walk.startAtVisit()
	}
	if w.selected != view.NoTree {
		w.stage.turnTo(w.stage.look.AtTree(w.stage.eye(), w.placed, w.selected))
	}
	w.describeSelection()
}

func (w *Window) travelToPoint(name string) {
	if point, err := w.doc.Point(name); err == nil {
		w.travel(point.Latest().ID)
	}
}

// travelAhead goes to the photo point that is nearest to the middle of the view.
func (w *Window) travelAhead() {
	eye, look := w.stage.eye(), w.stage.goal
	ahead, least := "", look.FOV/2
	for _, target := range view.Targets(w.doc, w.visitID) {
		_, bearing := sighting(eye, target.At)
		if off := (sphere.Degrees(bearing) - look.Heading).Normalized().Abs(); !target.Current && off < least {
			ahead, least = target.Name, off
		}
	}
	if ahead == "" {
		w.status.say("No rod is in view. Turn until one is, or press ] for the next photo point.")
		return
	}
	w.travelToPoint(ahead)
}

// stepPoint travels to the next or the previous photo point, round and round.
func (w *Window) stepPoint(step int) {
	current, _ := w.visit()
	points := w.doc.Points
	at := slices.IndexFunc(points, func(p photos.Point) bool { return p.Name == current.Name })
	w.travel(points[(at+step+len(points))%len(points)].Latest().ID)
}

// stepCensus shows the next or the previous census, round and round.
func (w *Window) stepCensus(step int) {
	labels := w.doc.Plot().Labels()
	w.census = labels[(slices.Index(labels, w.placed.Census.Label)+step+len(labels))%len(labels)]
	w.refresh()
}

// selectTree outlines a tree, or none, and describes it.
func (w *Window) selectTree(index int) {
	w.selected, w.selectedID = index, ""
	if tree := w.selectedTree(); tree != nil {
		w.selectedID = tree.ID
	}
	w.refresh()
	w.describeSelection()
}

// goToTree selects a tree and turns the view to it.
func (w *Window) goToTree(index int) {
	w.selectTree(index)
	w.stage.turnTo(w.stage.look.AtTree(w.stage.eye(), w.placed, index))
	w.focusStage()
}

// escape stops placing a point, or else lets go of the selected tree.
func (w *Window) escape() {
	if w.stage.placing {
		w.setPlacing(false)
	} else {
		w.selectTree(view.NoTree)
	}
}

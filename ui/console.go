package ui

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"plotsphere/photos/view"
	"plotsphere/scene/plot"
	"plotsphere/sphere"
)

// describeTree writes a tree's data, and where it is from the eye, to the console.
func (w *Window) describeTree(index int) { w.status.say(w.treeLine(index)) }

func (w *Window) treeLine(index int) string {
	tree := &w.placed.Census.Trees[index]
	metres := func(value float64, estimated bool) string {
		if estimated {
			return fmt.Sprintf("%.1f m (estimated)", value)
		}
		return fmt.Sprintf("%.1f m", value)
	}
	parts := []string{"Tree " + tree.ID, speciesName(tree)}
	if tree.Status != plot.Living {
		parts = append(parts, tree.Status.String())
	}
	diameter := fmt.Sprintf("diameter %.1f cm", tree.DiameterCM)
	if tree.DiameterHeight != plot.BreastHeight {
		diameter += fmt.Sprintf(" at %.1f m", tree.DiameterHeight)
	}
	return strings.Join(append(parts, diameter,
		"height "+metres(tree.Height, tree.Estimated.Height),
		"crown base "+metres(tree.CrownBase, tree.Estimated.CrownBase),
		"crown width "+metres(2*tree.CrownRadius(), tree.Estimated.CrownRadii),
		w.whereIs(tree.Position()),
	), "  ·  ")
}

func speciesName(tree *plot.Tree) string { return cmp.Or(tree.Species, tree.Form.String()) }

// sighting returns the level distance and the bearing from the eye to a place.
func sighting(eye sphere.Vec, to plot.Point) (metres, degrees float64) {
	d := sphere.Vec{X: to.X - eye.X, Y: to.Y - eye.Y}
	return d.Norm(), sphere.Bearing(sphere.Azimuth(d)).Degrees()
}

func wholeBearing(degrees float64) string {
	return fmt.Sprintf("%.0f°", math.Mod(math.Round(degrees), 360))
}

func (w *Window) whereIs(place plot.Point) string {
	metres, degrees := sighting(w.stage.eye(), place)
	return fmt.Sprintf("%.1f m away at %s", metres, wholeBearing(degrees))
}

func (w *Window) describePoint(name string, at plot.Point, click string) {
	w.status.say(fmt.Sprintf("Photo point %s  ·  %s  ·  click to %s", name, w.whereIs(at), click))
}

// describeSelection is what the console says while the pointer is on nothing.
func (w *Window) describeSelection() {
	if w.project != nil && w.selected != view.NoTree && !w.stage.placing {
		w.describeTree(w.selected)
	} else {
		w.status.say(w.stage.hint())
	}
}

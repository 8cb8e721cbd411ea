package ui

import (
	"plotsphere/photos"
	"plotsphere/scene/diagram"
	"plotsphere/scene/plot"
	"plotsphere/scene/sketch"
)

const graspPixels = 10

// tapMap answers a click on a map, and reports whether it did.
func (c *checkMode) tapMap(m *crownMap, at sketch.Point) bool {
	target, onTarget := m.targetAt(at)
	tapped := c.caseNear(m.view().Plot(at), graspPixels/m.view().Scale)
	switch {
	case c.pairing != nil && onTarget && !target.Current:
		c.pairing.name(photos.Pair{Rod: target.Name})
	case c.pairing != nil && tapped != nil && tapped.Index >= 0:
		c.pairing.name(photos.Pair{Tree: tapped.Name})
	case c.pairing != nil:
	case onTarget:
		return false
	case tapped != nil:
		c.review(tapped)
	default:
		c.choose(nil)
	}
	return true
}

func (c *checkMode) hoverMap(m *crownMap, at sketch.Point) bool {
	_, onTarget := m.targetAt(at)
	return !onTarget && c.describe(c.caseNear(m.view().Plot(at), graspPixels/m.view().Scale))
}

// mark adds what the mode has chosen, or paired, to a map's marks.
func (c *checkMode) mark(marks *diagram.Marks) {
	in := c.w.doc.Plot()
	if chosen := c.chosen(); chosen != nil {
		at := chosen.Stem.Local(in)
		marks.Selected = &plot.Tree{X: at.X, Y: at.Y, CrownRadii: [4]float64{2, 2, 2, 2}}
	}
	if c.pairing != nil {
		marks.Selected, marks.Paired = nil, c.w.doc.PairedPlaces(c.pairing.pairs, c.w.placed)
		if pose := c.pairing.pose; pose != nil {
			marks.Observer.At = pose.Local(in)
		}
	}
}

package demo

import (
	"cmp"
	"slices"

	"plotsphere/scene/plot"
	"plotsphere/sphere"
)

// faults are the ways in which the forest differs from the last census. Each befalls the thick living tree nearest to a place.
var faults = []struct {
	near   plot.Point
	befall func(tree *plot.Tree) (neighbour *plot.Tree)
}{
	{plot.Point{X: 21, Y: 17}, func(t *plot.Tree) *plot.Tree { t.Status = plot.Removed; return nil }},
	{plot.Point{X: 30, Y: 33}, func(t *plot.Tree) *plot.Tree { t.X, t.Y = t.X+1.2, t.Y-0.9; return nil }},
	{plot.Point{X: 32, Y: 26}, func(t *plot.Tree) *plot.Tree { t.DiameterCM *= 0.55; return nil }},
	{plot.Point{X: 17, Y: 27}, func(t *plot.Tree) *plot.Tree {
		t.Status, t.Lean, t.LeanAzimuth = plot.Fallen, sphere.Degree, 110*sphere.Degree
		return nil
	}},
	{plot.Point{X: 22, Y: 11}, func(t *plot.Tree) *plot.Tree {
		missed := *t
		missed.ID, missed.X, missed.Y = "missed", t.X-1.5, t.Y+2.5
		return &missed
	}},
}

// withFaults returns the forest as it really stands: one tree is gone, one is elsewhere, one is thinner, one has fallen and one was never mapped.
func withFaults(mapped *plot.Census) *plot.Census {
	trees := slices.Clone(mapped.Trees)
	for _, fault := range faults {
		away := func(t plot.Tree) float64 {
			if t.Status != plot.Living || t.DiameterCM < 25 {
				return 2 * side
			}
			return t.Position().Sub(fault.near).Norm()
		}
		nearest := slices.MinFunc(trees, func(a, b plot.Tree) int { return cmp.Compare(away(a), away(b)) })
		if neighbour := fault.befall(&trees[slices.Index(trees, nearest)]); neighbour != nil {
			trees = append(trees, *neighbour)
		}
	}
	return &plot.Census{Trees: trees}
}

package photos

import (
	"cmp"
	"fmt"
	"slices"

	"plotsphere/photos/tabular"
	"plotsphere/scene/plot"
	"plotsphere/sphere"
)

// TreeChange is a tree that differs between two censuses.
type TreeChange struct {
	What      string     // died, fell, was cut, was removed, is missing, is new, recovered, shrank or grew
	Then, Now *plot.Tree // either may be nil
	Metres    float64    // level, from the photo point
	Bearing   sphere.Angle
}

// Tree returns the tree as it was last recorded.
func (c TreeChange) Tree() *plot.Tree { return cmp.Or(c.Now, c.Then) }

// String says what became of the tree.
func (c TreeChange) String() string {
	if c.What == grew || c.What == shrank {
		return fmt.Sprintf("%s from %.1f to %.1f cm", c.What, c.Then.BreastDiameterCM(), c.Now.BreastDiameterCM())
	}
	return fmt.Sprintf("%s, %.1f cm", c.What, c.Tree().BreastDiameterCM())
}

const grew, shrank = "grew", "shrank"

func whatChanged(then, now *plot.Tree) string {
	const tape = 0.05 // cm
	switch {
	case now == nil && then.Status.Standing():
		return "is missing"
	case now == nil:
		return ""
	case then == nil && now.Status.Standing():
		return "is new"
	case then == nil:
		return ""
	case now.Status != then.Status:
		return map[plot.Status]string{plot.Living: "recovered", plot.Dead: "died", plot.Fallen: "fell", plot.Stump: "was cut", plot.Removed: "was removed"}[now.Status]
	case now.Status == plot.Living && now.BreastDiameterCM() > then.BreastDiameterCM()+tape:
		return grew
	case now.Status == plot.Living && now.BreastDiameterCM() < then.BreastDiameterCM()-tape:
		return shrank
	}
	return ""
}

// ChangeReach is how far from a point changes are listed, in metres, unless the user says otherwise.
const ChangeReach = 20

// TreeChanges lists the trees within reach of a point that changed between its two censuses:
// first those that came or went, then those that grew, each from the nearest.
func (d *Document) TreeChanges(r Revisit, reach float64) (changes []TreeChange) {
	pairs, from := map[string][2]*plot.Tree{}, r[1].Visit.Pose.Local(d.Plot())
	for side, census := range []*plot.Census{r[0].Census, r[1].Census} {
		for i := range census.Trees {
			const moved = 5 // metres that a stem may have been mapped elsewhere
			if tree := &census.Trees[i]; tree.Position().Sub(from).Norm() <= reach+moved {
				pair := pairs[tree.ID]
				pair[side] = tree
				pairs[tree.ID] = pair
			}
		}
	}
	for _, pair := range pairs {
		change := TreeChange{What: whatChanged(pair[0], pair[1]), Then: pair[0], Now: pair[1]}
		to := change.Tree().Position().Sub(from)
		if change.Metres, change.Bearing = to.Norm(), sphere.Bearing(sphere.Azimuth(sphere.Vec{X: to.X, Y: to.Y})); change.What != "" && change.Metres <= reach {
			changes = append(changes, change)
		}
	}
	rank := map[string]int{shrank: 1, grew: 2}
	slices.SortFunc(changes, func(a, b TreeChange) int {
		return cmp.Or(rank[a.What]-rank[b.What], cmp.Compare(a.Metres, b.Metres), cmp.Compare(a.Tree().ID, b.Tree().ID))
	})
	return changes
}

// ChangeTable lists changes.
func ChangeTable(changes []TreeChange) tabular.Table {
	diameter := func(tree *plot.Tree) tabular.Cell {
		if tree == nil {
			return tabular.Cell{}
		}
		return tabular.Number(tree.BreastDiameterCM(), 1)
	}
	type row = TreeChange
	return tabular.Of("changes", []tabular.Field[row]{
		tabular.Words("tree", "the tree's id", func(c row) string { return c.Tree().ID }),
		tabular.Words("species", "as the tree table names it", func(c row) string { return c.Tree().Species }),
		tabular.Words("change", "what became of the tree between the two censuses", func(c row) string { return c.What }),
		tabular.Cells("dbh_then_cm", "cm", "diameter in the earlier census", func(c row) tabular.Cell { return diameter(c.Then) }),
		tabular.Cells("dbh_now_cm", "cm", "diameter in the later census", func(c row) tabular.Cell { return diameter(c.Now) }),
		tabular.Numbers("range_m", "m", "level distance from the photo point", 1, func(c row) float64 { return c.Metres }),
		tabular.Numbers("bearing_deg", "deg", "from the photo point, clockwise from the plot's north", 1, func(c row) float64 { return c.Bearing.Degrees() }),
	}, changes)
}

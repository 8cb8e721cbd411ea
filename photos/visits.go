package photos

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"plotsphere/photos/tabular"
	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile/table"
	"plotsphere/sphere"
)

// CensusOf returns the census nearest in years to a visit: the earlier of two equally near, and the latest if dates are lacking.
func (d *Document) CensusOf(visit *Visit) *plot.Census {
	censuses := d.Plot().Censuses
	nearest, least := d.Plot().Latest(), math.MaxInt
	if visit.Taken.IsZero() || len(censuses) == 1 {
		return nearest
	}
	for i := range censuses {
		year := table.Year(censuses[i].Label)
		if apart := max(year-visit.Taken.Year(), visit.Taken.Year()-year); year != 0 && apart < least {
			nearest, least = &censuses[i], apart
		}
	}
	return nearest
}

// ParseDay reads a date as a person types it. An empty text is the zero time.
func ParseDay(text string) (time.Time, error) {
	days, err := (&table.Sheet{Rows: []table.Row{{Cells: []string{strings.TrimSpace(text)}}}}).Dates(0, "")
	if err != nil || days[0].IsZero() && strings.TrimSpace(text) != "" {
		return time.Time{}, fmt.Errorf("%q is no date that can be read in one way only; write it as 2031-06-18", text)
	}
	return days[0], nil
}

// forests returns a function that places each census of the plot at most once.
func (d *Document) forests() func(*plot.Census) *scene.Forest {
	placed := map[*plot.Census]*scene.Forest{}
	return func(census *plot.Census) *scene.Forest {
		if placed[census] == nil {
			placed[census] = scene.New(d.Plot(), census)
		}
		return placed[census]
	}
}

// Epoch is a photo point at one time.
type Epoch struct {
	Visit    *Visit
	Census   *plot.Census
	HasPhoto bool // the visit has one, and it is of this time
}

// Revisit is a point then and now.
type Revisit [2]Epoch

// Revisit gives two visits the censuses of their dates. A visit that is
// compared with itself stands beside the first census, which has no photo.
func (d *Document) Revisit(then, now *Visit) Revisit {
	r := Revisit{{then, d.CensusOf(then), len(then.Photos) > 0}, {now, d.CensusOf(now), len(now.Photos) > 0}}
	if then == now {
		r[0].Census, r[0].HasPhoto = &d.Plot().Censuses[0], false
	}
	return r
}

// Remarks says what limits the comparison.
func (r Revisit) Remarks() (remarks []string) {
	then, now := r[0].Visit, r[1].Visit
	if then != now && (!then.Pose.HeadingKnown || !now.Pose.HeadingKnown) {
		remarks = append(remarks, "a photo's heading is unknown, so the two may not face the same way; register the point, or turn the photo by hand")
	}
	if len(r[0].Census.Trees)+len(r[1].Census.Trees) == 0 {
		remarks = append(remarks, "the project has no trees, so no change can be listed; import a tree table with two censuses")
	} else if r[0].Census == r[1].Census {
		remarks = append(remarks, "both times have the same census, so no tree can differ; import another, or check the photos' dates")
	}
	return remarks
}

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

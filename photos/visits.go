package photos

import (
	"fmt"
	"math"
	"strings"
	"time"

	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile/table"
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

package check

import (
	"cmp"
	"math"
	"slices"
)

// stem is one that was found, and measured.
type stem struct {
	*supposed
	Estimate
	owner int // the mapped tree that it is taken for; -1 for none
}

// witnesses returns the likelihood ratios of the stations that show a stem near, clearly and down to its foot,
// where no mapped stem could be taken for it or be part of it. The largest is first, and two zeros follow.
func (s *stem) witnesses() []float64 {
	ratios := []float64{0, 0}
	for _, e := range s.evidence {
		mistakable := slices.ContainsFunc(e.stand, func(p place) bool {
			overlap := (p.width+e.seen.width)/2 - math.Abs(wrap(p.azimuth-e.seen.azimuth))
			return p.tree != s.owner && overlap > 0.6*min(p.width, e.seen.width) && p.width > 0.4*e.seen.width && p.distance < 1.25*e.seen.distance
		})
		if d := e.miss(e.sight, e.seen); e.seen.distance < nearby && e.Confidence > 0.8 && e.best == e.sight && math.Abs(d.foot) < 2*d.footSD+0.05 && d.footSD < 1 && !mistakable {
			ratios = append(ratios, e.ratio)
		}
	}
	slices.SortFunc(ratios, func(a, b float64) int { return cmp.Compare(b, a) })
	return ratios
}

// firm reports whether a stem off the map is beyond reasonable doubt. Bearings to different stems often cross by chance.
func (s *stem) firm() bool {
	const sharpFoot = 0.55 // metres of range
	switch w := s.witnesses(); {
	case w[0] < 3*convincing || s.missed > 0.75*float64(max(s.views()-1, 1)):
		return false
	case w[1] > convincing && w[0]*w[1] > 800 || s.views() > 2 && s.score > 2.5:
		return true
	case w[0] < 8*convincing:
		return false
	}
	if slices.ContainsFunc(s.evidence, func(e evidence) bool {
		return e.seen.distance < nearby && e.ratio > 4*convincing && !slices.Contains(s.witnesses(), e.ratio)
	}) {
		return false // a near photo that is no witness has probably lent it another stem
	}
	// A second bearing from afar may be chance, so the foot must bear the range out by itself.
	alone := *s.supposed
	alone.evidence = []evidence{slices.MaxFunc(s.evidence, func(a, b evidence) int { return cmp.Compare(a.ratio, b.ratio) })}
	return s.score > 0.3 && s.views() > 1 || alone.evidence[0].Confidence > 0.95 && alone.measure().PositionSD < sharpFoot+0.15*float64(s.views()-1)
}

// identify gives each mapped tree its stem, and returns the stems that are left.
// A stem off the map belongs to a tree nearby that was not found at its place, if their sizes agree.
func (j *jury) identify(found []*supposed) (strangers []*stem) {
	type option struct {
		stem *stem
		tree int
		cost float64
	}
	var options []option
	for _, supposed := range found {
		s := &stem{supposed, supposed.measure(), supposed.tree}
		if s.tree >= 0 {
			j.stems[s.tree] = s
			continue
		}
		strangers = append(strangers, s)
	}
	for _, s := range strangers {
		for i := range j.forest.Near(s.At, searched) {
			tree := &j.forest.Census.Trees[i]
			apart, size := tree.Position().Sub(s.At).Norm(), math.Abs(math.Log(s.DiameterCM/tree.BreastDiameterCM()))
			if j.forest.Stands(i) && (j.stems[i] == nil || !j.stems[i].borneOut()) && (apart < 0.3 || j.moved(i, *s)) {
				options = append(options, option{s, i, apart + 5*size})
			}
		}
	}
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(a.cost, b.cost) })
	for _, o := range options {
		// A tree that the photos only faintly bear out yields to a firm stem.
		held := j.stems[o.tree]
		if at := slices.Index(strangers, o.stem); at >= 0 && (held == nil || held.tree >= 0 && !held.borneOut()) {
			o.stem.owner = o.tree
			j.stems[o.tree], strangers = o.stem, slices.Delete(strangers, at, at+1)
		}
	}
	return strangers
}

// moved reports whether a stem off the map is a mapped tree's. If the tree's own place cannot be seen, the stem must be firm, near, and in the plot.
func (j *jury) moved(index int, s stem) bool {
	tree, in := &j.forest.Census.Trees[index], j.forest.Plot
	if s.owner = index; math.Abs(math.Log(s.DiameterCM/tree.BreastDiameterCM())) > 0.12+1.5*s.DiameterSD/s.DiameterCM {
		return false
	}
	if j.judgePlace(index).Verdict.Flagged() {
		return s.firm() || s.missed < 1 && (s.witnesses()[0] > 5*convincing || s.views() > 2 && s.score > 0)
	}
	return s.firm() && in.Outside(s.At) <= 0 && s.DiameterCM > 1.3*in.MinDiameterCM && s.At.Sub(tree.Position()).Norm() < 0.75*searched
}

// borneOut reports whether the photos show a stem well enough to confirm it.
func (s *stem) borneOut() bool {
	gain, near := s.score-s.odds, 0.0
	for _, e := range s.evidence {
		if e.seen.distance < nearby && (e.best == e.sight || e.ratio > convincing) {
			near = max(near, e.ratio)
		}
	}
	return gain > 3.5 && s.missed < 1 || near > 2.5 && s.missed < 0.7 || near > convincing && gain > 0.4
}

// unmapped reports whether a stem that no tree accounts for should be in the census.
func (j *jury) unmapped(s *stem) bool {
	in := j.forest.Plot
	for i := range j.forest.Near(s.At, 0.5+s.PositionSD) { // another reading of a mapped stem
		if j.forest.Stands(i) {
			return false
		}
	}
	return s.firm() && j.inRange(s.At) && in.Outside(s.At) <= 0 && s.DiameterCM-2*s.DiameterSD > in.MinDiameterCM
}

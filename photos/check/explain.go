package check

import (
	"cmp"
	"context"
	"math"
	"slices"

	"plotsphere/sphere/work"
)

// What befalls a mapped tree, as chances before any photo is looked at.
const (
	chanceAsMapped  = 0.92
	chanceResized   = 0.02
	chanceDisplaced = 0.02
	chanceGone      = 0.04
)

// The logarithms of the odds, against an empty place, that a tree stands as mapped, or with one other size of about six.
var (
	asMapped = math.Log(chanceAsMapped / (chanceDisplaced + chanceGone))
	resized  = math.Log(chanceResized / 6 / (chanceDisplaced + chanceGone))
)

// explain finds the stems that account for the sights best. They compete: the likeliest claims its sights first.
func (j *jury) explain(ctx context.Context) error {
	for _, o := range j.outlooks {
		for _, p := range o.stand {
			if tree := &j.forest.Census.Trees[p.tree]; j.mapped[p.tree] == nil {
				j.mapped[p.tree] = &supposed{tree: p.tree, at: tree.Position(), diameter: tree.BreastDiameterCM() / 100, odds: asMapped}
				j.listed = append(j.listed, j.mapped[p.tree])
			}
		}
	}
	// Trees that are beyond doubt go first. Fewer sights are then left, and a match with one says more.
	if err := j.compete(ctx, j.listed, func(s *supposed) bool { return s.views() >= 3 && s.missed < 0.5 && s.fitsWidths() }); err != nil {
		return err
	}
	rivals := slices.Clone(j.listed)
	for _, o := range j.outlooks {
		o.count()
		rivals = append(rivals, j.resizings(o)...)
	}
	if err := j.compete(ctx, rivals, func(s *supposed) bool {
		return s.score >= max(s.odds, 0.5, j.mapped[s.tree].score) && (s.missed < 0.5 || s.views() > 1)
	}); err != nil {
		return err
	}
	if err := j.findStrangers(ctx); err != nil {
		return err
	}
	return j.compete(ctx, j.listed, func(s *supposed) bool { return s.score > asMapped })
}

// compete gives trees their supposed stems in order of the scores, which fall as others claim their sights.
func (j *jury) compete(ctx context.Context, rivals []*supposed, good func(*supposed) bool) error {
	queue := slices.DeleteFunc(slices.Clone(rivals), func(s *supposed) bool { return j.stems[s.tree] != nil })
	if err := work.Each(ctx, len(queue), func(i int) { queue[i].weigh(j.outlooks) }); err != nil {
		return err
	}
	byScore := func(a, b *supposed) int { return cmp.Compare(a.score, b.score) }
	slices.SortStableFunc(queue, byScore)
	for len(queue) > 0 && ctx.Err() == nil {
		s := queue[len(queue)-1]
		queue = queue[:len(queue)-1]
		switch {
		case j.stems[s.tree] != nil || len(s.evidence) == 0 || !good(s):
		case slices.ContainsFunc(s.evidence, func(e evidence) bool { return e.rival() != e.against }):
			s.weigh(j.outlooks)
			at, _ := slices.BinarySearchFunc(queue, s, byScore)
			queue = slices.Insert(queue, at, s)
		default:
			j.stems[s.tree] = s.accept()
		}
	}
	return ctx.Err()
}

// resizings supposes each stem that stands at a mapped place to be that tree, whatever its size.
func (j *jury) resizings(o *outlook) (all []*supposed) {
	for _, p := range o.stand {
		if j.stems[p.tree] != nil || p.distance > nearby {
			continue
		}
		o.around(p.azimuth, (3*o.MapSD+0.05)/p.distance, func(s *sight) {
			if d := o.miss(s, p); s.best == s && !s.claimed() && math.Abs(d.width) > 0.15 && d.footLikelihood() > 0.02 {
				mapped := j.mapped[p.tree]
				all = append(all, &supposed{tree: p.tree, at: mapped.at, diameter: mapped.diameter * math.Exp(d.width), odds: resized})
			}
		})
	}
	return all
}

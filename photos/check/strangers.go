package check

import (
	"cmp"
	"context"
	"math"
	"slices"

	"plotsphere/scene/plot"
	"plotsphere/sphere/work"
)

// stranger is the likeliest place for the stem of a sight that no mapped place accounts for.
type stranger struct {
	*outlook
	*sight
	rangeStep
	chance float64 // that it is its owner, or else that it stands about there
}

// findStrangers gives such stems to the trees that they most likely are, and lists the others.
func (j *jury) findStrangers(ctx context.Context) error {
	const leastConfidence, likely = 0.6, 0.45
	var queue []stranger
	for _, o := range j.outlooks {
		o.count()
		for _, p := range o.stand {
			if j.standing(p.tree) < 0.999 && p.distance < j.settings.Range+2*searched {
				o.lost = append(o.lost, p.tree)
			}
		}
		for _, s := range o.clear {
			if !s.claimed() && s.Confidence > leastConfidence && 100*s.low.Diameter(j.settings.Range+searched) > j.forest.Plot.MinDiameterCM {
				queue = append(queue, stranger{outlook: o, sight: s})
			}
		}
	}
	if err := work.Each(ctx, len(queue), func(i int) { j.locate(&queue[i]) }); err != nil {
		return err
	}
	slices.SortStableFunc(queue, func(a, b stranger) int { // of those that are sure, the widest are measured best
		return cmp.Or(cmp.Compare(min(b.chance, 0.8), min(a.chance, 0.8)), cmp.Compare(b.low.Width(), a.low.Width()))
	})
	for _, s := range queue {
		if s.chance < likely/2 || ctx.Err() != nil {
			break
		}
		if s.claimed() {
			continue
		}
		j.locate(&s) // others have claimed their sights and trees since
		if s.chance < likely {
			continue
		}
		found := &supposed{tree: -1, at: s.at, diameter: s.diameter}
		if found.weigh(j.outlooks); len(found.evidence) == 0 || j.taken(found.at, s.owner) {
			continue
		}
		accepted := found.accept()
		if j.offMap = append(j.offMap, accepted); s.owner >= 0 {
			j.stems[s.owner] = accepted
		} else {
			j.strangers = append(j.strangers, accepted)
		}
	}
	return ctx.Err()
}

// taken reports whether a stem at a place would be another reading of one that was found, or of a mapped one that is not its owner.
func (j *jury) taken(at plot.Point, owner int) bool {
	const closest = 0.45 // metres
	for tree := range j.forest.Near(at, closest) {
		if tree != owner && j.forest.Stands(tree) {
			return true
		}
	}
	return slices.ContainsFunc(j.offMap, func(s *stem) bool { return s.At.Sub(at).Norm() < closest+min(s.PositionSD, closest) })
}

// locate finds a stranger's place, owner and chance.
func (j *jury) locate(s *stranger) {
	const about = 0.55 // metres
	r := j.rangeOf(s.outlook, s.sight)
	s.rangeStep = slices.MaxFunc(r.steps, func(a, b rangeStep) int { return cmp.Compare(a.weight, b.weight) })
	total, near, owned := r.elsewhere, 0.0, 0.0
	for _, step := range r.steps {
		if total += step.weight; math.Abs(step.at.Sub(s.at).Norm()) < about {
			near += step.weight
		}
		if step.owner == s.owner {
			owned += step.weight * step.owned
		}
	}
	if s.chance = owned / total; s.owner < 0 || s.owned < 0.5 {
		s.owner, s.chance = -1, near/total
	}
}

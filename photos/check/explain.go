package check

import (
	"cmp"
	"context"
	"math"
	"slices"

	"plotsphere/photos/stems"
	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// The logarithms of the odds that a stem is as mapped, at a mapped place with another size, or where none is mapped.
const (
	asMapped  = 3.5
	resized   = -0.2
	elsewhere = -5.0
)

// explain returns the stems that account for the sights best. They compete: the likeliest claims its sights first.
func explain(ctx context.Context, forest *scene.Forest, outlooks []*outlook, settings Settings) ([]*supposed, error) {
	var mapped []*supposed
	listed := map[int]bool{}
	for _, o := range outlooks {
		for _, p := range o.stand {
			if tree := &forest.Census.Trees[p.tree]; !listed[p.tree] {
				listed[p.tree] = true
				mapped = append(mapped, &supposed{tree: p.tree, at: tree.Position(), diameter: tree.BreastDiameterCM() / 100, odds: asMapped})
			}
		}
	}
	// Trees that are beyond doubt go first, which leaves few sights to cross.
	standing := map[int]bool{}
	found, err := compete(ctx, outlooks, mapped, standing, func(s *supposed) bool { return s.views() >= 3 && s.missed < 0.5 })
	if err != nil {
		return nil, err
	}
	rivals := mapped
	for i, o := range outlooks {
		rivals = append(rivals, o.resizings(forest, standing, settings)...)
		rivals = append(rivals, o.byFeet(settings)...)
		for _, other := range outlooks[:i] {
			rivals = append(rivals, o.crossings(other, settings)...)
		}
	}
	more, err := compete(ctx, outlooks, rivals, standing, func(s *supposed) bool {
		if s.odds == asMapped {
			return s.score > asMapped-0.5 && len(s.evidence) > 0
		}
		return s.views() > 0 && s.score > s.odds+2.5
	})
	return append(found, more...), err
}

// compete accepts supposed stems in order of their scores, which fall as others claim their sights.
func compete(ctx context.Context, outlooks []*outlook, rivals []*supposed, standing map[int]bool, good func(*supposed) bool) (accepted []*supposed, err error) {
	queue := slices.DeleteFunc(slices.Clone(rivals), func(s *supposed) bool { return standing[s.tree] })
	if err := work.Each(ctx, len(queue), func(i int) {
		s := queue[i]
		if s.weigh(outlooks); s.tree < 0 && len(s.evidence) > 1 {
			e := s.measure()
			s.at, s.diameter = e.At, e.DiameterCM/100
			s.weigh(outlooks)
		}
	}); err != nil {
		return nil, err
	}
	byScore := func(a, b *supposed) int { return cmp.Compare(a.score, b.score) }
	slices.SortStableFunc(queue, byScore)
	for len(queue) > 0 && ctx.Err() == nil {
		s := queue[len(queue)-1]
		queue = queue[:len(queue)-1]
		switch {
		case standing[s.tree] || !good(s):
		case slices.ContainsFunc(s.evidence, func(e evidence) bool { return e.rival() != e.against }):
			s.weigh(outlooks)
			at, _ := slices.BinarySearchFunc(queue, s, byScore)
			queue = slices.Insert(queue, at, s)
		default:
			for _, e := range s.evidence {
				e.take(s.tree >= 0)
			}
			if accepted = append(accepted, s); s.tree >= 0 {
				standing[s.tree] = true
			}
		}
	}
	return accepted, ctx.Err()
}

// resizings supposes each stem that stands at a mapped place to be that tree, whatever its size.
func (o *outlook) resizings(forest *scene.Forest, standing map[int]bool, settings Settings) (all []*supposed) {
	for _, p := range o.stand {
		if standing[p.tree] || p.distance > settings.Range {
			continue
		}
		o.around(p.azimuth, (3*o.MapSD+0.05)/p.distance, func(s *sight) {
			if d := o.miss(s, p); s.best == s && !s.claimed() && math.Abs(d.width) > 0.15 && math.Abs(d.foot) < 3*d.footSD+0.3 {
				all = append(all, &supposed{tree: p.tree, at: forest.Census.Trees[p.tree].Position(), diameter: s.low.Diameter(p.distance), odds: resized})
			}
		})
	}
	return all
}

// searched is how far beyond the range a stem is looked for, in metres: as far as a tree is taken to be displaced.
const searched = 3.5

// byFeet supposes a stem wherever the foot of an unclaimed sight meets the terrain.
func (o *outlook) byFeet(settings Settings) (all []*supposed) {
	for _, s := range o.clear {
		if near, met := stems.Range(o.terrain, o.Eye, sphere.Toward(s.low.Centre(), s.Foot), settings.Range+searched); met && !s.claimed() {
			distance := s.low.Behind(near)
			all = append(all, &supposed{tree: -1, at: o.along(s.azimuth(), distance), diameter: s.low.Diameter(distance), odds: elsewhere})
		}
	}
	return all
}

// crossings supposes a stem wherever unclaimed sights of two stations cross and agree on its size.
func (o *outlook) crossings(other *outlook, settings Settings) (all []*supposed) {
	base := other.along(0, 0).Sub(o.along(0, 0))
	if base.Norm() > reach+settings.Range {
		return nil
	}
	way := func(s *sight) plot.Point { return o.along(s.azimuth(), 1).Sub(o.along(0, 0)) }
	plausible := func(from *outlook, s *sight, at plot.Point, diameter float64) bool {
		d := from.miss(s, from.place(at, diameter))
		return d.foot > -3*d.footSD && d.foot < 3*d.footSD+1
	}
	for _, mine := range o.clear {
		a := way(mine)
		for _, theirs := range other.clear {
			if mine.claimed() || theirs.claimed() {
				continue
			}
			b := way(theirs)
			sine := a.Cross(b)
			here, there := base.Cross(b)/sine, base.Cross(a)/sine
			if math.Abs(sine) < 0.1 || min(here, there) < 0.5 || min(here, there) > settings.Range+searched || max(here, there) > reach {
				continue
			}
			at, first, second := o.along(mine.azimuth(), here), mine.low.Diameter(here), theirs.low.Diameter(there)
			if diameter := math.Sqrt(first * second); math.Abs(math.Log(first/second)) < 0.3 && plausible(o, mine, at, diameter) && plausible(other, theirs, at, diameter) {
				all = append(all, &supposed{tree: -1, at: at, diameter: diameter, odds: elsewhere})
			}
		}
	}
	return all
}

package render

import (
	"context"
	"math"
	"slices"

	"plotsphere/scene/draw"
	"plotsphere/scene/tree"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// sighted is a tree that may be in the picture.
type sighted struct {
	*tree.Shape
	index    int     // in the census; -1 for the surrounding forest
	distance float32 // of its foot
	canopy   canopy  // over its foot
}

func (p *planner) aim(camera *draw.Camera) {
	width, height := float64(camera.Size.X), float64(camera.Size.Y)
	corners := [...]sphere.Pixel{{}, {X: width}, {X: width, Y: height}, {Y: height}, {}}
	for i := range p.sides {
		p.sides[i] = draw.Single(camera.Ray(corners[i]).Cross(camera.Ray(corners[i+1])).Normalize())
	}
}

// sees reports whether anything within a radius of the line from a to b may be in the picture.
func (p *planner) sees(a, b draw.Vec, radius float32) bool {
	a, b = a.Sub(p.eye), b.Sub(p.eye)
	for _, side := range &p.sides {
		if side.Dot(a) < -radius && side.Dot(b) < -radius {
			return false
		}
	}
	return true
}

// sight returns the trees that may be in the picture, nearest first.
func (p *planner) sight(ctx context.Context) []sighted {
	around := p.scratch.around[:0]
	for index, s := range p.stand.treesNear(p.under, p.reach) {
		around = append(around, sighted{Shape: s, index: index})
	}
	var seen [runCount][]uint64 // a distance's bits, which sort as it does, over a place in around
	order := resized(p.scratch.order, len(around))
	_ = work.Each(ctx, runCount, func(run int) { // the caller sees the cancellation
		keys := part(order, run, runCount)[:0]
		for i := len(around) * run / runCount; i < len(around)*(run+1)/runCount; i++ {
			if distance, ok := p.inSight(&around[i]); ok {
				keys = append(keys, uint64(math.Float32bits(distance))<<32|uint64(i))
			}
		}
		seen[run] = keys
	})
	order = order[:0]
	for _, keys := range seen {
		order = append(order, keys...)
	}
	slices.Sort(order)
	trees := p.scratch.trees[:0]
	for _, key := range order {
		t := around[uint32(key)]
		t.distance, t.canopy = math.Float32frombits(uint32(key>>32)), p.stand.canopyAt(onMap(t.Foot))
		trees = append(trees, t)
	}
	p.scratch.around, p.scratch.order, p.scratch.trees = around, order, trees
	return trees
}

// inSight returns the distance of a tree's foot, and whether any of the tree may be in the picture.
func (p *planner) inSight(t *sighted) (float32, bool) {
	foot, radius := draw.Single(t.Foot), 2*t.WidestRadius()+t.BreastRadius
	distance := foot.Sub(p.eye).Norm()
	if float64(distance) > p.vanishing(t.Shape) || !p.sees(foot, foot, float32(radius+t.Height*t.Axis.Norm())) {
		return distance, false
	}
	lying := t.index >= 0 && !p.stand.Stands(t.index) // in any direction
	return distance, lying || p.sees(foot, draw.Single(t.Centre(t.Height)), float32(radius))
}

// vanishing returns the distance at which a tree is lost in the mist, or too small to matter.
func (p *planner) vanishing(s *tree.Shape) float64 { return min(p.reach, (30+50*s.Height)*p.zoom) }

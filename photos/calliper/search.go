package calliper

import (
	"context"
	"math"
	"slices"
)

// edge is a curve, and what speaks for it.
type edge struct {
	curve
	score       float64
	hiddenAbove float64 // the height from which another stem stands behind it; +Inf for none
}

func (e edge) hidden() bool { return !math.IsInf(e.hiddenAbove, 1) }

// fit is a left and a right edge.
type fit struct {
	edges [2]edge
	score float64
	pixel float64 // of the evidence that it was found in
}

func (f fit) outline() outline { return outline{f.edges[0].curve, f.edges[1].curve} }

// pass is one search round a guide.
type pass struct {
	within   float64 // columns by which an edge may move
	gradient float64 // by which its lean may change
	clicked  float64 // widths to either side of the click that are surely bark
}

var (
	firstPass = pass{math.Inf(1), 0.02, 0.3}
	lastPass  = pass{1.5, 0.01, 0.3}
	notchPass = pass{1.5, 0.03, 0.1}
)

// follow searches round a guide, and then round what it found.
func (s *site) follow(ctx context.Context, guide outline) (f fit, err error) {
	for _, pass := range []pass{firstPass, lastPass} {
		e, err := s.gather(ctx, guide, pass)
		if err != nil {
			return f, err
		}
		f = e.search(pass)
		guide = f.outline()
	}
	return f, nil
}

// The steps of a search, in columns: sideways, for each metre, and for each metre squared.
const offsetStep, leanStep, bendStep = 0.5, 0.3, 0.15

// shapes returns the curves that one edge may have, all starting from the guide's axis, with the logarithm of their prior as the score.
// They lean by up to a gradient more or less than the guide.
func (e *evidence) shapes(side int, bend, gradient float64) (shapes []edge) {
	const flareSD, bendSD, leanSD = 0.2, 0.003, 0.04 // in widths, and metres against the height; both edges pay half
	leans := min(int(gradient*e.metre/e.pixel/leanStep)+2, 10)
	step := max(leanStep*e.pixel, gradient*e.metre/float64(leans))
	for i := -leans; i <= leans; i++ {
		for _, flare := range []float64{0.05, 0.22, 0.4, 0.6} {
			c := curve{e.guide.axis().offset, e.guide[side].lean + step*float64(i), bend, outward[side] * flare * e.guide.width() / 2}
			prior := -square((flare-usualFlare)/flareSD)/4 - math.Log1p((square(c.bend/e.metre/bendSD)+square(c.lean/e.metre/leanSD))/4) // a few stems lean a lot
			shapes = append(shapes, edge{c, prior, math.Inf(1)})
		}
	}
	return shapes
}

// offsets returns the places that an edge may have at the click, from the inside out, within some columns of the guide's.
func (e *evidence) offsets(side int, within float64) (offsets []float64) {
	way := outward[side]
	for out := 1.0; out < float64(len(e.bands[0].rgb)/2); out += offsetStep {
		offset := e.guide.axis().offset + way*out*e.pixel
		if way*offset > 0.3*e.pixel && math.Abs(offset-e.guide[side].offset) <= within*e.pixel {
			offsets = append(offsets, offset)
		}
	}
	if offsets == nil {
		return []float64{e.guide[side].offset}
	}
	return offsets
}

// slide returns a shape at the best of some offsets.
func (e *evidence) slide(shape edge, side int, offsets []float64) edge {
	sums := make([]float64, len(offsets))
	shape.offset = offsets[0]
	for i := range e.bands {
		b := &e.bands[i]
		start, step := b.crossing(shape.curve)*fine+0.5, outward[side]*offsetStep*fine*e.pixel/b.pixel
		for k := range sums {
			sums[k] += at(b.scores, int(start+step*float64(k)))
		}
	}
	best := slices.Index(sums, slices.Max(sums))
	shape.offset, shape.score = offsets[best], shape.score+sums[best]
	return shape
}

// search returns the likeliest pair of edges.
func (e *evidence) search(pass pass) fit {
	best := fit{score: math.Inf(-1)}
	for bends := -2.0; bends <= 2; bends++ {
		var edges [2][]edge
		for side := range edges {
			offsets := e.offsets(side, pass.within)
			for _, shape := range e.shapes(side, e.guide.axis().bend+bends*bendStep*e.pixel, pass.gradient) {
				edges[side] = append(edges[side], e.slide(shape, side, offsets))
			}
		}
		if paired := e.pair(edges); paired.score > best.score {
			best = paired
		}
	}
	return best
}

// pair returns the best two edges that taper and flare together as a stem's do.
func (e *evidence) pair(edges [2][]edge) fit {
	const taperSD, unevenSD = 0.015, 0.15 // shares of the width
	best := fit{score: math.Inf(-1)}
	for _, left := range edges[0] {
		for _, right := range edges[1] {
			width := right.offset - left.offset
			taper := square(left.lean-right.lean-usualTaper*width) / (square(taperSD*width) + square(leanStep*e.pixel/2))
			uneven := square(2 * (left.flare + right.flare) / e.guide.width() / unevenSD)
			if score := left.score + right.score - (taper+uneven)/2; score > best.score {
				best = fit{edges: [2]edge{left, right}, score: score, pixel: e.pixel}
			}
		}
	}
	return best
}

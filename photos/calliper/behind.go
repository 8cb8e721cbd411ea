package calliper

import (
	"context"
	"math"
	"slices"
)

// A stem of the same colour right behind makes one outline with the clicked one. But it stands further off, so its foot is
// higher in the picture, and under that foot the outline has a notch with ground in it.

const (
	fewestUnder, mostUnder = 3, 10 // bands under a notch
	overNotch              = 3     // bands above it in which the other stem must show
)

// peelStemsBehind narrows a fit that has taken in other stems. The second look knows the bark better than the first.
func (s site) peelStemsBehind(ctx context.Context, f fit) (fit, error) {
	s.strict = true
	for range 2 {
		e, err := s.gather(ctx, f.outline(), notchPass)
		if err != nil {
			return f, err
		}
		front := e.peel()
		if !front.edges[0].hidden() && !front.edges[1].hidden() {
			break
		}
		for side, before := range f.edges {
			front.edges[side].hiddenAbove = min(front.edges[side].hiddenAbove, before.hiddenAbove)
		}
		f = front
	}
	return f, nil
}

// lowBand is a band near the foot, with the running sum of its columns' barkness.
type lowBand struct {
	*band
	sums []float64
}

// barkness returns the mean between two curves. A sliver counts for less.
func (b lowBand) barkness(one, other curve) float64 {
	upTo := func(column float64) float64 {
		x := int(math.Floor(column))
		return at(b.sums, x) + (column-float64(x))*(at(b.sums, x+1)-at(b.sums, x))
	}
	from, to := b.crossing(one), b.crossing(other)
	return (upTo(max(from, to)) - upTo(min(from, to))) / (math.Abs(to-from) + 0.5)
}

// lowBands sorts what is in the lower bands into bark and surroundings.
func (e *evidence) lowBands() (low []lowBand) {
	const margin = 1.5 // columns
	var bark palette
	patches, flanks := make([][]patch, len(e.bands)), make([]palette, len(e.bands))
	for i, b := range e.bands {
		for x := range b.rgb {
			patches[i] = append(patches[i], b.patch(x, x+1))
			switch inside := min(float64(x)+0.5-b.crossing(e.guide[0]), b.crossing(e.guide[1])-float64(x)-0.5); {
			case inside < -margin:
				flanks[i] = append(flanks[i], patches[i][x])
			case inside > margin && b.height > -0.4 && b.height < 1.5:
				bark = append(bark, patches[i][x])
			}
		}
	}
	for i := range mostUnder + overNotch {
		sums, surroundings := []float64{0}, slices.Concat(flanks[max(0, i-1):i+2]...)
		for x, patch := range patches[i] {
			sums = append(sums, sums[x]+barkness(patch, bark, surroundings))
		}
		low = append(low, lowBand{&e.bands[i], sums})
	}
	return low
}

// between returns the barkness of what lies outside an inner curve and within the guide, in one band.
func (e *evidence) between(b lowBand, inner curve, side int) float64 {
	if outward[side]*(e.guide[side].at(b.level)-inner.at(b.level)) <= 0 {
		return 0
	}
	return b.barkness(inner, e.guide[side])
}

// ground returns how surely a band has bark within an inner curve and none outside it. Moss and herbs cover both.
func (e *evidence) ground(b lowBand, inner curve, side int) float64 {
	core := inner
	core.offset -= outward[side] * min(outward[side]*inner.offset+3*e.pixel, e.guide.width()/2)
	return -max(0, b.barkness(core, inner)) * e.between(b, inner, side)
}

// notched returns an inner curve as the true edge, with the guide's as that of a stem behind, if a notch bears that out.
func (e *evidence) notched(low []lowBand, inner edge, side int) (best edge, found bool) {
	const (
		cost, faint = 1.5, 0.15 // in evidence: of supposing a second stem; the share that counts of a line on the bark
		gap         = 1.5       // columns that a notch is deep, at least
		leastGround = 0.4
	)
	outer, way := e.guide[side], outward[side]
	needed := 0.48 + 0.9*way*(outer.offset-inner.offset)/e.guide.width() // a greater claim needs more proof
	var ground float64
	for under := 1; under <= mostUnder; under++ {
		ground += e.ground(low[under-1], inner.curve, side)
		if l := low[under].level; under < fewestUnder || ground < leastGround || way*(outer.at(l)-inner.at(l)) < gap*e.pixel {
			continue
		}
		proof := ground / 10
		for _, b := range low[under:][:overNotch] {
			proof += e.between(b, inner.curve, side) / overNotch
		}
		if proof < needed {
			continue
		}
		score := inner.score + sum(e.bands[:under], inner.curve) + 1.5*ground + sum(e.bands[under:], outer) - cost
		for i := range e.bands[under:] {
			own := e.bands[under+i].score(inner.curve)
			score += min(own, faint*own)
		}
		if !found || score > best.score {
			best, found = edge{inner.curve, score, low[under].height}, true
		}
	}
	return best, found
}

// peel returns the stem in front, if the guide is the outline of two. Otherwise none of its edges is hidden.
func (e *evidence) peel() fit {
	low := e.lowBands()
	var edges [2][]edge
	for side, way := range outward {
		near, all := e.offsets(side, notchPass.within), e.offsets(side, math.Inf(1))
		for _, shape := range e.shapes(side, e.guide.axis().bend, notchPass.gradient) {
			best := e.slide(shape, side, near)
			for _, offset := range all {
				share := (way*offset + 3*e.pixel) / (way*e.guide[side].offset + 3*e.pixel)
				if share >= 1 {
					break
				}
				inner := shape
				inner.offset, inner.flare = offset, share*shape.flare
				if inner, found := e.notched(low, inner, side); found && inner.score > best.score {
					best = inner
				}
			}
			edges[side] = append(edges[side], best)
		}
	}
	return e.pair(edges)
}

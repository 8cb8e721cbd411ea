package stems

import (
	"math"
	"slices"

	"plotsphere/sphere"
)

// sharpen measures a stem again in the largest copy of the band in which it is not very wide.
// A trace is drawn to the strongest edge, which may be a stem's just behind. The true one is where the bark's colour first ends.
func sharpen(s *Stem, maps []*edgeMap) {
	level := slices.IndexFunc(maps, func(m *edgeMap) bool { return s.middle.Width().Radians() < 2*widest*m.pixel })
	if level < 0 {
		return
	}
	m := maps[level]
	var trace []rung
	for j := max(0, int(m.row(s.High.Radians())/blockRows)-1); j < min(m.blocks-1, int(m.row(s.Low.Radians())/blockRows+0.5)); j++ {
		at := s.At(sphere.Angle(m.elevation(float64((j + 1) * blockRows))))
		trace = append(trace, rung{block: j, left: m.column(at.Left.Radians()), right: m.column(at.Right.Radians())})
	}
	if len(trace) < seedBlocks {
		return
	}
	width := s.middle.Width().Radians() / m.pixel
	left, right := m.barkEnds(trace, width, -1), m.barkEnds(trace, width, 1)
	for i := range trace {
		r := &trace[i]
		r.left, r.strength[0] = m.edge(left[i], r.block, 1)
		r.right, r.strength[1] = m.edge(right[i], r.block, 1)
	}
	m.measure(s, trace)
}

// barkEnds returns the column at which the bark ends in each rung, on the left (-1) or the right (1).
func (m *edgeMap) barkEnds(trace []rung, width float64, way int) []float64 {
	reach, side := int(1.5+0.17*width), float64(way)
	span := 2*reach + 1
	starts, sums := make([]float64, len(trace)), make([]float64, (len(trace)+1)*span) // sums run down the trace
	unlike := make([]float64, span+3)
	for i, r := range trace {
		starts[i] = (r.left+r.right)/2 + side*(r.right-r.left)/2
		inner, outer := starts[i]-side*0.55*width, starts[i]-side*max(0.2*width, 1)
		bark, _ := m.inside(min(inner, outer), max(inner, outer), r.block)
		nearest := int(math.Round(starts[i]))
		column := func(x int) int { return r.block*m.w + min(max(x, 0), m.w-1) }
		for k := range unlike { // from two pixels within the innermost edge, outward
			d := m.colour[column(nearest+way*(k-reach-2)+min(way, 0))].Distance(bark)
			unlike[k] = d / (d + 0.3)
		}
		for k := range span {
			rise := (unlike[k+2] + unlike[k+3] - unlike[k] - unlike[k+1]) / 2
			sums[(i+1)*span+k] = sums[i*span+k] + rise + float64(m.strength[column(nearest+way*(k-reach))])
		}
	}
	window := max(4, int(width/4))
	for i := range trace {
		first, last := sums[max(0, i-window)*span:], sums[min(len(trace), i+window+1)*span:]
		best := reach
		for k := range span {
			if last[k]-first[k] > last[best]-first[best] {
				best = k
			}
		}
		starts[i] += side * float64(best-reach)
	}
	return starts
}

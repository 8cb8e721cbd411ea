package stems

import (
	"cmp"
	"math"
	"slices"
)

const (
	seedBlocks = 6    // the height over which two edges must be straight to start a trace
	seedLevel  = 0.36 // the mean strength that each of them needs
	widest     = 32   // pixels; wider stems are found in a smaller copy of the band
)

// seed is two parallel edges.
type seed struct {
	block              int     // in their middle
	left, right, slope float64 // columns; and columns per block downward
	strength           float64
}

// seeds returns the pairs of edges that are at least that many pixels apart, the strongest first.
func (m *edgeMap) seeds(narrowest float64) []seed {
	var found []seed
	sum, best, slopes := make([]float32, m.w), make([]float32, m.w), make([]float64, m.w)
	for top := 0; top+seedBlocks < m.blocks; top += seedBlocks / 2 {
		if m.elevation(float64((top+seedBlocks)*blockRows)) > m.highest {
			continue
		}
		clear(best)
		for _, slope := range []float64{0, -0.4, 0.4, -0.8, 0.8, -1.3, 1.3} {
			clear(sum)
			for k := range seedBlocks {
				shift := int(math.Round(slope * float64(k-seedBlocks/2)))
				for x, s := range m.strength[(top+k)*m.w+4+shift:][:m.w-8] {
					sum[x+4] += s
				}
			}
			upright := float32(1-0.06*math.Abs(slope)) / seedBlocks
			for x, s := range sum {
				if s*upright > best[x] {
					best[x], slopes[x] = s*upright, slope
				}
			}
		}
		var peaks []int
		for x := 1; x < m.w-1; x++ {
			if best[x] < seedLevel || best[x] < best[x-1] || best[x] <= best[x+1] {
				continue
			}
			between := float32(0) // the strongest edge inside a pair: a much stronger one parts two stems
			for i := len(peaks) - 1; i >= max(0, len(peaks)-4) && x-peaks[i] <= widest; i-- {
				left := peaks[i]
				if weaker := min(best[x], best[left]); float64(x-left) >= narrowest && math.Abs(slopes[x]-slopes[left]) < 0.85 && between < weaker+0.1 {
					found = append(found, seed{top + seedBlocks/2, float64(left), float64(x), (slopes[x] + slopes[left]) / 2, float64(weaker)})
				}
				between = max(between, best[left])
			}
			peaks = append(peaks, x)
		}
	}
	slices.SortStableFunc(found, func(a, b seed) int { return cmp.Compare(b.strength, a.strength) })
	return found
}

// rung is a trace in one block.
type rung struct {
	block       int
	left, right float64    // columns
	strength    [2]float64 // of the left and the right edge
}

// support is how well a rung shows both edges, from 0 to 1.
func (r rung) support() float64 {
	return 0.7*min(r.strength[0], r.strength[1]) + 0.3*max(r.strength[0], r.strength[1])
}

// upright reports whether a trace between two elevations can be a stem: it is not short, nor wholly on the ground or above the highest start.
func upright(low, high, highest float64) bool {
	return high-low > 0.065 && high-low > -high/2 && low < highest
}

// traces follows every seed that no earlier trace has passed through. Each runs from the top down.
func (m *edgeMap) traces(narrowest float64) [][]rung {
	var all [][]rung
	passed := make([]uint64, m.blocks*m.w) // at each left edge, a bit for each width
	for _, s := range m.seeds(narrowest) {
		if passed[s.block*m.w+int(s.left)]>>int(s.right-s.left)&1 != 0 {
			continue
		}
		trace := m.follow(s, -1)
		slices.Reverse(trace)
		trace = append(trace, m.follow(s, 1)...)
		for _, r := range trace {
			if left := int(r.left + 0.5); left > 0 && left < m.w-1 {
				for x := left - 1; x <= left+1; x++ {
					passed[r.block*m.w+x] |= 7 << max(0, int(r.right+0.5)-x-1)
				}
			}
		}
		if len(trace) >= seedBlocks && upright(m.elevation(float64(trace[len(trace)-1].block*blockRows)), m.elevation(float64(trace[0].block*blockRows)), m.highest) {
			all = append(all, trace)
		}
	}
	return all
}

func cube(x float64) float64 { return x * x * x }

// follow tracks a seed's edges upward (-1) or downward (1). It goes straight on behind what hides
// them for a while, and ends where the evidence, summed from the seed, was highest.
func (m *edgeMap) follow(s seed, way int) []rung {
	const needed, patience = 0.33, 1.6
	var axis line
	for k := -seedBlocks / 2; k < seedBlocks/2; k++ {
		axis.add(float64(k), (s.left+s.right)/2+s.slope*float64(k), 0.25)
	}
	width := s.right - s.left
	bark, _ := m.inside(s.left+width/5, s.right-width/5, s.block)
	var trace []rung
	sum, most, kept := 0.0, 0.0, 0
	for j := s.block + min(way, 0); j >= 0 && j < m.blocks-1 && sum > most-patience; j += way {
		centre := axis.at(float64(j - s.block))
		r := rung{block: j}
		r.left, r.strength[0] = m.edge(centre-width/2, j, 2)
		r.right, r.strength[1] = m.edge(centre+width/2, j, 2)
		// An edge that is weak or out of line counts for little, and the other one leads.
		leftWeight, rightWeight := cube(r.strength[0])+1e-6, cube(r.strength[1])+1e-6
		axis.fade(0.9)
		axis.add(float64(j-s.block), centre, 0.02)
		axis.add(float64(j-s.block), r.left+width/2, 2*leftWeight)
		axis.add(float64(j-s.block), r.right-width/2, 2*rightWeight)
		width = max(2.5, width+min(leftWeight, rightWeight, 0.3)*(r.right-r.left-width))
		colour, _ := m.inside(centre-0.3*width, centre+0.3*width, j)
		change := colour.Distance(bark)
		if change < 0.3 {
			bark = bark.Times(0.8).Plus(colour.Times(0.2))
		}
		trace = append(trace, r)
		if sum += r.support() - needed - 0.5*min(max(change-0.2, 0), 0.4); sum > most {
			most, kept = sum, len(trace)
		}
	}
	return trace[:kept]
}

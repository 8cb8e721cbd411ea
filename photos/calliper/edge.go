package calliper

import (
	"math"
	"slices"
)

// search looks for one edge of a stem in some rows, outward from the click.
type search struct {
	*strip
	rows         []row
	bark         []tone
	way          float64 // -1 to the left, 1 to the right
	radius       float64
	pivot, slope float64 // the edge may lean by slope about the row that is pivot pixels down
}

// read finds the edges nearest to the click in a stretch of the stem.
func (s *strip) read(about edges, stretch [2]float64) edges {
	const fewestRows = 4
	from, to := stretch[0], stretch[1]
	rows := slices.DeleteFunc(slices.Clone(s.rows), func(r row) bool { return r.down < from*s.toFoot || r.down > to*s.toFoot })
	if len(rows) < fewestRows {
		return edges{about.left, about.right, 0}
	}
	look := search{strip: s, rows: rows, bark: s.bark(rows, about), way: -1, radius: about.width() / 2}
	if from > 0 {
		look.pivot = (from + to) / 2 * s.toFoot
	}
	left, leftClarity := look.edge(s.click - about.left)
	look.way = 1
	right, rightClarity := look.edge(about.right - s.click)
	if left+right < 2 {
		return edges{about.left, about.right, 0}
	}
	return edges{s.click - left, s.click + right, min(leftClarity, rightClarity)}
}

// place returns the column, in a row, of an edge that is some pixels out from the click at the click's height.
func (s *search) place(r *row, out float64) float64 {
	return s.click + s.way*(out+s.radius*s.swell(r.down)) + s.slope*(r.down-s.pivot)
}

const step = 0.5 // pixels between the places that are tried

// evidence returns, for each step out from the click, how far the rows agree that the bark ends there, from 0 to 1.
func (s *search) evidence(steps int) []float64 {
	const telling, pad = 0.25, 3 // the change of surface that counts for half; steps
	sums, tones, unlike := make([]float64, steps), make([]tone, steps+2*pad), make([]float64, steps+2*pad)
	for i := range s.rows {
		r := &s.rows[i]
		start := s.place(r, -pad*step)
		for k := range tones {
			tones[k] = between(r.surfaces, start+s.way*step*float64(k))
			unlike[k] = tones[k].Distance(s.bark[i])
		}
		for k := range sums {
			change := tones[k+5].Add(tones[k+6]).Sub(tones[k]).Sub(tones[k+1]).Norm() / 2
			away := (unlike[k+5] + unlike[k+6] - unlike[k] - unlike[k+1]) / 2
			sums[k] += change * change / (change*change + telling*telling) * min(max(away/(change+1e-3), 0), 1) / float64(len(s.rows))
		}
	}
	return sums
}

// edge returns how far out the innermost plain edge is, up to a little beyond where one is expected, and its clarity.
func (s *search) edge(expected float64) (out, clarity float64) {
	const slopes, steepest, leanCost = 3, 0.03, 0.03
	steps := max(int((expected+3.5+0.2*s.radius)/step), 4)
	best, bestSlope := slices.Repeat([]float64{-1}, steps), make([]float64, steps)
	for i := -slopes; i <= slopes; i++ {
		s.slope = steepest * float64(i) / slopes
		for k, evidence := range s.evidence(steps) {
			if evidence -= leanCost * math.Abs(s.slope) / steepest; evidence > best[k] {
				best[k], bestSlope[k] = evidence, s.slope
			}
		}
	}
	// An inner edge must stand out from the bark's own furrows, and be about as plain as the plainest.
	const share, least, aboveBark, apart = 0.55, 0.12, 1.5, 3
	at := slices.Index(best, slices.Max(best))
	furrows := max(0, median(slices.Clone(best[:max(2, at)])))
	needed := furrows + max(share*(best[at]-furrows), least, aboveBark*furrows)
	for k := 2; k < at; k++ {
		if best[k] >= needed && best[k] == slices.Max(best[max(0, k-apart):min(steps, k+apart+1)]) {
			at = k
		}
	}
	s.slope = bestSlope[at]
	return s.sharpen(step * float64(at)), best[at] - furrows
}

// sharpen returns the middle of the steepest change of colour near an edge. Every row has about the same say.
func (s *search) sharpen(out float64) float64 {
	const fine, reach = 0.25, 8 // pixels; fine steps
	changes, peaks := make([][2*reach + 1]float64, len(s.rows)), make([]float64, len(s.rows))
	for i := range s.rows {
		r := &s.rows[i]
		for k := range changes[i] {
			x := s.place(r, out+fine*float64(k-reach))
			changes[i][k] = between(r.rgb, x+0.5).Sub(between(r.rgb, x-0.5)).Norm2()
		}
		peaks[i] = slices.Max(changes[i][:])
	}
	var sums [2*reach + 1]float64
	usual := median(slices.Clone(peaks))
	for i := range changes {
		for k, change := range changes[i] {
			sums[k] += change / (peaks[i] + usual/2 + 1e-9)
		}
	}
	var moment, mass float64
	for k, sum := range sums {
		crest := max(0, sum-0.6*slices.Max(sums[:]))
		moment, mass = moment+crest*float64(k-reach), mass+crest
	}
	return out + fine*moment/(mass+1e-9)
}

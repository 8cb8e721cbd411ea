package stems

import (
	"cmp"
	"math"
	"slices"

	"plotsphere/sphere"
)

// looks is what tells a stem from the gap between two, from two side by side, and from a stripe of bark.
type looks struct {
	support float64 // of the edges, from 0 to 1
	blocks  float64 // its length
	split   float64 // the strongest edge along its inside, against the weaker of its own
	patchy  float64 // how much its colour varies along it
	flanks  float64 // the same beside it
	rough   float64 // the logarithm of its texture against that beside it
	green   float64 // how much greener it is than what is beside it
	apart   float64 // how unlike its colour is to that on its more similar side
}

// odds returns the logarithm of the odds that a trace is one whole stem.
func (l looks) odds() float64 {
	return -1 + 12*(l.support-0.45) + 1.5*math.Log(l.blocks/14) - 5*max(l.split-0.35, 0) -
		2.0*math.Log((l.patchy+0.04)/(l.flanks+0.04)) - 1.5*min(max(l.rough+0.2, -0.6), 1) -
		5*min(max(l.green, -0.2), 0.5) + 1.2*math.Log(min(l.apart, 0.4)/0.25)
}

// describe turns a trace into a stem, without its foot.
func (m *edgeMap) describe(trace []rung) *Stem {
	s := &Stem{}
	m.measure(s, trace)
	var l looks
	l, s.Colour = m.look(trace)
	s.Confidence = 1 / (1 + math.Exp(-l.odds()))
	return s
}

// measure gives a stem the edges of a trace.
func (m *edgeMap) measure(s *Stem, trace []rung) {
	s.pixel, s.knots = sphere.Angle(m.pixel), make([]knot, len(trace))
	for i, r := range trace {
		weight := 6*cube(min(r.strength[0], r.strength[1], 0.5)) + 1e-4
		elevation := m.elevation(float64((r.block + 1) * blockRows))
		s.knots[len(trace)-1-i] = knot{elevation, math.Tan(elevation), m.azimuth((r.left + r.right) / 2), max(r.right-r.left, 1) * m.pixel, weight}
	}
	s.Low, s.High = sphere.Angle(s.knots[0].elevation), sphere.Angle(s.knots[len(trace)-1].elevation)
	s.middle = s.At((s.Low + s.High) / 2)
}

func (m *edgeMap) look(trace []rung) (looks, Colour) {
	n := float64(len(trace))
	l := looks{blocks: n}
	var mean [3]Colour // left of it, on it, right of it
	var texture [3]float64
	var steps [2]float64
	var apart [2]float64
	colours := make([][3]Colour, len(trace))
	for i, r := range trace {
		width := r.right - r.left
		margin, flank := min(1.5, width/4), max(3, width/2)
		for part, span := range [3][2]float64{{r.left - 1 - flank, r.left - 1}, {r.left + margin, r.right - margin}, {r.right + 1, r.right + 1 + flank}} {
			colour, rough := m.inside(span[0], span[1], r.block)
			colours[i][part], mean[part], texture[part] = colour, mean[part].plus(colour.times(float32(1/n))), texture[part]+rough/n
		}
		l.support += r.support() / n
		for side, x := range [2]float64{r.left, r.right} {
			steps[side] += float64(m.step[r.block*m.w+min(max(int(x+0.5), 0), m.w-1)]) / n
			apart[side] += colours[i][1].Distance(colours[i][2*side]) / n
		}
	}
	for _, c := range colours {
		l.patchy += c[1].Distance(mean[1]) / n
		l.flanks += (c[0].Distance(mean[0]) + c[2].Distance(mean[2])) / (2 * n)
	}
	l.rough = math.Log((texture[1] + 0.02) / ((texture[0]+texture[2])/2 + 0.02))
	l.green = float64((mean[0][1]+mean[2][1])/2 - mean[1][1])
	l.apart = min(apart[0], apart[1]) + 0.01
	l.split = m.innerStep(trace) / (min(steps[0], steps[1]) + 0.01)
	return l, mean[1]
}

// innerStep returns the largest step of colour that runs along the inside of a trace.
func (m *edgeMap) innerStep(trace []rung) float64 {
	middle := trace[len(trace)/2]
	width := middle.right - middle.left
	largest := 0.0
	for offset := 3.0; offset <= width-3; offset++ {
		sum := 0.0
		for _, r := range trace {
			i := r.block*m.w + min(max(int(r.left+offset/width*(r.right-r.left)+0.5), 0), m.w-1)
			sum += float64(m.step[i] * min(1, 2*m.strength[i]))
		}
		largest = max(largest, sum/float64(len(trace)))
	}
	return largest
}

// leastConfidence is what a stem needs to be reported.
const leastConfidence = 0.35

// choose keeps the best of traces that cover the same bark, and drops those that only lie between two better ones.
// The others that are at all like a stem are its second result.
func choose(candidates []*Stem) (chosen, others []*Stem) {
	slices.SortStableFunc(candidates, func(a, b *Stem) int { return cmp.Compare(b.Confidence, a.Confidence) })
	for _, s := range candidates {
		covered, copied, touches := false, false, [2]bool{}
		for _, better := range chosen {
			low, high := max(s.Low, better.Low), min(s.High, better.High)
			if s.middle.Overlap(better.middle) < -sphere.Degree-(s.middle.Elevation-better.middle.Elevation).Abs()/8 || high-low < -(s.High-s.Low) {
				continue
			}
			mine, theirs := s.At((low+high)/2), better.At((low+high)/2)
			overlap, slack := mine.Overlap(theirs), 1.5*max(s.pixel, better.pixel)
			if covered = overlap > min(0.4*min(mine.Width(), theirs.Width()), 2*slack); covered {
				copied = (mine.Width()+theirs.Width())/2-overlap < slack/2 && s.Low > better.Low-2*mine.Width()
				break
			}
			if overlap > -slack && high-low > (s.High-s.Low)/3 {
				if (mine.Centre() - theirs.Centre()).Normalized() > 0 {
					touches[0] = true
				} else {
					touches[1] = true
				}
			}
		}
		s.Touching = touches[0] || touches[1]
		if copied {
			continue
		}
		if covered || touches[0] && touches[1] || s.Confidence < leastConfidence {
			others = append(others, s)
		} else {
			chosen = append(chosen, s)
		}
	}
	return chosen, others
}

package stems

import (
	"cmp"
	"math"
	"slices"

	"plotsphere/sphere"
)

// describe turns a trace into a stem, without its foot.
func (m *edgeMap) describe(trace []rung) *Stem {
	cues, colour := m.look(trace)
	s := &Stem{Colour: colour, Confidence: cues.confidence()}
	m.measure(s, trace)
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

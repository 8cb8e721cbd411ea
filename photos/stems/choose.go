package stems

import (
	"cmp"
	"slices"

	"plotsphere/sphere"
)

// leastConfidence is what a stem needs to be reported.
const leastConfidence = 0.35

// choose keeps the best of traces that cover the same bark, and drops those that only lie between two better ones.
// The others that are at all like a stem are its second result.
func choose(candidates []*Stem) (chosen, others []*Stem) {
	slices.SortStableFunc(candidates, func(a, b *Stem) int { return cmp.Compare(b.merit(), a.merit()) })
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

// merit ranks readings of the same bark. Of two sure ones, that with a foot and the finer pixels is the better.
func (s *Stem) merit() float64 {
	merit := s.Confidence + 0.004*min(float64(s.middle.Width()/s.pixel), 26)
	if s.FootSD < Unseen {
		merit += 0.08
	}
	return merit
}

package stems

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"plotsphere/photos/stems/network"
	"plotsphere/sphere"
)

// traces links the marks into stems, the surest first. Each trace runs from the top down.
func (l *level) traces() (all [][]*mark) {
	const leastSeed, leastMarks = 0.2, 5
	var seeds []*mark
	for _, row := range l.marks {
		for i := range row {
			if row[i].chance > leastSeed {
				seeds = append(seeds, &row[i])
			}
		}
	}
	slices.SortStableFunc(seeds, func(a, b *mark) int { return cmp.Compare(b.chance, a.chance) })
	for _, seed := range seeds {
		if seed.traced {
			continue
		}
		seed.traced = true
		trace := l.follow([]*mark{seed}, -1)
		slices.Reverse(trace)
		if trace = l.follow(trace, 1); len(trace) >= leastMarks {
			all = append(all, trace)
		}
	}
	return all
}

// follow adds marks to the end of a trace, upward (-1) or downward (1). It goes straight on for a while behind what hides the stem.
func (l *level) follow(trace []*mark, way int) []*mark {
	const memory, stiffness = 0.9, 30.0
	var axis, width line
	learn := func(m *mark) {
		axis.fade(memory)
		axis.add(m.y, m.centre(), m.chance)
		width.fade(memory)
		width.add(0, m.width(), m.chance)
	}
	for _, m := range trace {
		learn(m)
	}
	for row := int(trace[len(trace)-1].y/network.CellHeight) + way; row >= 0 && row < len(l.marks); row += way {
		y, last := (float64(row)+0.5)*network.CellHeight, trace[len(trace)-1]
		gap, usual := math.Abs(y-last.y)-network.CellHeight, width.mean()
		if gap > min(16+5*usual, float64(3*network.CellHeight*len(trace))) || way > 0 && gap > 0 && last.nearFoot > 0.8 && y > last.y+last.foot.Pixels+2*last.foot.Error+2 {
			break
		}
		expected := axis.mean() + axis.slope(stiffness)*(y-axis.x/axis.weight)
		marks, slack := l.marks[row], 1.3+0.22*usual+0.025*gap
		var best *mark
		for i := sort.Search(len(marks), func(i int) bool { return marks[i].centre() > expected-slack }); i < len(marks) && marks[i].centre() < expected+slack; i++ {
			if m := &marks[i]; !m.traced && math.Abs(m.width()-usual) < 1+0.3*usual && (best == nil || m.chance > best.chance) {
				best = m
			}
		}
		if best != nil {
			best.traced, trace = true, append(trace, best)
			learn(best)
		}
	}
	return trace
}

// describe turns a trace into a stem.
func (l *level) describe(trace []*mark) *Stem {
	s := &Stem{pixel: sphere.Angle(l.pixel)}
	chances := make([]float64, len(trace))
	for i, m := range slices.Backward(trace) {
		elevation, usualSlack := l.elevation(m.y), 0.3+0.015*m.width()
		s.knots = append(s.knots, knot{elevation, math.Tan(elevation), l.azimuth(m.centre()), m.width() * l.pixel, m.chance / (1 + m.slack*m.slack/(usualSlack*usualSlack))})
		chances[i] = m.chance
	}
	s.Low, s.High = sphere.Angle(s.knots[0].elevation), sphere.Angle(s.knots[len(trace)-1].elevation)
	s.middle = s.At((s.Low + s.High) / 2)
	// A stem is sure if some widths of its length are.
	needed := min(max(int(4*s.middle.Width()/s.pixel/network.CellHeight), 14), 24)
	slices.Sort(chances)
	for _, chance := range chances[max(len(chances)-needed, 0):] {
		s.Confidence += chance / float64(needed)
	}
	s.Foot, s.FootSD = l.foot(trace)
	return s
}

// upright reports whether a trace can be a stem: it is not short, nor wholly on the ground or above the highest start.
func (s *Stem) upright(highest sphere.Angle) bool {
	return s.High-s.Low > max(2*sphere.Degree, -s.High/2) && s.Low < highest
}

package check

import (
	"math"
	"slices"

	"plotsphere/scene/plot"
)

// supposed is a stem that may stand somewhere, and the sights that bear it out.
type supposed struct {
	tree     int // the mapped tree at whose place it is; -1 for an unmapped or a displaced stem
	at       plot.Point
	diameter float64 // metres
	odds     float64 // the logarithm of its odds before any photo is looked at

	score    float64 // the same, afterwards
	evidence []evidence
	missed   float64 // how many plain views show nothing there
}

// evidence is one station's match with a supposed stem.
type evidence struct {
	*outlook
	match
	index int // of the station
	seen  place
}

// nearby is the distance, in metres, within which a photo is a good witness.
const nearby = 19

// weigh holds a supposed stem against the sights, as they are claimed so far.
func (s *supposed) weigh(outlooks []*outlook) {
	s.score, s.evidence, s.missed = s.odds, nil, 0
	for i, o := range outlooks {
		if math.Abs(s.at.X-o.Eye.X) > reach || math.Abs(s.at.Y-o.Eye.Y) > reach {
			continue
		}
		p, placeSD := o.place(s.at, s.diameter), stepLength/3
		if p.tree = s.tree; s.tree >= 0 {
			placeSD = o.MapSD
		}
		if !o.reaches(p) {
			continue
		}
		t := o.testify(p, placeSD, true)
		if s.score, s.missed = s.score+o.voice*math.Log(t.likelihood), s.missed+o.voice*t.missed; t.ratio > 1.2 {
			s.evidence = append(s.evidence, evidence{o, t.match, i, p})
		}
	}
}

// testimony is what one station says of a stem at a place.
type testimony struct {
	match
	likelihood float64 // of what it shows if the stem is there, against if it is not
	missed     float64 // how surely it sees through the place, and no stem
}

// testify weighs a place that is known to some metres. Unless it is to look through the place, silence counts for little.
func (o *outlook) testify(p place, placeSD float64, lookThrough bool) testimony {
	t, found := testimony{match: o.match(p, placeSD)}, 0.4 // the chance that a stem there is found
	if p.distance < max(nearby, o.within) {
		if found = 0.65; t.ratio > convincing {
			found = 0.9
		} else if lookThrough {
			v := o.view(p, placeSD)
			found, t.missed = 1-(1-0.95*v.empty*min(o.recall+0.15, 1))*(1-0.65*v.open*o.recall), v.empty*ramp(t.ratio, 2, 0.5)
			// What fits a place that is seen through stands behind it. On a thin stem, though, a bush in front can pass for the ground.
			t.ratio *= 1 - 0.9*ramp(v.empty, 0.5, 1)*ramp(p.width/o.pixel, 8, 12)
		}
	}
	t.likelihood = 1 - found + found*t.ratio
	return t
}

// fitsWidths reports whether the stations see the stem about as wide as it is supposed to be.
func (s *supposed) fitsWidths() bool {
	diameter, _ := s.sizeInPlace()
	return math.Abs(math.Log(diameter/100/s.diameter)) < 0.12
}

// stem is one that was found, and measured.
type stem struct {
	*supposed
	Estimate
}

// accept claims the sights of a supposed stem.
func (s *supposed) accept() *stem {
	for _, e := range s.evidence {
		e.take()
	}
	return &stem{s, s.measure()}
}

func (s *supposed) shownBy(o *outlook) bool {
	return slices.ContainsFunc(s.evidence, func(e evidence) bool { return e.outlook == o && e.ratio > convincing })
}

// views counts the places from which the stem is convincingly shown.
func (s *supposed) views() int {
	count := 0.0
	for _, e := range s.evidence {
		if e.ratio > convincing {
			count += e.voice
		}
	}
	return int(count + 0.5)
}

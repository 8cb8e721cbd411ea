package check

import (
	"math"

	"plotsphere/scene/plot"
	"plotsphere/sphere/robust"
)

// supposed is a stem that may stand somewhere, and the sights that bear it out.
type supposed struct {
	tree     int // the mapped tree at whose place it is; -1 for none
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
		p, placeSD := o.place(s.at, s.diameter), 0.03
		if p.tree = s.tree; s.tree >= 0 {
			placeSD = o.MapSD
		}
		if p.distance > reach || p.width < 3*o.pixel {
			continue
		}
		m, chance := o.match(p, placeSD), 0.35
		if p.distance < reach/2 {
			chance = 0.8
			if m.ratio < convincing {
				open := o.view(p).open
				if chance = 0.15 + 0.75*open*o.recall; m.ratio < 1 {
					s.missed += open
				}
			}
		}
		if p.distance > nearby { // so thin a sliver fits by chance more often than its ratio says
			m.ratio = math.Pow(m.ratio, 0.6)
		}
		if s.score += math.Log(1 - chance + chance*m.ratio); m.ratio > 1.2 {
			s.evidence = append(s.evidence, evidence{o, m, i, p})
		}
	}
}

// measure fits a position and a diameter to the evidence alone. Bearings cross; from one station, the foot gives the range.
func (s *supposed) measure() Estimate {
	const nudge, loose = 1e-4, 10.0
	unknown := [3]float64{s.at.X, s.at.Y, math.Log(s.diameter)}
	misses := func(e evidence, u [3]float64) miss {
		return e.miss(e.sight, e.place(plot.Point{X: u[0], Y: u[1]}, math.Exp(u[2])))
	}
	var system robust.Equations
	for step := range 5 {
		system = robust.Equations{}
		system.Add(s.at.X-unknown[0], 1/(loose*loose), 1, 0, 0)
		system.Add(s.at.Y-unknown[1], 1/(loose*loose), 0, 1, 0)
		for _, e := range s.evidence {
			here := misses(e, unknown)
			var bearing, width, foot [3]float64
			for u := range unknown {
				moved := unknown
				moved[u] += nudge
				there := misses(e, moved)
				bearing[u], width[u], foot[u] = wrap(there.bearing-here.bearing)/nudge, (there.width-here.width)/nudge, (there.foot-here.foot)/nudge
			}
			here.bearing += e.Leans[s.tree].Pull.Radians()
			add := func(residual, sd float64, slopes [3]float64) {
				weight := min(1, e.ratio/convincing) / (sd * sd)
				if step > 0 {
					weight *= min(1, robust.Trust(residual/sd))
				}
				system.Add(-residual, weight, slopes[:]...)
			}
			add(here.bearing, here.bearingSD, bearing)
			add(here.width, here.widthSD, width)
			if here.foot < 3*here.footSD || len(s.evidence) == 1 {
				add(here.foot, here.footSD, foot)
			}
		}
		for u, by := range system.Solve() {
			unknown[u] += min(max(by, -1), 1)
		}
	}
	covariance, diameter := system.Covariance(), 100*math.Exp(unknown[2])
	return Estimate{plot.Point{X: unknown[0], Y: unknown[1]}, math.Sqrt(covariance.At(0, 0) + covariance.At(1, 1)), diameter, diameter * math.Sqrt(covariance.At(2, 2))}
}

// views counts the stations that convincingly show the stem.
func (s *supposed) views() (count int) {
	for _, e := range s.evidence {
		if e.ratio > convincing {
			count++
		}
	}
	return count
}

package check

import (
	"math"

	"plotsphere/photos/stems"
	"plotsphere/sphere/robust"
)

// convincing is the likelihood ratio at which one photo bears a stem out.
const convincing = 6

// miss is how a sight differs from a place, with the standard errors to be expected.
type miss struct {
	bearing, bearingSD float64 // radians
	width, widthSD     float64 // the logarithm of the photo's over the place's
	foot, footSD       float64 // metres by which the photo's is higher
	footHidden         bool    // then foot is that of the lowest bark that shows
}

func (o *outlook) miss(s *sight, p place) miss {
	const offCentre, outOfRound = 0.02, 0.05 // stems are not upright cylinders: in metres, and as a share of their width
	at, rise := s.section(p.breast), math.Tan(s.Foot.Radians())
	unseen := max(0, s.Low.Radians()-p.breast) * p.distance // metres from breast height up to the trace
	// The edges' own error foretells that of the width. A stem that is wider higher up is partly hidden.
	unsure := math.Hypot(2.4*float64(at.SD/at.Width()), max(float64(s.Middle().Width()/at.Width())-1, 0))
	return miss{
		bearing:    wrap(at.Centre().Radians() + o.Leans[p.tree].Pull.Radians() - p.azimuth),
		bearingSD:  math.Hypot(math.Hypot(offCentre+0.015*unseen, o.PositionSD)/p.distance, o.HeadingSD.Radians()+o.pixel/2),
		width:      math.Log(at.Width().Radians()/p.width) + 0.03*unseen,
		widthSD:    math.Hypot(outOfRound+0.02*unseen, min(unsure, 0.25)),
		foot:       rise*p.near - p.ground,
		footSD:     math.Hypot(max(0.8*o.TerrainSD, 0.03), s.FootSD.Radians()*p.near*(1+rise*rise)),
		footHidden: s.FootSD >= stems.Unseen,
	}
}

// footLikelihood returns the density of the sight's foot, per metre, if it is the place's stem.
func (d miss) footLikelihood() float64 {
	if d.footHidden { // but no stem goes on below its own foot
		return 0.003 + 0.4*ramp(d.foot, -0.3, 0.1)*math.Exp(-max(d.foot, 0)/3)
	}
	const herbs, herbsSD = 0.17, 0.08 // metres of a foot that they hide
	likelihood := 0.75*robust.Bell(d.foot, d.footSD) + 0.11*robust.Bell(d.foot-d.footSD, 3*d.footSD) + 0.14*robust.Bell(d.foot-herbs, math.Hypot(d.footSD, herbsSD))
	if d.foot > 0 { // what hides a foot can pass for the ground
		return likelihood + 0.08*math.Exp(-d.foot/0.6) + 0.005
	}
	return likelihood + 0.015*math.Exp(d.foot/0.2) + 1e-4
}

// chanceFoot returns the same for some other stem of the sight's width.
func (d miss) chanceFoot() float64 {
	if d.footHidden {
		return 0.3
	}
	return robust.Bell(0, math.Hypot(d.footSD, 0.8))
}

// widthLikelihood returns the density of the sight's width, per unit of its logarithm. Now and then a neighbour is read with the stem.
func (d miss) widthLikelihood() float64 {
	misread := 0.008 + 0.09*ramp(d.widthSD, 0.055, 0.14)
	return (0.9-misread)*robust.Bell(d.width, d.widthSD) + 0.1*robust.Bell(d.width, 2*d.widthSD) + misread*robust.Bell(d.width, 0.35)
}

// match is a sight that is taken for a stem.
type match struct {
	*sight
	ratio   float64 // of the likelihood that it is that stem, to that of a chance stem there, or of the stem that claims it
	against float64 // what the ratio has been divided by for that claim
}

// match returns the sight that fits a place best, if that is known to some metres.
func (o *outlook) match(p place, placeSD float64) (best match) {
	if o.Leans[p.tree].Leverage > mostLeverage {
		return best
	}
	o.around(p.azimuth, (3.5*placeSD+0.2)/p.distance+0.01, func(s *sight) {
		if ratio := s.low.Width().Radians() / p.width; ratio < 0.5 || ratio > 2 || s.High.Radians() < p.elevation(1) {
			return
		}
		d := o.miss(s, p)
		sd := math.Hypot(d.bearingSD, placeSD/p.distance)
		bearing := 0.92*robust.Bell(d.bearing, sd) + 0.08*robust.Bell(d.bearing, 2*sd)
		if ratio := s.rarity() * bearing * d.widthLikelihood() * d.footLikelihood() / d.chanceFoot() / s.rival(); ratio > best.ratio {
			best = match{s, ratio, s.rival()}
		}
	})
	return best
}

// take claims a match's sight, and the best reading of the same bark if that says much the same.
func (m match) take() {
	m.claim = max(m.claim, m.ratio*m.against)
	if b := m.best; b != nil && b.low.Width() < 1.6*m.low.Width() && m.low.Width() < 1.6*b.low.Width() {
		b.claim = max(b.claim, m.claim)
	}
}

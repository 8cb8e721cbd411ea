package check

import (
	"math"

	"plotsphere/sphere"
	"plotsphere/sphere/robust"
)

// convincing is the likelihood ratio at which one photo bears a stem out.
const convincing = 6

// miss is how a sight differs from a place, with the standard errors to be expected.
type miss struct {
	bearing, bearingSD float64 // radians
	width, widthSD     float64 // the logarithm of the photo's over the place's
	foot, footSD       float64 // metres by which the photo's is higher
}

func (o *outlook) miss(s *sight, p place) miss {
	const offCentre, outOfRound = 0.02, 0.075 // stems are not upright cylinders: in metres, and as a share of their width
	at, rise := s.At(sphere.Angle(p.breast)), math.Tan(s.Foot.Radians())
	unseen := max(0, s.Low.Radians()-p.breast) * p.distance // metres from breast height up to the trace
	return miss{
		bearing:   wrap(at.Centre().Radians() + o.Leans[p.tree].Pull.Radians() - p.azimuth),
		bearingSD: math.Hypot(math.Hypot(offCentre+0.015*unseen, o.PositionSD)/p.distance, o.HeadingSD.Radians()+o.pixel/2),
		width:     math.Log(at.Width().Radians()/p.width) + 0.03*unseen,
		widthSD:   math.Hypot(outOfRound+0.02*unseen, 0.8*o.pixel/p.width),
		foot:      rise*p.near - p.ground,
		footSD:    math.Hypot(max(o.TerrainSD, 0.04), s.FootSD.Radians()*p.near*(1+rise*rise)),
	}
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
		if ratio := s.low.Width().Radians() / p.width; ratio < 0.6 || ratio > 1.7 || s.High.Radians() < p.elevation(1) {
			return
		}
		d := o.miss(s, p)
		// Plants can hide a foot, but no stem goes on below its own.
		foot := 0.7*robust.Bell(d.foot, d.footSD) + 0.12*robust.Bell(d.foot-d.footSD, 3*d.footSD) + 0.01
		if d.foot > 0 {
			foot += 0.3*math.Exp(-d.foot/0.6) + 0.03
		}
		sd := math.Hypot(d.bearingSD, placeSD/p.distance)
		ratio := s.rarity * (0.9*robust.Bell(d.bearing, sd) + 0.1*robust.Bell(d.bearing, 2*sd)) *
			(0.85*robust.Bell(d.width, d.widthSD) + 0.15*robust.Bell(d.width, 2*d.widthSD)) * foot / robust.Bell(0, math.Hypot(d.footSD, 0.4))
		ratio /= s.rival()
		if ratio > best.ratio {
			best = match{s, ratio, s.rival()}
		}
	})
	return best
}

// rival returns how much likelier than chance the sight is explained already, with a margin for the first comer.
func (s *sight) rival() float64 {
	claim := s.claim
	if s.best != nil { // it is mostly the same bark
		claim = max(claim, s.best.claim/4)
	}
	return max(1, 3*claim)
}

func (s *sight) claimed() bool { return s.claim > 2*convincing }

// take claims a match's sight, and the best reading of the same bark if that says much the same.
func (m match) take(mapped bool) {
	m.mapped = m.mapped || mapped && m.ratio > 3*convincing
	m.claim = max(m.claim, m.ratio*m.against)
	if b := m.best; b != nil && b.low.Width() < 1.6*m.low.Width() && m.low.Width() < 1.6*b.low.Width() {
		b.claim = max(b.claim, m.claim)
	}
}

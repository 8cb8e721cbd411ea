package check

import (
	"math"

	"plotsphere/scene/plot"
	"plotsphere/sphere/robust"
)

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
				weight := e.voice * min(1, e.ratio/convincing) / (sd * sd)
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

// sizeInPlace returns the diameter in cm, and its standard error, of a stem that stands where it is supposed to.
func (s *supposed) sizeInPlace() (diameter, sd float64) {
	var sum, weights float64
	for _, e := range s.evidence {
		d := e.miss(e.sight, e.seen)
		weight := e.voice * min(1, e.ratio/convincing) * min(1, robust.Trust(d.width/d.widthSD)) / (d.widthSD * d.widthSD)
		sum, weights = sum+weight*d.width, weights+weight
	}
	diameter = 100 * s.diameter * math.Exp(sum/weights)
	return diameter, diameter / math.Sqrt(weights)
}

package check

import (
	"math"

	"plotsphere/scene/plot"
	"plotsphere/sphere/robust"
)

// searched is how far a tree is taken to be displaced at most, and so how far beyond the range a stem is looked for, in metres.
const searched = 3.0

// ranging weighs each distance at which the stem of a sight may stand. The weights are densities of such sights:
// per radian of bearing, per unit of the width's logarithm and per radian of the foot's elevation.
type ranging struct {
	steps     []rangeStep
	elsewhere float64 // that it stands farther off, or is no stem, or a mapped one misread
}

type rangeStep struct {
	at       plot.Point
	diameter float64
	weight   float64
	owner    int     // the mapped tree that it most likely is; -1 for none
	owned    float64 // the share of the weight that says so
}

// stepLength is about as fine as two bearings cross, in metres.
const stepLength = 0.12

// rangeOf weighs the distances by the sight's foot, by how often such a stem stands there, and by what other stations see there.
func (j *jury) rangeOf(o *outlook, s *sight) ranging {
	const clearSight, farthest, negligible = 45.0, 90.0, 1e-5 // metres after which most stems are hidden
	r := ranging{elsewhere: j.misread(o, s)}
	total := r.elsewhere
	for distance, length := 0.6, stepLength; distance < farthest; distance += length {
		if distance > j.settings.Range+searched {
			length = distance / 25
		}
		rough := o.place(o.along(s.azimuth(), distance), s.low.Diameter(distance))
		breast := s.section(rough.breast)
		step := rangeStep{at: o.along(breast.Centre().Radians(), distance), diameter: breast.Diameter(distance)}
		step.weight, step.owner, step.owned = j.expected(o, step.at, step.diameter, length == stepLength)
		step.weight *= distance * length * math.Exp(-distance/clearSight) * distance * o.miss(s, rough).footLikelihood()
		if total += step.weight; length == stepLength {
			r.steps = append(r.steps, step)
		} else {
			r.elsewhere += step.weight
		}
	}
	// Seeing through a place is slow to work out, so it waits until the matches have shown which steps matter.
	matched, sum := make([]float64, len(r.steps)), r.elsewhere
	for i, step := range r.steps {
		if matched[i] = step.weight; step.weight > negligible*total {
			matched[i] *= o.seconded(step, false)
		}
		sum += matched[i]
	}
	for i := range r.steps {
		if step := &r.steps[i]; matched[i] > 0.01*sum && sum > 1.2*r.elsewhere {
			step.weight *= o.seconded(*step, true)
		} else {
			step.weight = matched[i]
		}
	}
	return r
}

// seconded returns the likelihood ratio of a step's stem by the stations round this one.
func (o *outlook) seconded(step rangeStep, lookThrough bool) float64 {
	product := 1.0
	for _, other := range o.neighbours {
		if p := other.place(step.at, step.diameter); other.reaches(p) {
			product *= other.testify(p, stepLength/3, lookThrough).likelihood
		}
	}
	return product
}

// misread returns the density of sights like one that are no stem, or are a mapped stem read wrongly.
func (j *jury) misread(o *outlook, s *sight) float64 {
	const feetPerRadian, wrongly, twice = 6, 0.05, 0.004
	density := (0.0004 + (1-s.Confidence)*(1-s.Confidence)) * s.density * feetPerRadian
	for _, p := range o.stand {
		span := (s.low.Width().Radians()+p.width)/2 + 2*o.MapSD/p.distance
		if math.Abs(wrap(p.azimuth-s.azimuth())) > span {
			continue
		}
		d, chance := o.miss(s, p), wrongly*j.standing(p.tree)
		if found := j.stems[p.tree]; found != nil && found.shownBy(o) {
			chance = twice
		}
		density += chance / (2 * span) * robust.Bell(d.width, 0.45) * p.distance * d.footLikelihood()
	}
	return density
}

// standing returns the chance that a mapped tree stands at its place.
func (j *jury) standing(tree int) float64 {
	switch found := j.stems[tree]; {
	case found == nil: // whatever bears it out was not enough
		mapped := j.mapped[tree]
		return 1 / (1 + math.Exp(-min(mapped.score, asMapped-3*min(mapped.missed, 1))))
	case found.tree < 0:
		return 0
	default:
		return 1 / (1 + math.Exp(-found.score))
	}
}

// expected returns how many stems that are not as mapped stand at a place, per square metre and per unit of the diameter's logarithm.
// If asked to, it counts the mapped trees that may have been displaced to there, and returns the likeliest with its share.
func (j *jury) expected(o *outlook, at plot.Point, diameter float64, displaced bool) (density float64, owner int, share float64) {
	const missedByCrew, saplings = 0.03, 0.02 // of the trees; per square metre
	in := j.forest.Plot
	density = o.crowd.at(diameter)
	density *= missedByCrew + (1-missedByCrew)*ramp(in.Outside(at), 0, 1.5) // a boundary is often only the hull of the mapped trees
	density += saplings * ramp(100*diameter/in.MinDiameterCM, 1.3, 1)
	owner, most := -1, 0.0
	if !displaced {
		return density, owner, 0
	}
	for _, tree := range o.lost {
		mapped := j.mapped[tree]
		if apart := mapped.at.Sub(at).Norm(); apart < searched && (j.stems[tree] == nil || j.stems[tree].tree >= 0) {
			moved := (1 - j.standing(tree)) * chanceDisplaced / (chanceDisplaced + chanceGone)
			here := moved * ramp(apart, searched, 0.6*searched) / (0.65 * math.Pi * searched * searched) * robust.Bell(math.Log(diameter/mapped.diameter), 0.1)
			if density += here; here > most {
				owner, most = tree, here
			}
		}
	}
	return density, owner, most / density
}

// crowd is how densely trees stand round a station, and how thick they are.
type crowd struct{ perSquareMetre, logDiameter, spread float64 }

func (c crowd) at(diameter float64) float64 {
	off := math.Log(diameter) - c.logDiameter
	return c.perSquareMetre * (0.9*robust.Bell(off, c.spread) + 0.1*robust.Bell(off, 2*c.spread))
}

func (o *outlook) measureCrowd() crowd {
	const mappedShare = 0.5 // of the ground within reach, roughly
	logs := []float64{math.Log(0.25)}
	for _, p := range o.stand {
		logs = append(logs, math.Log(p.width*p.distance))
	}
	c := crowd{perSquareMetre: float64(len(logs)+10) / (mappedShare * math.Pi * reach * reach), logDiameter: robust.Median(logs)}
	for i := range logs {
		logs[i] -= c.logDiameter
	}
	c.spread = max(robust.Scatter(logs, 0.5), 0.35)
	return c
}

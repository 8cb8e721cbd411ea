package check

import (
	"fmt"
	"math"
	"slices"

	"plotsphere/sphere"
)

// judgeStem gives the verdict on a mapped tree whose stem was found.
func (j *jury) judgeStem(index int, s *stem) Finding {
	tree := &j.forest.Census.Trees[index]
	shift, mapped := s.At.Sub(tree.Position()), tree.BreastDiameterCM()
	moved := fmt.Sprintf("it stands %.1f m to the %s of its mapped place", shift.Norm(), compassPoint(sphere.Azimuth(sphere.Vec{X: shift.X, Y: shift.Y})))
	if shift.Norm() > j.settings.Displaced && (s.tree < 0 || s.views() > 1 && shift.Norm() > 3*s.PositionSD) {
		if shift.Norm() > 1.5*s.PositionSD {
			return j.finding(index, s, Displaced, moved)
		}
		return j.finding(index, s, Unsure, "perhaps "+moved)
	}
	// Its size is taken at the mapped distance, unless bearings give a better one.
	diameter, sd := s.DiameterCM, s.DiameterSD
	if s.tree >= 0 && s.PositionSD > 0.15 {
		diameter, sd = s.sizeInPlace()
		s.At, s.DiameterCM, s.DiameterSD = tree.Position(), diameter, sd
	}
	sized := fmt.Sprintf("it measures %.0f cm, and the census has %.0f", diameter, mapped)
	switch excess := math.Abs(diameter-mapped) - mapped*j.settings.WrongSize/100; {
	case excess > sd/2 && s.resized(min(diameter, mapped)/100, excess > sd):
		return j.finding(index, s, WrongSize, sized)
	case excess > 0:
		return j.finding(index, s, Unsure, sized)
	case !s.borneOut():
		if empty := j.judgePlace(index); empty.Verdict == Hidden || empty.Verdict.Flagged() && s.score < s.odds+0.5 && s.missed > 0.7 {
			return empty
		}
		return j.finding(index, s, Unsure, "a stem fits its place, but only faintly")
	}
	return j.finding(index, s, Confirmed, sized)
}

// resized reports whether a stem's size can be held against the census. One photo may show it joined to another, or partly hidden,
// and all may if the smaller of the two sizes, in metres, is only a few pixels.
func (s *stem) resized(smaller float64, byFar bool) bool {
	w := s.witnesses()
	if !slices.ContainsFunc(s.evidence, func(e evidence) bool { return smaller/e.seen.distance > 7*e.pixel }) {
		return false
	}
	return w[1] > convincing || w[0] > 3*convincing && byFar && s.missed < 0.5 && (s.tree >= 0 || s.views() > 2)
}

// sizeInPlace returns the diameter in cm, and its standard error, of a stem that stands where it is supposed to.
func (s *supposed) sizeInPlace() (diameter, sd float64) {
	var sum, weights float64
	for _, e := range s.evidence {
		d := e.miss(e.sight, e.place(s.at, s.diameter))
		weight := min(1, e.ratio/convincing) / (d.widthSD * d.widthSD)
		sum, weights = sum+weight*d.width, weights+weight
	}
	diameter = 100 * s.diameter * math.Exp(sum/weights)
	return diameter, diameter / math.Sqrt(weights)
}

func compassPoint(azimuth sphere.Angle) string {
	return [...]string{"north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"}[int(sphere.Bearing(azimuth).Degrees()/45+0.5)%8]
}

// judgePlace gives the verdict on a mapped tree whose stem was not found.
func (j *jury) judgePlace(index int) Finding {
	const faintestButt = 0.33            // the contrast that a patch of light can have
	const doubt, logEvidence = 0.25, 4.4 // the largest chance that every photo missed it; standard deviations
	f := Finding{Tree: index, Verdict: Hidden, Reason: "it is out of range"}
	unseen, clearest, occupied := 1.0, math.Inf(-1), false
	for i, o := range j.outlooks {
		at := slices.IndexFunc(o.stand, func(p place) bool { return p.tree == index })
		if at < 0 {
			continue
		}
		p := o.stand[at]
		v := o.view(p)
		if o.Leans[index].Leverage > mostLeverage {
			v = view{hidden: "what the pose rests on"}
		}
		if p.distance > j.settings.Range {
			if clearest == math.Inf(-1) {
				f.Best = i
			}
			continue
		}
		if clarity := (v.open + 0.1) / (p.distance + 5); clarity > clearest {
			f.Best, clearest, f.Reason = i, clarity, fmt.Sprintf("from %s it is %s", o.Name, v.hidden)
		}
		if v.hidden != "" {
			continue
		}
		if f.SeenFrom = append(f.SeenFrom, i); o.butts[index] > faintestButt {
			v.open /= 2
		}
		if o.occupied(p) {
			occupied, unseen = true, 3*unseen
		} else {
			unseen *= 1 - min(1.15*v.open, 1)*min(o.recall+0.1, 0.95) // the trees that are really gone count against the recall
		}
	}
	toward, log := lying(j.outlooks, index)
	switch from := j.names(f.SeenFrom); {
	case len(f.SeenFrom) == 0:
	case occupied && unseen >= doubt:
		f.Verdict, f.Reason = Unsure, "something stands at its place that could not be measured, seen from "+from
	case log > logEvidence && unseen < 2.4*doubt:
		f.Verdict, f.Reason = Fallen, fmt.Sprintf("its place is empty, and a log lies from it to the %s, seen from %s", compassPoint(toward), from)
	case unseen < doubt:
		f.Verdict, f.Reason = Absent, "its place is empty, in plain view from "+from
	default:
		f.Verdict, f.Reason = Unsure, "no stem was found, but the view from "+from+" is poor"
	}
	return f
}

// occupied reports whether bark that is no other tree's comes down to the ground at a place, or is of its width and close beside it.
func (o *outlook) occupied(p place) (found bool) {
	const hiddenFoot = 0.45 // metres that a shrub may hide
	o.around(p.azimuth, p.width+4*o.MapSD/p.distance, func(s *sight) {
		if s.Confidence < 0.5 || s.best != s && s.Confidence < 0.85 || s.High.Radians() < p.elevation(2) {
			return
		}
		d := o.miss(s, p)
		covers := s.best == s && d.width > -0.7 && math.Abs(d.foot) < min(2*d.footSD, 0.2) && math.Abs(d.bearing) < p.width/2+o.MapSD/p.distance
		beside := math.Abs(d.width) < 0.22 && d.foot > -2*d.footSD && d.foot < min(2*d.footSD, 0.3)+hiddenFoot && math.Abs(d.bearing) < 4*o.MapSD/p.distance
		found = found || (covers || beside) && !s.mapped && (s.best == nil || !s.best.mapped)
	})
	return found
}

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
	if s.tree >= 0 && s.PositionSD > 0.15 {
		s.At = tree.Position()
		s.DiameterCM, s.DiameterSD = s.sizeInPlace()
	}
	sized := fmt.Sprintf("it measures %.0f cm, and the census has %.0f", s.DiameterCM, mapped)
	switch excess := math.Abs(s.DiameterCM-mapped) - mapped*j.settings.WrongSize/100; {
	case excess > s.DiameterSD/2 && (s.odds == resized && s.score > j.mapped[index].score+0.7 || s.odds != resized && excess > 2*s.DiameterSD):
		return j.finding(index, s, WrongSize, sized)
	case excess > s.DiameterSD/2:
		return j.finding(index, s, Unsure, sized)
	case s.tree >= 0 && s.score < asMapped+math.Log(convincing):
		if empty := j.judgePlace(index); empty.Verdict == Hidden {
			return empty
		}
		return j.finding(index, s, Unsure, "a stem fits its place, but only faintly")
	}
	return j.finding(index, s, Confirmed, sized)
}

func compassPoint(azimuth sphere.Angle) string {
	return [...]string{"north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"}[int(sphere.Bearing(azimuth).Degrees()/45+0.5)%8]
}

// judgePlace gives the verdict on a mapped tree whose stem was not found. Only a station in range that sees through its place can say that it is gone.
func (j *jury) judgePlace(index int) Finding {
	const doubt, leastLog = 0.3, 0.5 // the largest chance that no photo saw through it; the share of a log that must show
	f := Finding{Tree: index, Verdict: Hidden, Reason: "it is out of range"}
	unseen, clearest, mapped := 1.0, math.Inf(-1), j.mapped[index]
	for i, o := range j.outlooks {
		at := slices.IndexFunc(o.stand, func(p place) bool { return p.tree == index })
		if at < 0 {
			continue
		}
		p := o.stand[at]
		if p.distance > j.settings.Range {
			if clearest == math.Inf(-1) {
				f.Best = i
			}
			continue
		}
		v := o.view(p, o.MapSD)
		if clarity := (v.empty + v.open/4 + 0.1) / (p.distance + 5); clarity > clearest {
			f.Best, clearest, f.Reason = i, clarity, fmt.Sprintf("from %s it is %s", o.Name, v.hidden)
		}
		if v.hidden == "" {
			f.SeenFrom, unseen = append(f.SeenFrom, i), unseen*math.Pow(1-v.empty, o.voice)
		}
	}
	from := j.names(f.SeenFrom)
	if len(f.SeenFrom) == 0 {
		return f
	}
	toward, log := lying(j.outlooks, mapped.at, mapped.diameter/2)
	switch {
	case log > leastLog && unseen < 2*doubt && mapped.score < 0.7:
		f.Verdict, f.Reason = Fallen, fmt.Sprintf("its place is empty, and a log lies from it to the %s, seen from %s", compassPoint(toward), from)
	case unseen < doubt && mapped.score < -0.5:
		f.Verdict, f.Reason = Absent, "its place is empty, in plain view from "+from
	default:
		f.Verdict, f.Reason = Unsure, "no stem was found, but the view from "+from+" is poor"
	}
	return f
}

// unmapped reports whether a stem that no tree accounts for should be in the census.
func (j *jury) unmapped(s *stem) bool {
	in := j.forest.Plot
	return j.inRange(s.At) && in.Outside(s.At) <= 0 && s.DiameterCM-2*s.DiameterSD > in.MinDiameterCM
}

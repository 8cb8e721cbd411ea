package measure

import (
	"math"
	"slices"

	"plotsphere/scene/plot"
	"plotsphere/sphere"
)

// diameter returns that of a round stem, in cm, from its width and the level distance to its centre.
func diameter(width sphere.Angle, metres float64) float64 {
	return 200 * metres * math.Sin(width.Radians()/2)
}

func (r *Result) measureStem(s Sight) {
	const ovality, taperSD = 0.02, 0.015 // of a diameter: seen from one side; and for each metre from breast height
	cm := diameter(s.Width, r.Range.Value)
	r.Diameter = known(cm, norm(cm*r.Range.SD/r.Range.Value, diameter(math.Sqrt2*s.SD, r.Range.Value), cm*ovality))
	if off := r.MarkHeight.Value - plot.BreastHeight; r.MarkHeight.Value >= 0.5 && off <= 3 {
		breast := (&plot.Tree{DiameterCM: cm, DiameterHeight: r.MarkHeight.Value}).BreastDiameterCM()
		r.BreastDiameter = known(breast, norm(r.Diameter.SD, cm*taperSD*off, cm*2*taperSD*r.MarkHeight.SD))
	} else {
		r.remark("no diameter at breast height: the edges are %.1f m above the ground", r.MarkHeight.Value)
	}
	// Neither a tip nor a lowest branch stands right over the stem, which matters more the steeper the view.
	const offAxis, worstSD = 0.6, 2.5 // metres
	for _, part := range []struct {
		name string
		seen *sphere.Vec
		into *Value
	}{{"crown base", s.CrownBase, &r.CrownBase}, {"height", s.Top, &r.Height}} {
		if part.seen == nil {
			continue
		}
		if height := r.heightOf(s, *part.seen, offAxis); height.Value > 0 && height.SD <= max(worstSD, worstShare*height.Value) && sphere.Elevation(*part.seen) < steepest {
			*part.into = height
		} else {
			r.remark("no %s: at %.0f° the line of sight is too steep, or the range too unsure; mark it from further away", part.name, sphere.Elevation(*part.seen).Degrees())
		}
	}
}

// pooledDiameter returns the weighted mean of a stem's diameters at breast height. No stem is quite round,
// which is also why a forester holds a calliper two ways.
func pooledDiameter(sights []Sight) Value {
	var sum, weights float64
	for i, s := range sights {
		if cm := seenFrom(s, slices.Concat(sights[:i], sights[i+1:])).BreastDiameter; cm.Known {
			sum, weights = sum+cm.Value/(cm.SD*cm.SD), weights+1/(cm.SD*cm.SD)
		}
	}
	return known(sum/weights, 1/math.Sqrt(weights))
}

const steepest = 76 * sphere.Degree

// heightOf returns how far above the ground a line of sight passes the range.
func (r *Result) heightOf(s Sight, d sphere.Vec, offAxis float64) Value {
	metres, rise := r.Range.Value, math.Tan(sphere.Elevation(d).Radians())
	ground, groundSD := s.Terrain.Elevation(s.along(s.Centre, metres)), norm(s.HeightSD, metres*s.SlopeSD)
	// The foot shows the ground better than a guess does, even one that it is level, unless the range rests on that guess.
	if s.Foot != nil && s.SlopeSD > MappedSlopeSD && (s.SlopeSD >= UnknownSlopeSD || r.RangeSource != ByFoot) {
		ground, groundSD = s.Eye.Z+metres*math.Tan(sphere.Elevation(*s.Foot).Radians()), metres*s.FootSD.Radians()
	}
	pointing := metres * (1 + rise*rise) * norm(s.SD.Radians(), s.TiltSD.Radians())
	return known(s.Eye.Z+metres*rise-ground, norm(rise*r.Range.SD, rise*offAxis, pointing, groundSD))
}

package measure

import (
	"errors"
	"fmt"
	"math"

	"plotsphere/scene/tree"
	"plotsphere/sphere"
)

// How well the ground's slope is known, as the standard deviation of a gradient.
const (
	MappedSlopeSD  = 0.005
	UnknownSlopeSD = 0.1
)

const (
	worstShare = 0.2 // a length whose standard deviation is a larger share of it is withheld
	farthest   = 100 // metres
	tapeSD     = 0.03
	mapSD      = 0.15
)

// locate finds the range by every method that applies, and takes the surest. Where they disagree, the earlier
// holds: a tape can be misread, but a foot is often hidden. The stem map comes last whatever its accuracy,
// since it is what the photos are meant to test.
func (r *Result) locate(s Sight, others []Sight) {
	var refusals []string
	take := func(source RangeSource, metres Value, err error) Value {
		if err != nil {
			refusals = append(refusals, fmt.Sprintf("no range by %s: %v", source, err))
			return Value{}
		}
		agrees := math.Abs(metres.Value-r.Range.Value) <= 3*norm(metres.SD, r.Range.SD)
		if r.Range.Known && !agrees {
			r.remark("the range is %.2f m by %s but %.2f m by %s", r.Range.Value, r.RangeSource, metres.Value, source)
		}
		if !r.Range.Known || metres.SD < r.Range.SD && agrees {
			r.Range, r.RangeSource = metres, source
		}
		return metres
	}
	if s.Taped > 0 {
		take(ByTape, known(s.Taped, tapeSD), nil)
	}
	var crossing Crossing
	if len(others) > 0 {
		var err error
		crossing, err = Cross(append([]Sight{s}, others...))
		r.CrossedRange = take(ByTwoPoints, crossing.Range, err)
	}
	if s.Foot != nil {
		metres, err := s.footRange()
		r.FootRange = take(ByFoot, metres, err)
	}
	if !r.Range.Known && s.Mapped != nil && s.Placed {
		metres := known(s.Mapped.Sub(s.place()).Norm(), norm(mapSD, s.PositionSD))
		take(ByMap, metres, unsure(metres))
	}
	if !r.Range.Known || r.RangeSource == ByMap {
		r.Remarks = append(r.Remarks, refusals...)
	} else if len(others) > 0 && !r.CrossedRange.Known {
		r.Remarks = append(r.Remarks, refusals[0])
	}
	if !r.Range.Known || !s.Fixed() || r.RangeSource == ByMap {
		return
	}
	at, sd := s.along(s.Centre, r.Range.Value), norm(s.PositionSD, r.Range.SD, r.Range.Value*r.Bearing.SD*math.Pi/180)
	if r.CrossedRange.Known && crossing.SD < sd {
		at, sd = crossing.At, crossing.SD
	}
	r.X, r.Y = known(at.X, sd), known(at.Y, sd)
}

func unsure(metres Value) error {
	if !(metres.SD <= worstShare*metres.Value) {
		return fmt.Errorf("it would be unsure by more than %.0f%%", 100*worstShare)
	}
	return nil
}

// footRange returns the distance to the centre of what stands at the foot.
func (s Sight) footRange() (Value, error) {
	metres, err := s.GroundRange(*s.Foot, s.FootSD)
	if s.Width > 0 { // the foot is seen at its near side, where the stem is at its thickest
		flare := min(tree.FootCones.Radius(0)*math.Sin(s.Width.Radians()/2), 0.8)
		metres.Value /= 1 - flare
		metres.SD = norm(metres.SD/(1-flare), 0.15*flare*metres.Value)
	}
	return metres, err
}

// GroundRange returns the level distance at which a line of sight first meets the terrain.
func (s Station) GroundRange(d sphere.Vec, sd sphere.Angle) (Value, error) {
	const step, roughness = 0.1, 0.03 // metres
	rise := math.Tan(sphere.Elevation(d).Radians())
	clearance := func(metres float64) float64 { return s.Eye.Z + metres*rise - s.Terrain.Elevation(s.along(d, metres)) }
	metres := step
	for ; clearance(metres) > 0; metres += step {
		if metres > farthest {
			return Value{}, s.blameGround(errors.New("the line of sight does not meet the ground"))
		}
	}
	above, below := clearance(metres-step), clearance(metres)
	metres -= step * below / (below - above)
	// How far the line of sight and the ground may be apart there, over how fast they close.
	apart := norm(s.HeightSD, roughness, metres*s.SlopeSD, metres*(1+rise*rise)*norm(sd.Radians(), s.TiltSD.Radians()))
	span := min(1, metres)
	result := known(metres, apart*2*span/math.Abs(clearance(metres-span)-clearance(metres+span)))
	if err := unsure(result); err != nil && result.SD > step {
		return Value{}, s.blameGround(fmt.Errorf("the line of sight grazes the ground, so %w", err))
	}
	for before := step; before < metres-4*result.SD; before += step {
		if clearance(before) < apart*before/metres {
			return Value{}, errors.New("the line of sight skims a nearer rise of the ground")
		}
	}
	return result, nil
}

func (s Station) blameGround(err error) error {
	if s.SlopeSD >= UnknownSlopeSD {
		return errors.New("the slope of the ground is not known; give a taped range or a terrain, or say that the ground is level")
	}
	return err
}

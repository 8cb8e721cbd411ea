package measure

import (
	"errors"
	"fmt"
	"math"

	"plotsphere/scene/plot"
)

// Crossing is where the bearings to one thing meet.
type Crossing struct {
	At    plot.Point
	SD    float64 // the whole error on the map
	Range Value   // from the first sight's station
}

// Cross finds the place that best fits the bearings of several sights, each weighted by its error there.
func Cross(sights []Sight) (Crossing, error) {
	var c Crossing
	var xx, xy, yy, det float64
	sideways := make([]float64, len(sights)) // each bearing's error at the crossing, in metres
	for i, s := range sights {
		if sideways[i] = 1; !s.Fixed() {
			return c, errors.New("a photo's place or heading is unknown")
		}
	}
	for range 3 {
		var sum plot.Point
		xx, xy, yy = 0, 0, 0
		for i, s := range sights {
			n := s.across().Mul(1 / sideways[i])
			xx, xy, yy, sum = xx+n.X*n.X, xy+n.X*n.Y, yy+n.Y*n.Y, sum.Add(n.Mul(n.Dot(s.place())))
		}
		if det = xx*yy - xy*xy; det < 1e-6*(xx+yy)*(xx+yy) {
			return c, errors.New("the bearings are parallel")
		}
		c.At = plot.Point{X: yy*sum.X - xy*sum.Y, Y: xx*sum.Y - xy*sum.X}.Mul(1 / det)
		for i, s := range sights {
			const lean = 0.02 // metres between the stem's centres at the heights that were marked
			sideways[i] = norm(s.PositionSD, lean, c.At.Sub(s.place()).Norm()*norm(s.HeadingSD.Radians(), s.SD.Radians()))
		}
	}
	first := sights[0]
	ahead := c.At.Sub(first.place())
	u := ahead.Normalize()
	c.SD = math.Sqrt((xx + yy) / det)
	c.Range = known(ahead.Norm(), norm(first.PositionSD, math.Sqrt((yy*u.X*u.X-2*xy*u.X*u.Y+xx*u.Y*u.Y)/det)))
	if err := unsure(c.Range); err != nil {
		return c, fmt.Errorf("the bearings cross at too fine an angle for these poses, so %w", err)
	}
	return c, c.checkAgreement(sights, sideways)
}

// across returns the unit vector on the map at right angles to a sight.
func (s Sight) across() plot.Point {
	return plot.Point{X: s.Centre.X, Y: s.Centre.Y}.Normalize().Ortho()
}

// checkAgreement refuses sights that cannot be of one thing.
func (c Crossing) checkAgreement(sights []Sight, sideways []float64) error {
	const unlike = 0.2 // the share by which one stem's diameter may differ with the side and the height
	for i, s := range sights {
		ahead := c.At.Sub(s.place())
		metres := ahead.Norm()
		if ahead.Dot(plot.Point{X: s.Centre.X, Y: s.Centre.Y}) <= 0 || metres > farthest || math.Abs(ahead.Dot(s.across())) > 4*sideways[i] {
			return errors.New("the bearings do not meet, so they may be to different things")
		}
		own, first := diameter(s.Width, metres), diameter(sights[0].Width, c.Range.Value)
		if math.Abs(own-first) > max(own, first)*(unlike+2*c.SD/min(metres, c.Range.Value))+diameter(3*s.SD, metres) {
			return fmt.Errorf("the stem would be %.0f cm thick in one photo and %.0f cm in another, so they may be different stems", first, own)
		}
	}
	return nil
}

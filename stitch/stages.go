package stitch

import (
	"context"
	"image"
	"math"

	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// Stages is a stitch with its intermediate results, so that each can be shown.
type Stages struct {
	Joined  *Joined
	Nominal Rig // what the circles and the files gave, before the overlap was looked at
	Matches []Match

	nominal *ring
	band    float64 // the sine of the overlap's half width
}

// Match is one thing that the calibration found in both photos.
type Match struct {
	Pixels    [2]sphere.Pixel // by side
	Explained bool            // the fitted rig accounts for it
}

// Steps says which results a picture is made with. Each step but Toned needs those before it.
type Steps struct {
	Fitted bool // the calibrated rig, in place of the nominal one
	Toned  bool // exposure and vignetting
	Flowed bool
	Routed bool // the seam's path, in place of a straight cut
}

// Trace is Calibrate and Join, keeping what they find on the way.
func Trace(ctx context.Context, c *Capture, options Options, progress work.Progress) (*Stages, error) {
	rig, result, err := calibrate(ctx, c, options, progress.Span(0, 0.6))
	if err != nil {
		return nil, err
	}
	s := &Stages{}
	for i, matches := range [][]match{result.rejected, result.explained} {
		for _, m := range matches {
			s.Matches = append(s.Matches, Match{m.pixels, i == 1 && rig.Report.Calibrated})
		}
	}
	if s.Nominal, err = c.nominalRig(options); err != nil {
		return nil, err
	}
	s.Nominal.FrontPose = rig.FrontPose
	s.nominal = newRing(&s.Nominal)
	progress.Report("Placing the seam", 0.6)
	if s.Joined, err = Join(ctx, c, rig); err != nil {
		return nil, err
	}
	s.band = math.Sin(float64(s.Joined.halfWidth()) / degreesPerRadian)
	return s, nil
}

// SphereFromSeam returns the frame whose horizon is the seam and whose zenith is the front lens's axis.
// Its azimuth runs from the right over the top of the sphere, however the camera was held.
func (s *Stages) SphereFromSeam() sphere.Rotation {
	upright := sphere.Facing(s.Joined.forward).WorldFromCamera().Inverse()
	return sphere.Rotation{upright[2], upright[0], upright[1]}.Inverse()
}

// Compared reports whether a direction is in the band in which the lenses are compared, if both see it.
func (s *Stages) Compared(d sphere.Vec) bool { return math.Abs(d.Dot(s.Joined.forward)) <= s.band }

// Tone returns how much brighter the back photo was found, and how much darker either is at the seam, in stops.
func (s *Stages) Tone() (exposure, vignetting float64) {
	return -s.Joined.tone.exposure[1], s.Joined.tone.vignetting
}

// Flow returns where each lens sees what the sphere shows in a direction, or false outside the overlap.
func (s *Stages) Flow(d sphere.Vec) (seen [2]sphere.Vec, ok bool) {
	j := s.Joined
	at := j.spot(d)
	for _, side := range sides {
		seen[side] = j.direction(j.flow.seenBy(side, at))
	}
	from, to := j.overlap(at.along)
	return seen, at.across >= from && at.across <= to && s.Compared(d)
}

// Cost returns what it costs the seam to pass through a direction, in codes, or false where it cannot.
func (s *Stages) Cost(d sphere.Vec) (float64, bool) {
	at := s.Joined.grid.pixel(s.Joined.spot(d))
	column := s.Joined.costs[(int(at.X)-rasterPadding*s.Joined.grid.scale)%len(s.Joined.costs)]
	if at.Y < 0 || int(at.Y) >= len(column) {
		return 0, false
	}
	return float64(column[int(at.Y)]), true
}

// Step returns the difference in tone, in stops, that blending takes out in a direction.
func (s *Stages) Step(d sphere.Vec) float64 {
	at := s.Joined.spot(d)
	return s.Joined.step[1].at(spot{at.along, math.Abs(at.across - s.Joined.path.on(at.along))})
}

// Side returns the lens that a direction is taken from.
func (s *Stages) Side(d sphere.Vec, steps Steps) Side {
	past := -d.Dot(s.Joined.forward)
	if steps.Routed {
		at := s.Joined.spot(d)
		past = at.across - s.Joined.path.on(at.along)
	}
	if past > 0 {
		return Back
	}
	return Front
}

// Layer returns a view of what one lens saw, after some steps. What it did not see is transparent.
func (s *Stages) Layer(ctx context.Context, side Side, steps Steps, view sphere.Camera) (*image.RGBA, error) {
	j, r := s.Joined, s.nominal
	if steps.Fitted {
		r = j.ring
	}
	layer, photo := image.NewRGBA(image.Rectangle{Max: view.Projection.Bounds()}), j.capture.pictures[side]
	mapping := func(p sphere.Pixel) (sphere.Pixel, bool) {
		d, _ := view.Ray(p)
		if steps.Flowed {
			d = r.direction(j.flow.seenBy(side, r.spot(d)))
		}
		return r.optics[side].pixel(d)
	}
	if err := photo.Resample(ctx, layer, mapping); err != nil || !steps.Toned {
		return layer, err
	}
	return layer, work.Each(ctx, layer.Rect.Dy(), func(y int) {
		const run = 8 // pixels that share a gain
		for x := 0; x < layer.Rect.Dx(); x += run {
			d, _ := view.Ray(sphere.Pixel{X: float64(x + run/2), Y: float64(y) + 0.5})
			j.tone.gain(r.optics, side, d).apply(layer.Pix[layer.PixOffset(x, y):][:4*min(run, layer.Rect.Dx()-x)])
		}
	})
}

package stitch

import (
	"context"
	"image"
	"math"
	"math/rand/v2"
	"slices"

	"plotsphere/sphere"
	"plotsphere/sphere/robust"
	"plotsphere/sphere/work"
)

// sighting is a piece of one lens's rim found again in the other lens's picture.
type sighting struct {
	front spot // on a ring with no overlap
	shift spot // to the back lens's spot: along is the roll between the lenses, and across their overlap
}

// attempt says where to look: a range of rolls between the lenses, and how far inside the rim
// the pieces are taken, all in degrees.
type attempt struct {
	fromRoll, toRoll int
	depths           []float64
}

// attempts has the cheap and likely first. Most cameras are upright in both photos, and nearly all others turned by quarters.
var attempts = []attempt{
	{-6, 6, []float64{0}}, {-10, 10, []float64{0, 3, 6}},
	{170, 190, []float64{0, 3}}, {80, 100, []float64{0, 3}}, {260, 280, []float64{0, 3}},
	{0, 359, []float64{0}},
}

// findOverlap finds the field of view and the turn between the lenses roughly, knowing neither.
// It returns false if the rims show nothing in common.
func findOverlap(ctx context.Context, c *Capture, rig Rig, free freedom) (Rig, bool, error) {
	r, p, err := rimTextures(ctx, c, rig)
	if err != nil {
		return rig, false, err
	}
	sightings, err := sightOverlap(ctx, r, p, free.up)
	if len(sightings) == 0 {
		return rig, false, err
	}
	var matches []match
	var overlaps []float64
	for _, s := range sightings {
		pixels := [2]sphere.Pixel{r.pixel(Front, s.front), r.pixel(Back, s.front.plus(s.shift, 1))}
		matches, overlaps = append(matches, match{pixels, 0.2}), append(overlaps, s.shift.across)
	}
	if !free.knownScale {
		lens, _ := rig.lens(Front) // the rig has been checked
		rim, seam := lens.Radius(90*sphere.Degree), lens.Radius(sphere.Degrees(90-robust.Median(overlaps)/2))
		rig.FOV = 2 * lens.Angle(rim*rim/seam).Degrees()
	}
	if free.turn {
		rig.BackPose = poseOf(sphere.About(r.forward, sphere.Degrees(sightings[0].shift.along)).Mul(rig.BackPose.Rotation()))
	}
	free.centres, free.bend = false, false
	if rough := fitRig(rig, matches, free).rig; rough.Check() == nil {
		return rough, true, nil
	}
	return free.nominal, false, nil
}

// rimTextures unwraps both pictures as if their rims just met.
func rimTextures(ctx context.Context, c *Capture, rig Rig) (*ring, pair, error) {
	const widestOverlap = 44 // as seen on this ring; a field of view of 238 degrees
	rig.FOV = 180
	r := newRing(&rig).measured(0.5)
	p, err := r.textures(ctx, c, raster{scale: 2, half: widestOverlap})
	return r, p, err
}

// sightOverlap returns sightings that agree on the overlap, or none.
func sightOverlap(ctx context.Context, r *ring, p pair, up sphere.Vec) ([]sighting, error) {
	const ample = 24
	nearness := r.nearness(up)
	for _, a := range attempts {
		found := agreeing(sightRims(ctx, r, p, a), nearness)
		if len(found) > 0 && len(found) < ample {
			// With the roll known, it is cheap to look at more of the picture.
			roll := int(math.Round(found[0].shift.along))
			found = agreeing(sightRims(ctx, r, p, attempt{roll - 2, roll + 2, []float64{0, 3, 6, 9}}), nearness)
		}
		if len(found) > 0 || ctx.Err() != nil {
			return found, ctx.Err()
		}
	}
	return nil, nil
}

// sightRims looks for pieces of each lens's rim in the other lens.
func sightRims(ctx context.Context, r *ring, p pair, a attempt) []sighting {
	const pieces, length, width = 48, 14, 3 // length and width in degrees
	const weakest = 0.45
	g := p[Front].raster
	scale := float64(g.scale)
	found := make([]sighting, pieces*len(a.depths))
	_ = work.Each(ctx, len(found), func(i int) { // the caller checks for cancellation
		side := Side(i % 2)
		middle := spot{along: 360 * float64(i%pieces) / pieces}
		middle.across = r.reach[side].on(middle.along) - side.outward()*(a.depths[i/pieces]+width/2.0)
		window := g.window(middle, length, width)
		sign := int(side.outward())
		shifts := image.Rectangle{image.Pt(a.fromRoll, 0).Mul(sign * g.scale), image.Pt(a.toRoll, g.half).Mul(sign * g.scale)}.Canon()
		best, score := p[side].search(window, p[1-side], shifts)
		s := sighting{middle, spot{float64(sign*best.X) / scale, float64(sign*best.Y) / scale}}
		if side == Back {
			s.front = middle.plus(s.shift, -1)
		}
		if score > weakest {
			found[i] = s
		}
	})
	return slices.DeleteFunc(found, func(s sighting) bool { return s == sighting{} })
}

// window returns the pixels of a rectangle whose sides are given in degrees.
func (g raster) window(middle spot, along, across int) image.Rectangle {
	centre, size := g.pixel(middle), image.Pt(along, across).Mul(g.scale)
	return image.Rectangle{Max: size}.Add(image.Pt(int(math.Round(centre.X)), int(math.Round(centre.Y))).Sub(size.Div(2)))
}

// agreeing returns the most sightings that one roll, overlap, tilt and ground explain, or none if they are too few.
func agreeing(sightings []sighting, nearness func(spot) float64) []sighting {
	const (
		fewest, trials = 8, 300
		steepestTilt   = 12  // degrees
		slack          = 1.5 // degrees, for parallax and off-centre circles
	)
	if len(sightings) < fewest {
		return nil
	}
	// A tilt between the lenses widens the overlap on one side and narrows it on the other,
	// and the parallax of the ground narrows it below.
	overlaps := make([]observation, len(sightings))
	for i, s := range sightings {
		sin, cos := math.Sincos(s.front.along / degreesPerRadian)
		overlaps[i] = observation{[]float64{1, cos, sin, -nearness(s.front)}, s.shift.across}
	}
	random := rand.New(rand.NewPCG(1, 1))
	noGround := observation{slopes: []float64{0, 0, 0, 1}}
	var best []sighting
	for trial := range trials {
		pick := func() int { return random.IntN(len(sightings)) }
		a := pick()
		sample := []observation{overlaps[a], overlaps[pick()], overlaps[pick()], noGround}
		if trial%2 == 1 {
			sample[3] = overlaps[pick()]
		}
		model := leastSquares(sample, []float64{1, 1, 1, 1})
		if math.Hypot(model[1], model[2]) > steepestTilt || model[3] < -slack || model[3] > steepestTilt {
			continue
		}
		var agree []sighting
		for i, s := range sightings {
			if math.Abs(overlaps[i].miss(model)) < slack && math.Abs(math.Remainder(s.shift.along-sightings[a].shift.along, 360)) < slack {
				agree = append(agree, s)
			}
		}
		if len(agree) > len(best) {
			best = agree
		}
	}
	if len(best) < max(fewest, len(sightings)/4) {
		return nil
	}
	return best
}

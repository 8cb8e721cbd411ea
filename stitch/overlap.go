package stitch

import (
	"context"
	"image"
	"math"
	"math/rand/v2"
	"slices"

	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// sighting is a piece of one lens's rim found again in the other lens's picture.
type sighting struct {
	front spot // on a ring with no overlap
	shift spot // to the back lens's spot: along is the roll between the lenses, and across their overlap
}

// findOverlap finds the field of view and the turn between the lenses roughly, knowing neither.
// It returns false if the rims show nothing in common.
func findOverlap(ctx context.Context, c *Capture, rig Rig, free freedom) (Rig, bool, error) {
	bare := rig
	bare.FOV = 180
	r := newRing(&bare).measured(0.5)
	const widestOverlap = 44 // as seen on the bare ring; a field of view of 238 degrees
	p, err := r.textures(ctx, c, raster{scale: 2, half: widestOverlap})
	if err != nil {
		return rig, false, err
	}
	// Most cameras are upright in both photos, and nearly all others turned by quarters.
	for _, rolls := range [][2]int{{-8, 8}, {172, 188}, {82, 98}, {262, 278}, {0, 359}} {
		sightings, err := sightRims(ctx, r, p, rolls[0], rolls[1])
		if err != nil {
			return rig, false, err
		}
		if sightings = agreeing(sightings); len(sightings) == 0 {
			continue
		}
		var matches []match
		var overlaps []float64
		for _, s := range sightings {
			pixels := [2]sphere.Pixel{r.pixel(Front, s.front), r.pixel(Back, s.front.plus(s.shift, 1))}
			matches, overlaps = append(matches, match{pixels, 0.2}), append(overlaps, s.shift.across)
		}
		if free.fov {
			rig.FOV = 180 * 180 / (180 - median(overlaps))
		}
		if free.turn {
			rig.BackPose = poseOf(sphere.About(r.forward, sphere.Degrees(sightings[0].shift.along)).Mul(rig.BackPose.Rotation()))
		}
		return fitRig(rig, matches, freedom{fov: free.fov, turn: free.turn}).rig, true, nil
	}
	return rig, false, nil
}

// sightRims looks for pieces of each lens's rim in the other lens, within a range of rolls in degrees.
func sightRims(ctx context.Context, r *ring, p pair, fromRoll, toRoll int) ([]sighting, error) {
	const pieces, length, depth = 48, 14, 3 // length and depth in degrees
	const weakest = 0.45
	g := p[Front].raster
	scale := float64(g.scale)
	found := make([]sighting, pieces)
	err := work.Each(ctx, pieces, func(i int) {
		side := Side(i % 2)
		middle := spot{along: 360 * float64(i) / pieces}
		middle.across = r.reach[side].on(middle.along) - side.outward()*depth/2
		window := g.window(middle, length, depth)
		sign := int(side.outward())
		shifts := image.Rectangle{image.Pt(fromRoll, 0).Mul(sign * g.scale), image.Pt(toRoll, g.half).Mul(sign * g.scale)}.Canon()
		best, score := p[side].search(window, p[1-side], shifts)
		s := sighting{middle, spot{float64(sign*best.X) / scale, float64(sign*best.Y) / scale}}
		if side == Back {
			s.front = middle.plus(s.shift, -1)
		}
		if score > weakest {
			found[i] = s
		}
	})
	return slices.DeleteFunc(found, func(s sighting) bool { return s == sighting{} }), err
}

// window returns the pixels of a rectangle whose sides are given in degrees.
func (g raster) window(middle spot, along, across int) image.Rectangle {
	centre, size := g.pixel(middle), image.Pt(along, across).Mul(g.scale)
	return image.Rectangle{Max: size}.Add(image.Pt(int(math.Round(centre.X)), int(math.Round(centre.Y))).Sub(size.Div(2)))
}

// agreeing returns the most sightings that one roll, overlap and tilt explain, or none if they are too few.
func agreeing(sightings []sighting) []sighting {
	const (
		fewest, trials = 8, 300
		steepestTilt   = 12  // degrees
		slack          = 1.2 // degrees, for parallax and off-centre circles
	)
	if len(sightings) < fewest {
		return nil
	}
	// A tilt between the lenses widens the overlap on one side and narrows it on the other.
	overlaps := make([]observation, len(sightings))
	for i, s := range sightings {
		sin, cos := math.Sincos(s.front.along / degreesPerRadian)
		overlaps[i] = observation{[]float64{1, cos, sin}, s.shift.across}
	}
	random := rand.New(rand.NewPCG(1, 1))
	var best []sighting
	for range trials {
		a, b, c := random.IntN(len(sightings)), random.IntN(len(sightings)), random.IntN(len(sightings))
		model := leastSquares([]observation{overlaps[a], overlaps[b], overlaps[c]}, []float64{1, 1, 1})
		if math.Hypot(model[1], model[2]) > steepestTilt {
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
	if len(best) < max(fewest, len(sightings)/3) {
		return nil
	}
	return best
}

// Package calliper measures a stem where someone has clicked it. A network reads the stem's edges and foot in
// close-ups, and two smooth curves that taper and flare together sharpen the edges. docs/annotating.md gives its accuracy.
package calliper

import (
	"cmp"
	"context"
	"math"

	"plotsphere/scene/plot"
	"plotsphere/sphere"
)

// Hint is a rough idea of a stem. Its width may be wrong by half, and any part may be 0 for unknown.
type Hint struct {
	Width, Lean sphere.Angle // the top is to the right if Lean is positive
	Foot        sphere.Angle // an elevation
}

// Reading is a stem at the elevation of a click.
type Reading struct {
	Seen        bool         // the network takes it for a stem, and both edges show
	Left, Right sphere.Angle // azimuths
	SD          sphere.Angle // of either

	Foot   sphere.Vec // where its near side meets the ground, seen or not
	FootSD sphere.Angle
}

// Measure reads the stem under a click, which is a direction in the plot's frame. Near the poles it sees none.
func Measure(ctx context.Context, picture *sphere.Picture, plotFromPhoto sphere.Rotation, click sphere.Vec, hint Hint) (Reading, error) {
	const steepest, sdOfMiss = 75 * sphere.Degree, 1.3 // the network gives mean errors
	if sphere.Elevation(click).Abs() > steepest {
		return Reading{}, nil
	}
	s := &site{
		picture: picture, photoFromPlot: plotFromPhoto.Inverse(), finest: 2 * math.Pi / picture.Projection().(sphere.Equirect).Full.X,
		azimuth: sphere.Azimuth(click).Radians(), rise: math.Tan(sphere.Elevation(click).Radians()),
	}
	seen, err := s.sight(ctx, hint)
	if err != nil {
		return Reading{}, err
	}
	r, err := s.edges(ctx, &seen)
	foot := s.rise - seen.fall.value()
	r.Foot = sphere.Toward(sphere.Angle(s.azimuth+seen.centre.value()+seen.shear.value()*seen.fall.value()), sphere.Angle(math.Atan(foot)))
	r.FootSD = sphere.Angle(sdOfMiss * seen.fall.sd() / (1 + foot*foot))
	return r, err
}

// sight looks round the hint, and again round what it saw while that filled the close-ups or reached below them.
func (s *site) sight(ctx context.Context, hint Hint) (seen consensus, err error) {
	const usualWidth, usualHeight, tries = 2 * sphere.Degree, 4, 3 // the second in widths
	width, shear := cmp.Or(hint.Width, usualWidth).Radians(), -math.Tan(hint.Lean.Radians())
	fall := usualHeight * width
	if hint.Foot != 0 {
		fall = s.rise - math.Tan(hint.Foot.Radians())
	}
	for range tries {
		if seen, err = s.lookRound(ctx, width, fall, shear); err != nil || seen.width.value() < 1.2*width && seen.fall.value() < 1.25*fall {
			break
		}
		width, fall, shear = seen.width.value(), seen.fall.value(), seen.shear.value()
	}
	return seen, err
}

// edges moves the edges that the network saw onto smooth curves. Those are the sharper, but may follow
// a shadow or a stem behind, so one that is faint or far from the network's edge counts for little.
func (s *site) edges(ctx context.Context, seen *consensus) (Reading, error) {
	const narrowest, faint, near = 6, 3, 3 // pixels of a guide; in evidence; in the network's errors
	const most = 0.8                       // the trust in a perfect curve
	centre, width, unsure := seen.centre.value(), seen.width.value(), seen.width.sd()
	s.metre = min(max(seen.fall.value(), 1.2*width), 30*width) / plot.BreastHeight
	f, err := s.follow(ctx, usualOutline(centre, max(width, narrowest*s.finest), -seen.shear.value()*s.metre))
	if err != nil {
		return Reading{}, err
	}
	if f, err = s.peelStemsBehind(ctx, f); err != nil {
		return Reading{}, err
	}
	curves, err := s.sharpen(ctx, f)
	at, sd := [2]sphere.Angle{}, unsure/math.Sqrt2
	for side, way := range outward {
		read := centre + way*width/2
		apart := curves[side].at(levelAt(0)) - read
		trust := most * math.Exp(-square(apart/unsure/near)) / (1 + math.Exp((faint-f.edges[side].score)/1.5))
		at[side], sd = sphere.Angle(s.azimuth+read+min(max(trust*apart, -width/4), width/4)), math.Hypot(sd, (most-trust)*apart/3)
	}
	shown := min(f.edges[0].score, f.edges[1].score) > faint
	return Reading{Seen: shown && seen.chance.value() > 0.5, Left: at[0], Right: at[1], SD: sphere.Angle(sd)}, err
}

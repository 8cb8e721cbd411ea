// Package calliper measures a stem where someone has clicked it. It fits two smooth edges that taper and flare
// together, from the foot to three metres above the click, and tells the stem from one of the same colour behind it.
// docs/annotating.md gives its accuracy.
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
	Left, Right sphere.Angle // azimuths
	SD          sphere.Angle // of either
	Clarity     float64      // the evidence for the fainter edge; 15 if it is plain all the way

	// Foot is the direction in which the bark ends. Moss and herbs put it too high, but seldom does anything put it too low.
	Foot   sphere.Vec
	FootSD sphere.Angle
}

// Degrees of clarity. Below Faint an edge is a guess, below Clear it may be a mark on the bark,
// and below Plain the border of a shadow.
const (
	Faint = 3
	Clear = 5
	Plain = 8
)

// Measure reads the stem under a click, which is a direction in the plot's frame. Near the poles it sees none.
func Measure(ctx context.Context, picture *sphere.Picture, plotFromPhoto sphere.Rotation, click sphere.Vec, hint Hint) (Reading, error) {
	const steepest = 75 * sphere.Degree
	if sphere.Elevation(click).Abs() > steepest {
		return Reading{}, nil
	}
	s := &site{
		picture: picture, photoFromPlot: plotFromPhoto.Inverse(), finest: 2 * math.Pi / picture.Projection().(sphere.Equirect).Full.X,
		azimuth: sphere.Azimuth(click).Radians(), rise: math.Tan(sphere.Elevation(click).Radians()),
	}
	f, err := s.fitAtBestWidth(ctx, hint)
	if err != nil {
		return Reading{}, err
	}
	s.metre = f.metre
	whole, proven := f.outline().width(), f.proven
	if f, err = s.peelStemsBehind(ctx, f); err != nil {
		return Reading{}, err
	}
	o, err := s.sharpen(ctx, f)
	if err != nil {
		return Reading{}, err
	}
	const mostOfIt = 0.7
	depth, depthSD, err := s.barkEnd(ctx, o, o.axis().offset, mostOfIt)
	clarity := f.clarity()
	if proven {
		clarity = max(clarity, Clear)
	}
	foot, breast := s.rise-depth*s.metre, levelAt(0)
	return Reading{
		Left: sphere.Angle(s.azimuth + o[0].at(breast)), Right: sphere.Angle(s.azimuth + o[1].at(breast)), SD: sphere.Angle(s.sd(f, whole)), Clarity: clarity,
		Foot:   sphere.Toward(sphere.Angle(s.azimuth+o.axis().at(levelAt(-depth))), sphere.Angle(math.Atan(foot))),
		FootSD: sphere.Angle(depthSD * s.metre / (1 + foot*foot)),
	}, err
}

// fitAtBestWidth starts from the hint's width, and from half of it in case a thinner stem stands before the hinted one.
// Without a hint it starts from a usual width, and doubles that until the fit is sound.
func (s *site) fitAtBestWidth(ctx context.Context, hint Hint) (fit, error) {
	const usual, widest = 2 * sphere.Degree, 20 * sphere.Degree
	from := func(width sphere.Angle, strict bool) (fit, error) {
		start := *s
		start.strict = strict
		return start.fitFrom(ctx, Hint{max(width, sphere.Angle(narrowest*s.finest)), hint.Lean, hint.Foot})
	}
	width := cmp.Or(hint.Width, usual)
	wide, err := from(width, false)
	for err == nil && hint.Width == 0 && wide.suspect() && 2*width < widest {
		width *= 2
		wide, err = from(width, false)
	}
	if err != nil {
		return wide, err
	}
	narrow, err := from(0.45*width, true)
	if err != nil {
		return wide, err
	}
	before, err := s.standsBefore(ctx, narrow, wide)
	if narrow.proven = before; before {
		return narrow, nil
	}
	return wide, err
}

const narrowest = 6 // pixels that a guide is wide, at least

// suspect reports whether a fit may be only a part of a stem. People click near the middle.
func (f fit) suspect() bool { return f.clarity() < Clear || f.outline().offCentre() > 0.7 }

// fitFrom finds the size of a metre by where the bark ends, and then the edges.
func (s site) fitFrom(ctx context.Context, hint Hint) (fit, error) {
	const usualHeight = 4 // widths from the foot to breast height
	width, toFoot := hint.Width.Radians(), s.rise-math.Tan(hint.Foot.Radians())
	if hint.Foot == 0 || toFoot < 1.2*width || toFoot > 30*width {
		toFoot = usualHeight * width
	}
	s.metre = toFoot / plot.BreastHeight
	rough, err := s.follow(ctx, usualOutline(width, math.Tan(hint.Lean.Radians())*s.metre), firstPass)
	if err != nil {
		return fit{}, err
	}
	lean := rough.outline().axis().lean / s.metre
	depth, sd, err := s.barkEnd(ctx, rough.outline(), 0, 0.25)
	if err != nil {
		return fit{}, err
	}
	// Bark that goes on below the hint is believed. Bark that ends a little above it is more likely hidden.
	if share := depth / plot.BreastHeight; share > 1.1 && sd < 0.3 || share < 0.6 && sd < 0.2 {
		s.metre *= share
	}
	return s.follow(ctx, usualOutline(width, lean*s.metre), firstPass, secondPass, lastPass)
}

// sd returns the standard deviation of a fit's edges, in radians. It was of a whole width before it was peeled.
func (s *site) sd(f fit, whole float64) float64 {
	const sharpest, fromBelow, guessed = 0.35, 0.04, 0.4 // pixels; shares of the width
	share := guessed * math.Exp(-max(0, f.clarity())/1.4)
	if f.edges[0].hidden() || f.edges[1].hidden() {
		share = max(share, fromBelow, min(whole/f.outline().width()-1, 1)/6)
	}
	return math.Hypot(sharpest*s.finest, share*f.outline().width())
}

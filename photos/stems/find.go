package stems

import (
	"context"
	"errors"
	"math"
	"slices"

	"plotsphere/photos/stems/network"
	"plotsphere/sphere"
	"plotsphere/sphere/robust"
	"plotsphere/sphere/work"
)

// ErrNoStem is the refusal of a click that is on no stem with two clear edges.
var ErrNoStem = errors.New("there is no stem with two clear edges here")

const (
	finestPixel = sphere.FullTurn / 4400 // more detail only shows more bark
	widestStem  = 40 * sphere.Degree
)

// Survey is the stems round the horizon of one sphere.
type Survey struct {
	Stems []*Stem // the most certain first; none covers another
	// Others are fainter traces, and other readings of the same bark. They can bear out a stem that is expected.
	Others []*Stem

	finest *level
}

// Find surveys a sphere that a rotation levels, to within a few degrees.
func Find(ctx context.Context, picture *sphere.Picture, plotFromPhoto sphere.Rotation) (*Survey, error) {
	return findAround(ctx, picture, plotFromPhoto, max(pixelOf(picture), finestPixel))
}

// Glance is Find at a third of the detail: enough for the nearer stems and their lean.
func Glance(ctx context.Context, picture *sphere.Picture, plotFromPhoto sphere.Rotation) (*Survey, error) {
	return findAround(ctx, picture, plotFromPhoto, max(pixelOf(picture), 3*finestPixel))
}

func findAround(ctx context.Context, picture *sphere.Picture, plotFromPhoto sphere.Rotation, pixel sphere.Angle) (*Survey, error) {
	const half = sphere.FullTurn/2 + widestStem/2 // so that a stem on the wrap is whole at one end
	b, err := newBand(ctx, picture, plotFromPhoto, -half, half, -52*sphere.Degree, 42*sphere.Degree, pixel)
	if err != nil {
		return nil, err
	}
	return b.survey(ctx, 25*sphere.Degree, func(s *Stem) bool { return s.Middle().Centre().Abs() < sphere.FullTurn/2+sphere.Degree })
}

// Snap returns the stem that a direction in the plot's frame points at.
func Snap(ctx context.Context, picture *sphere.Picture, plotFromPhoto sphere.Rotation, toward sphere.Vec) (*Stem, error) {
	const steepest = 75 * sphere.Degree
	azimuth, elevation := sphere.Azimuth(toward), sphere.Elevation(toward)
	low, high := max(min(elevation, 0)-50*sphere.Degree, -steepest), min(max(elevation, 0)+40*sphere.Degree, steepest)
	b, err := newBand(ctx, picture, plotFromPhoto, azimuth-widestStem, azimuth+widestStem, low, high, max(pixelOf(picture), finestPixel))
	if err != nil {
		return nil, err
	}
	survey, err := b.survey(ctx, elevation+15*sphere.Degree, func(s *Stem) bool { return (s.Middle().Centre() - azimuth).Abs() < 0.7*widestStem })
	if err != nil {
		return nil, err
	}
	if under := survey.Under(toward); len(under) > 0 {
		return under[0], nil
	}
	return nil, ErrNoStem
}

// Under returns the stems that a direction points at, the likeliest first. Someone who clicks has seen one, so faint ones count.
func (s *Survey) Under(toward sphere.Vec) []*Stem {
	azimuth, elevation := sphere.Azimuth(toward), sphere.Elevation(toward)
	return slices.DeleteFunc(slices.Concat(s.Stems, s.Others), func(stem *Stem) bool {
		beyond := (stem.High - stem.Low) / 3 // something may cross it just where it is clicked
		if elevation > stem.High+beyond || elevation < min(stem.Foot-sphere.Degree, stem.Low-stem.middle.Width()) {
			return true
		}
		at := stem.At(elevation)
		return (azimuth - at.Centre()).Normalized().Abs() > at.Width()/2+stem.pixel
	})
}

// survey finds, at every scale, the wanted stems that start below an elevation.
func (b *band) survey(ctx context.Context, highest sphere.Angle, wanted func(*Stem) bool) (*Survey, error) {
	const faintest, narrowestHalved = 0.08, 9
	levels := []*level{{band: b}}
	for b.h >= 4*network.StepY && b.w > 4*network.Widest {
		half, err := b.halved(ctx)
		if err != nil {
			return nil, err
		}
		b, levels = half, append(levels, &level{band: half})
	}
	if err := read(ctx, levels); err != nil {
		return nil, err
	}
	found := make([][]*Stem, len(levels))
	if err := work.Each(ctx, len(levels), func(i int) {
		for _, trace := range levels[i].traces() {
			s := levels[i].describe(trace)
			if s.Confidence > faintest && s.upright(highest) && (i == 0 || s.middle.Width() > narrowestHalved*s.pixel) && wanted(s) {
				found[i] = append(found[i], s)
			}
		}
	}); err != nil {
		return nil, err
	}
	survey := &Survey{finest: levels[0]}
	survey.Stems, survey.Others = choose(slices.Concat(found...))
	all := slices.Concat(survey.Stems, survey.Others)
	return survey, work.Each(ctx, len(all), func(i int) { sharpen(all[i], levels) })
}

// Density returns how many stems of about some width the survey has, per radian and per unit of the width's logarithm.
// Each counts by its Weight. It counts one more than there are, so that a match with a lone wide stem is not taken for proof.
func (s *Survey) Density(width sphere.Angle) float64 {
	const blur = 0.3
	density := 1.0
	for _, stem := range s.Stems {
		density += stem.Weight() * robust.Bell(math.Log(float64(stem.middle.Width()/width)), blur)
	}
	return density / (2 * math.Pi)
}

// Pixel returns the angle of the finest detail that was looked at.
func (s *Survey) Pixel() sphere.Angle { return sphere.Angle(s.finest.pixel) }

// Shows returns the chance of each cover in a direction. All are 0 beyond the survey, and where the photo is black.
func (s *Survey) Shows(azimuth, elevation sphere.Angle) [network.Covers]float64 {
	l := s.finest
	x, y := l.column(azimuth.Normalized().Radians()), l.row(elevation.Radians())
	if x < 0 || y < 0 || x >= float64(l.w) || y >= float64(l.h) || l.black(int(x), int(y)) {
		return [network.Covers]float64{}
	}
	return l.mixes[int(y)/network.CellHeight*l.columns()+int(x)/network.CellWidth].Chances()
}

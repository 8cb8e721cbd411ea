package stems

import (
	"context"
	"errors"
	"math"
	"slices"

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

	band *band
}

// Find surveys a sphere that a rotation levels, to within a few degrees.
func Find(ctx context.Context, picture *sphere.Picture, plotFromPhoto sphere.Rotation) (*Survey, error) {
	const few = 100
	pixel := max(pixelOf(picture), finestPixel)
	survey, err := findAround(ctx, picture, plotFromPhoto, pixel)
	if err != nil || len(survey.Stems) >= few {
		return survey, err
	}
	// Where stems are hard to see, each counts, and a trace may fail at one scale that holds at the next.
	between, err := findAround(ctx, picture, plotFromPhoto, pixel*math.Sqrt2)
	if err != nil {
		return nil, err
	}
	survey.Stems, survey.Others = choose(slices.Concat(survey.Stems, survey.Others, between.Stems, between.Others))
	return survey, nil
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
	const faintest = 0.05
	var maps []*edgeMap
	for level := b; level.h >= (seedBlocks+2)*blockRows && level.w > 2*widest; {
		m, err := newEdgeMap(ctx, level, highest)
		if err != nil {
			return nil, err
		}
		maps = append(maps, m)
		if level, err = level.halved(ctx); err != nil {
			return nil, err
		}
	}
	found := make([][]*Stem, len(maps))
	err := work.Each(ctx, len(maps), func(level int) {
		narrowest := 8.0
		if level == 0 {
			narrowest = 3
		}
		for _, trace := range maps[level].traces(narrowest) {
			if s := maps[level].describe(trace); s.Confidence > faintest && wanted(s) {
				found[level] = append(found[level], s)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	survey := &Survey{band: b}
	survey.Stems, survey.Others = choose(slices.Concat(found...))
	all := slices.Concat(survey.Stems, survey.Others)
	return survey, work.Each(ctx, len(all), func(i int) {
		if all[i].Confidence > leastConfidence {
			sharpen(all[i], maps)
		}
		b.findFoot(all[i])
	})
}

// Density returns how many stems of about some width the survey has, per radian and per unit of the width's logarithm.
// It counts one more than there are, so that a match with a lone wide stem is not taken for proof.
func (s *Survey) Density(width sphere.Angle) float64 {
	const blur = 0.3
	density := 1.0
	for _, stem := range s.Stems {
		density += stem.Confidence * robust.Bell(math.Log(float64(stem.middle.Width()/width)), blur)
	}
	return density / (2 * math.Pi)
}

// Pixel returns the angle of the finest detail that was looked at.
func (s *Survey) Pixel() sphere.Angle { return sphere.Angle(s.band.pixel) }

// Colour returns the mean colour across some width in a direction, or false where the photo shows nothing.
func (s *Survey) Colour(azimuth, elevation, width sphere.Angle) (Colour, bool) {
	b := s.band
	x, y, half := b.column(azimuth.Normalized().Radians()), b.row(elevation.Radians()), width.Radians()/b.pixel/2
	colour := b.mean(x-half, x+half, int(y))
	return colour, y >= 0 && y < float64(b.h) && colour[0] > logLevel[3]
}

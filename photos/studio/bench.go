package studio

import (
	"context"
	"errors"
	"image"

	"plotsphere/photos/simulated"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
	"plotsphere/stitch"
)

// The simulated camera's circle in pixels, while a slider moves and at rest.
const roughDiameter, fineDiameter = 572, 1500

// errSlow is the answer, in a hurry, for something that takes a second or more to make.
var errSlow = errors.New("not ready")

// memo keeps the last value that was made.
type memo[K comparable, V any] struct {
	key   K
	value V
	made  bool
}

func (m *memo[K, V]) has(key K) bool { return m.made && m.key == key }

func (m *memo[K, V]) get(key K, build func() (V, error)) (V, error) {
	if m.has(key) {
		return m.value, nil
	}
	value, err := build()
	if err == nil {
		*m = memo[K, V]{key, value, true}
	}
	return value, err
}

// bench takes and stitches the photos of one source, and keeps the last of each kind.
type bench struct {
	*Source
	world         simulated.Forest
	glimpse, wall memo[sphere.Vec, *sphere.Picture] // all round a pivot, rough and sharp
	photos        memo[State, simulated.Pair]
	stitched      memo[State, *stitched]
}

// backdrop returns the world as a picture round the tripod, which is quick to photograph.
// It stands at the stem's distance, so the stem has its true parallax.
func (b *bench) backdrop(ctx context.Context, t tripod, hurry bool) (_ simulated.Backdrop, err error) {
	backdrop := simulated.Backdrop{Picture: b.photo.Picture, PictureFromPlot: b.photo.PlotFromPhoto.Inverse(), Centre: t.pivot, Radius: t.stem.distance}
	if b.forest == nil {
		return backdrop, nil
	}
	kept, width := &b.wall, 1600
	if hurry && !kept.has(t.pivot) {
		kept, width = &b.glimpse, 400
	}
	backdrop.PictureFromPlot = sphere.Identity()
	backdrop.Picture, err = kept.get(t.pivot, func() (*sphere.Picture, error) {
		projection := sphere.NewEquirect(image.Pt(width, width/2))
		pixels, err := b.world.See(ctx, sphere.Camera{Position: t.pivot, PlotFromCamera: sphere.Identity(), Projection: projection})
		if err != nil {
			return nil, err
		}
		return sphere.NewPicture(pixels, projection), nil
	})
	return backdrop, err
}

// shoot returns the simulated photos. In a hurry, unless they are kept, they are small and of the backdrop.
func (b *bench) shoot(ctx context.Context, s State, hurry bool) (simulated.Camera, simulated.Pair, error) {
	t, camera := s.setUp(b.forest), s.camera(fineDiameter)
	take := func() (_ simulated.Pair, err error) {
		var world simulated.World = &b.world
		if hurry || b.forest == nil {
			if world, err = b.backdrop(ctx, t, hurry); err != nil {
				return simulated.Pair{}, err
			}
		}
		return camera.Shoot(ctx, world, t.pivot, t.plotFromFront(s))
	}
	if hurry && !b.photos.has(s.photographic()) {
		camera.Diameter = roughDiameter
		pair, err := take()
		return camera, pair, err
	}
	pair, err := b.photos.get(s.photographic(), take)
	return camera, pair, err
}

// stitch returns the source's own pair, or else the simulated photos, as the real stitcher treats them.
func (b *bench) stitch(ctx context.Context, s State, hurry bool, progress work.Progress) (*stitched, error) {
	if b.pair != nil {
		return b.pair, nil
	}
	if hurry && !b.stitched.has(s.photographic()) {
		return nil, errSlow
	}
	return b.stitched.get(s.photographic(), func() (*stitched, error) {
		progress.Report("Taking the photos", 0)
		_, pair, err := b.shoot(ctx, s, false)
		if err != nil {
			return nil, err
		}
		capture, err := stitch.NewCapture(stitch.Camera{}, pair[:]...)
		if err != nil {
			return nil, err
		}
		result, err := stitchTraced(ctx, capture, stitch.Options{Level: stitch.LevelNone}, progress.Span(0.6, 1))
		if err == nil && b.forest == nil { // the sphere that was given, not a copy of it
			result.sphere = b.photo
			result.sphere.PlotFromPhoto = s.setUp(nil).plotFromFront(s).Inverse().Mul(b.photo.PlotFromPhoto)
		}
		return result, err
	})
}

package photos

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"strings"

	"plotsphere/photos/imagefile"
	"plotsphere/sphere"
	"plotsphere/sphere/safefile"
	"plotsphere/sphere/work"
	"plotsphere/stitch"
)

// Fisheyes is an opened capture: two fish-eye photos, or one frame with both circles.
type Fisheyes struct {
	Paths    []string
	Capture  *stitch.Capture
	Metadata imagefile.Metadata // of the front photo
}

// Stitched is a sphere and the rig that it was made with.
type Stitched struct {
	Pixels   *image.RGBA
	Rig      stitch.Rig
	Metadata imagefile.Metadata // to save it with: the date, the camera and GPano tags
}

// Stitch makes the sphere of the front and back photo, or of one frame with both circles.
func Stitch(ctx context.Context, paths []string, options stitch.Options, progress work.Progress) (*Stitched, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	fisheyes, err := OpenFisheyes(ctx, paths, progress.Span(0, 0.3))
	if err != nil {
		return nil, err
	}
	return fisheyes.Stitch(ctx, options, progress.Span(0.3, 1))
}

// OpenFisheyes reads the front and back photo, or one frame with both circles.
func OpenFisheyes(ctx context.Context, paths []string, progress work.Progress) (*Fisheyes, error) {
	opened, err := openAll(ctx, paths, progress)
	if err != nil {
		return nil, err
	}
	return fisheyesOf(paths, opened)
}

func openAll(ctx context.Context, paths []string, progress work.Progress) ([]*imagefile.Photo, error) {
	if len(paths) == 2 && safefile.Same(paths[0], paths[1]) {
		return nil, fmt.Errorf("%s is given as both halves; give the front and the back photo", paths[0])
	}
	progress.Report("Reading the photos", 0)
	opened, failures := make([]*imagefile.Photo, len(paths)), make([]error, len(paths))
	if err := work.Each(ctx, len(paths), func(i int) { opened[i], failures[i] = imagefile.Open(paths[i]) }); err != nil {
		return nil, err
	}
	return opened, cmp.Or(failures...)
}

func fisheyesOf(paths []string, opened []*imagefile.Photo) (*Fisheyes, error) {
	var pixels []*image.RGBA
	for _, photo := range opened {
		pixels = append(pixels, photo.Pixels)
	}
	capture, err := stitch.NewCapture(cameraOf(opened), pixels...)
	if err != nil {
		return nil, err
	}
	return &Fisheyes{paths, capture, opened[0].Metadata}, nil
}

func cameraOf(opened []*imagefile.Photo) stitch.Camera {
	if len(opened) == 0 {
		return stitch.Camera{}
	}
	front, back := opened[0], opened[len(opened)-1]
	camera := stitch.Camera{Model: front.Model, Curves: front.Curves, Up: front.Up}
	if back.Up != front.Up && front.Up == (sphere.Vec{}) { // the camera's own back lens was given first
		camera.Curves, camera.Up = [2][]float64{back.Curves[1], back.Curves[0]}, sphere.Vec{X: -back.Up.X, Y: -back.Up.Y, Z: back.Up.Z}
	}
	if front.Orientation == back.Orientation {
		camera.Roll = front.Orientation.Roll()
	}
	return camera
}

// Stitch calibrates the photos and makes their sphere.
func (f *Fisheyes) Stitch(ctx context.Context, options stitch.Options, progress work.Progress) (*Stitched, error) {
	rig, err := stitch.Calibrate(ctx, f.Capture, options, progress.Span(0, 0.4))
	if err != nil {
		return nil, f.blame(err)
	}
	return f.Compose(ctx, rig, options, progress.Span(0.4, 1))
}

// Join calibrates the photos and measures their seam, from which a preview draws its views.
func (f *Fisheyes) Join(ctx context.Context, options stitch.Options) (*stitch.Joined, error) {
	rig, err := stitch.Calibrate(ctx, f.Capture, options, nil)
	if err != nil {
		return nil, f.blame(err)
	}
	return stitch.Join(ctx, f.Capture, rig)
}

// Compose makes the sphere with a rig that is known already, and so with the same geometry as before.
func (f *Fisheyes) Compose(ctx context.Context, rig stitch.Rig, options stitch.Options, progress work.Progress) (*Stitched, error) {
	pixels, err := stitch.Compose(ctx, f.Capture, rig, options, progress)
	if err != nil {
		return nil, f.blame(err)
	}
	source := f.Metadata
	return &Stitched{pixels, rig, imagefile.Metadata{
		Size: pixels.Rect.Size(), Taken: source.Taken, Zoned: source.Zoned, Make: source.Make, Model: source.Model,
		Panorama: &imagefile.Panorama{},
	}}, nil
}

// blame names the photo, or both, in an error from stitching.
func (f *Fisheyes) blame(err error) error {
	name := strings.Join(f.Paths, " and ")
	if fault, ok := errors.AsType[*stitch.PhotoError](err); ok {
		name = f.Paths[min(int(fault.Side), len(f.Paths)-1)]
	}
	return fmt.Errorf("cannot stitch %s: %w", name, err)
}

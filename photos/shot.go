package photos

import (
	"context"
	"errors"

	"plotsphere/photos/imagefile"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
	"plotsphere/stitch"
)

// Shot is a sphere from a user's files, outside any project.
type Shot struct {
	Paths   []string
	Options stitch.Options
	Rig     *stitch.Rig // nil if the file was a finished sphere
	*imagefile.Sphere
}

// OpenShot opens a finished sphere, or stitches a fish-eye pair or a frame with both circles.
func OpenShot(ctx context.Context, paths []string, options stitch.Options, progress work.Progress) (*Shot, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	finished, fisheyes, err := OpenPhotos(ctx, paths, progress.Span(0, 0.3))
	if err != nil {
		return nil, err
	} else if finished != nil {
		return &Shot{Paths: paths, Sphere: finished}, nil
	}
	stitched, err := fisheyes.Stitch(ctx, options, progress.Span(0.3, 1))
	if err != nil {
		return nil, err
	}
	return stitched.Shot(paths, options), nil
}

// OpenPhotos reads a finished sphere, or else a fish-eye pair or a frame with both circles.
func OpenPhotos(ctx context.Context, paths []string, progress work.Progress) (*imagefile.Sphere, *Fisheyes, error) {
	opened, err := openAll(ctx, paths, progress)
	if err != nil {
		return nil, nil, err
	}
	if len(opened) == 1 {
		if finished, err := opened[0].Sphere(); !errors.Is(err, imagefile.ErrUnstitched) {
			return finished, nil, err
		}
	}
	fisheyes, err := fisheyesOf(paths, opened)
	return nil, fisheyes, err
}

// Shot returns the sphere as a shot of the photos and options that it was made from.
func (s *Stitched) Shot(paths []string, options stitch.Options) *Shot {
	picture := sphere.NewPicture(s.Pixels, sphere.NewEquirect(s.Pixels.Rect.Size()))
	return &Shot{paths, options, new(s.Rig), &imagefile.Sphere{Picture: picture, Metadata: s.Metadata}} // a pointer into s would keep its pixels
}

// Warnings returns what stitching had to say.
func (s *Shot) Warnings() []string {
	if s.Rig == nil {
		return nil
	}
	return s.Rig.Report.Warnings
}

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
	if len(paths) == 1 {
		progress.Report("Reading the photo", 0)
		finished, err := imagefile.OpenSphere(paths[0])
		if err == nil {
			return &Shot{Paths: paths, Sphere: finished}, nil
		}
		if !errors.Is(err, imagefile.ErrUnstitched) {
			return nil, err
		}
	}
	stitched, err := Stitch(ctx, paths, options, progress)
	if err != nil {
		return nil, err
	}
	return stitched.Shot(paths, options), nil
}

// Shot returns the sphere as a shot of the photos and options that it was made from.
func (s *Stitched) Shot(paths []string, options stitch.Options) *Shot {
	picture := sphere.NewPicture(s.Pixels, sphere.NewEquirect(s.Pixels.Rect.Size()))
	return &Shot{paths, options, &s.Rig, &imagefile.Sphere{Picture: picture, Metadata: s.Metadata}}
}

// Warnings returns what stitching had to say.
func (s *Shot) Warnings() []string {
	if s.Rig == nil {
		return nil
	}
	return s.Rig.Report.Warnings
}

package stitch

import (
	"cmp"
	"context"
	"image"

	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// Compose draws the sphere. Of the options it uses Width and Tripod. What no lens saw is transparent.
func Compose(ctx context.Context, c *Capture, rig Rig, options Options, progress work.Progress) (*image.RGBA, error) {
	rig, err := c.fitted(rig)
	if err != nil {
		return nil, err
	}
	progress.Report("Drawing the sphere", 0)
	width := cmp.Or(options.Width, rig.SphereWidth())
	out := image.NewRGBA(image.Rect(0, 0, width, width/2))
	for side, o := range rig.Optics() {
		if err := c.pictures[side].Resample(ctx, out, sphere.Between(sphere.NewEquirect(out.Rect.Size()), o.fisheye, o.lensFromSphere)); err != nil {
			return nil, err
		}
	}
	return out, nil
}

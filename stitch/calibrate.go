package stitch

import (
	"cmp"
	"context"

	"plotsphere/sphere/work"
)

// Calibrate finds the rig of a capture.
func Calibrate(ctx context.Context, c *Capture, options Options, progress work.Progress) (Rig, error) {
	if err := options.Check(); err != nil {
		return Rig{}, err
	}
	progress.Report("Finding the circles", 0)
	circles, err := c.findCircles()
	if err != nil {
		return Rig{}, err
	}
	rig := Rig{Layout: c.Layout, Lens: cmp.Or(options.Lens, "equidistant"), LensSource: Assumed, FOV: cmp.Or(options.FOV, 190), BackPose: Pose{Heading: 180}}
	for _, side := range sides {
		size := c.pictures[side].Pixels().Rect.Size()
		*rig.Eye(side) = Eye{Width: size.X, Height: size.Y, Circle: circles[side], Rim: c.part(side).rimWidth(circles[side])}
	}
	return rig, ctx.Err()
}

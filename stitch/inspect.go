package stitch

import (
	"cmp"
	"context"
	"image"

	"plotsphere/sphere"
)

// Rig returns the rig that the capture was joined with, at the photos' own scale.
func (j *Joined) Rig() Rig { return j.rig }

// Moved returns the capture as another rig would join it, at once: the seam is not measured again.
func (j *Joined) Moved(rig Rig) (*Joined, error) {
	if err := rig.Check(); err != nil {
		return nil, err
	}
	s := *j.seam
	s.ring, s.flow, s.warp = newRing(&rig), nil, nil
	s.reach = j.reach
	return &Joined{j.capture, rig, &s}, nil
}

// Path returns the line where one lens hands over to the other, as a direction for each degree round it.
func (j *Joined) Path() []sphere.Vec {
	path := make([]sphere.Vec, 360)
	for along := range path {
		path[along] = j.direction(spot{float64(along), j.path.on(float64(along))})
	}
	return path
}

// Worst returns the direction on the path in which the lenses differ most.
func (j *Joined) Worst() sphere.Vec { return j.direction(j.worst) }

// DrawLens is Draw for what one lens saw, placed by the rig alone and with its colours unchanged.
func (j *Joined) DrawLens(ctx context.Context, side Side, dst *image.RGBA, projection sphere.Projection, sphereFromView sphere.Rotation) error {
	o := &j.optics[side]
	return j.capture.pictures[side].Resample(ctx, dst, sphere.Between(projection, o.fisheye, o.lensFromSphere.Mul(sphereFromView)))
}

// PlainCircles returns the largest circle that each lens's part of the photos holds: a start for placing them by hand.
func (c *Capture) PlainCircles() []Circle {
	return []Circle{c.part(Front).inscribed(), c.part(Back).inscribed()}
}

// With returns the rig with the field of view, the turn and the two circles that the options hold, if they do.
func (r Rig) With(options Options) Rig {
	r.FOV = cmp.Or(options.FOV, r.FOV)
	if options.Back != nil {
		r.BackPose = *options.Back
	}
	if len(options.Circles) == 2 {
		r.Front.Circle, r.Back.Circle = options.Circles[Front], options.Circles[Back]
	}
	return r
}

// DrawOverlaid is DrawLens for both, the front lens in red and the back one in cyan.
// Where the rig fits and things are far, the overlap is grey; elsewhere edges have coloured fringes.
func (j *Joined) DrawOverlaid(ctx context.Context, dst *image.RGBA, projection sphere.Projection, sphereFromView sphere.Rotation) error {
	back := image.NewRGBA(dst.Rect)
	err := cmp.Or(j.DrawLens(ctx, Front, dst, projection, sphereFromView), j.DrawLens(ctx, Back, back, projection, sphereFromView))
	table, half := gainTable(), j.tone.exposure[1]/2
	reds, cyans := table[int(gainStep(-half))*256:], table[int(gainStep(half))*256:]
	for i := 0; i < len(back.Pix); i += 4 {
		front, cyan := dst.Pix[i:i+4], cyans[back.Pix[i+1]]
		front[0], front[1], front[2], front[3] = reds[front[1]], cyan, cyan, max(front[3], back.Pix[i+3])
	}
	return err
}

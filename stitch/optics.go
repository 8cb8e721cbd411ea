package stitch

import "plotsphere/sphere"

// Optics links the photos' pixels with the sphere's directions, by the rig alone. Compose also
// shifts things near the seam by half of their parallax.
type Optics [2]optic

// optic is one lens, ready for arithmetic.
type optic struct {
	eye            Eye
	fisheye        sphere.Fisheye
	sphereFromLens sphere.Rotation
	lensFromSphere sphere.Rotation
}

// Optics returns the geometry of a rig that passes Check.
func (r *Rig) Optics() *Optics {
	var o Optics
	sphereFromFront := r.FrontPose.Rotation()
	for side, turn := range [2]sphere.Rotation{sphereFromFront, sphereFromFront.Mul(r.BackPose.Rotation())} {
		eye := *r.Eye(Side(side))
		lens, _ := r.lens(Side(side)) // Check reports an unknown lens
		circle := sphere.Circle{Centre: sphere.Pixel{X: eye.X, Y: eye.Y}, Radius: eye.Radius}
		o[side] = optic{eye, sphere.NewFisheye(eye.size(), circle, lens, sphere.Degrees(r.FOV)), turn, turn.Inverse()}
	}
	return &o
}

// Direction returns where in the sphere a pixel of one lens's photo lies, or false outside its circle.
func (o *Optics) Direction(side Side, p sphere.Pixel) (sphere.Vec, bool) {
	return o[side].ray(p), o[side].eye.distance(p) <= o[side].eye.Radius
}

// Source returns the lens that faces a direction of the sphere and the pixel of its photo, or false in a gap.
func (o *Optics) Source(d sphere.Vec) (Side, sphere.Pixel, bool) {
	side := Front
	if o[Back].axis().Dot(d) > o[Front].axis().Dot(d) {
		side = Back
	}
	p, ok := o.Pixel(side, d)
	return side, p, ok
}

// Pixel returns where one lens's photo shows a direction of the sphere, or false if it does not.
func (o *Optics) Pixel(side Side, d sphere.Vec) (sphere.Pixel, bool) {
	p, ok := o[side].pixel(d)
	return p, ok && p.In(o[side].eye.size())
}

func (o *optic) axis() sphere.Vec { return o.lensFromSphere[1] }

// ray goes on past the circle, since a fit may move the circle off a pixel that it has matched.
func (o *optic) ray(p sphere.Pixel) sphere.Vec {
	return o.sphereFromLens.Apply(o.fisheye.Ray(p))
}

func (o *optic) pixel(d sphere.Vec) (sphere.Pixel, bool) {
	return o.fisheye.Pixel(o.lensFromSphere.Apply(d))
}

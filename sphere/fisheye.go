package sphere

import (
	"image"
	"math"
)

// Circle is the round picture that a fish-eye lens casts, in pixels. The frame may clip it.
type Circle struct {
	Centre Pixel
	Radius float64
}

// Fisheye is an upright fish-eye picture: the forward axis at the circle's centre, z towards the top.
// It works on angles from the axis, never through a pinhole plane, so it holds past 90 degrees.
type Fisheye struct {
	size   image.Point
	circle Circle
	lens   Lens
	fov    Angle
	scale  float64 // pixels per unit of the lens curve
}

// NewFisheye returns the projection whose circle spans fov, in (0, lens.MaxFOV].
func NewFisheye(size image.Point, circle Circle, lens Lens, fov Angle) Fisheye {
	return Fisheye{size, circle, lens, fov, circle.Radius / lens.Radius(fov/2)}
}

// Inscribed returns the largest circle that a picture of that size holds.
func Inscribed(size image.Point) Circle {
	return Circle{Centre: Centre(size), Radius: float64(min(size.X, size.Y)) / 2}
}

// Bounds implements Projection.
func (c Fisheye) Bounds() image.Point { return c.size }

// Direction implements Projection. Outside the circle there is none.
func (c Fisheye) Direction(p Pixel) (Vec, bool) {
	if x, y := p.X-c.circle.Centre.X, p.Y-c.circle.Centre.Y; math.Sqrt(x*x+y*y) > c.circle.Radius {
		return Vec{}, false
	}
	return c.Ray(p), true
}

// Ray returns the unit vector that the lens curve gives for p, inside the circle or not.
func (c Fisheye) Ray(p Pixel) Vec {
	right, up := p.X-c.circle.Centre.X, c.circle.Centre.Y-p.Y
	r := math.Sqrt(right*right + up*up)
	if r == 0 {
		return Vec{Y: 1}
	}
	sin, cos := math.Sincos(c.lens.Angle(r / c.scale).Radians())
	return Vec{X: sin * right / r, Y: cos, Z: sin * up / r}
}

// Pixel implements Projection. Beyond the field of view it returns false, with the pixel
// that the lens curve gives all the same.
func (c Fisheye) Pixel(d Vec) (Pixel, bool) {
	offAxis := math.Sqrt(d.X*d.X + d.Z*d.Z)
	if offAxis == 0 {
		return c.circle.Centre, d.Y > 0
	}
	angle := Angle(math.Atan2(offAxis, d.Y))
	scale := c.scale * c.lens.Radius(angle) / offAxis
	return Pixel{c.circle.Centre.X + d.X*scale, c.circle.Centre.Y - d.Z*scale}, angle <= c.fov/2
}

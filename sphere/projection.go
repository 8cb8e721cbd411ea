package sphere

import (
	"image"
	"math"
)

// Pixel is a place in a picture: x to the right, y down, the first pixel's centre at (0.5, 0.5).
type Pixel struct{ X, Y float64 }

// In reports whether p lies within a picture of that size.
func (p Pixel) In(size image.Point) bool {
	return p.X >= 0 && p.Y >= 0 && p.X <= float64(size.X) && p.Y <= float64(size.Y)
}

// Centre returns the middle of a picture of that size.
func Centre(size image.Point) Pixel { return Pixel{float64(size.X) / 2, float64(size.Y) / 2} }

// Projection links the pixels of a picture with directions in its camera's frame.
// Both methods go on smoothly past the picture's edges wherever the geometry does.
type Projection interface {
	// Bounds returns the picture's width and height.
	Bounds() image.Point
	// Direction returns the unit vector seen at p, or false where the projection shows nothing.
	Direction(p Pixel) (Vec, bool)
	// Pixel returns where d, of any length, is seen, or false if the projection cannot show it.
	Pixel(d Vec) (Pixel, bool)
}

// Perspective is a pinhole camera with square pixels.
type Perspective struct {
	Size  image.Point
	Focal float64 // in pixels
}

// NewPerspective returns the pinhole camera with a horizontal field of view in (0, 180) degrees.
func NewPerspective(size image.Point, fov Angle) Perspective {
	return Perspective{Size: size, Focal: float64(size.X) / 2 / math.Tan(fov.Radians()/2)}
}

// Bounds implements Projection.
func (c Perspective) Bounds() image.Point { return c.Size }

// Direction implements Projection.
func (c Perspective) Direction(p Pixel) (Vec, bool) {
	centre := Centre(c.Size)
	return Vec{X: p.X - centre.X, Y: c.Focal, Z: centre.Y - p.Y}.Normalize(), true
}

// Pixel implements Projection. Only what is in front of the camera has a pixel.
func (c Perspective) Pixel(d Vec) (Pixel, bool) {
	if d.Y <= 0 {
		return Pixel{}, false
	}
	centre, scale := Centre(c.Size), c.Focal/d.Y
	return Pixel{centre.X + d.X*scale, centre.Y - d.Z*scale}, true
}

// Equirect is the whole sphere with the forward axis at its centre, azimuth across and
// elevation down, or a rectangle cut out of it.
type Equirect struct {
	Size   image.Point // of the picture
	Full   Pixel       // the width and height that the whole sphere has at this scale
	Offset Pixel       // of the picture's top left corner within the whole sphere
}

// NewEquirect returns the projection of a picture that holds the whole sphere.
func NewEquirect(size image.Point) Equirect {
	return Equirect{Size: size, Full: Pixel{float64(size.X), float64(size.Y)}}
}

// Bounds implements Projection.
func (c Equirect) Bounds() image.Point { return c.Size }

// Direction implements Projection.
func (c Equirect) Direction(p Pixel) (Vec, bool) {
	azimuth := ((p.X+c.Offset.X)/c.Full.X - 0.5) * 2 * math.Pi
	return Toward(Angle(azimuth), c.rowElevation(p.Y)), true
}

func (c Equirect) rowElevation(y float64) Angle {
	return Angle((0.5 - (y+c.Offset.Y)/c.Full.Y) * math.Pi)
}

// Pixel implements Projection. Of a direction's many columns, one a turn, it returns
// the nearest to the picture's middle, so a cut-out may span the wrap.
func (c Equirect) Pixel(d Vec) (Pixel, bool) {
	x := c.Full.X*(0.5+Azimuth(d).Radians()/(2*math.Pi)) - c.Offset.X
	if fromMiddle := x - float64(c.Size.X)/2; math.Abs(fromMiddle) > c.Full.X/2 {
		x -= c.Full.X * math.Round(fromMiddle/c.Full.X)
	}
	return Pixel{x, c.Full.Y*(0.5-Elevation(d).Radians()/math.Pi) - c.Offset.Y}, true
}

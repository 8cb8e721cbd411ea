package draw

import (
	"image/color"
	"math"

	"plotsphere/sphere"
)

// Vec is a position or direction in single precision, as graphics hardware takes it.
type Vec struct{ X, Y, Z float32 }

// Single rounds a vector to single precision.
func Single(v sphere.Vec) Vec { return Vec{float32(v.X), float32(v.Y), float32(v.Z)} }

// Double returns the vector in double precision.
func (a Vec) Double() sphere.Vec {
	return sphere.Vec{X: float64(a.X), Y: float64(a.Y), Z: float64(a.Z)}
}

// Add returns a + b.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a - b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Mul returns a times k.
func (a Vec) Mul(k float32) Vec { return Vec{a.X * k, a.Y * k, a.Z * k} }

// Dot returns the dot product.
func (a Vec) Dot(b Vec) float32 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }

// Cross returns the cross product.
func (a Vec) Cross(b Vec) Vec { return Vec{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X} }

// Norm returns the length.
func (a Vec) Norm() float32 { return float32(math.Sqrt(float64(a.Dot(a)))) }

// Unit returns a at length 1; the zero vector stays as it is.
func (a Vec) Unit() Vec { return a.Mul(1 / (a.Norm() + 1e-30)) }

// Transform is an affine map, given by where it takes the three axes and the origin.
type Transform struct{ X, Y, Z, Origin Vec }

// Placed returns the transform that scales, then turns, then moves to origin.
func Placed(origin sphere.Vec, turn sphere.Rotation, scale Vec) Transform {
	axes := turn.Inverse()
	return Transform{Single(axes[0]).Mul(scale.X), Single(axes[1]).Mul(scale.Y), Single(axes[2]).Mul(scale.Z), Single(origin)}
}

// Scaled returns the transform that scales, then moves to origin.
func Scaled(origin, scale Vec) Transform {
	return Transform{Vec{X: scale.X}, Vec{Y: scale.Y}, Vec{Z: scale.Z}, origin}
}

// Direction maps a difference of points.
func (t *Transform) Direction(v Vec) Vec {
	return Vec{t.X.X*v.X + t.Y.X*v.Y + t.Z.X*v.Z, t.X.Y*v.X + t.Y.Y*v.Y + t.Z.Y*v.Z, t.X.Z*v.X + t.Y.Z*v.Y + t.Z.Z*v.Z}
}

// Point maps a point.
func (t *Transform) Point(p Vec) Vec { return t.Direction(p).Add(t.Origin) }

// Mul returns the transform that applies first, then t.
func (t *Transform) Mul(first Transform) Transform {
	return Transform{t.Direction(first.X), t.Direction(first.Y), t.Direction(first.Z), t.Point(first.Origin)}
}

// Undo returns the direction that t maps to v.
func (t *Transform) Undo(v Vec) Vec {
	yz := t.Y.Cross(t.Z)
	return Vec{v.Dot(yz), v.Dot(t.Z.Cross(t.X)), v.Dot(t.X.Cross(t.Y))}.Mul(1 / t.X.Dot(yz))
}

// Along returns the cosines between a unit vector and the transform's three axes.
func (t *Transform) Along(v Vec) Vec {
	return Vec{v.Dot(t.X.Unit()), v.Dot(t.Y.Unit()), v.Dot(t.Z.Unit())}
}

// Colour is red, green and blue as the screen shows them, with 1 for white. Light is added and
// averaged in these values too, which keeps a crown's mean colour the same however it is filtered.
type Colour struct{ R, G, B float32 }

// White leaves a colour as it is when multiplied in.
var White = Colour{1, 1, 1}

// ColourOf converts an opaque colour.
func ColourOf(c color.RGBA) Colour {
	return Colour{float32(c.R), float32(c.G), float32(c.B)}.Mul(1.0 / 255)
}

// Add returns c + d.
func (c Colour) Add(d Colour) Colour { return Colour{c.R + d.R, c.G + d.G, c.B + d.B} }

// Mul returns c times k.
func (c Colour) Mul(k float32) Colour { return Colour{c.R * k, c.G * k, c.B * k} }

// Times multiplies channel by channel.
func (c Colour) Times(d Colour) Colour { return Colour{c.R * d.R, c.G * d.G, c.B * d.B} }

// Mix moves c towards d by a share.
func (c Colour) Mix(d Colour, share float32) Colour {
	return Colour{c.R + (d.R-c.R)*share, c.G + (d.G-c.G)*share, c.B + (d.B-c.B)*share}
}

// Ease rises smoothly from 0 at low to 1 at high, which may be the smaller.
func Ease[F float32 | float64](low, high, x F) float32 {
	switch t := float32((x - low) / (high - low)); {
	case t <= 0:
		return 0
	case t >= 1:
		return 1
	default:
		return t * t * (3 - 2*t)
	}
}

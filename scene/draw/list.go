// Package draw is the draw list: meshes, textures, instances and light, with every decision made.
// Package render writes lists, and a back end only draws them.
//
// A surface's colour is
//
//	texture × Tint × Shade × (Light.Sky × Sky(Normal) + Light.Sun × Sun(Normal) × sunlit)
//
// moved towards Light.Mist by Light.Haze of its distance.
package draw

import (
	"image"

	"plotsphere/sphere"
)

// List is one picture to draw. Its instances are roughly in order from near to far.
type List struct {
	Camera    Camera
	Instances []Instance
	Light     Light
	Shadows   *Shadows // nil for none
}

// Camera is a pinhole whose picture need not be centred on its axis.
type Camera struct {
	Position       sphere.Vec
	PlotFromCamera sphere.Rotation
	Size           image.Point
	Focal          float64 // in pixels
	Axis           sphere.Pixel
}

// Ray returns the direction in the plot that a place in the picture shows, 1 long along the axis.
func (c *Camera) Ray(p sphere.Pixel) sphere.Vec {
	return c.PlotFromCamera.Apply(sphere.Vec{X: (p.X - c.Axis.X) / c.Focal, Y: 1, Z: (c.Axis.Y - p.Y) / c.Focal})
}

// Instance is a piece placed in the plot. A vertex goes to
// PlotFromMesh(Position + Sway·Vertex.Sway + Bulge × Reach).
type Instance struct {
	Piece
	PlotFromMesh Transform
	Sway         [2]float32
	Bulge        Vec
	Tiling       Tiling
	Tint         Colour
	Sky, Sun     Ramp
	Open         float32 // multiplies the vertices' Open
	Stipple      Stipple
	Tag          uint32 // comes back with each pixel; 0 is the sky
}

// Bends reports whether the wind or a bulge moves the mesh's vertices.
func (in *Instance) Bends() bool { return in.Sway != [2]float32{} || in.Bulge != Vec{} }

// Tiling maps a vertex's U and V to the texture's, which repeats at whole numbers.
type Tiling struct{ ScaleU, ScaleV, ShiftU, ShiftV float32 }

// Once is the tiling that leaves U and V as they are.
var Once = Tiling{ScaleU: 1, ScaleV: 1}

// Ramp is light as a linear function of a vertex's normal, cut off at 0.
type Ramp struct {
	Slope Vec
	Base  float32
}

// At returns the light at a normal.
func (r *Ramp) At(normal Vec) float32 {
	if light := r.Slope.Dot(normal) + r.Base; light > 0 {
		return light
	}
	return 0
}

// Stipple picks the samples whose Threshold plus Shift, less any whole number, is in [From, To).
// Instances that share out the range from 0 to 1 blend into one another and stay opaque.
// Those that have nothing to do with each other differ in Shift, or their holes would line up.
type Stipple struct{ From, To, Shift float32 }

// Solid picks every sample.
var Solid = Stipple{To: 1}

// Split cuts a stipple in two, and gives the first part a share of its samples.
func (s Stipple) Split(share float32) (first, second Stipple) {
	cut := s.From*(1-share) + s.To*share
	return Stipple{s.From, cut, s.Shift}, Stipple{cut, s.To, s.Shift}
}

// StippleSide is the period of Threshold.
const StippleSide = 8

// Threshold returns Bayer's ordered pattern at a sample, in (0, 1).
func Threshold(x, y int) float32 {
	rank := 0
	for bit := range 3 {
		rank = rank<<2 | (x^y)>>bit&1<<1 | y>>bit&1
	}
	return (float32(rank) + 0.5) / 64
}

// Light is the light and air of a picture.
type Light struct {
	Sky, Sun   Colour  // the two lights on surfaces
	ToSun      Vec     // a unit vector
	Mist       Colour  // of the haze and the horizon
	Visibility float32 // metres at which only mist is left
	Zenith     Colour  // of the clear sky
	Glare      Colour  // added to the sky round the sun
	Clouds     Clouds
}

// Haze returns how much of a surface's colour is mist at a distance.
func (l *Light) Haze(distance float32) float32 {
	if q := distance / l.Visibility; q < 1 {
		return q * (0.4 + 0.6*q*q)
	}
	return 1
}

// Clouds is a layer over the whole sky. A direction d shows the texture at
// Shift + CloudScale × (d.X, d.Y) / (d.Z + CloudCurve).
type Clouds struct {
	Texture *Texture // alpha is density; nil for none
	Cover   float32  // from 0 for none to 1 for overcast
	Tint    Colour
	Shift   float32 // along U
}

// The geometry of the cloud layer.
const (
	CloudScale = 0.22
	CloudCurve = 0.18
)

// ShadowSide is the side of a shadow tile in texels.
const ShadowSide = 256

// ShadowTile holds, by rows, how far towards the sun the first obstacle is.
// Its last row and column repeat its neighbours' first. It never changes.
type ShadowTile [(ShadowSide + 1) * (ShadowSide + 1)]float32

// Shadows is the forest as the sun sees it, near the camera.
type Shadows struct {
	// FromPlot gives a point's column and row in texels, whole at their centres, and its metres towards the sun.
	FromPlot      Transform
	Columns, Rows int
	Tiles         []*ShadowTile // by rows; nil where there is none
	Reach         float32       // metres from the camera; over the last ShadowFade of it, Open takes over
}

// ShadowFade is the share of the shadows' reach over which they fade out.
const ShadowFade = 0.3

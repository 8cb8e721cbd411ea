// Package testcamera photographs a made-up world with fish-eye lenses, for tests. It shares no
// geometry with package sphere, so that a mirror or a wrong convention there cannot cancel out.
package testcamera

import (
	"context"
	"image"
	"image/color"
	"math"

	"github.com/golang/geo/r3"

	"plotsphere/sphere/work"
)

const radians = math.Pi / 180

// Lens is one fish-eye exposure. Angles are in degrees.
type Lens struct {
	Size                 image.Point
	X, Y, Radius         float64 // the circle
	FOV                  float64
	Curve                func(radians float64) float64 // equidistant if nil
	Heading, Pitch, Roll float64
	Forward              float64 // metres from the pivot to the lens
	Stops                float64 // of extra exposure
	Vignetting           float64 // the share of light lost at the rim
}

// Standard returns a lens that looks north, with its circle a little off centre.
func Standard(fov float64) Lens {
	return Lens{Size: image.Pt(720, 640), X: 364.3, Y: 317.6, Radius: 305, FOV: fov, Vignetting: 0.25}
}

// Turned returns the lens after a sloppy half turn.
func (l Lens) Turned() Lens {
	l.Heading, l.Pitch, l.Roll = 180.8, -0.5, 1.1
	return l
}

// axes returns the lens's right, forward and up in the world: east, north and up.
func (l Lens) axes() (right, forward, up r3.Vector) {
	sinH, cosH := math.Sincos(l.Heading * radians)
	sinP, cosP := math.Sincos(l.Pitch * radians)
	sinR, cosR := math.Sincos(l.Roll * radians)
	forward, level := r3.Vector{X: sinH * cosP, Y: cosH * cosP, Z: sinP}, r3.Vector{X: cosH, Y: -sinH}
	above := level.Cross(forward)
	return level.Mul(cosR).Sub(above.Mul(sinR)), forward, above.Mul(cosR).Add(level.Mul(sinR))
}

// Shoot photographs the world.
func (l Lens) Shoot(w World) *image.RGBA {
	right, forward, up := l.axes()
	angles := l.angles()
	return paint(l.Size, func(x, y float64) [3]float64 {
		dx, dy := x-l.X, l.Y-y
		r := math.Sqrt(dx*dx+dy*dy) + 1e-9
		const softness, black = 3, 0.0004
		light := min((l.Radius-r)/softness+0.5, 1) * math.Exp2(l.Stops) * (1 - l.Vignetting*r*r/(l.Radius*l.Radius))
		if light <= 0 {
			return [3]float64{black, black, black}
		}
		sin, cos := math.Sincos(angles[int(r)] + (angles[int(r)+1]-angles[int(r)])*(r-math.Floor(r)))
		seen := w.look(forward.Mul(l.Forward), forward.Mul(cos).Add(right.Mul(sin*dx/r)).Add(up.Mul(sin*dy/r)))
		return [3]float64{seen[0]*light + black, seen[1]*light + black, seen[2]*light + black}
	})
}

// angles returns the angle from the axis, in radians, at each whole radius.
func (l Lens) angles() []float64 {
	curve := l.Curve
	if curve == nil {
		curve = func(angle float64) float64 { return angle }
	}
	angles := make([]float64, int(l.Radius)+5)
	for r := range angles {
		low, high := 0.0, (l.FOV/2+5)*radians
		for range 40 {
			if angles[r] = (low + high) / 2; curve(angles[r])/curve(l.FOV/2*radians)*l.Radius < float64(r) {
				low = angles[r]
			} else {
				high = angles[r]
			}
		}
	}
	return angles
}

// Sphere returns the true equirectangular picture from the pivot, with north at its centre.
func (w World) Sphere(width int) *image.RGBA {
	return paint(image.Pt(width, width/2), func(x, y float64) [3]float64 {
		_, forward, _ := Lens{Heading: x/float64(width)*360 - 180, Pitch: 90 - y/float64(width)*360}.axes()
		return w.look(r3.Vector{}, forward)
	})
}

// paint encodes the linear light at each pixel's centre, with a gamma of 2.2.
func paint(size image.Point, light func(x, y float64) [3]float64) *image.RGBA {
	const steps = 1024
	var codes [steps + 1]uint8 // by the square root of light
	for i := range codes {
		codes[i] = uint8(math.Round(255 * math.Pow(float64(i)/steps, 2/2.2)))
	}
	code := func(light float64) uint8 { return codes[int(math.Sqrt(min(light, 1))*steps+0.5)] }
	picture := image.NewRGBA(image.Rectangle{Max: size})
	_ = work.Each(context.Background(), size.Y, func(y int) { // never cancelled
		for x := range size.X {
			l := light(float64(x)+0.5, float64(y)+0.5)
			picture.SetRGBA(x, y, color.RGBA{code(l[0]), code(l[1]), code(l[2]), 255})
		}
	})
	return picture
}

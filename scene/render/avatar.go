package render

import (
	"math"

	"plotsphere/scene/draw"
	"plotsphere/sphere"
)

// AvatarHeight is the avatar's height in metres, helmet included.
const AvatarHeight = 1.8

// Avatar is a forester who stands among the trees, for scale.
type Avatar struct {
	Position sphere.Vec // of the soles
	Heading  sphere.Angle
	Walked   float64 // metres so far, which swing the limbs; 0 stands still
}

// limb hangs from its joint at 0 down to -1, and is rounded at both ends.
var limb = lathe(12, [][2]float64{{-1.08, 0}, {-1.04, 0.6}, {-0.95, 0.78}, {-0.3, 1}, {0, 0.97}, {0.09, 0.7}, {0.13, 0}}...)

// torso stands on the hips at 0 and ends at the neck at 1.
var torso = lathe(16, [][2]float64{{0, 0}, {0, 0.92}, {0.3, 0.86}, {0.7, 1}, {0.87, 0.98}, {0.97, 0.55}, {1.02, 0.3}}...)

func (w *writer) addAvatar(a *Avatar) {
	const stride, thigh, shin, upperArm, forearm = 1.5, 0.44, 0.42, 0.29, 0.26
	jacket, trousers := draw.Colour{R: 0.95, G: 0.42, B: 0.1}, draw.Colour{R: 0.2, G: 0.26, B: 0.3}
	skin, dark := draw.Colour{R: 0.87, G: 0.68, B: 0.56}, draw.Colour{R: 0.22, G: 0.16, B: 0.12}
	plotFromBody := sphere.Pose{Heading: a.Heading}.WorldFromCamera()
	// add places a mesh in the body's frame, swung forward about x, and returns where a limb ends.
	add := func(mesh *draw.Mesh, colour draw.Colour, at sphere.Vec, size draw.Vec, swing float64) sphere.Vec {
		swung := sphere.About(sphere.Vec{X: 1}, sphere.Angle(swing))
		placed := draw.Placed(a.Position.Add(plotFromBody.Apply(at)), plotFromBody.Mul(swung), size)
		in := w.addSolid(draw.Piece{Mesh: mesh, Material: paint()}, placed, tag(Scenery, -1))
		in.Tint, in.Sun = colour, draw.Ramp{Slope: in.Sun.Slope.Mul(0.5), Base: 0.1}
		return at.Add(swung.Apply(sphere.Vec{Z: -float64(size.Z)}))
	}
	add(torso, jacket, sphere.Vec{Z: 0.9}, draw.Vec{X: 0.2, Y: 0.13, Z: 0.62}, 0)
	add(cylinder, draw.Colour{R: 0.92, G: 0.92, B: 0.85}, sphere.Vec{Z: 1.1}, draw.Vec{X: 0.187, Y: 0.123, Z: 0.05}, 0)
	add(cylinder, skin, sphere.Vec{Z: 1.5}, draw.Vec{X: 0.05, Y: 0.05, Z: 0.1}, 0)
	add(ball, skin, sphere.Vec{Y: 0.015, Z: 1.65}, draw.Vec{X: 0.08, Y: 0.095, Z: 0.11}, 0)
	add(ball, dark, sphere.Vec{Y: -0.012, Z: 1.67}, draw.Vec{X: 0.084, Y: 0.088, Z: 0.09}, 0)
	add(ball, draw.Colour{R: 1, G: 0.84, B: 0.15}, sphere.Vec{Y: 0.01, Z: AvatarHeight - 0.07}, draw.Vec{X: 0.103, Y: 0.125, Z: 0.07}, 0)
	for _, side := range []float64{-1, 1} {
		sin, cos := math.Sincos(2 * math.Pi * a.Walked / stride)
		swing, bend := 0.42*side*sin, 0.0
		if a.Walked != 0 {
			bend = 0.7 * max(side*cos, 0) // the knee gives as the leg comes forward
		}
		knee := add(limb, trousers, sphere.Vec{X: 0.09 * side, Z: 0.94}, draw.Vec{X: 0.088, Y: 0.095, Z: thigh}, swing)
		ankle := add(limb, trousers, knee, draw.Vec{X: 0.068, Y: 0.072, Z: shin}, swing-bend)
		add(ball, dark, ankle.Add(sphere.Vec{Y: 0.045, Z: -0.02}), draw.Vec{X: 0.058, Y: 0.135, Z: 0.06}, swing-bend)
		elbow := add(limb, jacket, sphere.Vec{X: 0.225 * side, Z: 1.43}, draw.Vec{X: 0.056, Y: 0.06, Z: upperArm}, -0.8*swing)
		wrist := add(limb, jacket, elbow, draw.Vec{X: 0.046, Y: 0.048, Z: forearm}, 0.25-0.9*swing)
		add(ball, skin, wrist.Sub(sphere.Vec{Z: 0.05}), draw.Vec{X: 0.03, Y: 0.042, Z: 0.06}, 0)
	}
}

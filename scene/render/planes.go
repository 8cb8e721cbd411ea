package render

import (
	"math"

	"plotsphere/scene/draw"
	"plotsphere/scene/render/model"
)

// card is the upright square from -1 to 1 that faces -y and shows a whole texture.
var card = func() *draw.Mesh {
	corner := func(u, v float32) draw.Vertex {
		at := draw.Vec{X: 2*u - 1, Z: 2*v - 1}
		return draw.Vertex{Position: at, Normal: at, U: u, V: v, Shade: 1, Open: 1}
	}
	mesh := &draw.Mesh{}
	mesh.AddCard(corner(0, 0), corner(1, 0), corner(0, 1))
	return mesh
}()

// addPlanes draws the crown as one, two or four planes through its axis. It works in the model's
// space, where the crown is about a ball, so a square that faces the camera has the crown's outline.
func (c *crown) addPlanes(planes int, stipple draw.Stipple) {
	billboards, m := c.Billboards(), &c.plotFromModel
	toEye := m.Undo(c.eye.Sub(m.Origin))
	distance, bearing := toEye.Norm()+1e-6, math.Atan2(float64(toEye.Y), float64(toEye.X))
	toEye = toEye.Mul(1 / distance)
	sin, cos := math.Sincos(bearing)
	right, front, up := draw.Vec{X: -float32(sin), Y: float32(cos)}, draw.Vec{X: float32(cos), Y: float32(sin)}, draw.Vec{Z: 1}

	// The planes are widened or thinned until they cover as much as the model does.
	excess := billboards.Excess(planes, bearing)
	width := max(1/excess, 0.88)
	stipple.To = stipple.From + (stipple.To-stipple.From)/(excess*width)

	// Moving the planes towards the eye changes nothing in the picture, but puts them before the stem.
	forward := float32(0.12)
	if planes < 4 { // billboards lean back or forward to face a camera above or below them
		front, up = toEye, toEye.Cross(right)
		forward += 1.2 * float32(math.Abs(float64(toEye.Z)))
	}
	forward = min(forward, distance/2)
	size, middle := model.Extent*(1-forward/distance), toEye.Mul(forward).Add(c.bulge.Mul(0.7))

	add := func(picture int, turn float64, stipple draw.Stipple) {
		sin, cos := math.Sincos(turn)
		across := right.Mul(width * float32(cos))
		plane := draw.Transform{X: across.Sub(front.Mul(float32(sin))).Mul(size), Y: front, Z: up.Mul(size), Origin: middle}
		in := c.add(draw.Piece{Mesh: card, Material: billboards.Pictures[picture]}, m.Mul(plane), c.tag)
		// A texel is lit as the leaves that it shows: they lie in front of the axis, wherever the plane is.
		flatten := func(r draw.Ramp) draw.Ramp {
			slope := draw.Vec{X: r.Slope.Dot(across), Z: r.Slope.Dot(toEye.Cross(right))}
			return draw.Ramp{Slope: slope.Mul(model.Extent), Base: r.At(toEye.Mul(billboards.Front))}
		}
		in.Sky, in.Sun, in.Tint, in.Stipple = flatten(c.sky), flatten(c.sun), c.tint, stipple
	}
	if planes > 1 {
		for i := range planes {
			picture, turn := model.Plane(i, planes, bearing)
			add(picture, turn, stipple)
		}
		return
	}
	// Half-way between two pictures, one is stippled into the other.
	quarters := bearing/(math.Pi/2) + model.Views
	cut := stipple.From + (stipple.To-stipple.From)*ease(0.56, 0.44, quarters-math.Floor(quarters))
	if cut > stipple.From {
		add(int(quarters)%model.Views, 0, draw.Stipple{From: stipple.From, To: cut})
	}
	if cut < stipple.To {
		add((int(quarters)+1)%model.Views, 0, draw.Stipple{From: cut, To: stipple.To})
	}
}

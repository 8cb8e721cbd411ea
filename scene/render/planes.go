package render

import (
	"math"

	"plotsphere/scene/draw"
	"plotsphere/scene/render/model"
)

// card is the upright square from -1 to 1 that faces -y and shows a whole texture.
var card = model.Square(0, 0, 1, 1)

// planes is a crown's billboards as the camera sees them. It works in the model's space, where
// the crown is about a ball, so that a square facing the camera has the crown's outline.
type planes struct {
	*crown
	billboards       *model.Billboards
	goal             model.Aspect // of the full model, which the planes are fitted to
	right, front, up draw.Vec
	middle           draw.Vec
	size             float32
}

// addPlanes draws the crown as one, two or four planes through its axis.
// A share of each shows its finer picture.
func (c *crown) addPlanes(count int, stipple draw.Stipple, finer float32) {
	toEye := c.plotFromModel.Undo(c.eye.Sub(c.plotFromModel.Origin)).Add(draw.Vec{X: 1e-5})
	distance, bearing := toEye.Norm(), math.Atan2(float64(toEye.Y), float64(toEye.X))
	toEye = toEye.Mul(1 / distance)
	p := planes{crown: c, billboards: c.Billboards(), front: draw.Vec{X: toEye.X, Y: toEye.Y}.Unit(), up: draw.Vec{Z: 1}}
	p.right = p.up.Cross(p.front)
	elevation := math.Atan2(float64(toEye.Z), float64(toEye.Dot(p.front)))
	p.goal = p.billboards.Full(bearing, elevation)

	// Moving the planes towards the eye changes nothing in the picture, but puts them before the stem.
	forward := float32(0.12)
	if count < 4 { // billboards lean to face a camera above or below them; the four planes stay upright
		p.front, p.up = toEye, toEye.Cross(p.right)
		forward += 1.2 * float32(math.Abs(float64(toEye.Z)))
	}
	forward = min(forward, distance/2)
	p.size, p.middle = model.Extent*(1-forward/distance), toEye.Mul(forward).Add(c.bulge.Mul(0.7))

	if count > 1 {
		together := p.billboards.Planes(count, bearing, elevation, float64(distance))
		for i := range count {
			picture, facing := p.billboards.Plane(i, count, bearing)
			near, far := stipple.Split(finer)
			if near.From < near.To {
				p.addPlane(draw.Piece{Mesh: picture.Mesh, Material: picture.Finer()}, facing-bearing, together, near)
			}
			if far.From < far.To {
				p.addPlane(picture.Piece, facing-bearing, together, far)
			}
		}
		return
	}
	// Half-way between two pictures, one is stippled into the other.
	quarters := bearing/(math.Pi/2) + model.Views
	before, after := stipple.Split(draw.Ease(0.56, 0.44, quarters-math.Floor(quarters)))
	for i, part := range [2]draw.Stipple{before, after} {
		if picture := &p.billboards.Pictures[(int(quarters)+i)%model.Views]; part.From < part.To {
			p.addPlane(picture.Piece, 0, picture.Aspect, part)
		}
	}
}

// addPlane adds a picture turned from the camera, as one of the planes that are seen together.
// They are widened, or narrowed and then thinned, until they cover as much as the model does,
// and tinted and lit to have the model's mean colour.
func (p *planes) addPlane(picture draw.Piece, turn float64, together model.Aspect, stipple draw.Stipple) {
	const narrowest, widest = 0.88, 2.2
	wanted := p.goal.Area / (together.Area + 1e-6)
	width := min(max(wanted, narrowest), widest)
	stipple, _ = stipple.Split(min(wanted/width, 1))

	sin, cos := math.Sincos(turn)
	across := p.right.Mul(width * float32(cos))
	plane := draw.Transform{X: across.Sub(p.front.Mul(float32(sin))).Mul(p.size), Y: p.front, Z: p.up.Mul(p.size), Origin: p.middle}
	in := p.add(picture, p.plotFromModel.Mul(plane), p.tag)
	centre := draw.Vec{X: together.Centre.Dot(p.right), Z: together.Centre.Z}
	flatten := func(r draw.Ramp) draw.Ramp {
		slope := draw.Vec{X: r.Slope.Dot(p.right) * width, Z: r.Slope.Dot(p.up)}
		// A corner cut off at 0 would brighten the whole card, so a steep ramp is eased.
		mean, reach := r.At(p.goal.Centre), slope.Norm()*(math.Sqrt2*model.Extent+centre.Norm())
		if reach > mean {
			slope = slope.Mul(mean / reach)
		}
		return draw.Ramp{Slope: draw.Vec{X: slope.X * float32(cos), Z: slope.Z}.Mul(model.Extent), Base: mean - slope.Dot(centre)}
	}
	in.Sky, in.Sun, in.Stipple = flatten(p.sky), flatten(p.sun), stipple
	own := together.Colour.Add(draw.White.Mul(1e-4))
	in.Tint = p.tint.Times(draw.Colour{R: p.goal.Colour.R / own.R, G: p.goal.Colour.G / own.G, B: p.goal.Colour.B / own.B})
}

package render

import (
	"sync"

	"plotsphere/scene/draw"
	"plotsphere/scene/species"
	"plotsphere/scene/texture"
	"plotsphere/scene/tree"
	"plotsphere/sphere"
)

// snags is the dead twigs on a conifer's bare stem: radius 1, from z = 0 to 1, longer towards the crown.
var snags = sync.OnceValue(func() draw.Piece {
	const count, goldenAngle = 44, 137.5 * sphere.Degree
	mesh := &draw.Mesh{}
	for i := range uint64(count) {
		share := (float64(i) + tree.Chance(i, 0)) / count
		length := (0.3 + 0.7*share) * (0.45 + 0.55*tree.Chance(i, 1))
		out := sphere.Toward(goldenAngle*sphere.Angle(i), 0)
		along := draw.Single(out.Add(sphere.Vec{Z: -0.06 * tree.Chance(i, 2)}).Mul(length))
		across := draw.Single(out.Cross(sphere.Vec{Z: 1}).Add(sphere.Vec{Z: 0.2 * (tree.Chance(i, 3) - 0.5)}).Mul(0.7 * length))
		corner := func(u, v float32) draw.Vertex {
			return draw.Vertex{Position: across.Mul(u - 0.5).Add(along.Mul(v)).Add(draw.Vec{Z: float32(share)}), U: u, V: v, Shade: 1}
		}
		mesh.AddCard(corner(0, 0), corner(1, 0), corner(0, 1))
	}
	return draw.Piece{Mesh: mesh, Material: &draw.Material{Texture: texture.Twigs(species.DeadConifer), Cutout: true, TwoSided: true}}
})

// addSnags adds the dead twigs that a near conifer keeps below its crown, well above breast height.
func (b *bole) addSnags(distance float64, tag uint32) {
	const reach = 32 // metres
	from := max(2.6, b.CrownBase-10)
	if !b.Form.Conifer() || distance > reach || b.CrownBase < from+2 {
		return
	}
	radius := float32(b.BreastRadius + min(0.7*b.WidestRadius(), 2))
	placed := draw.Placed(b.Centre(from), sphere.About(sphere.Vec{Z: 1}, sphere.FullTurn*sphere.Angle(b.Random(10))), draw.Vec{X: radius, Y: radius})
	placed.Z = draw.Single(b.Axis.Mul(b.CrownBase - from))
	in := b.add(snags(), placed, tag)
	in.Sky.Base, in.Sun.Base, in.Stipple.To = 1, 0.2+0.5*b.open, ease(reach, 0.6*reach, distance)
}

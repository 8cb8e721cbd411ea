package render

import (
	"math"

	"plotsphere/scene/draw"
	"plotsphere/scene/species"
	"plotsphere/scene/texture"
	"plotsphere/scene/tree"
	"plotsphere/sphere"
)

// snags is the dead twigs on a conifer's bare stem: radius 1, from z = 0 to 1, longer towards the crown.
var snags = func() *draw.Mesh {
	const count, goldenAngle = 40, 137.5 * sphere.Degree
	mesh := &draw.Mesh{}
	// A twig is two crossed, thin triangles. The mesh is stretched upward about five times as much as outward.
	twig := func(from, along sphere.Vec, radius float64) {
		for _, across := range []sphere.Vec{along.Cross(sphere.Vec{Z: 1}).Normalize(), {Z: 0.2}} {
			corner := func(p sphere.Vec, u, v float32) draw.Vertex {
				return draw.Vertex{Position: draw.Single(p), U: u, V: v, Shade: 1, Open: 1}
			}
			first := mesh.Add(corner(from.Sub(across.Mul(radius)), 0, 0), corner(from.Add(across.Mul(radius)), 0.1, 0), corner(from.Add(along), 0, 1))
			mesh.Faces = append(mesh.Faces, draw.Face{A: first, B: first + 1, C: first + 2})
		}
	}
	for i := range uint64(count) {
		share, azimuth := math.Sqrt((float64(i)+tree.Chance(i, 0))/count), goldenAngle*sphere.Angle(i)
		length := (0.25 + 0.75*share) * (0.35 + 0.65*tree.Chance(i, 1))
		from, along := sphere.Vec{Z: share}, sphere.Toward(azimuth, 0).Add(sphere.Vec{Z: -0.08 * tree.Chance(i, 2)}).Mul(length)
		twig(from, along, 0.009)
		twig(from.Add(along.Mul(0.5)), sphere.Toward(azimuth+sphere.Angle(1.6*tree.Chance(i, 3)-0.8), -0.1).Mul(0.4*length), 0.004)
	}
	return mesh
}()

var deadWood = opaque(func() *draw.Texture { return texture.Bark(species.DeadConifer) })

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
	in := b.add(draw.Piece{Mesh: snags, Material: deadWood()}, placed, tag)
	in.Sky.Base, in.Sun.Base, in.Open, in.Stipple.To = 0.7, 0.4, b.open, draw.Ease(reach, 0.6*reach, distance)
}

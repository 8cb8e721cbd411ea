package tree

import (
	"math"

	"plotsphere/scene/draw"
)

// Mesh turns the cones about the z axis, with a corner at -y and, if sides is a multiple of 4, at +x and -x.
// U runs once round, anticlockwise from above and 0 at -y, and V is the height.
// With one side, the mesh is their flat outline facing -y, which takes light as if round.
func (c Cones) Mesh(sides int) *draw.Mesh {
	mesh := &draw.Mesh{}
	mesh.AddGrid(sides, len(c)-1, func(column, row int) draw.Vertex {
		u := float64(column)/float64(sides) - 0.5
		if sides == 1 {
			u /= 2
		}
		sin, cos := math.Sincos(2 * math.Pi * u)
		out, ring := draw.Vec{X: float32(sin), Y: -float32(cos)}, c[row]
		below, above := c[max(row-1, 0)], c[min(row+1, len(c)-1)]
		normal := out.Mul(float32(above.Height - below.Height)).Add(draw.Vec{Z: float32(below.Radius - above.Radius)}).Unit()
		return draw.Vertex{
			Position: out.Mul(float32(ring.Radius)).Add(draw.Vec{Z: float32(ring.Height)}),
			Normal:   normal, U: float32(u), V: float32(ring.Height), Shade: 1, Open: 1,
		}
	})
	return mesh
}

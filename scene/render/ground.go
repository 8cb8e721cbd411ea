package render

import (
	"image"
	"math"
	"sync"

	"plotsphere/scene/draw"
	"plotsphere/scene/plot"
	"plotsphere/scene/texture"
	"plotsphere/sphere"
)

// chunk is a square of the ground. Each is cut into four while the camera is near it.
type chunk struct {
	block image.Point
	side  float64 // metres
}

const (
	chunkCells    = 8
	smallestChunk = 8.0
)

func floor(litter func() *draw.Texture) func() *draw.Material {
	return sync.OnceValue(func() *draw.Material {
		return &draw.Material{Texture: litter(), Overlay: texture.Moss(), Mottling: 0.55, Shadowed: true, TwoSided: true}
	})
}

var leafFloor, needleFloor = floor(texture.LeafLitter), floor(texture.NeedleLitter)

func (s *stand) floor() *draw.Material {
	if s.conifers {
		return needleFloor()
	}
	return leafFloor()
}

// addGround adds the terrain as far as can be seen.
func (w *writer) addGround() {
	side := smallestChunk
	for side < w.reach {
		side *= 2
	}
	// Past the mist only the skyline shows, and it should lie on the horizon.
	for block := range blocksNear(w.under, 3*side, side) {
		w.addChunk(chunk{block, side}, w.stand.floor())
	}
}

func (w *writer) addChunk(c chunk, material *draw.Material) {
	corner := blockCorner(c.block, c.side)
	middle := draw.Single(w.stand.Plot.Above(corner.Add(plot.Point{X: c.side / 2, Y: c.side / 2}), 0))
	if !w.sees(middle, middle, float32(1.2*c.side)) {
		return
	}
	if c.side > smallestChunk && float64(middle.Sub(w.eye).Norm()) < min(2.4*c.side, w.reach+0.75*c.side) {
		for i := range 4 {
			w.addChunk(chunk{c.block.Mul(2).Add(image.Pt(i%2, i/2)), c.side / 2}, material)
		}
		return
	}
	piece := draw.Piece{Mesh: kept(w.stand.ground, c, w.stand.layGround), Material: material}
	in := w.add(piece, draw.Scaled(draw.Single(sphere.Vec{X: corner.X, Y: corner.Y}), draw.Vec{X: 1, Y: 1, Z: 1}), tag(Ground, -1))
	in.Sky, in.Sun = draw.Ramp{Base: 1}, draw.Ramp{Slope: w.light.ToSun.Mul(0.66), Base: 0.24}
}

// layGround returns a chunk's mesh, from its corner. A skirt hangs from its
// edges, to close the cracks beside neighbours of another size.
func (s *stand) layGround(c chunk) *draw.Mesh {
	const repeat = texture.GroundSide * draw.PatchScale
	corner, step, terrain := blockCorner(c.block, c.side), c.side/chunkCells, s.Plot.Terrain
	start := corner.Sub(blockCorner(blockAt(corner, repeat), repeat))
	mesh := &draw.Mesh{}
	mesh.AddGrid(chunkCells+2, chunkCells+2, func(column, row int) draw.Vertex {
		x, y := min(max(column-1, 0), chunkCells), min(max(row-1, 0), chunkCells)
		within := plot.Point{X: float64(x), Y: float64(y)}.Mul(step)
		at, uv := corner.Add(within), start.Add(within).Mul(1/texture.GroundSide)
		slope := func(along plot.Point) float64 {
			return terrain.Elevation(at.Sub(along)) - terrain.Elevation(at.Add(along))
		}
		normal := sphere.Vec{X: slope(plot.Point{X: step}), Y: slope(plot.Point{Y: step}), Z: 2 * step}
		z := terrain.Elevation(at)
		if x != column-1 || y != row-1 {
			z -= step / 2
		}
		over := s.canopyAt(at)
		sunlight := s.sunlight(over)
		var mist float32
		if !s.surrounded && len(s.Plot.Boundary) > 0 { // nothing is known there, so it should not draw the eye
			mist = 3.5 * draw.Ease(2, 30, s.Plot.Outside(at))
		}
		return draw.Vertex{
			Position: draw.Single(sphere.Vec{X: within.X, Y: within.Y, Z: z}), Normal: draw.Single(normal.Normalize()),
			U: float32(uv.X), V: float32(uv.Y), Shade: 1 - 0.3*sunlight, Open: sunlight, Mist: mist,
			Cover: 0.43 + 0.55*float32(math.Pow(float64(1-over.cover), 2)),
		}
	})
	return mesh
}

package model

import (
	"errors"
	"fmt"
	"math"
	"sync"

	"plotsphere/scene/draw"
)

// corner is a polygon's corner in a file, with y upward.
type corner struct {
	position draw.Vec
	u, v     float32
}

type sharedCorner struct {
	corner
	mesh *draw.Mesh
}

// builder gathers a file's polygons into one mesh for each surface.
type builder struct {
	files     []string // read so far, the model first
	surfaces  []surface
	meshes    map[surface]*draw.Mesh
	shared    map[sharedCorner]uint32
	triangles int
}

// add adds a convex polygon.
func (b *builder) add(s surface, polygon []corner) error {
	if len(polygon) < 3 {
		return nil
	}
	if b.triangles += len(polygon) - 2; b.triangles > MaxTriangles {
		return fmt.Errorf("the model has more than %d triangles; simplify it", MaxTriangles)
	}
	mesh := b.meshes[s]
	if mesh == nil {
		mesh = &draw.Mesh{}
		b.meshes[s], b.surfaces = mesh, append(b.surfaces, s)
	}
	index := func(c corner) uint32 {
		i, known := b.shared[sharedCorner{c, mesh}]
		if !known {
			i = mesh.Add(draw.Vertex{Position: draw.Vec{X: c.position.X, Y: -c.position.Z, Z: c.position.Y}, U: c.u, V: c.v})
			b.shared[sharedCorner{c, mesh}] = i
		}
		return i
	}
	for i := 2; i < len(polygon); i++ {
		mesh.Faces = append(mesh.Faces, draw.Face{A: index(polygon[0]), B: index(polygon[i-1]), C: index(polygon[i])})
	}
	return nil
}

func (b *builder) finish() (*Model, error) {
	m := &Model{}
	var vertices []*draw.Vertex
	for _, s := range b.surfaces {
		material, err := b.material(s)
		if err != nil {
			return nil, err
		}
		mesh := b.meshes[s]
		m.Pieces = append(m.Pieces, draw.Piece{Mesh: mesh, Material: material})
		for i := range mesh.Vertices {
			vertices = append(vertices, &mesh.Vertices[i])
		}
	}
	m.Files = b.files
	if !normalise(vertices) {
		return nil, errors.New("it holds no surfaces with both height and width; export the tree as polygons, with y upward")
	}
	m.Billboards = sync.OnceValue(func() *Billboards { return bake(m.Pieces, 256, 256) })
	return m, nil
}

// normalise brings a tree to unit size, round the middle of its lowest part, and prepares it for light and wind.
func normalise(vertices []*draw.Vertex) bool {
	bottom, top := float32(math.MaxFloat32), float32(-math.MaxFloat32)
	for _, v := range vertices {
		bottom, top = min(bottom, v.Position.Z), max(top, v.Position.Z)
	}
	var foot draw.Vec
	var lowest, radius float32
	for _, v := range vertices {
		if v.Position.Z-bottom <= 0.02*(top-bottom) {
			foot, lowest = foot.Add(v.Position), lowest+1
		}
	}
	outward := func(v *draw.Vertex) draw.Vec {
		return draw.Vec{X: v.Position.X - foot.X/lowest, Y: v.Position.Y - foot.Y/lowest}
	}
	for _, v := range vertices {
		radius = max(radius, outward(v).Norm())
	}
	if !(top-bottom > 1e-6 && radius > 1e-6) {
		return false
	}
	for _, v := range vertices {
		out, share := outward(v).Mul(1/radius), (v.Position.Z-bottom)/(top-bottom)
		v.Position, v.Reach = out.Add(draw.Vec{Z: 2*share - 1}), out.Norm()
		v.Normal, v.Shade = v.Position, 0.7+0.3*max(v.Reach, share)
		v.Sway = [2]draw.Vec{{X: 0.06 * share * share}, {Y: 0.04 * share * v.Reach}}
	}
	return true
}

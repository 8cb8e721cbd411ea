package draw

import "slices"

// Vertex is a corner of a mesh.
type Vertex struct {
	Position Vec
	Normal   Vec // what the instance's light ramps are applied to; of any length
	U, V     float32
	Shade    float32 // multiplies all light: 1 in the open, less in hollows
	Cover    float32 // how much of the material's overlay shows, from 0 to 1
	Open     float32 // the share of sunlight that arrives, for use beyond the shadows' reach
	Mist     float32 // thickens the haze: the surface counts as 1 + Mist times as far away
	Reach    float32 // how far it follows the instance's Bulge
	Sway     [2]Vec  // how it moves in the two modes of the wind
}

// Face is a triangle, anticlockwise from the front.
type Face struct {
	A, B, C uint32
	// Parallelogram adds the triangle to a fourth corner, B + C - A in every attribute.
	Parallelogram bool
}

// Mesh is geometry that instances share. It never changes once it is in a list,
// so a back end may keep what it derives from one under its address.
type Mesh struct {
	Vertices []Vertex
	Faces    []Face
}

// Add appends vertices and returns the index of the first.
func (m *Mesh) Add(vertices ...Vertex) uint32 {
	m.Vertices = append(m.Vertices, vertices...)
	return uint32(len(m.Vertices) - len(vertices))
}

// AddCard appends the parallelogram with corner a and its two neighbours b and c.
func (m *Mesh) AddCard(a, b, c Vertex) {
	first := m.Add(a, b, c)
	m.Faces = append(m.Faces, Face{first, first + 1, first + 2, true})
}

// AddGrid appends a sheet of columns by rows cells. Its front is where columns run right and rows up.
func (m *Mesh) AddGrid(columns, rows int, vertex func(column, row int) Vertex) {
	first, across := uint32(len(m.Vertices)), uint32(columns+1)
	for row := range rows + 1 {
		for column := range columns + 1 {
			at := m.Add(vertex(column, row))
			if at-first >= across && column > 0 {
				m.Faces = append(m.Faces, Face{A: at - across - 1, B: at - across, C: at}, Face{A: at - across - 1, B: at, C: at - 1})
			}
		}
	}
}

// Triangles returns the mesh as triangles alone, each starting at its face's corner B.
// The mesh's own vertices come first, and then the fourth corners of its parallelograms.
func (m *Mesh) Triangles() (vertices []Vertex, indices []uint32) {
	vertices = slices.Clone(m.Vertices)
	for _, f := range m.Faces {
		if indices = append(indices, f.B, f.C, f.A); f.Parallelogram {
			indices = append(indices, f.B, uint32(len(vertices)), f.C)
			vertices = append(vertices, fourthCorner(&m.Vertices[f.A], &m.Vertices[f.B], &m.Vertices[f.C]))
		}
	}
	return vertices, indices
}

func fourthCorner(a, b, c *Vertex) Vertex {
	return Vertex{
		Position: b.Position.Add(c.Position).Sub(a.Position), Normal: b.Normal.Add(c.Normal).Sub(a.Normal),
		U: b.U + c.U - a.U, V: b.V + c.V - a.V, Shade: b.Shade + c.Shade - a.Shade, Cover: b.Cover + c.Cover - a.Cover,
		Open: b.Open + c.Open - a.Open, Mist: b.Mist + c.Mist - a.Mist, Reach: b.Reach + c.Reach - a.Reach,
		Sway: [2]Vec{b.Sway[0].Add(c.Sway[0]).Sub(a.Sway[0]), b.Sway[1].Add(c.Sway[1]).Sub(a.Sway[1])},
	}
}

// Material is how a surface takes light. Like a mesh, it never changes.
type Material struct {
	Texture *Texture
	// Overlay, if any, shows in patches: where its alpha, averaged with its alpha at PatchScale
	// times the size, exceeds 1 - Cover. The edge is OverlayEdge wide.
	Overlay *Texture
	// Mottling is how strongly the larger alpha lightens the surface about its mean, which hides the repeats.
	Mottling float32
	Cutout   bool // texels with less than half alpha are holes
	TwoSided bool
	Shadowed bool // looks up the shadows; otherwise all of the instance's sunlight arrives
}

// How an overlay is laid.
const (
	PatchScale  = 11
	PatchLevels = 3 // PatchScale is a little over two to this power
	OverlayEdge = 0.14
)

// Piece is a mesh with its material.
type Piece struct {
	Mesh     *Mesh
	Material *Material
}

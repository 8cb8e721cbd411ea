package gl

import (
	"maps"
	"math"
	"sync"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"plotsphere/scene/draw"
)

// store keeps meshes and textures on the card, under their addresses, until they have long been out of use.
type store struct {
	frame    int
	meshes   map[*draw.Mesh]*storedMesh
	textures map[*draw.Texture]*storedTexture
}

type storedMesh struct {
	array    uint32
	buffers  [2]uint32
	indices  int32
	lastUsed int
}

type storedTexture struct {
	name     uint32
	lastUsed int
}

// keptFrames is how long a thing stays on the card unused, at least.
const keptFrames = 600

func (s *store) nextFrame() {
	if s.frame++; s.meshes == nil {
		s.meshes, s.textures = map[*draw.Mesh]*storedMesh{}, map[*draw.Texture]*storedTexture{}
		storeThresholds()
	}
	if s.frame%keptFrames != 0 {
		return
	}
	maps.DeleteFunc(s.meshes, func(_ *draw.Mesh, m *storedMesh) (stale bool) {
		if stale = m.lastUsed < s.frame-keptFrames; stale {
			gl.DeleteVertexArrays(1, &m.array)
			gl.DeleteBuffers(int32(len(m.buffers)), &m.buffers[0])
		}
		return stale
	})
	maps.DeleteFunc(s.textures, func(_ *draw.Texture, t *storedTexture) (stale bool) {
		if stale = t.lastUsed < s.frame-keptFrames; stale {
			gl.DeleteTextures(1, &t.name)
		}
		return stale
	})
}

func newTexture(unit, kind uint32) (name uint32) {
	gl.GenTextures(1, &name)
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	gl.BindTexture(kind, name)
	return name
}

func storeThresholds() {
	var table [draw.StippleSide * draw.StippleSide]float32
	for i := range table {
		table[i] = draw.Threshold(i%draw.StippleSide, i/draw.StippleSide)
	}
	newTexture(thresholdUnit, gl.TEXTURE_2D)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.R32F, draw.StippleSide, draw.StippleSide, 0, gl.RED, gl.FLOAT, gl.Ptr(table[:]))
	unfiltered(gl.TEXTURE_2D)
}

func (s *store) bindTexture(unit uint32, texture *draw.Texture) {
	stored := s.textures[texture]
	if stored == nil {
		stored = &storedTexture{name: newTexture(unit, gl.TEXTURE_2D)}
		s.textures[texture] = stored
		for i, l := range texture.Levels {
			gl.TexImage2D(gl.TEXTURE_2D, int32(i), gl.RGBA8, int32(l.Width), int32(l.Height), 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(l.Texels))
		}
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, int32(len(texture.Levels)-1))
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_NEAREST)
	}
	stored.lastUsed = s.frame
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	gl.BindTexture(gl.TEXTURE_2D, stored.name)
}

// vertex is a draw.Vertex as the inputs of surface.vert take it.
type vertex struct {
	position draw.Vec
	u        float32
	normal   draw.Vec
	v        float32
	middle   draw.Vec // half-way to corner C, of a face that has this vertex as its B
	shade    float32
	cover    float32
	open     float32
	mist     float32
	_        float32
	swayA    draw.Vec
	reach    float32
	swayB    draw.Vec
	_        float32
}

// bindMesh returns the number of the mesh's indices.
func (s *store) bindMesh(mesh *draw.Mesh) int32 {
	stored := s.meshes[mesh]
	if stored == nil {
		stored = storeMesh(mesh)
		s.meshes[mesh] = stored
	}
	stored.lastUsed = s.frame
	gl.BindVertexArray(stored.array)
	return stored.indices
}

func storeMesh(mesh *draw.Mesh) *storedMesh {
	corners, indices := mesh.Triangles()
	vertices := make([]vertex, len(corners))
	for i, c := range corners {
		vertices[i] = vertex{
			position: c.Position, u: c.U, v: c.V, normal: c.Normal, shade: c.Shade,
			cover: c.Cover, open: c.Open, mist: c.Mist, reach: c.Reach, swayA: c.Sway[0], swayB: c.Sway[1],
		}
	}
	for _, f := range mesh.Faces {
		vertices[f.B].middle = corners[f.B].Position.Add(corners[f.C].Position).Mul(0.5)
	}
	const vertexBytes, inputBytes = unsafe.Sizeof(vertex{}), 16
	m := &storedMesh{indices: int32(len(indices))}
	gl.GenVertexArrays(1, &m.array)
	gl.GenBuffers(int32(len(m.buffers)), &m.buffers[0])
	gl.BindVertexArray(m.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, m.buffers[0])
	gl.BufferData(gl.ARRAY_BUFFER, len(vertices)*int(vertexBytes), gl.Ptr(vertices), gl.STATIC_DRAW)
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, m.buffers[1])
	gl.BufferData(gl.ELEMENT_ARRAY_BUFFER, 4*len(indices), gl.Ptr(indices), gl.STATIC_DRAW)
	for input := range vertexBytes / inputBytes {
		gl.EnableVertexAttribArray(uint32(input))
		gl.VertexAttribPointerWithOffset(uint32(input), 4, gl.FLOAT, false, int32(vertexBytes), input*inputBytes)
	}
	return m
}

// shadowMap holds the shadows' tiles as the layers of one texture.
type shadowMap struct {
	name   uint32
	layers []*draw.ShadowTile
}

// noTile stands for a tile that is missing. surface.frag knows it by its value.
var noTile = sync.OnceValue(func() *draw.ShadowTile {
	tile := new(draw.ShadowTile)
	for i := range tile {
		tile[i] = math.MaxFloat32
	}
	return tile
})

func (m *shadowMap) update(shadows *draw.Shadows) {
	const side = draw.ShadowSide + 1
	if shadows == nil {
		return
	}
	if m.name == 0 {
		m.name = newTexture(shadowUnit, gl.TEXTURE_2D_ARRAY)
		unfiltered(gl.TEXTURE_2D_ARRAY)
	}
	gl.ActiveTexture(gl.TEXTURE0 + shadowUnit)
	if len(shadows.Tiles) > len(m.layers) {
		m.layers = make([]*draw.ShadowTile, len(shadows.Tiles))
		gl.TexImage3D(gl.TEXTURE_2D_ARRAY, 0, gl.R32F, side, side, int32(len(m.layers)), 0, gl.RED, gl.FLOAT, nil)
	}
	for i, tile := range shadows.Tiles {
		if tile == nil {
			tile = noTile()
		}
		if m.layers[i] != tile {
			m.layers[i] = tile
			gl.TexSubImage3D(gl.TEXTURE_2D_ARRAY, 0, 0, 0, int32(i), side, side, 1, gl.RED, gl.FLOAT, gl.Ptr(tile[:]))
		}
	}
}

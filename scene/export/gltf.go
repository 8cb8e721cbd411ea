package export

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"image/jpeg"
	"image/png"
	"io"
	"math"

	"plotsphere/scene/draw"
)

// gltf is the part of glTF 2.0 that a forest needs, with its binary buffer.
type gltf struct {
	Asset struct {
		Version   string `json:"version"`
		Generator string `json:"generator"`
	} `json:"asset"`
	Used        []string          `json:"extensionsUsed,omitempty"`
	Required    []string          `json:"extensionsRequired,omitempty"`
	Extensions  map[string]lights `json:"extensions"`
	Scene       int               `json:"scene"`
	Scenes      []gltfScene       `json:"scenes"`
	Nodes       []node            `json:"nodes"`
	Cameras     []camera          `json:"cameras"`
	Meshes      []mesh            `json:"meshes"`
	Materials   []material        `json:"materials"`
	Textures    []source          `json:"textures"`
	Images      []gltfImage       `json:"images"`
	Accessors   []accessor        `json:"accessors"`
	BufferViews []bufferView      `json:"bufferViews"`
	Buffers     []buffer          `json:"buffers"`

	data     []byte
	textures map[*draw.Texture]int
	failure  error
}

type (
	gltfScene struct {
		Name  string `json:"name,omitempty"`
		Nodes []int  `json:"nodes"`
	}
	node struct {
		Name        string     `json:"name,omitempty"`
		Mesh        *int       `json:"mesh,omitempty"`
		Camera      *int       `json:"camera,omitempty"`
		Children    []int      `json:"children,omitempty"`
		Translation [3]float32 `json:"translation,omitzero"`
		Rotation    [4]float32 `json:"rotation,omitzero"`
		Scale       [3]float32 `json:"scale,omitzero"`
		Extensions  extensions `json:"extensions,omitzero"`
		Extras      *treeData  `json:"extras,omitempty"`
	}
	extensions struct {
		Instances *attributes    `json:"EXT_mesh_gpu_instancing,omitempty"`
		Light     map[string]int `json:"KHR_lights_punctual,omitempty"`
	}
	lights struct {
		Lights []light `json:"lights"`
	}
	light struct {
		Type      string  `json:"type"`
		Intensity float64 `json:"intensity"`
	}
	camera struct {
		Name        string             `json:"name,omitempty"`
		Type        string             `json:"type"`
		Perspective map[string]float64 `json:"perspective"`
	}
	attributes struct {
		Attributes map[string]int `json:"attributes"`
	}
	mesh struct {
		Name       string      `json:"name"`
		Primitives []primitive `json:"primitives"`
	}
	primitive struct {
		attributes
		Indices  int `json:"indices"`
		Material int `json:"material"`
	}
	material struct {
		Name    string `json:"name"`
		Surface struct {
			Colour   [4]float32     `json:"baseColorFactor"`
			Texture  map[string]int `json:"baseColorTexture,omitempty"`
			Metallic float32        `json:"metallicFactor"`
		} `json:"pbrMetallicRoughness"`
		Glow        [3]float32     `json:"emissiveFactor,omitzero"`
		GlowTexture map[string]int `json:"emissiveTexture,omitempty"`
		AlphaMode   string         `json:"alphaMode,omitempty"`
		DoubleSided bool           `json:"doubleSided"`
	}
	source struct {
		Source int `json:"source"`
	}
	gltfImage struct {
		BufferView int    `json:"bufferView"`
		MimeType   string `json:"mimeType"`
	}
	accessor struct {
		BufferView    int       `json:"bufferView"`
		ComponentType int       `json:"componentType"`
		Count         int       `json:"count"`
		Type          string    `json:"type"`
		Min           []float32 `json:"min,omitempty"`
		Max           []float32 `json:"max,omitempty"`
	}
	bufferView struct {
		buffer
		Buffer int `json:"buffer"`
		Offset int `json:"byteOffset"`
		Target int `json:"target,omitempty"`
	}
	buffer struct {
		Length int `json:"byteLength"`
	}
)

// OpenGL's names for the kinds of number and of buffer.
const (
	unsignedInt, float          = 5125, 5126
	noTarget, vertices, indices = 0, 34962, 34963
)

// push appends an item, and returns its index.
func push[T any](list *[]T, item T) int {
	*list = append(*list, item)
	return len(*list) - 1
}

func padded(data []byte, with byte) []byte {
	return append(data, bytes.Repeat([]byte{with}, -len(data)&3)...)
}

func store[T byte | uint32 | float32](g *gltf, values []T, target int) int {
	start := len(g.data)
	g.data, _ = binary.Append(g.data, binary.LittleEndian, values) // only other types fail
	view := push(&g.BufferViews, bufferView{buffer: buffer{len(g.data) - start}, Offset: start, Target: target})
	g.data = padded(g.data, 0)
	return view
}

// addVectors stores vectors of a width from 2 to 4, and returns their accessor.
func (g *gltf) addVectors(values []float32, width, target int) int {
	a := accessor{BufferView: store(g, values, target), ComponentType: float, Count: len(values) / width, Type: [...]string{2: "VEC2", 3: "VEC3", 4: "VEC4"}[width]}
	a.Min, a.Max = append(a.Min, values[:width]...), append(a.Max, values[:width]...)
	for i, value := range values {
		a.Min[i%width], a.Max[i%width] = min(a.Min[i%width], value), max(a.Max[i%width], value)
	}
	return push(&g.Accessors, a)
}

// linear undoes the screen's gamma, as glTF's colour factors need.
func linear(value float32) float32 { return float32(math.Pow(float64(min(max(value, 0), 1)), 2.2)) }

// addPrimitive stores a mesh with a material, its texture repeated so many times each way.
func (g *gltf) addPrimitive(m *draw.Mesh, material int, tiling [2]float32) primitive {
	points, corners := m.Triangles()
	var positions, normals, places, shades []float32
	for _, v := range points {
		positions = append(positions, new(yUp(v.Position.Double()))[:]...)
		normals = append(normals, new(yUp(cmp.Or(v.Normal.Double().Normalize(), up)))[:]...)
		shade := linear(v.Shade)
		places, shades = append(places, v.U*tiling[0], 1-v.V*tiling[1]), append(shades, shade, shade, shade)
	}
	p := primitive{Material: material, attributes: attributes{map[string]int{
		"POSITION": g.addVectors(positions, 3, vertices), "NORMAL": g.addVectors(normals, 3, vertices),
	}}}
	if g.Materials[material].Surface.Texture != nil {
		p.Attributes["TEXCOORD_0"], p.Attributes["COLOR_0"] = g.addVectors(places, 2, vertices), g.addVectors(shades, 3, vertices)
	}
	p.Indices = push(&g.Accessors, accessor{BufferView: store(g, corners, indices), ComponentType: unsignedInt, Count: len(corners), Type: "SCALAR"})
	return p
}

// addPaint returns a material of one colour.
func (g *gltf) addPaint(name string, c draw.Colour) int {
	m := material{Name: name, DoubleSided: true}
	m.Surface.Colour = [4]float32{linear(c.R), linear(c.G), linear(c.B), 1}
	return push(&g.Materials, m)
}

// textured returns the material that shows a texture, and stores it if it is new.
func (g *gltf) textured(name string, m *draw.Material) int {
	if index, known := g.textures[m.Texture]; known {
		return index
	}
	index, picture, kind := g.addPaint(name, draw.White), pictureOf(m, 1024*1024), "image/jpeg"
	var file bytes.Buffer
	if m.Cutout {
		kind, g.Materials[index].AlphaMode = "image/png", "MASK"
		g.failure = errors.Join(g.failure, png.Encode(&file, picture))
	} else {
		g.failure = errors.Join(g.failure, jpeg.Encode(&file, picture, &jpeg.Options{Quality: 88}))
	}
	image := push(&g.Images, gltfImage{store(g, file.Bytes(), noTarget), kind})
	g.Materials[index].Surface.Texture, g.textures[m.Texture] = map[string]int{"index": push(&g.Textures, source{image})}, index
	if own := &g.Materials[index]; m.Cutout { // stands in for the light that passes through leaves, which are else black from behind
		own.Glow, own.GlowTexture = [3]float32{0.3, 0.3, 0.3}, own.Surface.Texture
	}
	return index
}

// writeBinary writes the document and its buffer as one .glb file.
func (g *gltf) writeBinary(out io.Writer) error {
	g.Asset.Version, g.Asset.Generator, g.Buffers = "2.0", "Plotsphere", []buffer{{len(g.data)}}
	document, err := json.Marshal(g)
	if err = errors.Join(err, g.failure); err != nil {
		return err
	}
	document = padded(document, ' ')
	word := func(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	const headerBytes = 12 + 2*8
	_, err = out.Write(bytes.Join([][]byte{
		[]byte("glTF"), word(2), word(headerBytes + len(document) + len(g.data)),
		word(len(document)), []byte("JSON"), document, word(len(g.data)), []byte("BIN\x00"), g.data,
	}, nil))
	return err
}

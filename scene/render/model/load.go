package model

import (
	"bufio"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"plotsphere/scene/draw"
	"plotsphere/sphere/safefile"
)

// MaxTriangles is the size of the largest model.
const MaxTriangles = 200_000

// Load reads a whole tree from an AC3D (.ac) or Wavefront (.obj) file, with y upward, and its textures
// from beside it. Its unit does not matter: each tree stretches it to its own height and crown width.
func Load(path string) (*Model, error) {
	read := map[string]func(*lines, *builder) error{".ac": readAC3D, ".obj": readOBJ}[strings.ToLower(filepath.Ext(path))]
	if read == nil {
		return nil, fmt.Errorf("%s is not a tree model; export it as AC3D (.ac) or Wavefront (.obj)", path)
	}
	b := &builder{files: []string{path}, meshes: map[surface]*draw.Mesh{}, shared: map[sharedCorner]uint32{}}
	if err := readLines(path, func(in *lines) error { return read(in, b) }); err != nil {
		return nil, err
	}
	m, err := b.finish()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

// lines reads a text file a line at a time, skipping empty ones.
type lines struct {
	scanner *bufio.Scanner
	number  int
	word    string   // the line's first
	rest    []string // its other words
}

func readLines(path string, read func(*lines) error) error {
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("cannot open %s: %w", path, safefile.Cause(err))
	}
	defer file.Close()
	in := &lines{scanner: bufio.NewScanner(file)}
	err = read(in)
	if in.scanner.Err() != nil {
		return fmt.Errorf("cannot read %s as text: %w", path, safefile.Cause(in.scanner.Err()))
	}
	if err != nil {
		return fmt.Errorf("%s, line %d: %w; export the model again", path, in.number, err)
	}
	return nil
}

func (l *lines) next() bool {
	for l.scanner.Scan() {
		l.number++
		if words := strings.Fields(strings.TrimPrefix(l.scanner.Text(), "\ufeff")); len(words) > 0 {
			l.word, l.rest = words[0], words[1:]
			return true
		}
	}
	return false
}

// name returns the rest of the line as a name, without quotes.
func (l *lines) name() string { return strings.Trim(strings.Join(l.rest, " "), `"`) }

// scan reads finite numbers from the first words.
func scan(words []string, into ...*float32) error {
	if len(words) < len(into) {
		return fmt.Errorf("%d numbers are needed here", len(into))
	}
	for i, number := range into {
		value, err := strconv.ParseFloat(words[i], 32)
		if err != nil || !(math.Abs(value) < 1e9) {
			return fmt.Errorf("%q is not a usable number", words[i])
		}
		*number = float32(value)
	}
	return nil
}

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

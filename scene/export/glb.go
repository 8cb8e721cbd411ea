package export

import (
	"context"
	"io"
	"maps"
	"slices"

	"gonum.org/v1/gonum/num/quat"
	"gonum.org/v1/gonum/spatial/r3"

	"plotsphere/scene"
	"plotsphere/scene/draw"
	"plotsphere/scene/plot"
	"plotsphere/scene/render"
	"plotsphere/scene/species"
	"plotsphere/scene/texture"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// MostNamedTrees is the largest census whose trees each get a node with their data, and full crowns.
// A larger one is written as lists of instances with four planes for a crown, which viewers can still draw.
const MostNamedTrees = 5000

const instancing, punctual = "EXT_mesh_gpu_instancing", "KHR_lights_punctual"

// treeData is what Blender shows as a tree's custom properties.
type treeData struct {
	ID       string      `json:"id"`
	Species  string      `json:"species"`
	Status   plot.Status `json:"status"`
	Diameter float64     `json:"dbh_cm"`
	Height   float64     `json:"height_m"`
}

// part is one of the meshes that the trees of a form share.
type part struct {
	form species.Form
	name string
}

// instances are the places of one mesh.
type instances struct{ translations, rotations, scales []float32 }

type glbWriter struct {
	*World
	gltf
	kit    map[species.Form]*kit
	parts  map[part]int
	listed map[int]*instances // by mesh; nil while trees are named
}

// WriteGLB writes one census as binary glTF. Trees of one form share their meshes.
func (w *World) WriteGLB(ctx context.Context, out io.Writer, progress work.Progress) (err error) {
	forest := w.forest()
	g := glbWriter{World: w, gltf: gltf{textures: map[*draw.Texture]int{}}, parts: map[part]int{}}
	if len(forest.Census.Trees) > MostNamedTrees {
		g.listed = map[int]*instances{}
	}
	progress.Report("Growing the crowns", 0)
	if g.kit, err = w.kits(ctx, []*scene.Forest{forest}, g.listed != nil); err != nil {
		return err
	}
	progress.Report("Writing the trees", 0.5)
	const margin = 12 // metres; the ground reaches under the outermost crowns
	litter := g.textured("litter", &draw.Material{Texture: render.FloorOf(forest).Litter()})
	ground := push(&g.Meshes, mesh{"terrain", []primitive{g.addPrimitive(w.ground(margin), litter, once)}})
	roots := append(g.addViewpoints(), g.addSun(), push(&g.Nodes, node{Name: "Terrain", Mesh: &ground}))
	var trees []int
	for i := range forest.Census.Trees {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if t, present := w.place(forest, i); present {
			trees = append(trees, g.addTree(&t)...)
		}
	}
	trees = append(trees, g.addLists()...)
	g.Scenes = []gltfScene{{w.Name, append(roots, push(&g.Nodes, node{Name: "Trees", Children: trees}))}}
	return g.writeBinary(out)
}

var once = [2]float32{1, 1}

func quaternion(q quat.Number) [4]float32 {
	return [4]float32{float32(q.Imag), float32(q.Jmag), float32(q.Kmag), float32(q.Real)}
}

// addSun adds the sun, as strong as web viewers expect one, and returns its node.
func (g *glbWriter) addSun() int {
	g.Used, g.Extensions = []string{punctual}, map[string]lights{punctual: {[]light{{"directional", 3}}}}
	shine := sphere.Facing(render.Light{}.Air().ToSun.Mul(-1).Double())
	turn := quat.Mul(about(up, -shine.Heading), about(sphere.Vec{X: 1}, shine.Pitch))
	return push(&g.Nodes, node{Name: "Sun", Rotation: quaternion(turn), Extensions: extensions{Light: map[string]int{"light": 0}}})
}

// addViewpoints adds the cameras and the range rods, and returns their nodes.
func (g *glbWriter) addViewpoints() (nodes []int) {
	addCamera := func(name string, at [3]float32, turn quat.Number) {
		lens := push(&g.Cameras, camera{name, "perspective", map[string]float64{"yfov": ViewpointFOV.Radians(), "znear": 0.1, "zfar": 5000}})
		nodes = append(nodes, push(&g.Nodes, node{Name: "Camera " + name, Camera: &lens, Translation: at, Rotation: quaternion(turn)}))
	}
	for _, view := range g.views() {
		addCamera(view.Name, yUp(view.Eye), view.turn())
	}
	eye, turn := g.overview()
	addCamera("Overview", yUp(eye), turn)
	if len(g.Viewpoints) == 0 {
		return nodes
	}
	rod := mesh{Name: "range rod"}
	bands, colours := rodBands()
	for i, name := range []string{"rod red", "rod white"} {
		rod.Primitives = append(rod.Primitives, g.addPrimitive(bands[i], g.addPaint(name, draw.ColourOf(colours[i])), once))
	}
	index := push(&g.Meshes, rod)
	for _, view := range g.Viewpoints {
		nodes = append(nodes, push(&g.Nodes, node{Name: "Rod " + view.Name, Mesh: &index, Translation: yUp(g.forest().Plot.Above(view.place(), 0))}))
	}
	return nodes
}

// addTree adds a tree's parts, and returns its node, if it has one of its own.
func (g *glbWriter) addTree(t *placed) []int {
	var children []int
	add := func(name string, f fit) {
		index := g.meshOf(part{t.Form, name}, t.mark)
		if g.listed == nil {
			children = append(children, push(&g.Nodes, node{Name: t.row.ID + " " + name, Mesh: &index, Translation: yUp(f.shift), Scale: sizeYUp(f.size)}))
			return
		}
		if g.listed[index] == nil {
			g.listed[index] = &instances{}
		}
		list, foot := g.listed[index], yUp(t.Foot)
		shift := r3.Rotation(t.turn).Rotate(r3.Vec{X: f.shift.X, Y: f.shift.Z, Z: -f.shift.Y})
		list.translations = append(list.translations, foot[0]+float32(shift.X), foot[1]+float32(shift.Y), foot[2]+float32(shift.Z))
		list.rotations, list.scales = append(list.rotations, new(quaternion(t.turn))[:]...), append(list.scales, new(sizeYUp(f.size))[:]...)
	}
	switch {
	case t.felled || t.row.Status == plot.Stump:
		add("stump", t.foot)
	case t.row.Status == plot.Fallen:
		add("butt", t.foot)
		add("stem", t.stem)
	case g.Models[t.Form] == nil:
		add("foot", t.foot)
		add("stem", t.stem)
		fallthrough
	default:
		add("crown", t.crown)
	}
	if t.mark != scene.NoMark {
		add(t.mark.String()+" ring", t.foot)
	}
	if g.listed != nil {
		return nil
	}
	return []int{push(&g.Nodes, node{
		Name: "Tree " + t.row.ID, Children: children, Translation: yUp(t.Foot), Rotation: quaternion(t.turn),
		Extras: &treeData{t.row.ID, t.row.Species, t.row.Status, t.row.DiameterCM, t.row.Height},
	})}
}

// meshOf returns a shared mesh, and stores it if it is new. Its bark is tiled to suit the form's typical tree.
func (g *glbWriter) meshOf(p part, mark scene.Mark) int {
	if index, known := g.parts[p]; known {
		return index
	}
	k, name := g.kit[p.form], p.form.String()+" "+p.name
	wood := func(cones *draw.Mesh, length float64) primitive {
		return g.addPrimitive(cones, g.textured(p.form.String()+" bark", &draw.Material{Texture: texture.Bark(p.form)}), barkTiling(k.typical, length))
	}
	var primitives []primitive
	switch p.name {
	case "foot":
		primitives = []primitive{wood(footMesh, k.typical.Breast)}
	case "stem":
		primitives = []primitive{wood(stemMesh, k.typical.Height-k.typical.Breast)}
	case "stump", "butt":
		primitives = []primitive{
			wood(map[string]*draw.Mesh{"stump": stumpMesh, "butt": buttMesh}[p.name], k.typical.Breast),
			g.addPrimitive(cutMesh, g.textured("end grain", &draw.Material{Texture: texture.EndGrain()}), once),
		}
	case "crown":
		pieces := k.crown.Pieces
		if g.listed != nil {
			pieces = []draw.Piece{{Mesh: planesMesh, Material: k.picture()}}
		}
		for _, piece := range pieces {
			if len(piece.Mesh.Faces) > 0 {
				primitives = append(primitives, g.addPrimitive(piece.Mesh, g.textured(name, piece.Material), once))
			}
		}
	default:
		primitives = []primitive{g.addPrimitive(ringMesh, g.addPaint(p.name, draw.ColourOf(mark.Colour())), once)}
	}
	g.parts[p] = push(&g.Meshes, mesh{name, primitives})
	return g.parts[p]
}

// addLists adds a node for each mesh that has a list of instances, and returns them.
func (g *glbWriter) addLists() (nodes []int) {
	for _, index := range slices.Sorted(maps.Keys(g.listed)) {
		list := g.listed[index]
		g.Used, g.Required = []string{punctual, instancing}, []string{instancing}
		nodes = append(nodes, push(&g.Nodes, node{Name: g.Meshes[index].Name, Mesh: &index, Extensions: extensions{Instances: &attributes{map[string]int{
			"TRANSLATION": g.addVectors(list.translations, 3, noTarget),
			"ROTATION":    g.addVectors(list.rotations, 4, noTarget),
			"SCALE":       g.addVectors(list.scales, 3, noTarget),
		}}}}))
	}
	return nodes
}

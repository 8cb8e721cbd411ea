package export

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"

	"plotsphere/scene"
	"plotsphere/scene/draw"
	"plotsphere/scene/plot"
	"plotsphere/scene/render"
	"plotsphere/scene/render/model"
	"plotsphere/scene/species"
	"plotsphere/scene/texture"
	"plotsphere/scene/tree"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// stemSides keeps a stem's outline within 2% of its diameter from any side.
const stemSides = 16

// The meshes that all trees share, with a radius and a length of 1.
var (
	stumpMesh = tree.FootCones[:len(tree.FootCones)-1].Mesh(stemSides)
	buttMesh  = tree.FootCones[len(tree.FootCones)-2:].Mesh(stemSides)
	footMesh  = tree.FootCones.Mesh(stemSides)
	stemMesh  = tree.StemCones.Mesh(stemSides)
	// ringMesh is sized as the foot is.
	ringMesh = tree.Cones{{Height: 1 - render.RingHalfWidth/plot.BreastHeight, Radius: 1.05}, {Height: 1 + render.RingHalfWidth/plot.BreastHeight, Radius: 1.05}}.Mesh(stemSides)
	cutMesh  = func() *draw.Mesh {
		mesh := tree.Cones{{Height: render.StumpShare, Radius: tree.FootCones.Radius(render.StumpShare)}, {Height: render.StumpShare}}.Mesh(stemSides)
		for i := range mesh.Vertices {
			v := &mesh.Vertices[i]
			v.U, v.V = 0.5+0.45*v.Position.X, 0.5+0.45*v.Position.Y
		}
		return mesh
	}()
	// planesMesh is four upright planes through the axis, 45 degrees apart.
	planesMesh = func() *draw.Mesh {
		mesh := &draw.Mesh{}
		for i := range 4 {
			addUpright(mesh, draw.Single(sphere.Toward(45*sphere.Degree*sphere.Angle(i), 0).Mul(model.Extent)), -model.Extent, model.Extent)
		}
		return mesh
	}()
)

// addUpright adds a card that shows a whole texture, from -right to right. It takes light as level ground does.
func addUpright(mesh *draw.Mesh, right draw.Vec, bottom, top float32) {
	corner := func(u, v float32) draw.Vertex {
		return draw.Vertex{Position: right.Mul(2*u - 1).Add(draw.Vec{Z: bottom + v*(top-bottom)}), Normal: draw.Vec{Z: 1}, U: u, V: v, Shade: 1}
	}
	mesh.AddCard(corner(0, 0), corner(1, 0), corner(0, 1))
}

// rodBands returns a range rod's red bands and its white ones.
func rodBands() (bands [2]*draw.Mesh, colours [2]color.RGBA) {
	bands = [2]*draw.Mesh{{}, {}}
	for i := range int(render.RodHeight / render.RodBand) {
		from, into := float64(i)*render.RodBand, bands[i%2]
		band := tree.Cones{{Height: from, Radius: render.RodRadius}, {Height: from + render.RodBand, Radius: render.RodRadius}}.Mesh(8)
		first := into.Add(band.Vertices...)
		for _, f := range band.Faces {
			into.Faces = append(into.Faces, draw.Face{A: first + f.A, B: first + f.B, C: first + f.C})
		}
	}
	return bands, [2]color.RGBA{render.RodRed, render.RodWhite}
}

// kit is what the trees of one form share: the crown of the one with the median crown radius.
type kit struct {
	typical *tree.Shape
	crown   *model.Model
}

// kits grows a crown for each form in some censuses, and paints its bark, on all cores.
func (w *World) kits(ctx context.Context, censuses []*scene.Forest, planes bool) (map[species.Form]*kit, error) {
	byForm := map[species.Form][]*tree.Shape{}
	for _, forest := range censuses {
		for i := range forest.Census.Trees {
			shape := forest.Tree(i)
			byForm[shape.Form] = append(byForm[shape.Form], shape)
		}
	}
	forms, kits := slices.Collect(maps.Keys(byForm)), map[species.Form]*kit{}
	for _, form := range forms {
		kits[form] = &kit{crown: w.Models[form]}
	}
	return kits, work.Each(ctx, len(forms), func(i int) {
		shapes, k := byForm[forms[i]], kits[forms[i]]
		slices.SortStableFunc(shapes, func(a, b *tree.Shape) int { return cmp.Compare(a.WidestRadius(), b.WidestRadius()) })
		if k.typical = shapes[len(shapes)/2]; k.crown == nil {
			k.crown = model.For(k.typical, false)
		}
		if texture.Bark(forms[i]); planes {
			k.picture()
		}
	})
}

// picture returns what the four planes show.
func (k *kit) picture() *draw.Material { return k.crown.Billboards().Pictures[0].Material }

// barkTiling returns how often bark repeats round a stem and along a length of it.
func barkTiling(t *tree.Shape, length float64) [2]float32 {
	return [2]float32{float32(max(math.Round(2*math.Pi*t.BreastRadius/texture.BarkWidth), 1)), float32(length / texture.BarkHeight)}
}

// ground returns the terrain under the trees and the viewpoints, and in growing steps for a margin beyond them.
func (w *World) ground(margin float64) *draw.Mesh {
	const mostCells = 256
	p := w.forest().Plot
	box := plot.Bounds(p.Boundary)
	for _, forest := range w.Censuses {
		box = box.Union(forest.Bounds())
	}
	for _, v := range w.Viewpoints {
		box = box.AddPoint(v.place())
	}
	step := p.Terrain.Step * math.Ceil(max(box.Size().X, box.Size().Y, 1)/mostCells/p.Terrain.Step)
	lines := func(low, high, node float64) (at []float64) { // on the terrain's own nodes
		for i := math.Floor((low - node) / step); i <= math.Ceil((high-node)/step); i++ {
			at = append(at, node+i*step)
		}
		for out := 1.0; out < margin/2; out *= 1.5 {
			at = slices.Concat([]float64{at[0] - out}, at, []float64{at[len(at)-1] + out})
		}
		return at
	}
	xs, ys, mesh := lines(box.X.Lo, box.X.Hi, p.Terrain.Corner.X), lines(box.Y.Lo, box.Y.Hi, p.Terrain.Corner.Y), &draw.Mesh{}
	mesh.AddGrid(len(xs)-1, len(ys)-1, func(column, row int) draw.Vertex {
		at := plot.Point{X: xs[column], Y: ys[row]}
		chord := func(along plot.Point) sphere.Vec { return p.Above(at.Add(along), 0).Sub(p.Above(at.Sub(along), 0)) }
		return draw.Vertex{
			Position: draw.Single(p.Above(at, 0)), Normal: draw.Single(chord(plot.Point{X: step}).Cross(chord(plot.Point{Y: step}))),
			U: float32(at.X / texture.GroundSide), V: float32(at.Y / texture.GroundSide), Shade: 1,
		}
	})
	return mesh
}

// pictureOf returns a texture at a size of at most so many texels. A cutout's are solid or holes, and any other's are solid.
func pictureOf(m *draw.Material, texels int) *image.NRGBA {
	levels := m.Texture.Levels
	for len(levels) > 1 && len(levels[0].Texels) > texels {
		levels = levels[1:]
	}
	level := levels[0]
	picture := image.NewNRGBA(image.Rect(0, 0, level.Width, level.Height))
	for i, texel := range level.Texels {
		c := color.NRGBA{uint8(texel), uint8(texel >> 8), uint8(texel >> 16), 255}
		if m.Cutout && texel>>31 == 0 {
			c.A = 0
		}
		picture.SetNRGBA(i%level.Width, level.Height-1-i/level.Width, c)
	}
	return picture
}

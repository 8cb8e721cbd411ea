package render

import (
	"math"
	"sync"

	"plotsphere/scene"
	"plotsphere/scene/draw"
	"plotsphere/scene/species"
	"plotsphere/scene/texture"
	"plotsphere/scene/tree"
	"plotsphere/sphere"
)

// turned is one stack of cones as meshes for near, middle and far. Each is turned to face the camera,
// with corners on its outline, so a stem has its exact width with any of them.
type turned [3]*draw.Mesh

// turn makes the meshes, with the shade and the overlay's cover as functions of height.
func turn(cones tree.Cones, shade, cover func(height float64) float32) (meshes turned) {
	for i, sides := range []int{32, 8, 1} {
		meshes[i] = cones.Mesh(sides)
		for j := range meshes[i].Vertices {
			v := &meshes[i].Vertices[j]
			v.Normal = draw.Vec{X: v.Normal.X, Y: v.Normal.Y}.Unit()
			if sides == 1 {
				v.Normal = draw.Vec{X: 0.85 * v.Normal.X, Y: -0.78} // the mean over a round stem
			}
			height := float64(v.Position.Z)
			v.Shade, v.Cover = shade(height)*(0.8-0.22*v.Normal.Y), cover(height)
		}
	}
	return meshes
}

func footShade(height float64) float32 { return 0.7 + 0.3*draw.Ease(-0.05, 0.35, height) }
func footMoss(height float64) float32  { return 0.3 + 0.3*draw.Ease(0.45, 0, height) }

// StumpShare is the height of a stump, as a share of breast height.
const StumpShare = 0.3

var (
	stemMeshes = turn(tree.StemCones, func(h float64) float32 { return 1 - 0.4*draw.Ease(0, 0.6, h) }, func(h float64) float32 { return 0.15 + 0.85*draw.Ease(0, 0.4, h) })
	footMeshes = turn(tree.FootCones, footShade, footMoss)
	// The foot in two, for a tree that is cut.
	stumpMeshes = turn(tree.FootCones[:len(tree.FootCones)-1], footShade, footMoss)
	buttMeshes  = turn(tree.FootCones[len(tree.FootCones)-2:], footShade, footMoss)
	ringMeshes  = turn(tree.Cones{{Height: -1, Radius: 1}, {Height: 1, Radius: 1}}, func(float64) float32 { return 1.2 }, footMoss)
)

// barks holds each form's materials for the foot and the stem.
var barks = func() (all [species.FormCount + 1]func() (foot, stem *draw.Material)) {
	for i := range all {
		form := species.Form(i)
		all[i] = sync.OnceValues(func() (foot, stem *draw.Material) {
			stem = &draw.Material{Texture: texture.Bark(form), Shadowed: true}
			if upper := texture.UpperBark(form); upper != stem.Texture {
				stem.Overlay = upper
			}
			return &draw.Material{Texture: stem.Texture, Overlay: texture.Moss(), Shadowed: true}, stem
		})
	}
	return all
}()

// bole is a tree's stem as the camera sees it.
type bole struct {
	*writer
	*tree.Shape
	right, away draw.Vec // unit vectors across the axis
	level       int      // of turned meshes
	tiling      draw.Tiling
	open        float32
	stipple     draw.Stipple
	tag         uint32
}

func (w *writer) newBole(t *sighted, stipple draw.Stipple, tag uint32) bole {
	b := bole{writer: w, Shape: t.Shape, open: w.stand.sunlight(t.canopy), stipple: stipple, tag: tag}
	axis := draw.Single(t.Axis).Unit()
	b.right = draw.Single(t.Foot).Sub(w.eye).Cross(axis)
	apart := b.right.Norm()
	if b.right = b.right.Mul(1 / apart); !(apart > 1e-6) {
		b.right = draw.Single(t.Axis.Ortho())
	}
	b.away = axis.Cross(b.right)
	if width := t.BreastRadius * w.zoom / float64(apart); width < 0.0035 {
		b.level = 2
	} else if width < 0.02 {
		b.level = 1
	}
	// The bark is turned back by as much as the mesh was turned, so that it stays in place.
	girth := 2 * math.Pi * t.BreastRadius
	tiles := max(math.Round(girth/texture.BarkWidth), 1)
	turns := math.Atan2(float64(b.right.Y), float64(b.right.X))/(2*math.Pi) + 1
	b.tiling = draw.Tiling{
		ScaleU: float32(tiles), ShiftU: float32(turns*tiles + t.Random(1)), ShiftV: float32(8 * t.Random(2)),
		ScaleV: float32(1 / (texture.BarkHeight * max(girth/tiles/texture.BarkWidth, 0.5))),
	}
	return b
}

// place returns the transform of a mesh that starts at a height, and whose units are a length and a radius.
func (b *bole) place(from, length, radius float64) draw.Transform {
	return draw.Transform{
		X: b.right.Mul(float32(radius)), Y: b.away.Mul(float32(radius)),
		Z: draw.Single(b.Axis.Mul(length)), Origin: draw.Single(b.Centre(from)),
	}
}

func (b *bole) addCones(meshes *turned, material *draw.Material, from, length, radius float64) *draw.Instance {
	in := b.addSolid(draw.Piece{Mesh: meshes[b.level], Material: material}, b.place(from, length, radius), b.tag)
	in.Tiling, in.Open, in.Stipple = b.tiling, b.open, b.stipple
	in.Tiling.ShiftV += float32(from) * b.tiling.ScaleV
	in.Tiling.ScaleV *= float32(length)
	in.Tint = draw.Colour{R: 1, G: 0.97 + 0.06*float32(b.Random(3)), B: 0.98}.Mul(0.8 + 0.26*float32(b.Random(4)))
	return in
}

// addFoot adds the foot, or the part of it that meshes hold.
func (b *bole) addFoot(meshes *turned) {
	foot, _ := barks[b.Form]()
	b.addCones(meshes, foot, 0, b.Breast, b.BreastRadius)
}

func (b *bole) addStem() {
	_, stem := barks[b.Form]()
	b.addCones(&stemMeshes, stem, b.Breast, b.Height-b.Breast, b.BreastRadius)
}

// addRing paints a mark round the stem at breast height.
func (b *bole) addRing(mark scene.Mark) {
	b.addCones(&ringMeshes, paint(), b.Breast, RingHalfWidth, 1.02*b.BreastRadius+0.003).Tint = draw.ColourOf(mark.Colour())
}

// addCut closes a stump or a log with its sawn face.
func (b *bole) addCut() {
	height := StumpShare * b.Breast
	at := b.place(height, 1, b.StemRadius(height))
	if b.Axis == (sphere.Vec{Z: 1}) { // its rings must not turn with the camera
		at = draw.Scaled(at.Origin, draw.Vec{X: at.X.Norm(), Y: at.X.Norm(), Z: 1})
	}
	in := b.addSolid(draw.Piece{Mesh: disc, Material: endGrain()}, at, b.tag)
	in.Open, in.Stipple = b.open, b.stipple
}

// RingHalfWidth is how far a mark's paint reaches above and below breast height, in metres.
const RingHalfWidth = 0.07

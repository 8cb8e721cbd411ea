package render

import (
	"image/color"
	"math"
	"sync"

	"plotsphere/scene/draw"
	"plotsphere/scene/plot"
	"plotsphere/scene/texture"
	"plotsphere/scene/tree"
	"plotsphere/sphere"
)

// A range rod, in metres. Its bands are red and white in turn, red at the bottom.
const (
	RodHeight = 2.0
	RodRadius = 0.025
	RodBand   = 0.25
)

// The colours of a range rod.
var (
	RodRed   = color.RGBA{226, 32, 28, 255}
	RodWhite = color.RGBA{250, 250, 246, 255}
)

// The crystal sphere, in metres.
const (
	CrystalHeight = 1.22 // of its centre
	CrystalRadius = 0.24
)

func opaque(picture func() *draw.Texture) func() *draw.Material {
	return sync.OnceValue(func() *draw.Material { return &draw.Material{Texture: picture(), TwoSided: true, Shadowed: true} })
}

var paint, stone, endGrain, glass = opaque(texture.Plain), opaque(texture.Stone), opaque(texture.EndGrain), opaque(texture.Crystal)

// lathe returns the mesh of a profile, given as a height and a radius for each ring.
func lathe(sides int, profile ...[2]float64) *draw.Mesh {
	var cones tree.Cones
	for _, ring := range profile {
		cones = append(cones, tree.Ring{Height: ring[0], Radius: ring[1]})
	}
	return cones.Mesh(sides)
}

// seenFromAbove lays a texture over a mesh of radius 1 as a view down its axis shows it.
func seenFromAbove(mesh *draw.Mesh) *draw.Mesh {
	for i := range mesh.Vertices {
		v := &mesh.Vertices[i]
		v.U, v.V = 0.5+0.49*v.Position.X, 0.5+0.49*v.Position.Y
	}
	return mesh
}

var (
	disc     = seenFromAbove(lathe(32, [2]float64{0, 1}, [2]float64{0, 0}))
	cylinder = lathe(12, [2]float64{0, 1}, [2]float64{1, 1})
	ball     = func() *draw.Mesh {
		var profile [13][2]float64
		for i := range profile {
			profile[i][0], profile[i][1] = math.Sincos(math.Pi * (float64(i)/float64(len(profile)-1) - 0.5))
		}
		return seenFromAbove(lathe(32, profile[:]...))
	}()
)

// Pedestal is the crystal sphere's stand, in metres.
var Pedestal = lathe(8, [][2]float64{
	{-0.4, 0.38}, {0.11, 0.38}, {0.12, 0.37}, {0.13, 0.29}, {0.21, 0.28}, {0.26, 0.18}, {0.8, 0.15}, {0.9, 0.26}, {1, 0.27}, {1.02, 0.25}, {1, 0},
}...)

// addObjects adds the things that stand among the trees.
func (w *writer) addObjects() {
	for i, at := range w.Rods {
		w.addRod(at, i)
	}
	if w.Crystal != nil {
		w.addCrystal(*w.Crystal)
	}
	if w.Avatar != nil {
		w.addAvatar(w.Avatar)
	}
}

func (w *writer) addRod(at plot.Point, index int) {
	foot := draw.Single(w.stand.Plot.Above(at, 0))
	if !w.sees(foot, foot, RodHeight) {
		return
	}
	for band := range int(RodHeight / RodBand) {
		from, length := float32(band)*RodBand, float32(RodBand)
		if band == 0 {
			from, length = -RodBand, 2*RodBand // into the ground
		}
		in := w.add(draw.Piece{Mesh: cylinder, Material: paint()},
			draw.Scaled(foot.Add(draw.Vec{Z: from}), draw.Vec{X: RodRadius, Y: RodRadius, Z: length}), tag(Rod, index))
		// A rod is a marker, so it keeps its colours in any light.
		in.Sky = draw.Ramp{Slope: w.light.ToSun.Mul(0.12), Base: 0.94 / w.light.Sky.G}
		in.Tint = draw.ColourOf([2]color.RGBA{RodRed, RodWhite}[band%2])
	}
}

func (w *writer) addCrystal(at plot.Point) {
	foot, centre := w.stand.Plot.Above(at, 0), w.stand.Plot.Above(at, CrystalHeight)
	stand := w.addSolid(draw.Piece{Mesh: Pedestal, Material: stone()}, draw.Scaled(draw.Single(foot), draw.Vec{X: 1, Y: 1, Z: 1}), tag(Crystal, -1))
	stand.Tiling.ScaleU, stand.Tiling.ScaleV = 3, 2
	// The ball's picture holds its own light, and its pole points at the camera.
	facing := sphere.Facing(centre.Sub(w.Camera.Position)).WorldFromCamera().Mul(sphere.About(sphere.Vec{X: 1}, 90*sphere.Degree))
	size := draw.Vec{X: CrystalRadius, Y: CrystalRadius, Z: CrystalRadius}
	w.add(draw.Piece{Mesh: ball, Material: glass()}, draw.Placed(centre, facing, size), tag(Crystal, -1)).Sky.Base = 1.05 / w.light.Sky.G
}

package render

import (
	"image"
	"math"
	"strconv"
	"testing"

	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/scene/species"
	"plotsphere/scene/tree"
	"plotsphere/sphere"
)

// typical returns a stand-grown tree of a form and a diameter in cm.
func typical(form species.Form, x, y, diameter float64) plot.Tree {
	height := form.TypicalHeight(diameter)
	radius := form.CrownDiameter(diameter, height) / 2
	return plot.Tree{
		Form: form, X: x, Y: y, DiameterCM: diameter, DiameterHeight: plot.BreastHeight, Height: height,
		CrownBase: form.CrownBase(diameter, height), CrownRadii: [4]float64{radius, radius, radius, radius},
	}
}

// forestOf numbers trees from 1 and stands them on a terrain.
func forestOf(terrain *plot.Terrain, trees ...plot.Tree) *scene.Forest {
	for i := range trees {
		trees[i].ID = strconv.Itoa(i + 1)
	}
	p := &plot.Plot{Terrain: terrain, Censuses: []plot.Census{{Trees: trees}}}
	p.Boundary = plot.Corners(plot.Bounds(p.Latest().Positions()))
	return scene.New(p, p.Latest())
}

func level(trees ...plot.Tree) *scene.Forest { return forestOf(plot.FlatTerrain(0), trees...) }

// mixedStand returns a square stand round the origin, with 550 trees of 10 to 55 cm to the hectare.
func mixedStand(trees int) *scene.Forest {
	forms := []species.Form{species.Beech, species.Beech, species.NorwaySpruce, species.Oak, species.Birch, species.ScotsPine}
	side, all := math.Sqrt(float64(trees)/0.055), make([]plot.Tree, trees)
	for i := range all {
		chance := func(n uint64) float64 { return tree.Chance(uint64(i)<<8, n) }
		all[i] = typical(forms[i%len(forms)], side*(chance(0)-0.5), side*(chance(1)-0.5), 10+45*chance(2)*chance(3))
	}
	return level(all...)
}

// looking returns a pinhole camera with a horizontal field of view in degrees.
func looking(from, at sphere.Vec, size image.Point, fov float64) sphere.Camera {
	return sphere.Camera{
		Position: from, PlotFromCamera: sphere.Facing(at.Sub(from)).WorldFromCamera(),
		Projection: sphere.NewPerspective(size, sphere.Degrees(fov)),
	}
}

func mustRender(t testing.TB, forest *scene.Forest, view View, frame *Frame) *Frame {
	t.Helper()
	if err := Render(t.Context(), forest, view, frame); err != nil {
		t.Fatal(err)
	}
	return frame
}

// hitAt returns what the frame shows in the direction of a point.
func hitAt(frame *Frame, point sphere.Vec) Hit {
	p, _ := frame.camera.Project(point)
	return frame.At(int(p.X), int(p.Y))
}

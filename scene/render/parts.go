package render

import (
	"plotsphere/scene"
	"plotsphere/scene/draw"
	"plotsphere/scene/plot"
	"plotsphere/scene/tree"
	"plotsphere/sphere"
)

// This file gives exporters the parts of a forest that depend on no camera.

// Air returns the colours of the light and the air, for someone who stands on the ground.
func (l Light) Air() draw.Light { return l.resolve(l.visibility(0), 0) }

// Plant is a herb, a mushroom or a shrub: a square picture that stands on the middle of its lower edge.
type Plant struct {
	Texture *draw.Texture
	Foot    draw.Vec
	Height  float32
}

// Floor is what covers a forest's ground. One goroutine uses it at a time.
type Floor struct{ stand *stand }

// FloorOf returns a forest's floor.
func FloorOf(forest *scene.Forest) Floor {
	s := newStand(forest, false, false)
	s.forgetIfFull()
	return Floor{s}
}

// Litter returns the texture of the ground.
func (f Floor) Litter() *draw.Texture { return f.stand.floor().Texture }

// PlantsNear returns the plants within about a radius of a point.
func (f Floor) PlantsNear(at plot.Point, radius float64) (plants []Plant) {
	for block := range blocksNear(at, radius, plantsSide) {
		for _, p := range f.stand.sow(block) {
			plants = append(plants, Plant{p.material.Texture, p.foot, p.height})
		}
	}
	return plants
}

// Lying returns a tree that the census found fallen. It lies the way it leant, if that is known.
func Lying(forest *scene.Forest, index int) tree.Shape {
	lying := *forest.Tree(index)
	azimuth := sphere.FullTurn * sphere.Angle(lying.Random(5))
	if row := &forest.Census.Trees[index]; row.Lean != 0 {
		azimuth = row.LeanAzimuth
	}
	lying.Axis = sphere.Toward(azimuth, slopeTo(forest.Plot, &lying, azimuth))
	lying.Foot.Z += 0.7 * lying.BreastRadius
	return lying
}

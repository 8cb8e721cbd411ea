// Package export writes a forest for other programs: VRML97 to walk and mark in, and glTF for Blender and the web.
//
// Both formats have y up, so the plot's (x, y, z) is written as (x, z, -y), in metres from its local origin.
package export

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/num/quat"
	"gonum.org/v1/gonum/spatial/r3"

	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/scene/render"
	"plotsphere/scene/render/model"
	"plotsphere/scene/species"
	"plotsphere/scene/tree"
	"plotsphere/sphere"
)

// World is a plot as it is exported.
type World struct {
	Name       string
	Censuses   []*scene.Forest // oldest first, all of one plot
	Shown      int             // the census that VRML97 opens with, and the only one in glTF
	Viewpoints []Viewpoint     // the photo points
	Models     map[species.Form]*model.Model
}

// Viewpoint is a level camera over a range rod.
type Viewpoint struct {
	Name    string
	Eye     sphere.Vec
	Heading sphere.Angle
}

// ViewpointFOV is across the shorter side of the viewer's window.
const ViewpointFOV = 55 * sphere.Degree

func (w *World) forest() *scene.Forest { return w.Censuses[w.Shown] }

// views returns the photo points, or the middle of a plot that has none.
func (w *World) views() []Viewpoint {
	if len(w.Viewpoints) > 0 {
		return w.Viewpoints
	}
	p := w.forest().Plot
	return []Viewpoint{{Name: "Middle of the plot", Eye: p.Above(plot.Bounds(p.Boundary).Center(), 1.5)}}
}

// overview returns a camera that looks down on the whole plot from the south.
func (w *World) overview() (eye sphere.Vec, turn quat.Number) {
	const pitch = -30 * sphere.Degree
	p := w.forest().Plot
	box := plot.Bounds(p.Boundary)
	eye = p.Above(box.Center(), 10).Sub(sphere.Toward(0, pitch).Mul(box.Size().Norm() + 15))
	return eye, about(sphere.Vec{X: 1}, pitch)
}

func (v Viewpoint) place() plot.Point { return plot.Point{X: v.Eye.X, Y: v.Eye.Y} }

func (v Viewpoint) turn() quat.Number { return about(up, -v.Heading) }

var up = sphere.Vec{Z: 1}

// yUp turns a position or a direction into the formats' axes.
func yUp(v sphere.Vec) [3]float32 { return [3]float32{float32(v.X), float32(v.Z), float32(0 - v.Y)} }

// sizeYUp does the same for a scale.
func sizeYUp(v sphere.Vec) [3]float32 { return [3]float32{float32(v.X), float32(v.Z), float32(v.Y)} }

// about returns a right-handed turn about an axis of the plot, in the formats' axes.
func about(axis sphere.Vec, angle sphere.Angle) quat.Number {
	if axis.Norm() == 0 {
		return quat.Number{Real: 1}
	}
	return quat.Number(r3.NewRotation(angle.Radians(), r3.Vec{X: axis.X, Y: axis.Z, Z: -axis.Y}))
}

// fit moves and sizes a shared mesh within its tree, whose axis is z there.
type fit struct{ shift, size sphere.Vec }

// placed is one tree, ready to be written.
type placed struct {
	tree.Shape
	row               *plot.Tree
	mark              scene.Mark
	felled            bool // in the scenario, not in the census
	turn              quat.Number
	foot, stem, crown fit
}

// place returns a tree of a forest, or false if nothing is left of it.
func (w *World) place(forest *scene.Forest, i int) (placed, bool) {
	t := placed{Shape: *forest.Tree(i), row: &forest.Census.Trees[i], mark: forest.Mark(i)}
	t.felled = t.row.Status.Standing() && !forest.Stands(i)
	if t.row.Status == plot.Fallen {
		t.Shape = render.Lying(forest, i)
	}
	t.turn = about(up.Cross(t.Axis), up.Angle(t.Axis))
	north, east, south, west := t.Radii[0], t.Radii[1], t.Radii[2], t.Radii[3]
	if north == east && east == south && south == west { // a lopsided crown must keep its bearings
		t.turn = quat.Mul(t.turn, about(up, sphere.FullTurn*sphere.Angle(t.Random(6))))
	}
	from := t.CrownBase
	if w.Models[t.Form] != nil { // a user's model is a whole tree
		from = 0
	}
	const least = 0.05 // metres; neither format takes a scale of 0
	stretch, radius := t.Axis.Norm(), t.BreastRadius
	t.foot = fit{size: sphere.Vec{X: radius, Y: radius, Z: stretch * t.Breast}}
	t.stem = fit{sphere.Vec{Z: stretch * t.Breast}, sphere.Vec{X: radius, Y: radius, Z: stretch * (t.Height - t.Breast)}}
	t.crown = fit{
		sphere.Vec{X: (east - west) / 2, Y: (north - south) / 2, Z: stretch * (t.Height + from) / 2},
		sphere.Vec{X: math.Max((east+west)/2, least), Y: math.Max((north+south)/2, least), Z: stretch * (t.Height - from) / 2},
	}
	return t, t.row.Status != plot.Removed
}

// label is the console's line for a tree.
func (t *placed) label() string {
	return fmt.Sprintf("Tree %s   %s   %.1f cm   %.1f m   %s", t.row.ID, t.row.Species, t.row.DiameterCM, t.row.Height, t.row.Status)
}

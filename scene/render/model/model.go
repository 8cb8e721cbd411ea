// Package model holds the tree models that instances share: grown crowns, users' own trees
// from AC3D and OBJ files, and the billboards that are rendered from either.
package model

import (
	"sync"

	"plotsphere/scene/draw"
	"plotsphere/scene/species"
	"plotsphere/scene/texture"
	"plotsphere/scene/tree"
)

// Model is a crown or a whole tree, with radius 1 and z from -1 to 1. It is safe for concurrent use.
type Model struct {
	Pieces []draw.Piece
	Files  []string // that it was read from, the model first; none if it was grown

	// Billboards renders the model's billboards when they are first needed.
	Billboards func() *Billboards
}

// Extent is how far a model's parts may reach along each axis.
const Extent = 1.25

// Grow returns the model of a crown, in leaf or bare.
func Grow(growth tree.Growth, inLeaf bool) *Model {
	wood, foliage := tree.CrownMeshes(growth)
	spray := texture.Twigs
	if inLeaf {
		spray = texture.Spray
	}
	m := &Model{Pieces: []draw.Piece{
		{Mesh: foliage, Material: &draw.Material{Texture: spray(growth.Form), Cutout: true, TwoSided: true}},
		{Mesh: wood, Material: &draw.Material{Texture: texture.UpperBark(growth.Form), TwoSided: true}},
	}}
	m.Billboards = sync.OnceValue(func() *Billboards {
		width, height := 128, 256
		if growth.Length < 2*growth.Radius {
			height /= 2
		}
		if growth.Generations <= sizes[0].generations {
			width, height = width/2, height/2
		}
		// Billboards stand before the real stem, which must show through wherever no foliage is in front
		// of it. A typical stem, with no material, cuts those holes.
		stem := tree.Cones{{Height: -1, Radius: 0.04}, {Height: 0, Radius: 0.022}, {Height: 1}}.Mesh(4)
		return bake(append([]draw.Piece{{Mesh: stem}}, m.Pieces...), width, height)
	})
	return m
}

// Trees share a few crowns of each form, scaled to their measured size. There are enough sizes
// and lengths that no leaf is stretched by much more than half. Small crowns fork less often.
var (
	sizes = [...]struct {
		radius, upTo float64
		generations  int
	}{{1, 1.5, 3}, {2.2, 2.9, 4}, {4.2, 0, tree.Generations}}
	lengths = [...]struct{ radii, upTo float64 }{{1.7, 2.3}, {3.2, 4.4}, {6, 0}}
)

// kind names one of the shared crowns.
type kind struct {
	form          species.Form
	size, length  int
	crowded, bare bool
}

// shared holds a function for each kind, which grows its crown once.
var shared sync.Map

// For returns the shared crown that fits a tree. In winter, deciduous forms are bare.
func For(s *tree.Shape, winter bool) *Model {
	radius, k := s.WidestRadius(), kind{form: s.Form, crowded: s.Crowded(), bare: winter && s.Form.Deciduous()}
	for k.size < len(sizes)-1 && radius > sizes[k.size].upTo {
		k.size++
	}
	for k.length < len(lengths)-1 && s.Height-s.CrownBase > radius*lengths[k.length].upTo {
		k.length++
	}
	grown, known := shared.Load(k)
	if !known {
		grown, _ = shared.LoadOrStore(k, sync.OnceValue(k.grow))
	}
	return grown.(func() *Model)()
}

func (k kind) grow() *Model {
	size := sizes[k.size]
	return Grow(tree.Growth{
		Form: k.form, Seed: uint64(100*int(k.form) + 10*k.size + k.length), Crowded: k.crowded,
		Radius: size.radius, Length: size.radius * lengths[k.length].radii, Generations: size.generations,
	}, !k.bare)
}

// Wood returns a grown model's branches alone. It has no billboards.
func (m *Model) Wood() *Model { return &Model{Pieces: m.Pieces[1:]} }

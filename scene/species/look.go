package species

import "image/color"

// Look is how a form is drawn. Its figures are chosen by eye; no measurement depends on them.
type Look struct {
	// Colour is one flat colour for diagrams, which no other form has.
	Colour  color.RGBA
	Outline Outline
	Habit   Habit
	Leaf    Leaf
	Bark    Bark
}

// Outline is a crown's shape: a light crown that narrows to the tip, over a shade crown.
type Outline struct {
	Widest float64 // where the two meet, as a share of the crown's length from its base
	Round  float64 // of the light crown: 1 is a cone, 2 a dome
	Base   float64 // the radius at the crown's base, as a share of the widest
}

// Habit is how the branches grow.
type Habit struct {
	Whorled bool    // in tiers on one leader, not in six forking limbs
	Rise    float64 // the limbs' slope where they leave the stem
	Droop   float64 // of the sprays: 0 follows the twig, 1 hangs straight down
	Crook   float64 // 0 for straight branches, 1 for gnarled ones
	Density float64 // of the foliage; 1 is a closed crown
}

// LeafShape is the kind of leaf or needle.
type LeafShape int

// The kinds of leaf.
const (
	Bare     LeafShape = iota
	Bristles           // short needles all round the shoot
	Combs              // flat needles in two rows
	Brushes            // long needles at the shoot's end
	Rosettes           // soft needles in tufts along the shoot
	Oval
	Lobed
	Heart
	Lance
	Palmate
	Pinnate
)

// Leaf is a form's foliage.
type Leaf struct {
	Shape  LeafShape
	Size   float64 // 1 is a beech leaf, or a spruce needle
	Colour color.RGBA
	Fruit  color.RGBA // berries or cones; transparent for none
}

// BarkPattern is the kind of bark.
type BarkPattern int

// The kinds of bark.
const (
	Smooth BarkPattern = iota
	Scaly
	Plated
	Furrowed
	Banded
	Mottled
)

// Bark is a form's bark.
type Bark struct {
	Pattern      BarkPattern
	Grain        int        // scales or ridges across one tile of the texture
	Colour, Mark color.RGBA // of the surface, and of its cracks, bands or patches
	Upper        color.RGBA // of the upper stem and the branches; transparent if no different
}

// Look returns how the form is drawn.
func (f Form) Look() *Look { return &looks[f] }

// Deciduous reports whether the form sheds its foliage in winter.
func (f Form) Deciduous() bool { return f == Larch || !f.Conifer() }

package plot

import (
	"plotsphere/scene/species"
	"plotsphere/sphere"
)

// BreastHeight is where diameters are measured, in metres above the foot.
const BreastHeight = 1.3

// Status says what state a census found a tree in.
type Status int

// The states of a tree. Only the first two stand.
const (
	Living Status = iota
	Dead
	Fallen
	Stump
	Removed
)

// Standing reports whether the tree is upright, alive or dead.
func (s Status) Standing() bool { return s == Living || s == Dead }

// String returns the status as tables and the window show it.
func (s Status) String() string {
	return [...]string{"living", "dead", "fallen", "stump", "removed"}[s]
}

// Estimated marks the sizes of a tree that come from a model, not from the table.
type Estimated struct{ Height, CrownBase, CrownRadii bool }

// Tree is one stem in one census. Every size is filled in, measured or estimated.
type Tree struct {
	ID      string       // unique in its census, and the same in every census
	Species string       // as the table names it
	Form    species.Form // what it is drawn as while it lives
	Status  Status

	X, Y           float64    // the stem's centre at breast height, in metres from the plot's origin
	DiameterCM     float64    // above 0
	DiameterHeight float64    // where DiameterCM was measured, in metres; usually BreastHeight
	Height         float64    // metres
	CrownBase      float64    // metres above the foot
	CrownRadii     [4]float64 // metres towards +y, +x, -y and -x

	Lean        sphere.Angle // from the vertical
	LeanAzimuth sphere.Angle // the way it leans, clockwise from +y

	Estimated Estimated
}

// CrownRadius returns the mean of the four crown radii.
func (t *Tree) CrownRadius() float64 {
	return (t.CrownRadii[0] + t.CrownRadii[1] + t.CrownRadii[2] + t.CrownRadii[3]) / 4
}

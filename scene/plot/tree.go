package plot

import (
	"fmt"
	"math"
	"strings"

	"plotsphere/scene/species"
	"plotsphere/sphere"
)

// BreastHeight is where diameters are measured, in metres above the foot.
const BreastHeight = species.BreastHeight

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

// MarshalText stores the status by its name.
func (s Status) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a status by its name.
func (s *Status) UnmarshalText(name []byte) error {
	for status := Living; status <= Removed; status++ {
		if strings.EqualFold(status.String(), string(name)) {
			*s = status
			return nil
		}
	}
	return fmt.Errorf("%q is no status; use living, dead, fallen, stump or removed", name)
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

	Expansion float64 // the stems a hectare that this tree stands for; 0 if that follows from the plot's area

	Estimated Estimated
}

// Position returns where the tree stands in the plot.
func (t *Tree) Position() Point { return Point{X: t.X, Y: t.Y} }

// BreastDiameterCM returns the diameter at breast height, allowing for one measured higher or lower.
func (t *Tree) BreastDiameterCM() float64 {
	if t.DiameterHeight == BreastHeight || t.DiameterHeight == 0 {
		return t.DiameterCM
	}
	const taper = 0.03 // the share of its diameter that a stem loses in a metre, near breast height
	return t.DiameterCM * math.Exp(taper*(t.DiameterHeight-BreastHeight))
}

// CrownRadius returns the mean of the four crown radii.
func (t *Tree) CrownRadius() float64 {
	return (t.CrownRadii[0] + t.CrownRadii[1] + t.CrownRadii[2] + t.CrownRadii[3]) / 4
}

// BasalArea returns the stem's cross-section at breast height, in square metres.
func (t *Tree) BasalArea() float64 {
	radius := t.BreastDiameterCM() / 200
	return math.Pi * radius * radius
}

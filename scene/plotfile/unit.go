package plotfile

import (
	"fmt"
	"slices"
	"strings"

	"plotsphere/scene/words"
)

// Unit is a unit of length, angle, share or density.
type Unit string

// measure is what a role's numbers are; each has its own units.
type measure int

const (
	label   measure = iota // text, with no unit
	length                 // in metres
	angle                  // in degrees
	share                  // from 0 to 1
	density                // in stems a hectare
)

type unitFacts struct {
	unit      Unit
	measure   measure
	size      float64
	spellings string
}

var units = []unitFacts{
	{"m", length, 1, "m meter meters metre metres metro metros metry"},
	{"cm", length, 0.01, "cm centimeter centimeters centimetre centimetres"},
	{"mm", length, 0.001, "mm millimeter millimeters millimetre millimetres"},
	{"dm", length, 0.1, "dm"},
	{"ft", length, 0.3048, "ft feet foot '"},
	{"in", length, 0.0254, `in inch inches "`},
	{"deg", angle, 1, "deg degree degrees degres grados stupne stupen altgrad °"},
	{"gon", angle, 0.9, "gon gons grads grades gradians gr g neugrad"},
	{"percent", share, 0.01, "percent pct %"},
	{"fraction", share, 1, "fraction"},
	{"ha", density, 1, ""},
	{"acre", density, 1 / 0.40468564224, ""},
}

func (u Unit) facts() unitFacts {
	if i := slices.IndexFunc(units, func(f unitFacts) bool { return f.unit == u }); i >= 0 {
		return units[i]
	}
	return unitFacts{}
}

var unitsBySpelling = func() map[string]Unit {
	// German's Grad is a degree and others' grad a gon. Values beyond 360 show the second.
	spelt := map[string]Unit{"grad": "deg"}
	for _, f := range units {
		for spelling := range strings.FieldsSeq(f.spellings) {
			spelt[spelling] = f.unit
		}
	}
	return spelt
}()

// unitSpelt returns the unit that a text names, or "".
func unitSpelt(text string) Unit {
	if unit, ok := unitsBySpelling[strings.Trim(text, "()[] ")]; ok {
		return unit
	}
	return unitsBySpelling[words.Key(text)]
}

func (r Role) measure() measure {
	switch r {
	case Azimuth, inclination, Lean, LeanAzimuth, Heading, Declination, Convergence:
		return angle
	case CrownRatio:
		return share
	case Expansion:
		return density
	case Position, Z, DBH, Girth, DBHHeight, Height, BrokenHeight, CrownBase, CrownLength, CrownDiameter,
		CrownRadius, CrownNorth, CrownEast, CrownSouth, CrownWest, LensHeight, Accuracy:
		return length
	}
	if r.follows() == Position {
		return length
	}
	return label
}

// follows returns the role whose unit this one takes if it has none of its own, or "".
func (r Role) follows() Role {
	switch r {
	case X, Y, Easting, Northing, OffsetX, OffsetY, CentreX, CentreY, Distance:
		return Position
	case BrokenHeight, CrownBase, CrownLength, CrownDiameter, CrownRadius:
		return Height
	case CrownNorth, CrownEast, CrownSouth, CrownWest:
		return CrownRadius
	case LeanAzimuth, inclination:
		return Azimuth
	}
	return ""
}

// Units returns the units that a role can have, the usual one first; none if it is text.
func (r Role) Units() []Unit {
	var list []Unit
	for _, f := range units {
		if f.measure == r.measure() {
			list = append(list, f.unit)
		}
	}
	if r == DBH || r == Girth {
		list[0], list[1] = list[1], list[0]
	}
	return list
}

func checkUnit(role Role, unit Unit) error {
	if role.measure() == label {
		return fmt.Errorf("%s has no unit", role)
	}
	if !slices.Contains(role.Units(), unit) {
		return fmt.Errorf("%q is no unit of %s; use one of %s", unit, role, join(role.Units()))
	}
	return nil
}

// join lists names for a message, cutting a long list short.
func join[T ~string](names []T) string {
	const most = 45
	var text strings.Builder
	for i, name := range names {
		if i == most {
			fmt.Fprintf(&text, " and %d more", len(names)-most)
			break
		}
		if i > 0 {
			text.WriteString(", ")
		}
		text.WriteString(string(name))
	}
	return text.String()
}

package sphere

import (
	"fmt"
	"math"
	"strings"
)

// Lens is a fish-eye's curve: how far from the circle's centre a ray lands.
type Lens struct {
	Name   string
	MaxFOV Angle // the curve rises up to half of this
	curve  func(radians float64) float64
}

// The ideal lenses.
var (
	Equidistant   = Lens{"equidistant", FullTurn, func(a float64) float64 { return a }}
	Equisolid     = Lens{"equisolid", FullTurn, func(a float64) float64 { return 2 * math.Sin(a/2) }}
	Stereographic = Lens{"stereographic", 340 * Degree, func(a float64) float64 { return 2 * math.Tan(a/2) }}
	Orthographic  = Lens{"orthographic", 180 * Degree, math.Sin}
)

// lenses lists every lens known by name. The measured curves are as tabulated in hemispheR 1.1.7,
// but for the GoPro Fusion's, which is the mean of one camera's two factory curves.
var lenses = []Lens{
	Equidistant, Equisolid, Stereographic, Orthographic,
	PolynomialLens("FC-E8", 90*Degree, 1.06, 0.00498, -0.0639),
	PolynomialLens("FC-E9", Radian, 0.6427, 0.0346, -0.024491),
	PolynomialLens("Nikkor 10.5", 90*Degree, 1.13, 0.00798, -0.138),
	PolynomialLens("Sigma 4.5", 90*Degree, 1.12, 0.00598, -0.178),
	PolynomialLens("Sigma 8", Radian, 0.75276, -0.073937),
	PolynomialLens("Fusion", Radian, 1, -0.05737, 0.01769, -0.03051),
}

// PolynomialLens returns the curve c1 t + c2 t² + ..., where t is the angle from the axis
// counted in unit. Its scale is free: a Fisheye fits the curve to its circle.
func PolynomialLens(name string, unit Angle, coefficients ...float64) Lens {
	lens := Lens{Name: name, curve: func(a float64) float64 {
		t, sum := a/unit.Radians(), 0.0
		for i := len(coefficients) - 1; i >= 0; i-- {
			sum = (sum + coefficients[i]) * t
		}
		return sum
	}}
	half := 0.0
	for half < 180 && lens.Radius(Degrees(half+1)) > lens.Radius(Degrees(half)) {
		half++
	}
	lens.MaxFOV = Degrees(2 * half)
	return lens
}

// LensNames lists the names that LensNamed knows.
func LensNames() []string {
	names := make([]string, len(lenses))
	for i, lens := range lenses {
		names[i] = lens.Name
	}
	return names
}

// LensNamed finds a lens, ignoring letter case, spaces, hyphens and underscores.
func LensNamed(name string) (Lens, error) {
	bare := strings.NewReplacer(" ", "", "-", "", "_", "").Replace
	for _, lens := range lenses {
		if strings.EqualFold(bare(lens.Name), bare(name)) {
			return lens, nil
		}
	}
	return Lens{}, fmt.Errorf("there is no lens named %q; choose one of %s", name, strings.Join(LensNames(), ", "))
}

// Radius returns where a ray at that angle from the axis lands, in the curve's own unit.
func (l Lens) Radius(fromAxis Angle) float64 { return l.curve(fromAxis.Radians()) }

// Angle is the inverse of Radius, up to half of MaxFOV.
func (l Lens) Angle(radius float64) Angle {
	// Newton's method within a shrinking bracket, since a curve may flatten at its end.
	const step = 1e-7
	low, high := 0.0, l.MaxFOV.Radians()/2
	a := min(radius, high/2)
	for range 60 {
		miss := l.curve(a) - radius
		if math.Abs(miss) <= 1e-13*radius {
			break
		}
		if miss > 0 {
			high = a
		} else {
			low = a
		}
		if a -= miss * step / (l.curve(a+step) - miss - radius); !(a > low && a < high) {
			a = (low + high) / 2
		}
	}
	return Angle(a)
}

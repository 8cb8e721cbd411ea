package register

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"plotsphere/sphere"
	"plotsphere/sphere/robust"
)

// Optics describes the two lenses of a sphere whose lens curve is in doubt.
type Optics struct {
	Axis sphere.Vec  // of the front lens, in the sphere's frame
	Lens sphere.Lens // that the sphere was stitched with
}

// Curve is a lens's departure from the equidistant one. A ray that lands at a share r of the seam's radius
// comes from 90r + r(1-r²)(Curve[0] + Curve[1]r²) degrees off the axis. The seam itself is known from the overlap.
type Curve [2]float64

func (c Curve) angle(r float64) sphere.Angle {
	return sphere.Degrees(90*r + r*(1-r*r)*(c[0]+c[1]*r*r))
}

func shareOfSeam(lens sphere.Lens, fromAxis sphere.Angle) float64 {
	return lens.Radius(fromAxis) / lens.Radius(90*sphere.Degree)
}

// CurveOf returns the curve that is nearest to a lens's.
func CurveOf(lens sphere.Lens) Curve {
	var system robust.Equations
	for degrees := 5.0; degrees < 90; degrees += 5 {
		r := shareOfSeam(lens, sphere.Degrees(degrees))
		system.Add(degrees-90*r, 1, r*(1-r*r), r*r*r*(1-r*r))
	}
	return Curve(system.Solve())
}

// Apart returns the largest angle between the rays that two curves give for the same pixel.
func (c Curve) Apart(other Curve) (largest sphere.Angle) {
	for r := 0.1; r < 1; r += 0.1 {
		largest = max(largest, (c.angle(r) - other.angle(r)).Abs())
	}
	return largest
}

// Polynomial returns the curve as sphere.PolynomialLens takes it, in radians.
func (c Curve) Polynomial() []float64 {
	var system robust.Equations
	for r := 0.05; r < 1.04; r += 0.05 {
		a := c.angle(r).Radians()
		system.Add(r, 1, a, a*a*a, a*a*a*a*a)
	}
	odd := system.Solve()
	return []float64{1, 0, math.Round(odd[1]/odd[0]*1e7) / 1e7, 0, math.Round(odd[2]/odd[0]*1e7) / 1e7}
}

// otherCurves are tried when the assumed one does not fit. Between them they come within a degree of any usual fish-eye.
var otherCurves = []Curve{{0, 0}, {-9, -2.7}, {-4.5, -1}, {24, -9.7}, {-13, -7}, {6, -1}, {12, -3}, {18, -6}}

// PoolCurves returns the curve that fits several photos of one lens best, and its standard error at mid-radius.
func PoolCurves(fits []*Fit) (Curve, sphere.Angle) {
	information, weighted := mat.NewDense(2, 2, nil), mat.NewVecDense(2, nil)
	for _, f := range fits {
		var inverse mat.Dense
		var term mat.VecDense
		if inverse.Inverse(f.curveCovariance) == nil {
			term.MulVec(&inverse, mat.NewVecDense(2, f.Curve[:]))
			information.Add(information, &inverse)
			weighted.AddVec(weighted, &term)
		}
	}
	var covariance mat.Dense
	var pooled mat.VecDense
	if covariance.Inverse(information) != nil {
		return Curve{}, sphere.FullTurn
	}
	pooled.MulVec(&covariance, weighted)
	middle := mat.NewVecDense(2, []float64{0.375, 0.094})
	return Curve{pooled.AtVec(0), pooled.AtVec(1)}, sphere.Degrees(math.Sqrt(mat.Inner(middle, &covariance, middle)))
}

// ray is a direction in the view's frame, in a form that another lens curve can move.
type ray struct {
	along, across sphere.Vec // the nearer lens's axis, and the way from it; without optics, along is the direction
	share         float64    // of the seam's radius
}

func newRay(d sphere.Vec, optics *Optics) ray {
	if optics == nil {
		return ray{along: d}
	}
	axis := optics.Axis.Mul(math.Copysign(1, optics.Axis.Dot(d)))
	return ray{axis, d.Sub(axis.Mul(axis.Dot(d))).Normalize(), shareOfSeam(optics.Lens, axis.Angle(d))}
}

func (r ray) under(curve Curve) sphere.Vec {
	if r.share == 0 {
		return r.along
	}
	sin, cos := math.Sincos(curve.angle(r.share).Radians())
	return r.along.Mul(cos).Add(r.across.Mul(sin))
}

func (r ray) mirrored() ray {
	r.along.X, r.across.X = -r.along.X, -r.across.X
	return r
}

package stitch

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"plotsphere/sphere"
)

// useFactoryScale takes the field of view from factory curves, which are in the camera's own pixels.
// It returns false if the photos have been resized since; then only the curves' shape is of use.
func (r *Rig) useFactoryScale() bool {
	var lenses [2]sphere.Lens
	half := sphere.FullTurn
	for _, side := range sides {
		lenses[side], _ = r.lens(side) // a curve always gives one
		atRim := lenses[side].Angle(r.Eye(side).Radius)
		if atRim < 90*sphere.Degree || atRim > lenses[side].MaxFOV/2-sphere.Degree {
			return false
		}
		half = min(half, atRim)
	}
	r.FOV = 2 * half.Degrees()
	for _, side := range sides {
		eye := r.Eye(side)
		radius := lenses[side].Radius(half)
		eye.Radius, eye.Rim = radius, max(0, eye.Rim-(eye.Radius-radius))
	}
	return true
}

// An overlap shows how a lens's scale changes at its rim, as the bend of a fit. Most real lenses
// squeeze their rim, so that read as equidistant they would show a stem there at two thirds of its width.
const (
	equisolidBend = -0.0111 // a stereographic lens has the opposite
	bendTolerance = 0.003
)

// The names of the lenses that come with their own Eye.Curve.
const (
	factoryLens = "factory" // from the file
	fittedLens  = "fitted"  // measured in the overlap
)

// bent reports whether a fit's bend is real: large, and seen over enough of the overlap to rise above the noise.
func (f fit) bent() bool {
	widths := make([]float64, len(f.inliers))
	for i, place := range f.inliers {
		widths[i] = place.across * place.across
	}
	sag := math.Abs(f.bend) * 2 * stat.StdDev(widths, nil)
	return math.Abs(f.bend) > math.Abs(equisolidBend)/2 && sag > max(0.04, f.miss)
}

// withBend returns an equidistant rig with another lens curve, one that has the measured bend.
// An ideal lens is taken if one fits. The overlap says nothing about the curve further in,
// so otherwise that is put between equidistant and equisolid, where most lenses lie.
func (r Rig) withBend(bend float64) Rig {
	lens := sphere.Equisolid
	var curve []float64
	switch {
	case math.Abs(bend-equisolidBend) < bendTolerance:
	case math.Abs(bend+equisolidBend) < bendTolerance:
		lens = sphere.Stereographic
	default:
		curve = bentCurve(math.Copysign(0.025, bend), bend, r.FOV/180)
		lens = sphere.PolynomialLens(fittedLens, sphere.Radian, curve...)
	}
	r.Lens, r.LensSource, r.Front.Curve, r.Back.Curve = lens.Name, FromScene, curve, curve
	r.FOV = 2 * lens.Angle(r.FOV/180*lens.Radius(90*sphere.Degree)).Degrees() // the seam stays where it is
	return r
}

// bentCurve returns the curve t + inner t³ + outer t⁷ with that bend at 90 degrees, or as near to
// it as still rises to the rim, which lies at that multiple of the seam's radius.
func bentCurve(inner, bend, rim float64) []float64 {
	const t = math.Pi / 2
	curve := func(outer float64) []float64 { return []float64{1, 0, inner, 0, 0, 0, outer} }
	low, high := -0.02, 0.02
	for range 20 {
		outer, t2, t6 := (low+high)/2, t*t, math.Pow(t, 6)
		scale, slope, curvature := 1+inner*t2+outer*t6, 1+3*inner*t2+7*outer*t6, (6*inner*t2+42*outer*t6)/t
		lens := sphere.PolynomialLens("", sphere.Radian, curve(outer)...)
		reachesRim := lens.Radius(lens.MaxFOV/2-5*sphere.Degree) > rim*scale*t
		if slope > 0 && reachesRim && curvature*scale/(slope*slope) > bend*degreesPerRadian {
			high = outer
		} else {
			low = outer
		}
	}
	return curve(math.Round(high*1e7) / 1e7)
}

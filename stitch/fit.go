package stitch

import (
	"math"
	"math/cmplx"

	"plotsphere/sphere"
	"plotsphere/sphere/robust"
)

// The unknowns of the fit, each in degrees.
const (
	fovChange = iota
	turnX     // of the back lens, about the front lens's axes
	turnY
	turnZ
	// A seam cannot tell a turn from a shift of both circles to the same side of the camera.
	// It does see them shifted to opposite sides, so only that is fitted.
	shiftRight
	shiftUp
	// The parallax of level ground at the nadir, across and along the seam.
	// Left out, it would pass for pitch, roll and field of view.
	groundAcross
	groundAlong
	// A lens that is squeezed at its rim shows as a shift that grows with the square of across.
	bend
	unknownCount
)

// freedom says what a fit may change, and what is expected of it.
type freedom struct {
	fov, turn, centres, bend bool
	curve                    bool // another lens curve may be taken

	nominal    Rig
	knownScale bool       // the nominal field of view is from the factory
	twin       bool       // the lenses are built back to back, not one lens turned by hand
	up         sphere.Vec // in the front lens's frame; zero to leave the ground's parallax out
}

// prior is the change that an unknown is expected to need, and the standard error of that, in degrees.
type prior struct{ change, sigma float64 }

func (f freedom) priors(rig *Rig) (priors [unknownCount]prior) {
	expect := func(unknown int, free bool, change, sigma float64) {
		if priors[unknown] = (prior{change, sigma}); !free {
			priors[unknown] = prior{0, 1e-7}
		}
	}
	fovSigma, tiltSigma := 30.0, 3.0
	if f.knownScale {
		fovSigma = 1
	}
	if f.twin {
		tiltSigma = 0.8
	}
	straighten := rig.BackPose.Rotation().Apply(sphere.Vec{Y: 1}).Cross(sphere.Vec{Y: -1}).Mul(degreesPerRadian)
	expect(fovChange, f.fov, f.nominal.FOV-rig.FOV, fovSigma)
	expect(turnX, f.turn, straighten.X, tiltSigma)
	expect(turnY, f.turn, 0, 10)
	expect(turnZ, f.turn, straighten.Z, tiltSigma)
	expect(shiftRight, f.centres, (f.nominal.Front.X-rig.Front.X)/rig.pixelsPerDegree(), 0.5)
	expect(shiftUp, f.centres, (rig.Front.Y-f.nominal.Front.Y)/rig.pixelsPerDegree(), 0.5)
	expect(groundAcross, true, 0, 2)
	expect(groundAlong, true, 0, 0.5)
	expect(bend, f.bend, 0, 0.1)
	return priors
}

// changed returns the rig moved by the unknowns.
func (r Rig) changed(by []float64) Rig {
	right, up := by[shiftRight]*r.pixelsPerDegree(), by[shiftUp]*r.pixelsPerDegree()
	r.Front.X, r.Front.Y = r.Front.X+right, r.Front.Y-up
	back := r.BackPose.Rotation()
	opposite := back.Inverse().Apply(sphere.Vec{X: -right, Z: -up})
	r.Back.X, r.Back.Y = r.Back.X+opposite.X, r.Back.Y-opposite.Z
	r.FOV += by[fovChange]
	if turn := (sphere.Vec{X: by[turnX], Y: by[turnY], Z: by[turnZ]}); turn.Norm() > 0 {
		r.BackPose = poseOf(sphere.About(turn.Normalize(), sphere.Degrees(turn.Norm())).Mul(back))
	}
	return r
}

// fit is a rig and how well it explains its matches.
type fit struct {
	rig                 Rig
	explained, rejected []match
	inliers             []spot  // where the explained matches lie
	miss                float64 // the median over all matches in degrees, after the ground's parallax
	bend                float64 // in degrees for each square degree across
}

// fitRig adjusts a rig that is right to a few degrees, by robust Gauss-Newton steps.
func fitRig(rig Rig, matches []match, free freedom) fit {
	result := fit{rig: rig}
	if len(matches) == 0 {
		return result
	}
	for range 2 {
		equations, places := linearise(result.rig, matches, free.up)
		change, misses := solveRig(equations, matches, free.priors(&result.rig))
		result = fit{rig: result.rig.changed(change), miss: robust.Median(misses), bend: change[bend]}
		for i, miss := range misses {
			if miss < min(max(3*result.miss, 0.1), 0.5) {
				result.explained, result.inliers = append(result.explained, matches[i]), append(result.inliers, places[i])
			} else {
				result.rejected = append(result.rejected, matches[i])
			}
		}
	}
	return result
}

// linearise returns two equations a match, along and across the seam, and where each match lies.
func linearise(rig Rig, matches []match, up sphere.Vec) (equations []observation, places []spot) {
	r := newRing(&rig)
	slopes := make([]float64, 2*len(matches)*unknownCount)
	for i, m := range matches {
		middle, shift := r.locate(m)
		along := observation{slopes[2*i*unknownCount:][:unknownCount], shift.along}
		across := observation{slopes[(2*i+1)*unknownCount:][:unknownCount], shift.across}
		nearness := r.nearness(up)(middle)
		along.slopes[groundAlong], across.slopes[groundAcross] = nearness*nearness, nearness
		across.slopes[bend] = middle.across * middle.across
		equations, places = append(equations, along, across), append(places, middle)
	}
	const step = 1e-3
	for unknown := range groundAcross {
		var change [unknownCount]float64
		change[unknown] = step
		nudged := rig.changed(change[:])
		r := newRing(&nudged)
		for i, m := range matches {
			_, shift := r.locate(m)
			along, across := equations[2*i], equations[2*i+1]
			along.slopes[unknown], across.slopes[unknown] = (along.value-shift.along)/step, (across.value-shift.across)/step
		}
	}
	return equations, places
}

// solveRig returns the unknowns, and each match's miss in degrees.
func solveRig(equations []observation, matches []match, priors [unknownCount]prior) (unknowns, misses []float64) {
	weights := make([]float64, len(equations))
	for unknown, p := range priors {
		slopes := make([]float64, unknownCount)
		slopes[unknown] = 1
		equations, weights = append(equations, observation{slopes, p.change}), append(weights, 1/(p.sigma*p.sigma))
	}
	unknowns, misses = make([]float64, unknownCount), make([]float64, len(matches))
	// Neighbouring matches share their parallax and their lens errors, so however many there are, they count as few.
	const rounds, independent = 12, 20
	share := min(1, independent/float64(len(matches)))
	for round := 0; ; round++ {
		for i := range matches {
			misses[i] = math.Hypot(equations[2*i].miss(unknowns), equations[2*i+1].miss(unknowns))
		}
		if round == rounds {
			return unknowns, misses
		}
		usual := max(robust.Median(misses), math.Exp2(-2*float64(round))) // at first, trust widely
		for i, m := range matches {
			// Parallax has one sign: a miss on the near side may be a branch or a stem, but nothing lies
			// beyond infinity. A camera turned about a point in front of its lens has the other sign.
			near, slack := equations[2*i+1].miss(unknowns), 4.0
			if unknowns[groundAcross] < -0.1 {
				near = -near
			}
			if near > 0 && round > 2 {
				slack = 1.5
			}
			variance := m.noise*m.noise + usual*usual
			along := equations[2*i].miss(unknowns)
			weights[2*i] = share * trust(math.Hypot(along/3, near/6)/math.Sqrt(variance)) / variance
			weights[2*i+1] = share * trust(math.Hypot(along/3, near/slack)/math.Sqrt(variance)) / variance
		}
		unknowns = leastSquares(equations, weights)
	}
}

// convincing reports whether the fit rests on enough matches, spread widely enough round the seam.
func (f fit) convincing() bool {
	const fewest, sectors, fewestSectors = 24, 12, 4
	var counts [sectors]int
	filled := 0
	for _, place := range f.inliers {
		sector := int((place.along+360)/360*sectors) % sectors
		if counts[sector]++; counts[sector] == 2 {
			filled++
		}
	}
	// Matches all on one side cannot tell a tilt from a change in the field of view.
	var centre complex128
	for sector, count := range counts {
		if count >= 2 {
			centre += cmplx.Rect(1/float64(filled), 2*math.Pi*float64(sector)/sectors)
		}
	}
	return len(f.inliers) >= fewest && filled >= fewestSectors && cmplx.Abs(centre) < 0.8 && f.rig.Check() == nil
}

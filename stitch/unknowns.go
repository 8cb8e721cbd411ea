package stitch

import "plotsphere/sphere"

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
	// Ground that slopes along the seam is nearer on one side. Left out, that would pass for heading.
	groundSlope
	// The parallax of crowns at the zenith. It looks just like pitch, so it is not fitted but given; see crownParallax.
	crownsAcross
	// The parallax, at the horizon, of a stem that fills the seam on the right or on the left.
	// Left out, it would pass for heading and field of view.
	stemRight
	stemLeft
	// A lens that is squeezed at its rim shows as a shift that grows with the square of across.
	bend
	unknownCount
)

// freedom says what a fit may change, and what is expected of it.
type freedom struct {
	fov, turn, centres, bend bool
	curve                    bool // another lens curve may be taken
	stems                    bool // near stems may fill the seam
	crowns                   bool // the matches are fine enough to show the depth of crowns

	nominal    Rig
	knownScale bool       // the nominal field of view is from the factory
	twin       bool       // the lenses are built back to back, not one lens turned by hand
	up         sphere.Vec // in the front lens's frame; zero to leave the ground's parallax out
}

// prior is the change that an unknown is expected to need, and the standard error of that, in degrees.
type prior struct{ change, sigma float64 }

func (f freedom) priors(rig *Rig, crowns float64) (priors [unknownCount]prior) {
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
	expect(groundSlope, true, 0, 0.3)
	priors[crownsAcross] = prior{crowns, 1e-7}
	expect(stemRight, f.stems, 0, 1)
	expect(stemLeft, f.stems, 0, 1)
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

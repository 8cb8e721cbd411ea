package stitch

import (
	"errors"
	"fmt"
	"image"
	"math"

	"plotsphere/sphere"
)

// Side is one of the two lenses.
type Side int

// The front lens is the first photo, or the left or top circle.
const (
	Front Side = iota
	Back
)

var sides = [2]Side{Front, Back}

// Source says where a part of the calibration came from.
type Source string

// The sources of a lens curve or of a sphere's level.
const (
	Assumed   Source = "assumed"
	Named     Source = "named"
	FromFile  Source = "file"
	FromScene Source = "scene"
)

// Rig is the geometry of a capture: all that Compose needs beside the photos.
type Rig struct {
	Layout     Layout  `json:"layout"`
	Lens       string  `json:"lens"`
	LensSource Source  `json:"lens_source"`
	FOV        float64 `json:"fov_deg"` // across each circle
	Front      Eye     `json:"front"`
	Back       Eye     `json:"back"`
	BackPose   Pose    `json:"back_pose"`  // in the front lens's frame
	FrontPose  Pose    `json:"front_pose"` // in the sphere's frame; zero unless the sphere was levelled
	Report     Report  `json:"report"`
}

// Eye is one lens's picture.
type Eye struct {
	Width  int `json:"photo_width_px"`
	Height int `json:"photo_height_px"`
	Circle
	Rim float64 `json:"rim_px"` // the dark or blurred border inside the circle, which seams keep out of
	// Curve replaces the rig's named lens: the coefficients of angle, angle squared and so on, in radians.
	Curve []float64 `json:"curve,omitempty"`
}

// Eye returns one side's lens.
func (r *Rig) Eye(side Side) *Eye {
	if side == Front {
		return &r.Front
	}
	return &r.Back
}

func (e *Eye) size() image.Point { return image.Pt(e.Width, e.Height) }

// Check refuses a rig that is incomplete or impossible, as an edited file may be.
func (r *Rig) Check() error {
	if !r.BackPose.facesBack() {
		return errors.New("the rig's lenses are not back to back; save it again")
	}
	for _, side := range sides {
		eye := r.Eye(side)
		if !eye.valid() || eye.Width < 1 || eye.Height < 1 || !(eye.Rim >= 0 && eye.Rim < eye.Radius/2) || !(r.FOV >= MinFOV && r.FOV <= MaxFOV) {
			return errors.New("the rig lacks a usable circle, photo size or field of view; save it again")
		}
		lens, err := r.lens(side)
		if err != nil {
			return err
		}
		if sphere.Degrees(r.FOV) > lens.MaxFOV {
			return fmt.Errorf("the %s lens spans at most %.0f degrees, not %g; choose another lens or field of view", lens.Name, lens.MaxFOV.Degrees(), r.FOV)
		}
	}
	return nil
}

func (r *Rig) lens(side Side) (sphere.Lens, error) {
	if curve := r.Eye(side).Curve; len(curve) > 0 {
		return sphere.PolynomialLens(r.Lens, sphere.Radian, curve...), nil
	}
	return sphere.LensNamed(r.Lens)
}

// SphereWidth returns the width at which the sphere has the photos' own detail.
func (r *Rig) SphereWidth() int {
	// Round the seam a fish-eye has half as much detail again as at its centre.
	const step, finer = 32, 1.15
	return min(max(step*int(math.Round(360*finer*r.pixelsPerDegree()/step)), MinWidth), MaxWidth)
}

func (r *Rig) pixelsPerDegree() float64 { return (r.Front.Radius + r.Back.Radius) / r.FOV }

// Package stitch merges two fish-eye pictures into a sphere. Calibrate measures a Capture and
// gives a Rig; Compose gives the pixels. docs/stitching.md describes the method.
package stitch

import (
	"errors"
	"fmt"
	"slices"

	"plotsphere/sphere"
)

// Limits of the sphere's width in pixels; the larger is just under 250 Mpixel.
const (
	MinWidth = 64
	MaxWidth = 22336
)

// Limits of the field of view, in degrees.
const (
	MinFOV = 120
	MaxFOV = 250
)

// MaxTripod is the largest radius of the mask at the nadir, in degrees.
const MaxTripod = 60

// Levelling says where a sphere's up comes from.
type Levelling string

// The ways of levelling. All but the last keep the front lens's heading at the sphere's centre.
const (
	LevelAuto  Levelling = "auto"  // the camera's tilt sensor; without one, only stand a sideways picture upright
	LevelStems Levelling = "stems" // make stems and other vertical lines vertical
	LevelNone  Levelling = "none"  // keep the front photo's own axes
)

// Levellings lists the ways of levelling.
var Levellings = []Levelling{LevelAuto, LevelStems, LevelNone}

// Options overrides what stitching finds by itself. The zero value overrides nothing.
type Options struct {
	Lens string `json:"lens,omitempty"` // one of sphere.LensNames
	// Curve, unless a lens is named, is the curve of both lenses, as in Eye.
	Curve []float64 `json:"curve,omitempty"`
	FOV   float64   `json:"fov_deg,omitempty"` // across the circle; held as given
	// Circles has the front and the back circle, in the pixels of their photos; held as given. A single circle
	// stands roughly for both, at the same place in each photo or in each half of the frame.
	Circles []Circle  `json:"circles,omitempty"`
	Back    *Pose     `json:"back_pose,omitempty"` // in the front lens's frame; held as given
	Rig     *Rig      `json:"rig,omitempty"`       // lenses, circles and field of view from earlier photos
	Level   Levelling `json:"level,omitempty"`
	Width   int       `json:"width_px,omitempty"`   // by default the photos' own detail
	Tripod  float64   `json:"tripod_deg,omitempty"` // the radius round the nadir that is left empty
}

// Check refuses options that no photos could satisfy.
func (o Options) Check() error {
	if o.Lens != "" {
		if _, err := sphere.LensNamed(o.Lens); err != nil {
			return err
		}
	}
	switch {
	case o.FOV != 0 && !(o.FOV >= MinFOV && o.FOV <= MaxFOV):
		return fmt.Errorf("a field of view of %g degrees cannot make a sphere; give %d to %d", o.FOV, MinFOV, MaxFOV)
	case o.Width != 0 && (o.Width < MinWidth || o.Width > MaxWidth || o.Width%2 != 0):
		return fmt.Errorf("a sphere cannot be %d pixels wide; give an even width from %d to %d", o.Width, MinWidth, MaxWidth)
	case !(o.Tripod >= 0 && o.Tripod <= MaxTripod):
		return fmt.Errorf("cannot mask %g degrees round the tripod; give 0 to %d", o.Tripod, MaxTripod)
	case o.Level != "" && !slices.Contains(Levellings, o.Level):
		return fmt.Errorf("there is no way of levelling named %q; choose auto, stems or none", o.Level)
	case len(o.Circles) > 2 || slices.ContainsFunc(o.Circles, func(c Circle) bool { return !c.valid() }):
		return errors.New("a circle is X,Y,RADIUS in pixels, with a radius of 16 or more; give one, or one for each lens")
	case o.Back != nil && !o.Back.facesBack():
		return errors.New("the back lens must face away from the front one; give a heading near 180 degrees and a pitch near 0")
	case o.Rig != nil:
		return o.Rig.Check()
	}
	return nil
}

// HoldFOV sets the field of view. That belongs to a lens curve, so the one that a rig took from the scene is held too.
func (o *Options) HoldFOV(fov float64, of Rig) {
	if o.FOV = fov; of.LensSource == FromScene && o.Rig == nil {
		if o.Curve = of.Front.Curve; o.Curve == nil {
			o.Lens = of.Lens
		}
	}
}

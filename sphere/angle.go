// Package sphere holds angles, directions, poses and projections, and the one
// resampler that moves pictures between projections.
//
// Space is right-handed, in metres: x east, y north, z up. A camera's own frame
// is x right, y forward, z up. Pixel centres are at +0.5.
package sphere

import (
	"math"

	"github.com/golang/geo/r3"
	"github.com/golang/geo/s1"
)

// Angle is an angle, stored in radians. Write 30*Degree, or Degrees(x) for a variable.
type Angle = s1.Angle

// Units of Angle.
const (
	Radian   = s1.Radian
	Degree   = s1.Degree
	FullTurn = 360 * Degree
)

// Vec is a position in metres, or a direction.
type Vec = r3.Vector

// Degrees returns the angle of that many degrees.
func Degrees(degrees float64) Angle { return Angle(degrees) * Degree }

// Bearing returns the same direction as a, in [0, 360) degrees.
func Bearing(a Angle) Angle {
	if a = a.Normalized(); a < 0 {
		a += FullTurn
	}
	if a >= FullTurn { // a tiny negative angle rounds up to a full turn
		return 0
	}
	return a
}

// Toward returns the unit vector at an azimuth, clockwise from +y, and an elevation, positive upward.
func Toward(azimuth, elevation Angle) Vec {
	sinA, cosA := math.Sincos(azimuth.Radians())
	sinE, cosE := math.Sincos(elevation.Radians())
	return Vec{X: sinA * cosE, Y: cosA * cosE, Z: sinE}
}

// Azimuth returns the angle of d clockwise from +y, in [-180, 180] degrees; 0 straight up or down.
func Azimuth(d Vec) Angle { return Angle(math.Atan2(d.X, d.Y)) }

// Elevation returns the angle of d above the horizon, in [-90, 90] degrees. d may have any length.
func Elevation(d Vec) Angle { return Angle(math.Atan2(d.Z, math.Sqrt(d.X*d.X+d.Y*d.Y))) }

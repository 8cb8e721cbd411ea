package render

import (
	"math"
	"time"

	"plotsphere/sphere"
)

// SunAt returns the direction of the sun, with +y for true north, at a time and place.
// It uses the Astronomical Almanac's short formulas, without refraction.
func SunAt(when time.Time, latitude, longitude sphere.Angle) sphere.Vec {
	days := float64(when.Unix()-time.Date(2000, 1, 1, 12, 0, 0, 0, time.UTC).Unix()) / 86400
	anomaly := sphere.Degrees(357.528 + 0.9856003*days).Radians()
	alongEcliptic := sphere.Degrees(280.46 + 0.9856474*days + 1.915*math.Sin(anomaly) + 0.02*math.Sin(2*anomaly))
	sidereal := sphere.Degrees(280.46061837+360.98564736629*days) + longitude

	x, z := sphere.Vec{X: 1}, sphere.Vec{Z: 1}
	equatorial := sphere.About(x, sphere.Degrees(23.439-4e-7*days)).Mul(sphere.About(z, alongEcliptic)).Apply(x)
	local := sphere.About(z, -sidereal).Apply(equatorial) // x on the meridian, y east, z the pole
	sin, cos := math.Sincos(latitude.Radians())
	return sphere.Vec{X: local.Y, Y: cos*local.Z - sin*local.X, Z: sin*local.Z + cos*local.X}
}

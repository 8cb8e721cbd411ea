package stitch

import (
	"math"

	"plotsphere/sphere"
)

// leastSupport is the share of the edges that must be vertical before they are believed.
const leastSupport = 0.045

// up returns which way is up in the front lens's frame by the files alone, and whether they say.
func (c Camera) up() (sphere.Vec, Source) {
	switch {
	case c.Up != sphere.Vec{}:
		return c.Up, FromFile
	case c.Roll != 0:
		return sphere.Pose{Roll: c.Roll}.WorldFromCamera()[2], FromFile
	}
	return sphere.Vec{Z: 1}, Assumed
}

// roughUp returns which way is up in the front lens's frame, to within the camera's tilt, and how that is known.
// A picture is taken to be upright unless the light and the lines both say otherwise,
// or the light is overwhelming and no stand of stems contradicts it.
func (s *scene) roughUp(rig *Rig) (sphere.Vec, Source) {
	const openSky, stand = 0.25, 0.1
	up, source := s.capture.camera.up()
	if source == FromFile {
		return up, source
	}
	o := rig.Optics()
	sky := s.skyward(o)
	best, most := up, 0.0
	for _, axis := range []sphere.Vec{{X: math.Copysign(1, sky.X)}, {Y: math.Copysign(1, sky.Y)}} {
		light := sky.Dot(axis)
		if light < 0.6*math.Abs(sky.Z) {
			continue
		}
		all := s.lines(o)
		turned, asTaken := all.support(all.vertical(axis)), all.support(all.vertical(up))
		overwhelming := light > max(openSky, 3*math.Abs(sky.Z)) && asTaken < stand
		margin := 1.6 // level ground has lines that run sideways too
		if light < math.Abs(sky.Z) {
			margin = 4
		}
		if turned > most && (overwhelming || turned > max(leastSupport, margin*asTaken)) {
			best, most, source = axis, turned, FromScene
		}
	}
	return best, source
}

// level sets the front lens's pose in the sphere, given roughly which way is up.
func (s *scene) level(rig *Rig, how Levelling, up sphere.Vec, source Source) {
	rig.Report.LevelSource = Assumed
	switch how {
	case LevelNone:
		return
	case LevelStems:
		all := s.lines(rig.Optics())
		if vertical := all.vertical(up); all.support(vertical) > leastSupport {
			up, source = vertical, FromScene
		} else {
			rig.warn("there are too few stems or other vertical lines to level the sphere by")
		}
	default:
		if math.Abs(up.Y) > 0.9 {
			rig.warn("the lenses seem to look up and down, so the sphere lies on its side; level it by the stems to stand it upright")
			return
		}
	}
	rig.FrontPose = Pose{Pitch: math.Asin(up.Y) * degreesPerRadian, Roll: math.Atan2(-up.X, up.Z) * degreesPerRadian}
	rig.Report.LevelSource = source
}

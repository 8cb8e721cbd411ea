package stitch

import (
	"math"

	"plotsphere/sphere"
)

// leastSupport is the share of the edges that must be vertical before they are believed.
const leastSupport = 0.06

// roughUp returns which way is up in the front lens's frame, to within the camera's tilt, and how that is known.
// A picture is taken to be upright unless both the light and the lines say otherwise.
func (s *scene) roughUp(rig *Rig) (sphere.Vec, Source) {
	camera := s.capture.camera
	if camera.Up != (sphere.Vec{}) {
		return camera.Up, FromFile
	}
	up, source := sphere.Pose{Roll: camera.Roll}.WorldFromCamera()[2], Assumed
	if camera.Roll != 0 {
		source = FromFile
	}
	// The back lens's roll is not known yet, so the front one must do alone for the sideways test.
	o := rig.Optics()
	sky := s.skyward(o)
	forward := sphere.Vec{Y: 1}
	best, most := up, 0.0
	for _, axis := range []sphere.Vec{up.Cross(forward), forward} {
		if light := sky.Dot(axis); math.Abs(light) > math.Abs(sky.Dot(up)) {
			all := s.lines(o)
			axis = axis.Mul(math.Copysign(1, light))
			support := all.support(all.vertical(axis))
			if support > max(most, leastSupport, 1.3*all.support(all.vertical(up))) {
				best, most, source = axis, support, FromScene
			}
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

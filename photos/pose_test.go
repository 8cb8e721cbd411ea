package photos

import (
	"math"
	"testing"
	"time"

	"plotsphere/scene/render"
	"plotsphere/sphere"
	"plotsphere/stitch"
)

func TestNudgesFollowTheViewNotTheCamera(t *testing.T) {
	const east = 90 * sphere.Degree
	north := Pose{X: 10, Y: 20, LensHeight: 1.5}
	for name, c := range map[string]struct {
		nudge Nudge
		want  Pose
	}{
		"forward is east": {Nudge{Forward: 1}, Pose{X: 11, Y: 20, LensHeight: 1.5}},
		"right is south":  {Nudge{Right: 1, Up: 0.1}, Pose{X: 10, Y: 19, LensHeight: 1.6}},
		"turn":            {Nudge{Turn: 2 * sphere.Degree}, Pose{X: 10, Y: 20, LensHeight: 1.5, Pose: stitch.Pose{Heading: 2}}},
		// The camera's right side looks east. Raising the photo there raises that side, which is a negative roll.
		"tilt": {Nudge{Tilt: 2 * sphere.Degree}, Pose{X: 10, Y: 20, LensHeight: 1.5, Pose: stitch.Pose{Roll: -2}}},
		// Clockwise, seen facing east, lifts what is on the left: the north, where the camera points.
		"roll": {Nudge{Roll: 2 * sphere.Degree}, Pose{X: 10, Y: 20, LensHeight: 1.5, Pose: stitch.Pose{Pitch: 2}}},
	} {
		if got := north.Nudged(east, c.nudge).tidy(); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestSunFollowsThePhotosClock(t *testing.T) {
	// Mid-June noon, when the equation of time is nil: due south, at 90 - 48 + 23.3 degrees.
	noon := time.Date(2026, time.June, 14, 12, 0, 0, 0, time.UTC)
	site := Site{Latitude: 48, Longitude: 105}
	for name, c := range map[string]struct {
		sun     sphere.Vec
		azimuth float64
	}{
		"local clock":    {site.Sun(noon, false, 0), 180},
		"zoned clock":    {site.Sun(noon.Add(-7*time.Hour), true, 0), 180},
		"y axis is east": {site.Sun(noon, false, 90*sphere.Degree), 90},
	} {
		if azimuth, elevation := sphere.Bearing(sphere.Azimuth(c.sun)).Degrees(), sphere.Elevation(c.sun).Degrees(); math.Abs(azimuth-c.azimuth) > 0.5 || math.Abs(elevation-65.3) > 0.2 {
			t.Errorf("%s: the sun is at %.1f, %.1f", name, azimuth, elevation)
		}
	}
	doc := Document{Site: &site, Points: []Point{{Visits: []Visit{{ID: "day", Taken: noon}, {ID: "unset clock", Taken: noon.Add(12 * time.Hour)}}}}}
	if day, night := doc.Dress(render.View{}, "day"), doc.Dress(render.View{}, "unset clock"); day.Light.Sun.Z < 0.9 || night.Light != (render.Light{}) {
		t.Errorf("by day %+v, by night %+v", day.Light, night.Light)
	}
}

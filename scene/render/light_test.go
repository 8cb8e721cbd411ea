package render

import (
	"image"
	"math"
	"testing"
	"time"

	"plotsphere/scene/species"
	"plotsphere/sphere"
)

func TestSunAt(t *testing.T) {
	for name, c := range map[string]struct {
		when                                    time.Time
		latitude, longitude, azimuth, elevation float64
	}{
		// The worked example of NREL's Solar Position Algorithm (Reda and Andreas).
		"Golden": {time.Date(2003, 10, 17, 12, 30, 30, 0, time.FixedZone("", -7*3600)), 39.742476, -105.1786, 194.34, 39.88},
		// At noon on the June solstice the sun stands 23.44 degrees north of the equator.
		"southern winter": {time.Date(2024, 6, 21, 2, 1, 50, 0, time.UTC), -35, 150, 0, 90 - 35 - 23.44},
	} {
		got := SunAt(c.when, sphere.Degrees(c.latitude), sphere.Degrees(c.longitude))
		if off := got.Angle(sphere.Toward(sphere.Degrees(c.azimuth), sphere.Degrees(c.elevation))).Degrees(); off > 0.05 {
			t.Errorf("%s: the sun is at %v, %v: %.3f degrees off", name, sphere.Azimuth(got), sphere.Elevation(got), off)
		}
	}
}

func TestShadowFallsAwayFromTheSun(t *testing.T) {
	forest := level(typical(species.Beech, 0, 0, 60))
	for _, azimuth := range []float64{90, 200} {
		sun := sphere.Toward(sphere.Degrees(azimuth), 35*sphere.Degree)
		shaded := sphere.Toward(sphere.Degrees(azimuth+180), 0).Mul(6)
		lightness := func(light Light, at sphere.Vec) (sum float64) {
			view := View{Camera: looking(at.Add(sphere.Vec{X: 0.01, Z: 2}), at, image.Pt(8, 8), 8), Light: light}
			for i, channel := range mustRender(t, forest, view, &Frame{}).Image.Pix {
				if i%4 == 0 {
					sum += float64(channel)
				}
			}
			return sum
		}
		// Dividing by the overcast picture takes out the ground's own colour.
		sunshine := func(at sphere.Vec) float64 {
			return lightness(Light{Sun: sun}, at) / lightness(Light{Sun: sun, Overcast: true}, at)
		}
		if behind, before := sunshine(shaded), sunshine(shaded.Mul(-1)); behind > 0.7*before {
			t.Errorf("with the sun at %g, the light is %.2f behind the stem and %.2f before it", azimuth, behind, before)
		}
	}
}

func TestNothingPopsOnTheWayToATree(t *testing.T) {
	forest := level(typical(species.Beech, 0, 0, 20))
	var frame Frame
	var last float64
	for distance := 3 * fullWithin(forest.Tree(0)); distance > 25; distance *= 0.985 {
		// The picture keeps the tree's size, and is too wide to count as zoomed in.
		from := sphere.Toward(sphere.Degrees(distance), 0).Mul(distance).Add(eyeLevel)
		camera := looking(from, sphere.Vec{Z: 11}, image.Point{}, 1)
		camera.Projection = sphere.Perspective{Size: image.Pt(1300, 160), Focal: 8 * distance}
		_, pixels := silhouette(mustRender(t, forest, View{Camera: camera, Quality: Fast, Light: Light{Overcast: true}}, &frame))
		if area := float64(pixels); last > 0 && math.Abs(area/last-1) > 0.08 {
			t.Errorf("at %.1f m the tree's area jumps from %g to %g pixels", distance, last, area)
		}
		last = float64(pixels)
	}
}

package calliper_test

import (
	"image"
	"math"
	"testing"

	"plotsphere/photos/calliper"
	"plotsphere/photos/stems"
	"plotsphere/sphere"
	"plotsphere/stitch/testcamera"
)

func TestANeighbourOfTheSameColourIsLeftOut(t *testing.T) {
	bark := [3]float64{0.3, 0.05, 0.03}
	near := testcamera.Stem{North: 5, Diameter: 0.3, Colour: bark}
	for name, others := range map[string][]testcamera.Stem{
		"alone":  nil,
		"beside": {{East: 0.36, North: 5.2, Diameter: 0.35, Colour: bark}},
		"behind": {{East: 0.2, North: 12, Diameter: 0.5, Colour: bark}}, // it shows on the right, down to its own foot
	} {
		world := testcamera.World{Depth: 1.3, Stems: append([]testcamera.Stem{near}, others...)}
		picture, click := sphere.NewPicture(world.Sphere(2048), sphere.NewEquirect(image.Pt(2048, 1024))), sphere.Vec{X: 0.03, Y: 5}
		stem, err := stems.Snap(t.Context(), picture, sphere.Identity(), click)
		if err != nil {
			t.Fatal(name, err)
		}
		edges := calliper.Measure(picture, sphere.Identity(), stem, click)
		want := 30.0
		if name == "behind" { // it is read near the foot, allowing for a tenth of flare that a cylinder lacks
			want /= 1.1
		}
		const pixel = 1.5 // cm
		if cm := 1000 * math.Sin(edges.Width().Radians()/2); math.Abs(cm-want) > pixel || edges.Centre().Abs() > 0.3*sphere.Degree {
			t.Errorf("%s: a 30 cm stem due north measures %.1f cm at %v", name, cm, edges.Centre())
		}
	}
}

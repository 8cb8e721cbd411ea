package calliper_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"plotsphere/photos/calliper"
	"plotsphere/sphere"
	"plotsphere/sphere/must"
	"plotsphere/stitch/testcamera"
)

// read clicks a little right of the middle of a 30 cm stem 5 m to the north, on level ground 1.3 m down.
func read(t *testing.T, hint calliper.Hint, others ...testcamera.Stem) (cm float64, _ calliper.Reading) {
	t.Helper()
	world := testcamera.World{Depth: 1.3, Stems: append(others, testcamera.Stem{North: 5, Diameter: 0.3, Colour: bark})}
	picture := sphere.NewPicture(world.Sphere(2048), sphere.NewEquirect(image.Pt(2048, 1024)))
	r := must.Get(calliper.Measure(t.Context(), picture, sphere.Identity(), sphere.Vec{X: 0.03, Y: 5}, hint))
	return 1000 * math.Sin((r.Right-r.Left).Radians()/2), r
}

var bark = [3]float64{0.3, 0.05, 0.03}

const pixel = 1.5 // cm

func TestTheHintOnlySaysWhereToStart(t *testing.T) {
	for _, hint := range []calliper.Hint{{}, {Width: 2.2 * sphere.Degree, Lean: 2 * sphere.Degree}, {Width: 5 * sphere.Degree, Foot: -9 * sphere.Degree}} {
		cm, r := read(t, hint)
		if math.Abs(cm-30) > pixel/2 || (r.Left+r.Right).Abs() > 0.2*sphere.Degree || !r.Seen {
			t.Errorf("from %+v, a 30 cm stem due north measures %.1f cm: %+v", hint, cm, r)
		}
		if metres := -1.3 / math.Tan(sphere.Elevation(r.Foot).Radians()); math.Abs(metres-4.85) > 0.2 {
			t.Errorf("from %+v, its near side meets the ground at %.2f m, want 4.85", hint, metres)
		}
	}
}

func TestANeighbourOfTheSameColourIsLeftOut(t *testing.T) {
	for name, other := range map[string]testcamera.Stem{
		"beside": {East: 0.36, North: 5.2, Diameter: 0.35, Colour: bark},
		"behind": {East: 0.3, North: 12, Diameter: 0.6, Colour: bark}, // it shows on the right, down to its own foot
	} {
		if cm, r := read(t, calliper.Hint{Width: 4.5 * sphere.Degree}, other); math.Abs(cm-30) > pixel {
			t.Errorf("with a stem %s it, a 30 cm stem measures %.1f cm: %+v", name, cm, r)
		}
	}
}

func TestNothingIsClearWhereNoStemStands(t *testing.T) {
	picture := sphere.NewPicture(testcamera.World{Depth: 1.3}.Sphere(1024), sphere.NewEquirect(image.Pt(1024, 512)))
	for _, click := range []sphere.Vec{{Y: 1}, {X: 1, Z: -0.5}, {Y: -1, Z: 0.4}, {Z: 1}, {Z: -1}} {
		if r := must.Get(calliper.Measure(t.Context(), picture, sphere.Identity(), click, calliper.Hint{})); r.Seen {
			t.Errorf("towards %v there is a stem: %+v", click, r)
		}
	}
}

func TestTheGapBetweenTwoStemsIsNoStem(t *testing.T) {
	world := testcamera.World{Depth: 1.3, Stems: []testcamera.Stem{{East: -0.3, North: 5, Diameter: 0.3, Colour: bark}, {East: 0.3, North: 5, Diameter: 0.3, Colour: bark}}}
	picture := sphere.NewPicture(world.Sphere(2048), sphere.NewEquirect(image.Pt(2048, 1024)))
	if r := must.Get(calliper.Measure(t.Context(), picture, sphere.Identity(), sphere.Vec{Y: 1}, calliper.Hint{})); r.Seen {
		t.Errorf("there is a stem: %+v", r)
	}
}

func TestAnyClickAndHintGiveOrderedEdges(t *testing.T) {
	world := testcamera.World{Depth: 1.3, Stems: []testcamera.Stem{{North: 0.6, Diameter: 0.8, Colour: bark}, {East: 3, Diameter: 0.05}}}
	pictures := []*image.RGBA{world.Sphere(1024), world.Sphere(64), image.NewRGBA(image.Rect(0, 0, 512, 256))}
	random := rand.New(rand.NewPCG(1, 1))
	within := func(degrees float64) sphere.Angle { return sphere.Degrees(degrees * (2*random.Float64() - 1)) }
	for i := range 30 {
		pixels, click := pictures[i%len(pictures)], sphere.Toward(within(180), within(74))
		hint := calliper.Hint{Width: within(40).Abs() * sphere.Angle(random.IntN(3)) / 2, Lean: within(40), Foot: within(80)}
		r := must.Get(calliper.Measure(t.Context(), sphere.NewPicture(pixels, sphere.NewEquirect(pixels.Rect.Size())), sphere.Identity(), click, hint))
		if !(r.Right > r.Left && r.SD > 0 && r.FootSD > 0 && r.Foot.Norm() > 0.99) {
			t.Errorf("a click at %v with %+v gave %+v", click, hint, r)
		}
	}
}

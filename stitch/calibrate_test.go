package stitch

import (
	"context"
	"encoding/json"
	"errors"
	"image"
	"image/draw"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/disintegration/imaging"
	"pgregory.net/rapid"

	"plotsphere/sphere"
	"plotsphere/stitch/testcamera"
)

func equisolid(angle float64) float64 { return 2 * math.Sin(angle/2) }

func TestRigsAreRecovered(t *testing.T) {
	world := testcamera.World{Seed: 1}
	truth := world.Sphere(testWidth)
	for _, c := range []struct {
		name, lens string
		fov, roll  float64
		curve      func(float64) float64
		layout     Layout
		found      string
	}{
		{name: "three degrees of overlap", fov: 183, layout: TwoFiles, found: "equidistant"},
		{name: "wide, side by side", fov: 210, layout: SideBySide, found: "equidistant"},
		{name: "named lens, stacked", fov: 190, curve: equisolid, lens: "Equisolid", layout: Stacked, found: "equisolid"},
		{name: "lens told by the overlap", fov: 198, curve: equisolid, layout: TwoFiles, found: "equisolid"},
		{name: "back upside down", fov: 190, roll: 180, layout: TwoFiles, found: "equidistant"},
		{name: "back at any angle", fov: 190, roll: 52, layout: TwoFiles, found: "equidistant"},
	} {
		t.Run(c.name, func(t *testing.T) {
			front := testcamera.Standard(c.fov)
			front.Curve = c.curve
			back := front.Turned()
			back.Roll, back.Stops = back.Roll+c.roll, 0.6
			a, b := front.Shoot(world), back.Shoot(world)
			photos := map[Layout][]*image.RGBA{
				TwoFiles: {a, b}, SideBySide: {frame(a, b, image.Pt(front.Size.X, 0))}, Stacked: {frame(a, b, image.Pt(0, front.Size.Y))},
			}
			pixels, rig := stitched(t, capture(t, photos[c.layout]...), Options{Lens: c.lens})
			if !rig.Report.Calibrated || rig.Layout != c.layout || rig.Lens != c.found || len(rig.Report.Warnings) > 0 {
				t.Fatalf("got %v, warnings %q", rig, rig.Report.Warnings)
			}
			// A pixel is 0.3 degrees here.
			near(t, "the field of view", rig.FOV, c.fov, 0.3)
			near(t, "the heading", rig.BackPose.Heading, back.Heading, 0.05)
			near(t, "the pitch", rig.BackPose.Pitch, back.Pitch, 0.05)
			near(t, "the roll's error", math.Remainder(rig.BackPose.Roll-back.Roll, 360), 0, 0.05)
			near(t, "the likeness to the truth", worstLikeness(pixels, truth), 1, 0.04)
		})
	}
}

func TestASqueezedRimIsUndone(t *testing.T) {
	// Read as equidistant, this lens would show the stem at 63% of its width.
	lens := testcamera.Standard(204)
	lens.Curve = func(a float64) float64 { return a - 0.04*a*a*a - 0.0012*math.Pow(a, 7) }
	world := testcamera.World{Stems: []testcamera.Stem{{East: 3, Diameter: 0.5, Colour: red}}}
	pixels, rig := stitched(t, shoot(t, world, lens), Options{})
	if rig.LensSource != FromScene {
		t.Errorf("got %v", rig)
	}
	near(t, "the stem's width", redRuns(pixels, 0)[0], 2*math.Asin(0.25/3)*degreesPerRadian, 0.7)
}

func TestTooLittleOverlapIsReported(t *testing.T) {
	for _, fov := range []float64{178, 180} {
		lens := testcamera.Standard(fov)
		back := lens
		back.Heading = 180
		options := Options{}
		if fov < 180 {
			options.FOV = fov
		}
		pixels, rig := stitched(t, capture(t, lens.Shoot(testcamera.World{}), back.Shoot(testcamera.World{})), options)
		if rig.Report.Calibrated || !warned(rig, "could not calibrate") || rig.FOV != fov || rig.BackPose != (Pose{Heading: 180}) {
			t.Errorf("%g degrees: got %v, back at %v, warnings %q", fov, rig, rig.BackPose, rig.Report.Warnings)
		}
		empty := 0.0
		for x := range testWidth {
			if pixels.RGBAAt(x, testWidth/4).A == 0 {
				empty += 360.0 / testWidth
			}
		}
		near(t, "the gap on both sides", empty, 2*(180-fov), 0.7)
		if gap := warned(rig, "gap"); gap != (fov < 180) {
			t.Errorf("%g degrees: warnings %q", fov, rig.Report.Warnings)
		}
	}
}

func TestPhotosOfDifferentPlacesAreNotFitted(t *testing.T) {
	lens := testcamera.Standard(190)
	c := capture(t, lens.Shoot(testcamera.World{Seed: 1, Stems: stand()}), lens.Turned().Shoot(testcamera.World{Seed: 2}))
	if rig := rigOf(t, c, Options{}); rig.Report.Calibrated || rig.BackPose != (Pose{Heading: 180}) {
		t.Errorf("got %v, back at %v", rig, rig.BackPose)
	}
}

func TestCircleIsFoundDespiteFrameTrunksAndStamp(t *testing.T) {
	lens := testcamera.Lens{Size: image.Pt(900, 620), X: 437.4, Y: 322.2, Radius: 365.5, FOV: 190, Vignetting: 0.4}
	bark := [3]float64{0.002, 0.002, 0.002}
	photo := lens.Shoot(testcamera.World{Stems: []testcamera.Stem{
		{East: 2, Diameter: 0.8, HalfHeight: 1, Colour: bark}, {East: -3, North: 0.3, Diameter: 0.6, Colour: bark},
	}})
	draw.Draw(photo, image.Rect(700, 560, 890, 600), image.White, image.Point{}, draw.Src)
	circle, found := FindCircle(photo)
	if !found || math.Hypot(circle.X-lens.X, circle.Y-lens.Y) > 1 || math.Abs(circle.Radius-lens.Radius) > 1 {
		t.Errorf("got %+v, %v", circle, found)
	}
	for name, other := range map[string]*image.RGBA{"one fish-eye": photo, "a sphere": testcamera.World{Stems: stand()}.Sphere(720)} {
		if HasTwoCircles(other) {
			t.Errorf("%s was taken for two circles", name)
		}
	}
}

func TestTheMissingCircleIsBlamedOnItsPhoto(t *testing.T) {
	c := capture(t, testcamera.Standard(190).Shoot(testcamera.World{}), testcamera.World{}.Sphere(720))
	_, err := Calibrate(t.Context(), c, Options{}, nil)
	if fault, ok := errors.AsType[*PhotoError](err); !ok || fault.Side != Back {
		t.Errorf("got %v", err)
	}
}

func TestGivenValuesAreHeld(t *testing.T) {
	lens := testcamera.Standard(190)
	c := shoot(t, testcamera.World{}, lens)
	back := Pose{181, -0.5, 1}
	rig := rigOf(t, c, Options{FOV: 199, Back: &back, Circles: []Circle{{lens.X, lens.Y, lens.Radius}}})
	if rig.FOV != 199 || rig.BackPose != back || rig.Back.Radius != lens.Radius || !warned(rig, "suggests a field of view of 190.") {
		t.Errorf("got %v, back at %v, warnings %q", rig, rig.BackPose, rig.Report.Warnings)
	}
}

func TestASavedRigScalesAndKeepsItsShape(t *testing.T) {
	lens, world := testcamera.Standard(192), testcamera.World{}
	front, back := lens.Shoot(world), lens.Turned().Shoot(world)
	stored, _ := json.Marshal(rigOf(t, capture(t, front, back), Options{}))
	var saved Rig
	if err := json.Unmarshal(stored, &saved); err != nil {
		t.Fatal(err)
	}
	resized := func(w, h int) *Capture {
		resize := func(photo *image.RGBA) *image.RGBA {
			return (*image.RGBA)(imaging.Resize(photo, w, h, imaging.Lanczos))
		}
		return capture(t, resize(front), resize(back))
	}
	pixels, rig := stitched(t, resized(360, 320), Options{Rig: &saved})
	near(t, "the radius", rig.Front.Radius, lens.Radius/2, 0.3)
	near(t, "the likeness to the truth", worstLikeness(pixels, world.Sphere(testWidth)), 1, 0.1)
	if _, err := Calibrate(t.Context(), resized(360, 240), Options{Rig: &saved}, nil); err == nil || !strings.Contains(err.Error(), "another shape") {
		t.Errorf("another aspect ratio gave %v", err)
	}
}

func TestCombineOutvotesAPoorPair(t *testing.T) {
	rig := func(fov, x, roll float64) Rig {
		eye := Eye{Width: 2000, Height: 2000, Circle: Circle{x, 1000, 900}}
		return Rig{Layout: TwoFiles, Lens: "equidistant", FOV: fov, Front: eye, Back: eye, BackPose: Pose{180, 0, roll}, Report: Report{Calibrated: true}}
	}
	other := rig(170, 1, 0)
	other.Front.Width = 3000
	rigs := []Rig{rig(190.1, 1000, 179.9), rig(199, 1400, 170), other, rig(190, 1001, -179.9)}
	got, ok := Combine(rigs, rigs[0])
	if want := rig(190.1, 1001, 179.9); !ok || got.FOV != want.FOV || !reflect.DeepEqual(got.Front, want.Front) || got.BackPose != want.BackPose {
		t.Errorf("got %+v", got)
	}
	rigs[1].FOV = 190.05 // the poor pair now has the middle field of view
	if got, _ = Combine(rigs, rigs[0]); got.Front.X != 1001 {
		t.Errorf("the circle is at %g", got.Front.X)
	}
}

func TestSlopesAndCrownsAreNotTakenForATurn(t *testing.T) {
	// A fit that knows only level ground is 0.2 degrees off in both worlds.
	for name, world := range map[string]testcamera.World{"a slope": {Depth: 1.5, Slope: 0.15}, "crowns": {Depth: 1.5, Crowns: [2]float64{14, 26}}} {
		lens := testcamera.Lens{Size: image.Pt(1000, 1000), X: 500, Y: 500, Radius: 490, FOV: 190, Forward: 0.04}
		rig := rigOf(t, shoot(t, world, lens), Options{})
		near(t, "with "+name+", the heading", rig.BackPose.Heading, lens.Turned().Heading, 0.08)
		near(t, "with "+name+", the pitch", rig.BackPose.Pitch, lens.Turned().Pitch, 0.08)
	}
}

func TestStemsThatFillTheSeamAreNotTakenForATurn(t *testing.T) {
	bark := [3]float64{0.3, 0.2, 0.15}
	lens := testcamera.Lens{Size: image.Pt(1000, 1000), X: 500, Y: 500, Radius: 490, FOV: 186, Forward: 0.02}
	world := testcamera.World{Depth: 1.5, Stems: []testcamera.Stem{{East: -2, Diameter: 0.6, Colour: bark}, {East: 5, Diameter: 0.7, Colour: bark}}}
	for _, options := range []Options{{}, {FOV: lens.FOV}} {
		rig := rigOf(t, shoot(t, world, lens), options)
		near(t, "the field of view", rig.FOV, lens.FOV, 0.2)
		near(t, "the heading", rig.BackPose.Heading, lens.Turned().Heading, 0.3)
		near(t, "the pitch", rig.BackPose.Pitch, lens.Turned().Pitch, 0.1)
	}
}

func TestOpticsLinkSphereAndPhoto(t *testing.T) {
	eye := Eye{Width: 2000, Height: 2000, Circle: Circle{1000, 1000, 950}}
	rig := Rig{Lens: "equidistant", FOV: 190, Front: eye, Back: eye, BackPose: Pose{Heading: 180}}
	// South-east is 45 degrees to the left of the back lens's axis.
	if side, p, ok := rig.Optics().Source(sphere.Toward(135*sphere.Degree, 0)); !ok || side != Back || math.Hypot(p.X-550, p.Y-1000) > 1e-6 {
		t.Errorf("got %v, %v, %v", side, p, ok)
	}
	rapid.Check(t, func(t *rapid.T) {
		angle := func(name string, most float64) float64 { return rapid.Float64Range(-most, most).Draw(t, name) }
		rig.BackPose, rig.FrontPose = Pose{180 + angle("turn", 3), angle("tilt", 3), angle("roll", 180)}, Pose{0, angle("pitch", 90), angle("level", 180)}
		o, d := rig.Optics(), sphere.Toward(sphere.Degrees(angle("azimuth", 180)), sphere.Degrees(angle("elevation", 90)))
		side, p, seen := o.Source(d)
		if again, inside := o.Direction(side, p); !seen || !inside || again.Angle(d) > 1e-7 {
			t.Fatalf("%v came back as %v", d, again)
		}
	})
}

func TestImpossibleOptionsAreRefused(t *testing.T) {
	for _, options := range []Options{
		{Lens: "pinhole"}, {FOV: 20}, {FOV: math.NaN()}, {Width: -2}, {Width: 1001}, {Width: 1 << 20}, {Tripod: -1},
		{Level: "flat"}, {Circles: []Circle{{1, 1, 0}}}, {Circles: []Circle{{math.NaN(), 1, 100}}}, {Rig: &Rig{}}, {Back: &Pose{}},
	} {
		if options.Check() == nil {
			t.Errorf("%+v was accepted", options)
		}
	}
}

func TestCancellationStopsTheWork(t *testing.T) {
	c := shoot(t, testcamera.World{}, testcamera.Standard(190))
	rig := rigOf(t, c, Options{})
	ctx, cancel := context.WithCancel(t.Context())
	_, calibrating := Calibrate(ctx, c, Options{}, func(string, float64) { cancel() })
	_, composing := Compose(ctx, c, rig, Options{}, nil)
	if !errors.Is(calibrating, context.Canceled) || !errors.Is(composing, context.Canceled) {
		t.Errorf("got %v and %v", calibrating, composing)
	}
}

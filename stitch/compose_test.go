package stitch

import (
	"bytes"
	"image"
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"plotsphere/sphere"
	"plotsphere/stitch/testcamera"
)

var red = [3]float64{0.5, 0.04, 0.02}

// redRuns returns the width in degrees of each red thing on a row of a sphere.
func redRuns(pixels *image.RGBA, elevation float64) (widths []float64) {
	step, before := 360/float64(pixels.Rect.Dx()), false
	for azimuth := step/2 - 180; azimuth < 180; azimuth += step {
		c := colourAt(pixels, azimuth, elevation)
		isRed := int(c.R) > 7*int(c.G)/4
		if isRed && !before {
			widths = append(widths, 0)
		}
		if before = isRed; isRed {
			widths[len(widths)-1] += step
		}
	}
	return widths
}

func TestEastIsRightOfNorth(t *testing.T) {
	colours := map[float64][3]float64{0: {0.6, 0, 0}, 90: {0, 0.6, 0}, 180: {0, 0, 0.6}, 270: {0.6, 0.6, 0}, 120: {0, 0.6, 0.6}}
	var world testcamera.World
	for azimuth, colour := range colours {
		sin, cos := math.Sincos(azimuth / degreesPerRadian)
		world.Stems = append(world.Stems, testcamera.Stem{East: 5 * sin, North: 5 * cos, Diameter: 0.3, Colour: colour})
	}
	pixels, _ := stitched(t, shoot(t, world, testcamera.Standard(192)), Options{})
	for azimuth, want := range colours {
		c := colourAt(pixels, azimuth, 10)
		for channel, code := range [3]uint8{c.R, c.G, c.B} {
			if (code > 40) != (want[channel] > 0) {
				t.Errorf("at azimuth %g the colour is %v, want %v", azimuth, c, want)
			}
		}
	}
}

func TestParallaxIsClosedAndNotTakenForPitch(t *testing.T) {
	lens, world := testcamera.Standard(194), testcamera.World{Depth: 1.4}
	lens.Forward = 0.02
	pixels, rig := stitched(t, shoot(t, world, lens), Options{})
	near(t, "the pitch", rig.BackPose.Pitch, lens.Turned().Pitch, 0.1)
	near(t, "the field of view", rig.FOV, lens.FOV, 0.3)
	// On the seam the sphere is the view from between the lenses, each of which is 0.8 degrees off at the nadir.
	truth := world.Sphere(testWidth)
	var got, want []float64
	for elevation := -80.0; elevation < 0; elevation += 0.5 {
		got, want = append(got, float64(colourAt(pixels, 90, elevation).G)), append(want, float64(colourAt(truth, 90, elevation).G))
	}
	near(t, "the likeness down the seam", stat.Correlation(got, want, nil), 1, 0.03)
}

func TestANearStemOnTheSeamKeepsItsWidth(t *testing.T) {
	lens := testcamera.Lens{Size: image.Pt(1000, 1000), X: 500, Y: 500, Radius: 490, FOV: 192, Forward: 0.02}
	for _, north := range []float64{0, 0.02, -0.05} {
		world := testcamera.World{Depth: 1.5, Stems: []testcamera.Stem{{East: 1, North: north, Diameter: 0.05, Colour: red}}}
		c := shoot(t, world, lens)
		pixels, err := Compose(t.Context(), c, rigOf(t, c, Options{}), Options{Width: 2880}, nil)
		if err != nil {
			t.Fatal(err)
		}
		for elevation := -40.0; elevation <= 40; elevation += 5 {
			widths := redRuns(pixels, elevation)
			if len(widths) != 1 || math.Abs(widths[0]-2*math.Asin(0.025)*degreesPerRadian) > 0.3 {
				t.Errorf("%g m north, at elevation %g: stems %.2f degrees wide, want one of 2.87", north, elevation, widths)
			}
		}
	}
}

func TestAPersonInOneHalfIsWholeOrAbsent(t *testing.T) {
	lens := testcamera.Standard(196)
	person := testcamera.World{Stems: []testcamera.Stem{{East: 4, Diameter: 0.45, HalfHeight: 0.9, Colour: red}}}
	pixels, _ := stitched(t, capture(t, lens.Shoot(person), lens.Turned().Shoot(testcamera.World{})), Options{})
	var area, whole float64
	truth := person.Sphere(testWidth)
	for elevation := -15.0; elevation < 15; elevation++ {
		for _, width := range redRuns(pixels, elevation) {
			area += width
		}
		for _, width := range redRuns(truth, elevation) {
			whole += width
		}
	}
	if share := area / whole; !(share < 0.01 || math.Abs(share-1) < 0.04) {
		t.Errorf("%.0f%% of the person is shown", 100*share)
	}
}

// unevenGrey stitches an even grey world from halves that are half a stop apart.
func unevenGrey(t *testing.T, fov float64) *image.RGBA {
	lens, world := testcamera.Standard(fov), testcamera.World{Plain: true}
	back := lens
	back.Heading, back.Stops = 180, 0.5
	pixels, _ := stitched(t, capture(t, lens.Shoot(world), back.Shoot(world)), Options{FOV: fov})
	return pixels
}

func TestExposureIsMatchedWithoutOverlap(t *testing.T) {
	pixels := unevenGrey(t, 180)
	near(t, "the back half's grey", float64(colourAt(pixels, 180, 0).G), float64(colourAt(pixels, 0, 0).G), 2)
}

func TestPolesShowNoStep(t *testing.T) {
	pixels := unevenGrey(t, 190)
	for _, elevation := range []float64{89.9, 88, 80, -80, -88, -89.9} {
		least, most := uint8(255), uint8(0)
		for azimuth := range 360 {
			c := colourAt(pixels, float64(azimuth), elevation)
			least, most = min(least, c.G), max(most, c.G)
		}
		if most-least > 2 || least < 100 { // unmatched, the halves are 19 codes apart
			t.Errorf("round elevation %g the grey runs from %d to %d", elevation, least, most)
		}
	}
}

func TestTheTripodStaysEmptyAndTheSphereRepeats(t *testing.T) {
	c, options := shoot(t, testcamera.World{Depth: 1.5}, testcamera.Standard(190)), Options{Tripod: 20}
	pixels, _ := stitched(t, c, options)
	if above, below := colourAt(pixels, 30, -69), colourAt(pixels, 30, -71); above.A != 255 || below.A != 0 {
		t.Errorf("above the mask is %v and below it %v", above, below)
	}
	if again, _ := stitched(t, c, options); !bytes.Equal(pixels.Pix, again.Pix) {
		t.Error("the same photos gave another sphere")
	}
}

func TestLevelling(t *testing.T) {
	world := testcamera.World{Stems: stand()}
	for _, c := range []struct {
		name        string
		pitch, roll float64
		camera      Camera
		how         Levelling
		want        Pose
		source      Source
	}{
		{name: "left alone", pitch: 6, roll: -4, source: Assumed},
		{name: "by the stems", pitch: 6, roll: -4, how: LevelStems, want: Pose{0, 6, -4}, source: FromScene},
		{name: "by the sensor", pitch: 30, camera: Camera{Up: sphere.Vec{Y: 0.5, Z: math.Sqrt(0.75)}}, want: Pose{0, 30, 0}, source: FromFile},
		{name: "tagged as portrait", roll: 90, camera: Camera{Roll: 90 * sphere.Degree}, want: Pose{0, 0, 90}, source: FromFile},
		{name: "on its side", roll: -90, want: Pose{0, 0, -90}, source: FromScene},
		{name: "on its side, on request not", roll: -90, how: LevelNone, source: Assumed},
		{name: "up and down", pitch: 84, how: LevelStems, want: Pose{0, 84, 0}, source: FromScene},
	} {
		t.Run(c.name, func(t *testing.T) {
			front := testcamera.Standard(192)
			front.Pitch, front.Roll = c.pitch, c.roll
			back := front
			back.Heading, back.Pitch, back.Roll = 180, -c.pitch, -c.roll
			photos := capture(t, front.Shoot(world), back.Shoot(world))
			photos.camera = c.camera
			rig := rigOf(t, photos, Options{Level: c.how})
			up := func(p Pose) sphere.Vec { return p.Rotation()[2] }
			if off := up(rig.FrontPose).Angle(up(c.want)).Degrees(); off > 0.3 || rig.Report.LevelSource != c.source {
				t.Errorf("got %v from %q, want %v from %q", rig.FrontPose, rig.Report.LevelSource, c.want, c.source)
			}
		})
	}
}

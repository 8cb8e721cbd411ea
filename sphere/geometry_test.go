package sphere

import (
	"image"
	"math"
	"testing"

	"pgregory.net/rapid"
)

func wantDegrees(t *testing.T, what string, got Angle, want, within float64) {
	t.Helper()
	if math.Abs((got - Degrees(want)).Normalized().Degrees()) > within {
		t.Errorf("%s = %.4f degrees, want %.4f", what, got.Degrees(), want)
	}
}

func degreesIn(t *rapid.T, label string, low, high float64) Angle {
	return Degrees(rapid.Float64Range(low, high).Draw(t, label))
}

// The expected values are GPano's definition worked out apart from this code.
func TestPoseFollowsGPano(t *testing.T) {
	for _, c := range []struct{ heading, pitch, roll, longitude, latitude, azimuth, elevation float64 }{
		{30, 20, 10, 90, 0, 116.5488, -9.3913},
		{30, 20, 10, -60, 35, 314.0175, 51.8725},
		{0, 0, 10, 90, 0, 90, -10},
		{225, 17, -121, 40, -25, 232.7976, 62.7071},
	} {
		pose := Pose{Degrees(c.heading), Degrees(c.pitch), Degrees(c.roll)}
		d := pose.WorldFromCamera().Apply(Toward(Degrees(c.longitude), Degrees(c.latitude)))
		wantDegrees(t, "azimuth", Azimuth(d), c.azimuth, 1e-4)
		wantDegrees(t, "elevation", Elevation(d), c.elevation, 1e-4)
	}
}

func TestPoseOfRotationTurnsTheSameWay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := Pose{degreesIn(t, "heading", -720, 720), degreesIn(t, "pitch", -90, 90), degreesIn(t, "roll", -180, 180)}.WorldFromCamera()
		pose := want.Pose()
		for i, row := range pose.WorldFromCamera() {
			if row.Distance(want[i]) > 1e-6 || pose.Heading < 0 || pose.Heading >= FullTurn {
				t.Fatalf("pose %v gives %v, want %v", pose, pose.WorldFromCamera(), want)
			}
		}
	})
}

func TestKnownDirectionsLandOnKnownPixels(t *testing.T) {
	size := image.Pt(400, 200)
	fisheye := func(lens Lens) Fisheye { return NewFisheye(size, Inscribed(size), lens, 180*Degree) }
	east45, up45 := Toward(45*Degree, 0), Toward(0, 45*Degree)
	strip := Equirect{Size: image.Pt(100, 50), Full: Pixel{400, 200}, Offset: Pixel{350, 75}}
	for name, c := range map[string]struct {
		projection Projection
		d          Vec
		want       Pixel
	}{
		"perspective, east is right": {NewPerspective(size, 90*Degree), east45, Pixel{400, 100}},
		"perspective, up is up":      {NewPerspective(size, 90*Degree), up45, Pixel{200, -100}},
		"sphere, east is right":      {NewEquirect(size), Vec{X: 1}, Pixel{300, 100}},
		"sphere, up is up":           {NewEquirect(size), up45, Pixel{200, 50}},
		"strip over the wrap":        {strip, Toward(-171*Degree, 0), Pixel{60, 25}},
		"equidistant":                {fisheye(Equidistant), east45, Pixel{250, 100}},
		"equisolid":                  {fisheye(Equisolid), up45, Pixel{200, 100 - 54.1196}},
		"stereographic":              {fisheye(Stereographic), east45, Pixel{241.4214, 100}},
		"orthographic":               {fisheye(Orthographic), east45, Pixel{270.7107, 100}},
	} {
		got, ok := c.projection.Pixel(c.d)
		if !ok || math.Hypot(got.X-c.want.X, got.Y-c.want.Y) > 1e-3 {
			t.Errorf("%s: got %v, %v; want %v", name, got, ok, c.want)
		}
		if back, _ := c.projection.Direction(c.want); back.Angle(c.d) > 1e-3*Degree {
			t.Errorf("%s: %v shows %v, want %v", name, c.want, back, c.d)
		}
	}
}

func TestUpwardFisheyeHasEastOnTheLeft(t *testing.T) {
	size := image.Pt(200, 200)
	northAtTop := Pose{Heading: 180 * Degree, Pitch: 90 * Degree}
	camera := Camera{PlotFromCamera: northAtTop.WorldFromCamera(), Projection: NewFisheye(size, Inscribed(size), Equidistant, 180*Degree)}
	top, _ := camera.Ray(Pixel{100, 10})
	left, _ := camera.Ray(Pixel{10, 100})
	wantDegrees(t, "top", Azimuth(top), 0, 1e-6)
	wantDegrees(t, "left", Azimuth(left), 90, 1e-6)
}

func TestEveryLensInvertsPastTheSeam(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lens := lenses[rapid.IntRange(0, len(lenses)-1).Draw(t, "lens")]
		want := degreesIn(t, "angle", 0, lens.MaxFOV.Degrees()/2-1)
		if got := lens.Angle(lens.Radius(want)); (got - want).Abs() > 1e-6*Degree {
			t.Fatalf("%s: got %v, want %v", lens.Name, got, want)
		}
	})
}

func TestLensNamed(t *testing.T) {
	lens, err := LensNamed("fc e8")
	if err != nil || math.Abs(lens.Radius(45*Degree)-0.5232575) > 1e-9 {
		t.Errorf("FC-E8 at 45 degrees: %v, %v", lens.Name, err)
	}
	if _, err := LensNamed("pinhole"); err == nil {
		t.Error("an unknown lens was accepted")
	}
}

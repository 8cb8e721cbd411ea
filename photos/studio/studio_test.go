package studio

import (
	"image"
	"math"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"plotsphere/photos/imagefile"
	"plotsphere/scene/diagram"
	"plotsphere/scene/sketch"
	"plotsphere/sphere"
	"plotsphere/stitch/testcamera"
)

// shared keeps the demo's photos from one test to the next.
var shared = sync.OnceValues(func() (*Painter, *Source) { return new(Painter), DemoSource() })

func stateWith(t testing.TB, s State, settings ...string) State {
	t.Helper()
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		if err := s.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

func paint(t testing.TB, painter *Painter, source *Source, s State, hurry bool) *Picture {
	t.Helper()
	picture, err := painter.Paint(t.Context(), Request{source, s, image.Pt(1010, 500), diagram.Light}, hurry, nil)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.3f, want %.3f", what, got, want)
	}
}

func TestCostsMatchClosedForms(t *testing.T) {
	const perDegree = 100 * 4 * math.Pi / 180 // centimetres at 4 m
	target, faultless := stem{0.4, 4}, Default().Faultless()
	dip, tilt := math.Atan(1.5/3.8), 3*math.Pi/180
	for setting, want := range map[string]cost{
		"turn=0":       {},
		"vignetting=2": {},
		"turn=-1":      {1, perDegree, 0, 1},
		"fov=191":      {90.0 / 191, 180.0 / 191 * perDegree, -0.2, 180.0 / 191},
		"offset=5":     {math.Atan(0.05/4) * 180 / math.Pi, -10, 0, -2 * math.Atan(0.05/4) * 180 / math.Pi},
		"tilt=3":       {3, 40 * (math.Tan(dip)/math.Tan(dip-tilt) - 1), 40 * (math.Tan(dip)/math.Tan(dip-tilt) - 1), 0},
	} {
		got := stateWith(t, faultless, setting).costOf(target)
		near(t, setting+": the error in direction", got.degrees, want.degrees, 0.005)
		near(t, setting+": what the seam doubles", got.doubled, want.doubled, 0.005)
		// A stem that seems wider also seems to have its middle further behind its bark, which adds about 6%.
		near(t, setting+": the cost on the seam", got.onSeam, want.onSeam, 0.01+0.08*math.Abs(want.onSeam))
		near(t, setting+": the cost off the seam", got.offSeam, want.offSeam, 0.01+0.3*min(math.Abs(got.offSeam), 1))
	}
}

// TestCostIsWhatThePictureShows photographs one dark stem, and measures it in the figure's close-up.
func TestCostIsWhatThePictureShows(t *testing.T) {
	world := testcamera.World{Plain: true, Stems: []testcamera.Stem{{East: 4, Diameter: 0.4}}}
	path := filepath.Join(t.TempDir(), "stem.png")
	if err := imagefile.Save(path, world.Sphere(2400), imagefile.Metadata{}); err != nil {
		t.Fatal(err)
	}
	source, err := Open(t.Context(), []string{path}, nil)
	if err != nil {
		t.Fatal(err)
	}
	var painter Painter
	for _, setting := range []string{"turn=0", "turn=2", "fov=193", "offset=6"} {
		picture := paint(t, &painter, source, stateWith(t, Default().Faultless(), "figure=camera", setting), false)
		closeUp, darkPixels := picture.panels[len(picture.panels)-1], 0
		for x := closeUp.area.Min.X; x < closeUp.area.Max.X; x++ {
			if picture.Image.RGBAAt(x, closeUp.area.Min.Y+closeUp.size().Y/2).G < 60 {
				darkPixels++
			}
		}
		half := math.Atan(float64(darkPixels) / 2 / closeUp.view.Projection.(sphere.Perspective).Focal)
		near(t, setting+": the stem's error in cm", picture.Readings[costOnSeam], 100*2*3.8*math.Sin(half)/(1-math.Sin(half))-40, 1.2)
	}
}

func TestStagesRecoverTheSimulatedCamera(t *testing.T) {
	painter, source := shared()
	read := func(reading Reading, settings ...string) float64 {
		return paint(t, painter, source, stateWith(t, Default(), settings...), false).Readings[reading]
	}
	near(t, "the circle's radius", read(circleRadius, "figure=circles"), fineDiameter/2, 1)
	near(t, "the field of view", read(fittedFOV, "figure=matches"), Default()[FOV], 0.3)
	near(t, "the exposure step", read(fittedStops, "figure=exposure"), Default()[Exposure], 0.1)

	// The two pixels that the flow joins at the nadir are true rays, which must meet on the ground.
	pair, camera := painter.bench.stitched.value, Default().camera(fineDiameter)
	seen, _ := pair.stages.Flow(sphere.Vec{Z: -1})
	var rays [2]sphere.Vec
	for _, side := range sides {
		pixel, _ := pair.rig.Optics().Pixel(side, seen[side])
		rays[side], _ = camera.Placed(side, sphere.Vec{}, sphere.Identity()).Ray(pixel)
	}
	near(t, "the lens's height by the flow", 2*camera.Offset/rays[0].Angle(rays[1]).Radians(), lensHeight, 0.05)
}

func TestCursorIsLinked(t *testing.T) {
	painter, source := shared()
	state := stateWith(t, Default(), "azimuth=90", "elevation=20", "heading=90")
	picture, size := paint(t, painter, source, state, false), sketch.At(1010, 500)
	var sides []float64 // of each panel's middle
	for _, p := range picture.panels {
		if at, seen := p.view.Project(state.cursor()); seen && at.In(p.size()) {
			at = sphere.Pixel{X: at.X + float64(p.area.Min.X), Y: at.Y + float64(p.area.Min.Y)}
			if got := picture.Image.RGBAAt(int(at.X), int(at.Y)); got.R != sketch.Selection.R || got.G != sketch.Selection.G {
				t.Errorf("the panel at %v has %v where the cursor is", p.area, got)
			}
			clicked := picture.Clicked(Default(), sketch.At(at.X/size.X, at.Y/size.Y))
			near(t, "a click's miss", clicked.cursor().Angle(state.cursor()).Degrees(), 0, 0.01)
			sides = append(sides, at.X-float64(p.area.Min.X+p.area.Max.X)/2)
		}
	}
	// Both fish-eyes, the equirectangular picture, one cube face, the planet and the inside.
	if len(sides) != 6 || sides[0] < 0 || sides[1] > 0 || sides[2] < 0 || sides[4] < 0 {
		t.Errorf("the right-hand seam lies %.0f right of the panels' middles", sides)
	}
}

func TestFlightEndsInTheViewFromInside(t *testing.T) {
	size := image.Pt(900, 400)
	rapid.Check(t, func(t *rapid.T) {
		s := Default()
		for _, key := range []Key{Heading, Pitch, Zoom, Flight} {
			s[key] = rapid.Float64Range(Settings[key].Min, Settings[key].Max).Draw(t, Settings[key].Name)
		}
		at := sphere.Pixel{X: rapid.Float64Range(0, 900).Draw(t, "x"), Y: rapid.Float64Range(0, 400).Draw(t, "y")}
		if d, seen := s.flyingEye(size).Direction(at); seen {
			if back, _ := s.flyingEye(size).Pixel(d); math.Hypot(back.X-at.X, back.Y-at.Y) > 1e-3 {
				t.Fatalf("%v comes back as %v", at, back)
			}
		}
		want, _ := sphere.Camera{PlotFromCamera: s.look().Pose().WorldFromCamera(), Projection: sphere.NewPerspective(size, s.angle(Zoom))}.Ray(at)
		if got, seen := s.With(Flight, 100).flyingEye(size).Direction(at); !seen || got.Angle(want) > 1e-9 {
			t.Fatalf("the centre sees %v, want %v", got, want)
		}
	})
}

func TestEveryFigureTakesOwnPhotos(t *testing.T) {
	lens, world, dir := testcamera.Standard(195), testcamera.World{Depth: 1.5}, t.TempDir()
	paths := []string{filepath.Join(dir, "front.jpg"), filepath.Join(dir, "back.jpg")}
	for i, photo := range []*image.RGBA{lens.Shoot(world), lens.Turned().Shoot(world)} {
		if err := imagefile.Save(paths[i], photo, imagefile.Metadata{}); err != nil {
			t.Fatal(err)
		}
	}
	source, err := Open(t.Context(), paths, nil)
	if err != nil {
		t.Fatal(err)
	}
	var painter Painter
	for _, state := range Default().EachFigure() {
		picture := paint(t, &painter, source, state, true)
		for _, reading := range state.Figure().Readings {
			if value, given := picture.Readings[reading]; !given || math.IsNaN(value) {
				t.Errorf("%s gives no %s", state.Figure().Title, reading)
			}
		}
		if fov, given := picture.Readings[fittedFOV]; given {
			near(t, "the field of view", fov, 195, 0.3)
		}
		if len(picture.panels) == 0 {
			t.Errorf("%s shows nothing", state.Figure().Title)
		}
	}
}

// BenchmarkFramesStudio times the first picture after a move of a slider, at the window's size.
func BenchmarkFramesStudio(b *testing.B) {
	painter, source := shared()
	for _, trial := range []struct {
		figure string
		key    Key
	}{{"camera", FOV}, {"camera", East}, {"projections", Zoom}, {"outside", Flight}, {"flow", Along}, {"seam", Along}, {"stand", Case}} {
		b.Run(trial.figure+"-"+Settings[trial.key].Name, func(b *testing.B) {
			state, moves := stateWith(b, Default(), "figure="+trial.figure, "graticule=on", "circles=on"), 0
			paint(b, painter, source, state, false)
			for b.Loop() {
				moves++
				paint(b, painter, source, state.With(trial.key, state[trial.key]+float64(1+moves%4)), true)
			}
		})
	}
}

package render

import (
	"bytes"
	"context"
	"errors"
	"image"
	"math"
	"testing"

	"plotsphere/scene/plot"
	"plotsphere/scene/species"
	"plotsphere/sphere"
)

var eyeLevel = sphere.Vec{Z: plot.BreastHeight}

// stemEdges returns the azimuths, in degrees, between which the first tree shows on the horizon.
func stemEdges(frame *Frame) (left, right float64) {
	left, right = math.Inf(1), math.Inf(-1)
	size := frame.Image.Rect.Size()
	for x := range size.X {
		if frame.Trees[size.Y/2*size.X+x] == 1 {
			from, _ := frame.camera.Ray(sphere.Pixel{X: float64(x), Y: float64(size.Y) / 2})
			to, _ := frame.camera.Ray(sphere.Pixel{X: float64(x + 1), Y: float64(size.Y) / 2})
			left, right = min(left, sphere.Azimuth(from).Degrees()), max(right, sphere.Azimuth(to).Degrees())
		}
	}
	return left, right
}

func TestStemHasItsBearingAndWidth(t *testing.T) {
	forest := level(typical(species.Beech, 5, 0, 50))
	band := sphere.Equirect{Size: image.Pt(7200, 21), Full: sphere.Pixel{X: 7200, Y: 3600}, Offset: sphere.Pixel{Y: 1789.5}}
	for name, camera := range map[string]sphere.Camera{
		"perspective":       looking(eyeLevel, sphere.Vec{X: 5, Z: 1.3}, image.Pt(1200, 21), 60),
		"perspective, edge": looking(eyeLevel, sphere.Vec{X: 5, Y: 2, Z: 1.3}, image.Pt(1200, 21), 60),
		"equirectangular":   {Position: eyeLevel, PlotFromCamera: sphere.Identity(), Projection: band},
		"on a cube's edge":  {Position: eyeLevel, PlotFromCamera: sphere.Pose{Heading: 45 * sphere.Degree}.WorldFromCamera(), Projection: band},
	} {
		for _, quality := range []Quality{Fine, Fast} {
			frame := mustRender(t, forest, View{Camera: camera, Quality: quality}, &Frame{})
			left, right := stemEdges(frame)
			// A pixel is 0.05 degrees.
			if middle, width := (left+right)/2, right-left; !(math.Abs(middle-90) < 0.05 && math.Abs(width-5.73) < 0.06) {
				t.Errorf("%s: the stem is at azimuth %.3f and %.3f degrees wide, want 90 and 5.73", name, middle, width)
			}
			if hit := hitAt(frame, sphere.Vec{X: 5, Z: 1.3}); hit.Part != Stem || math.Abs(hit.Distance-4.75) > 0.005 {
				t.Errorf("%s: the stem's middle shows %+v, want the stem at 4.75 m", name, hit)
			}
		}
	}
}

func TestFarAndThinStemsKeepTheirWidth(t *testing.T) {
	for _, c := range []struct{ diameter, distance, fov float64 }{{30, 0.4, 60}, {30, 15, 3}, {8, 60, 0.3}, {60, 150, 0.6}} {
		forest := level(typical(species.ScotsPine, c.distance, 0, c.diameter))
		camera := looking(eyeLevel, sphere.Vec{X: 1, Z: 1.3}, image.Pt(1000, 3), c.fov)
		left, right := stemEdges(mustRender(t, forest, View{Camera: camera, Quality: Fast}, &Frame{}))
		if want := 2 * math.Asin(c.diameter/200/c.distance) * 180 / math.Pi; !(math.Abs((right-left)/want-1) < 0.01) {
			t.Errorf("%g cm at %g m is %.4f degrees wide, want %.4f", c.diameter, c.distance, right-left, want)
		}
	}
}

func TestLeaningStemKeepsItsPlaceAtBreastHeight(t *testing.T) {
	leaning := typical(species.Oak, 0, 10, 30)
	leaning.Lean, leaning.LeanAzimuth = 20*sphere.Degree, 90*sphere.Degree
	frame := mustRender(t, level(leaning), View{Camera: looking(eyeLevel, sphere.Vec{Y: 10, Z: 3}, image.Pt(400, 400), 50)}, &Frame{})
	for _, c := range []struct {
		x, z float64
		want Part
	}{{0, 1.3, Stem}, {1.35, 5, Stem}, {0, 5, Sky}, {-0.4, 0.2, Foot}} {
		if hit := hitAt(frame, sphere.Vec{X: c.x, Y: 10, Z: c.z}); hit.Part != c.want {
			t.Errorf("%g m east and %g m up shows part %d, want %d", c.x, c.z, hit.Part, c.want)
		}
	}
}

func TestEastIsOnTheRightAndOnTheLeftLookingUp(t *testing.T) {
	forest, size := level(typical(species.Beech, 4, 0, 40), typical(species.Birch, 0, 4, 30)), image.Pt(200, 200)
	around := mustRender(t, forest, View{Camera: sphere.Camera{Position: eyeLevel, PlotFromCamera: sphere.Identity(), Projection: sphere.NewEquirect(image.Pt(400, 200))}}, &Frame{})
	if east, north := around.At(300, 100), around.At(200, 100); east.Index != 0 || north.Index != 1 {
		t.Errorf("the sphere shows %+v in the east and %+v in the north", east, north)
	}
	upward := sphere.Camera{
		Position: eyeLevel, PlotFromCamera: sphere.Pose{Heading: 180 * sphere.Degree, Pitch: 90 * sphere.Degree}.WorldFromCamera(),
		Projection: sphere.NewFisheye(size, sphere.Inscribed(size), sphere.Equidistant, 180*sphere.Degree),
	}
	up := mustRender(t, forest, View{Camera: upward}, &Frame{})
	if left, top := up.At(5, 100), up.At(100, 5); left.Index != 0 || top.Index != 1 {
		t.Errorf("the fish-eye shows %+v on the left and %+v at the top", left, top)
	}
	if corner := up.Image.RGBAAt(1, 1); corner.R != 0 || corner.A != 255 || up.At(1, 1).Part != Sky {
		t.Errorf("outside the circle is %v, want opaque black", corner)
	}
}

func TestEveryPixelOfASphereIsDrawn(t *testing.T) {
	for _, width := range []int{8, 64, 334} {
		camera := sphere.Camera{Position: eyeLevel, PlotFromCamera: sphere.Identity(), Projection: sphere.NewEquirect(image.Pt(width, width/2))}
		frame := mustRender(t, level(), View{Camera: camera}, &Frame{})
		for i, distance := range frame.Distance {
			x, y := i%width, i/width
			ray, _ := camera.Ray(sphere.Pixel{X: float64(x) + 0.5, Y: float64(y) + 0.5})
			if c := frame.Image.RGBAAt(x, y); c.G < 20 || c.A != 255 || (ray.Z > 0) != math.IsInf(float64(distance), 1) {
				t.Fatalf("%d wide: pixel %d, %d is %v at %g m", width, x, y, c, distance)
			}
		}
	}
}

func TestGroundFollowsTheTerrainAndGoesOnPastIt(t *testing.T) {
	slope := &plot.Terrain{Corner: plot.Point{X: -16, Y: -16}, Step: 32, Columns: 2, Rows: 2, Z: []float64{400, 408, 400, 408}}
	forest := forestOf(slope)
	from := forest.Plot.Above(plot.Point{}, 30)
	frame := mustRender(t, forest, View{Camera: looking(from, sphere.Vec{Y: 30, Z: 404}, image.Pt(300, 300), 100), Quality: Fast}, &Frame{})
	for _, at := range []plot.Point{{X: 5, Y: 10}, {X: -9, Y: 3}, {X: 50, Y: 120}} {
		if hit := hitAt(frame, forest.Plot.Above(at, 0)); hit.Part != Ground || math.Abs(hit.Point.Z-slope.Elevation(onMap(hit.Point))) > 0.02 {
			t.Errorf("the ground at %v shows %+v", at, hit)
		}
	}
}

func TestCrownOverheadHasVolume(t *testing.T) {
	frame := mustRender(t, level(typical(species.Beech, 0.65, 0, 50)), View{Camera: looking(eyeLevel, sphere.Vec{X: -0.01, Z: 20}, image.Pt(100, 100), 20)}, &Frame{})
	crown := 0
	for i := range frame.Trees {
		if frame.At(i%100, i/100).Part == Crown {
			crown++
		}
	}
	if crown < 4000 || crown > 9500 {
		t.Errorf("foliage covers %d%% of the view up, want much of it, with gaps", crown/100)
	}
}

func TestAPictureDoesNotDependOnEarlierOnes(t *testing.T) {
	forest := mixedStand(60)
	view := View{Camera: looking(eyeLevel, sphere.Vec{X: 5, Y: 5, Z: 2}, image.Pt(160, 120), 80), Plants: true, Wind: 1, Time: 3}
	first := bytes.Clone(mustRender(t, forest, view, &Frame{}).Image.Pix)

	var used Frame
	other := view
	other.Camera = looking(sphere.Vec{X: 20, Z: 5}, eyeLevel, image.Pt(300, 100), 50)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Render(cancelled, forest, other, &used); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled render returned %v", err)
	}
	mustRender(t, forest, other, &used)
	if !bytes.Equal(mustRender(t, forest, view, &used).Image.Pix, first) {
		t.Error("a used frame gives another picture")
	}
	view.Time++
	if bytes.Equal(mustRender(t, forest, view, &used).Image.Pix, first) {
		t.Error("the wind moved nothing")
	}
}

func TestImpossibleViewsAreRefused(t *testing.T) {
	north := sphere.Vec{Y: 1}
	for name, camera := range map[string]sphere.Camera{
		"empty":     looking(eyeLevel, north, image.Point{}, 60),
		"huge":      looking(eyeLevel, north, image.Pt(1e6, 1e6), 60),
		"nowhere":   looking(sphere.Vec{X: math.NaN()}, north, image.Pt(8, 8), 60),
		"map units": looking(sphere.Vec{Y: 5_412_345}, north, image.Pt(8, 8), 60),
	} {
		if Render(t.Context(), level(), View{Camera: camera}, &Frame{}) == nil {
			t.Errorf("the %s camera was accepted", name)
		}
	}
}

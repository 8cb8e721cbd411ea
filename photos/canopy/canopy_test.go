package canopy

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"plotsphere/photos/imagefile"
	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/scene/render"
	"plotsphere/scene/species"
	"plotsphere/sphere"
	"plotsphere/sphere/corpus"
	"plotsphere/sphere/must"
	"plotsphere/stitch"
)

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %.4f, want %.4f within %g", what, got, want, within)
	}
}

func paint(size image.Point, open func(x, y float64) bool) *image.RGBA {
	pixels := image.NewRGBA(image.Rectangle{Max: size})
	for i := range size.X * size.Y {
		tone := color.RGBA{0, 0, 0, 255}
		if open(float64(i%size.X)+0.5, float64(i/size.X)+0.5) {
			tone = color.RGBA{230, 235, 250, 255}
		}
		pixels.SetRGBA(i%size.X, i/size.X, tone)
	}
	return pixels
}

func figuresOf(t testing.TB, photo *imagefile.Photo, upward Upward, grid Grid) (*Figures, Found) {
	t.Helper()
	sky, found, err := upward.Sky(photo)
	if err != nil {
		t.Fatal(err)
	}
	return must.Get(Count(t.Context(), sky, grid)).Figures(0), found
}

func TestPublishedFigures(t *testing.T) {
	chestnut, found := figuresOf(t, must.Get(imagefile.Open(corpus.Path(t, "canopy/chestnut.jpg"))), Upward{}, Grid{MaxZenith: 75, Rings: 5})
	t.Logf("chestnut: %v: %+v", found, *chestnut)
	near(t, "the radius", found.Circle.Radius, 754, 7.54)
	near(t, "the centre's miss", math.Hypot(found.Circle.X-1136, found.Circle.Y-852), 0, 7.54)
	near(t, "the threshold", float64(chestnut.Threshold), 107, 0)
	near(t, "the effective LAI", chestnut.EffectiveLAI, 3.65, 0.02)
	near(t, "the LAI", chestnut.LAI, 3.86, 0.02)
	near(t, "the clumping", chestnut.Clumping, 0.95, 0.01)
	near(t, "DIFN", chestnut.DIFN, 6.19, 0.1)

	photo := must.Get(imagefile.Open(corpus.Path(t, "canopy/beech-fullframe.jpg")))
	for _, circle := range []stitch.Circle{{X: 1072, Y: 712, Radius: 1285}, {}} {
		beech, found := figuresOf(t, photo, Upward{Circle: circle, Lens: "Nikkor 10.5"}, Grid{})
		t.Logf("beech: %v: %+v", found, *beech)
		near(t, "the threshold", float64(beech.Threshold), 114, 0)
		near(t, "the effective LAI", beech.EffectiveLAI, 1.87, 0.02)
		near(t, "the LAI", beech.LAI, 2.52, 0.06)
		near(t, "DIFN", beech.DIFN, 25.35, 0.1)
	}
}

func TestLookingUpEastIsOnTheLeftAndReads90(t *testing.T) {
	// A gap halfway out to the left, 20 pixels in radius.
	photo := &imagefile.Photo{Pixels: paint(image.Pt(400, 400), func(x, y float64) bool { return math.Hypot(x-100, y-200) < 20 })}
	upward := Upward{Circle: stitch.Circle{X: 200, Y: 200, Radius: 200}}
	sky, _, _ := upward.Sky(photo)
	gap, _ := sky.Picture.Projection().Direction(sphere.Pixel{X: 100, Y: 200})
	near(t, "the gap's bearing", sphere.Azimuth(sky.PlotFromPicture.Apply(gap)).Degrees(), 90, 1e-9)
	for top, want := range map[float64]int{0: 1, 120: 3} { // of six segments, 60 to 120 and 180 to 240 degrees
		upward.Top = top
		figures, _ := figuresOf(t, photo, upward, Grid{Rings: 1, Segments: 6})
		for segment, gap := range figures.Rings[0].Segments {
			if (*gap > 0) != (segment == want) {
				t.Errorf("with %g at the top, segment %d has a gap fraction of %g", top, segment, *gap)
			}
		}
	}
}

func TestRandomLeavesGiveTheirLeafArea(t *testing.T) {
	const lai = 2.5
	random, size := rand.New(rand.NewPCG(1, 2)), image.Pt(1200, 600)
	pixels := paint(size, func(_, y float64) bool { // Beer's law, for leaves that face all ways alike
		return y < 300 && random.Float64() < math.Exp(-0.5*lai/math.Cos(y/600*math.Pi))
	})
	figures := must.Get(Count(t.Context(), Sky{sphere.NewPicture(pixels, sphere.NewEquirect(size)), sphere.Identity()}, Grid{})).Figures(0)
	near(t, "the effective LAI", figures.EffectiveLAI, lai, 0.02)
	near(t, "the clumping", figures.Clumping, 1, 0.01)
}

func TestOpennessIsAShareOfSolidAngleInATiltedSphere(t *testing.T) {
	size, tilt := image.Pt(1000, 500), sphere.Pose{Heading: 1, Pitch: 0.4, Roll: -0.3}.WorldFromCamera()
	pixels := paint(size, func(x, y float64) bool {
		d, _ := sphere.NewEquirect(size).Direction(sphere.Pixel{X: x, Y: y})
		return tilt.Apply(d).Z > 0.5 // within 60 degrees of the zenith, which is half of the sky
	})
	sky := Sky{sphere.NewPicture(pixels, sphere.NewEquirect(size)), tilt}
	near(t, "the openness in one ring", must.Get(Count(t.Context(), sky, Grid{MaxZenith: 90, Rings: 1})).Figures(0).Openness, 50, 0.2)
	near(t, "DIFN", must.Get(Count(t.Context(), sky, Grid{MaxZenith: 90, Rings: 18})).Figures(0).DIFN, 75, 0.2)
}

func TestOneToneIsAllSkyOrNone(t *testing.T) {
	for open, want := range map[bool]float64{true: 100, false: 0} {
		photo := &imagefile.Photo{Pixels: paint(image.Pt(100, 100), func(_, _ float64) bool { return open })}
		figures, _ := figuresOf(t, photo, Upward{Circle: stitch.Circle{X: 50, Y: 50, Radius: 50}}, Grid{})
		near(t, "the openness", figures.Openness, want, 1e-9)
		near(t, "the clumping", figures.Clumping, 1, 1e-9)
	}
}

func TestRingsBeyondThePictureAreRefused(t *testing.T) {
	photo := &imagefile.Photo{Pixels: paint(image.Pt(100, 100), func(x, _ float64) bool { return x < 50 })}
	sky, _, _ := Upward{Circle: stitch.Circle{X: 50, Y: 50, Radius: 50}, FOV: 100}.Sky(photo)
	if _, err := Count(t.Context(), sky, Grid{}); err == nil || !strings.Contains(err.Error(), "shows nothing from") {
		t.Errorf("got %v", err)
	}
}

func TestALoneTreeClosesItsOwnSideOfTheModelSky(t *testing.T) {
	stand := &plot.Plot{Terrain: plot.FlatTerrain(0), Boundary: plot.Corners(plot.Bounds([]plot.Point{{X: -20, Y: -20}, {X: 20, Y: 20}}))}
	stand.Censuses = []plot.Census{{Trees: []plot.Tree{{ID: "1", Form: species.Beech, X: 9, Y: -9, DiameterCM: 40}}}}
	stand.Latest().EstimateSizes()
	sky := must.Get(ModelSky(t.Context(), scene.New(stand, stand.Latest()), sphere.Vec{Z: 1.5}, render.View{}, true))
	tally := must.Get(Count(t.Context(), sky, Grid{Rings: 1, Segments: 4}))
	for segment, gap := range tally.Figures(0).Rings[0].Segments {
		if (*gap < 0.99) != (segment == 1) {
			t.Errorf("with a tree in the south-east, quarter %d has a gap fraction of %.3f", segment, *gap)
		}
	}
	near(t, "the unmapped share", tally.Unmapped(), 0, 0)
}

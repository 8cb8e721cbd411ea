package view

import (
	"image"
	"image/color"
	"math"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"

	"plotsphere/photos"
	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile"
	"plotsphere/scene/render"
	"plotsphere/scene/sketch"
	"plotsphere/scene/species"
	"plotsphere/sphere"
	"plotsphere/sphere/must"
	"plotsphere/stitch"
)

// threePoints has one 50 cm beech at (5, 0), and tilted cameras that face three ways.
func threePoints(t *testing.T) (*photos.Document, *scene.Forest) {
	t.Helper()
	stand := &plot.Plot{
		Terrain: plot.FlatTerrain(100), Boundary: plot.Corners(plot.Bounds([]plot.Point{{X: -10, Y: -10}, {X: 10, Y: 10}})),
		Censuses: []plot.Census{{Trees: []plot.Tree{{ID: "1", Form: species.Beech, X: 5, DiameterCM: 50, DiameterHeight: plot.BreastHeight}}}},
	}
	stand.Latest().EstimateSizes()
	dir := filepath.Join(t.TempDir(), "plot")
	err := photos.Create(dir, func(p *photos.Project) error {
		edits := []photos.Edit{must.Get(p.StoreStand("import", nil, stand, plotfile.Options{}))}
		for i, c := range [][3]float64{{0, 0, 10}, {0, 8, 200}, {-6, -6, 315}} {
			visit := photos.NewVisit(stand)
			visit.Pose = photos.Pose{X: c[0], Y: c[1], LensHeight: 1.3, Pose: stitch.Pose{Heading: c[2], Pitch: 4, Roll: -7 * float64(i)}, Source: photos.ByHand}
			edits = append(edits, photos.AddVisit("", visit))
		}
		return p.Apply(photos.Together("set up", edits...))
	})
	if err != nil {
		t.Fatal(err)
	}
	doc := must.Get(photos.Read(dir)).Document()
	return doc, must.Get(doc.Forest(""))
}

var magenta = color.RGBA{255, 0, 255, 255}

// photoOfStem is what a camera sees of a magenta post that stands where the beech does.
func photoOfStem(eye sphere.Vec, plotFromPhoto sphere.Rotation) *sphere.Picture {
	pixels := image.NewRGBA(image.Rect(0, 0, 1440, 720))
	camera := sphere.Camera{PlotFromCamera: plotFromPhoto, Projection: sphere.NewEquirect(pixels.Rect.Size())}
	for y := 250; y < 470; y++ {
		for x := range 1440 {
			d, _ := camera.Ray(sphere.Pixel{X: float64(x) + 0.5, Y: float64(y) + 0.5})
			level, toStem := plot.Point{X: d.X, Y: d.Y}.Normalize(), plot.Point{X: 5 - eye.X, Y: -eye.Y}
			if level.Dot(toStem) > 0 && math.Abs(level.Cross(toStem)) < 0.25 {
				pixels.SetRGBA(x, y, magenta)
			}
		}
	}
	return sphere.NewPicture(pixels, camera.Projection)
}

// span returns the middle and the length of the columns in a range that a test holds for.
func span(from, to int, holds func(x int) bool) (middle, length float64) {
	for x := from; x < to; x++ {
		if holds(x) {
			middle, length = middle+float64(x-from)+0.5, length+1
		}
	}
	return middle / length, length
}

var testSize = image.Pt(802, 300) // two panes of 400

func TestBothPanesShowATreeAtTheSamePlaceFromEveryPoint(t *testing.T) {
	doc, forest := threePoints(t)
	for _, point := range doc.Points {
		panes := AtVisit(doc, point.Latest().ID, forest)
		panes.Rods, panes.Photo.Picture = nil, photoOfStem(panes.Eye, panes.Photo.PlotFromPhoto)
		centred := Look{FOV: 40 * sphere.Degree}.AtTree(panes.Eye, forest, 0)
		// Turning left by 10 degrees puts the tree right of centre, by the focal length times tan 10.
		for turn, want := range map[float64]float64{0: 200, -10: 200 + 549.5*0.17633} {
			panes.Look = centred.Turned(sphere.Degrees(turn), 0)
			picture := must.Get(new(Painter).Paint(t.Context(), panes, testSize, 1, false))
			inPhoto, photoWidth := span(0, 400, func(x int) bool { return picture.Image.RGBAAt(x, 150).R > 127 })
			inForest, forestWidth := span(402, 802, func(x int) bool { return picture.At(sketch.At(float64(x)+0.5, 150)).Part == render.Stem })
			if !(math.Abs(inPhoto-want) < 1.5 && math.Abs(inForest-want) < 1.5 && math.Abs(photoWidth-forestWidth) <= 2) {
				t.Errorf("%s, turned by %g: the stem is at %.1f (%g wide) in the photo and %.1f (%g) in the forest, want %.1f",
					point.Name, turn, inPhoto, photoWidth, inForest, forestWidth, want)
			}
		}
	}
}

func TestRodsStandAtTheirMapBearingsInBothPanes(t *testing.T) {
	doc, forest := threePoints(t)
	for _, c := range []struct {
		from    int
		bearing float64
		rod     string
	}{{0, 0, "P2"}, {0, 225, "P3"}, {1, 180, "P1"}, {2, 45, "P1"}, {2, 23.2, "P2"}} {
		panes := AtVisit(doc, doc.Points[c.from].Latest().ID, forest)
		panes.Look = Look{Heading: sphere.Degrees(c.bearing), FOV: 30 * sphere.Degree}
		for _, scale := range []int{1, 2} {
			picture := must.Get(new(Painter).Paint(t.Context(), panes, testSize.Mul(scale), float64(scale), scale == 2))
			for _, middle := range []int{200, 602} {
				hit, red := picture.At(sketch.At(float64(middle), 160)), 0
				for y := 100; y < 220; y++ {
					if c := picture.Image.RGBAAt(middle*scale, y*scale); int(c.R) > 2*int(c.G) {
						red++
					}
				}
				if hit.Part != render.Rod || panes.Rods[hit.Index].Name != c.rod || red < 25 || picture.At(sketch.At(float64(middle+30), 160)).Part == render.Rod {
					t.Errorf("from point %d at %g, scale %d, column %d: hit %+v, %d red rows; want rod %s", c.from, c.bearing, scale, middle, hit, red, c.rod)
				}
			}
		}
	}
}

func TestOutlineFollowsTheStemsEdges(t *testing.T) {
	doc, forest := threePoints(t)
	panes := AtVisit(doc, doc.Points[0].Latest().ID, forest)
	panes.Selected, panes.Look = 0, Look{FOV: 40 * sphere.Degree}.AtTree(panes.Eye, forest, 0)
	picture := must.Get(new(Painter).Paint(t.Context(), panes, testSize, 1, false))
	bright := func(x int) bool { return picture.Image.RGBAAt(x, 130).R > 150 }
	left, _ := span(0, 200, bright)
	right, _ := span(200, 400, bright)
	// A stem of 5.73 degrees is 55 pixels wide at a focal length of 549.5.
	if math.Abs(left-172.5) > 1 || math.Abs(right-27.5) > 1 {
		t.Errorf("the outline is at %.1f and %.1f", left, right+200)
	}
}

func TestHurriedPictureIsRoughOnlyUntilTheForestIsDrawn(t *testing.T) {
	doc, forest := threePoints(t)
	panes, painter := AtVisit(doc, doc.Points[0].Latest().ID, forest), new(Painter)
	for i, c := range []struct{ hurry, rough bool }{{true, true}, {false, false}, {true, false}} {
		panes.Selected = -(i % 2) // a change to the overlay alone
		if picture := must.Get(painter.Paint(t.Context(), panes, testSize, 1, c.hurry)); picture.Rough != c.rough || !picture.Image.Opaque() {
			t.Errorf("picture %d: rough %v, opaque %v", i, picture.Rough, picture.Image.Opaque())
		}
	}
}

func TestZoomKeepsTheHorizonsPointUnderThePointer(t *testing.T) {
	pane := sketch.At(500, 600)
	rapid.Check(t, func(t *rapid.T) {
		look := Look{Heading: sphere.Degrees(rapid.Float64Range(0, 359).Draw(t, "heading")), FOV: sphere.Degrees(rapid.Float64Range(3, 120).Draw(t, "fov"))}
		at := sketch.At(rapid.Float64Range(0, 500).Draw(t, "x"), 300)
		ray := func(l Look) sphere.Vec {
			d, _ := Panes{Look: l}.camera(image.Pt(500, 600)).Ray(sphere.Pixel(at))
			return d
		}
		if zoomed := look.Zoomed(at, pane, rapid.Float64Range(0.2, 5).Draw(t, "factor")); ray(zoomed).Angle(ray(look)) > 1e-6 {
			t.Fatalf("%+v became %+v", look, zoomed)
		}
	})
}

func TestDragPullsThePictureAndTurnsTakeTheShortWay(t *testing.T) {
	pulled := Look{FOV: 90 * sphere.Degree}.Dragged(sketch.At(250, 250), sketch.At(500, 600))
	if math.Abs(pulled.Heading.Degrees()-315) > 1e-9 || math.Abs(pulled.Pitch.Degrees()-45) > 1e-9 {
		t.Errorf("pulling right and down gives %+v", pulled)
	}
	if half := (Look{Heading: 350 * sphere.Degree}).Between(Look{Heading: 20 * sphere.Degree}, 0.5); math.Abs(half.Heading.Degrees()-5) > 1e-9 {
		t.Errorf("half way from 350 to 20 is %v", half.Heading)
	}
}

package check_test

import (
	"context"
	"image"
	"math"
	"slices"
	"sync"
	"testing"

	"plotsphere/photos/check"
	"plotsphere/photos/simulated"
	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/scene/species"
	"plotsphere/sphere"
	"plotsphere/sphere/must"
	"plotsphere/sphere/work"
)

func beech(id string, x, y, diameter float64) plot.Tree {
	return plot.Tree{
		ID: id, Form: species.Beech, X: x, Y: y, DiameterCM: diameter, DiameterHeight: plot.BreastHeight,
		Height: 12 + diameter/3, CrownBase: 8, CrownRadii: [4]float64{2, 2, 2, 2},
	}
}

// cases are trees round two photo points, at the origin and 9 m east of it.
var cases = []struct {
	mapped plot.Tree
	really func(*plot.Tree)
	want   check.Verdict
}{
	{beech("sound", 3, 6, 30), func(*plot.Tree) {}, check.Confirmed},
	{beech("sound too", 12, -5, 22), func(*plot.Tree) {}, check.Confirmed},
	{beech("a little off", -2, -7, 35), func(t *plot.Tree) { t.X += 0.1; t.DiameterCM = 39 }, check.Confirmed},
	{beech("gone", 5, -6, 30), remove, check.Absent},
	{beech("moved", 8, 7, 40), func(t *plot.Tree) { t.X, t.Y = 9.2, 8 }, check.Displaced},
	{beech("thinner", -3, 5, 45), func(t *plot.Tree) { t.DiameterCM = 25 }, check.WrongSize},
	{beech("lying", 13, 4, 35), func(t *plot.Tree) { t.Status, t.Lean, t.LeanAzimuth = plot.Fallen, sphere.Degree, 150*sphere.Degree }, check.Fallen},
	{beech("thick", -3, 0, 70), func(*plot.Tree) {}, check.Confirmed},
	{beech("gone behind the thick one", -8, 0, 25), remove, check.Hidden},
	{beech("gone behind a thicket", 21, -3, 25), remove, check.Hidden},
	{beech("gone out of range", 4, 19, 30), remove, ""},
}

func remove(t *plot.Tree) { t.Status = plot.Removed }

var missed = beech("missed", 2.5, -2.5, 40)

func forestOf(trees []plot.Tree) *scene.Forest {
	stand := &plot.Plot{
		Terrain: plot.FlatTerrain(0), Boundary: plot.Corners(plot.Bounds([]plot.Point{{X: -10, Y: -9}, {X: 25, Y: 20}})),
		MinDiameterCM: 10, Censuses: []plot.Census{{Trees: trees}},
	}
	return scene.New(stand, stand.Latest())
}

var photographed = sync.OnceValues(func() (mapped *scene.Forest, stations []check.Station) {
	var rows []plot.Tree
	standing := []plot.Tree{missed, beech("under the least diameter", 7, 3, 6), beech("outside", 3, -11, 30)}
	for _, c := range cases {
		rows, standing = append(rows, c.mapped), append(standing, c.mapped)
		c.really(&standing[len(standing)-1])
	}
	for i := range 5 {
		young := beech(string(rune('a'+i)), 18+0.4*float64(i%2), -3+0.35*float64(i), 4)
		young.Form, young.Height, young.CrownBase, young.CrownRadii = species.NorwaySpruce, 5, 0, [4]float64{1.1, 1.1, 1.1, 1.1}
		standing = append(standing, young)
	}
	world, projection := &simulated.Forest{Forest: forestOf(standing)}, sphere.NewEquirect(image.Pt(3600, 1800))
	for i, name := range []string{"P1", "P2"} {
		camera := sphere.Camera{Position: sphere.Vec{X: 9 * float64(i), Z: 1.6}, PlotFromCamera: sphere.Pose{Heading: 70 * sphere.Degree}.WorldFromCamera(), Projection: projection}
		picture := sphere.NewPicture(must.Get(world.See(context.Background(), camera)), projection)
		stations = append(stations, check.Station{
			Name: name, Eye: camera.Position, PlotFromPhoto: camera.PlotFromCamera, PositionSD: 0.02, HeadingSD: 0.1 * sphere.Degree, MapSD: 0.075, TerrainSD: 0.04,
			Picture: func(context.Context, work.Progress) (*sphere.Picture, error) { return picture, nil },
		})
	}
	return forestOf(rows), stations
})

func wantVerdicts(t *testing.T, findings []check.Finding) {
	t.Helper()
	for i, c := range cases {
		var got check.Finding
		if at := slices.IndexFunc(findings, func(f check.Finding) bool { return f.Tree == i }); at >= 0 {
			got = findings[at]
		}
		if got.Verdict != c.want {
			t.Errorf("%q is %q, not %q: %s", c.mapped.ID, got.Verdict, c.want, got.Reason)
		}
		if c.really(&c.mapped); got.Measured != nil {
			wantMeasured(t, c.mapped, got.Measured)
		}
	}
	if unmapped := slices.DeleteFunc(findings, func(f check.Finding) bool { return f.Tree >= 0 }); len(unmapped) != 1 {
		t.Errorf("one stem is unmapped, not %+v", unmapped)
	} else {
		wantMeasured(t, missed, unmapped[0].Measured)
	}
}

func wantMeasured(t *testing.T, tree plot.Tree, got *check.Estimate) {
	t.Helper()
	if got.At.Sub(tree.Position()).Norm() > 3*got.PositionSD || math.Abs(got.DiameterCM-tree.DiameterCM) > 0.1*tree.DiameterCM {
		t.Errorf("%q, of %.0f cm at %v, is measured as %+v", tree.ID, tree.DiameterCM, tree.Position(), *got)
	}
}

func TestEachKindOfTreeGetsItsVerdict(t *testing.T) {
	mapped, stations := photographed()
	wantVerdicts(t, must.Get(check.Census(t.Context(), mapped, stations, check.Defaults, nil)))
}

func TestPhotosFromOnePlaceAreOneWitness(t *testing.T) {
	mapped, stations := photographed()
	wantVerdicts(t, must.Get(check.Census(t.Context(), mapped, slices.Repeat(stations, 2), check.Defaults, nil)))
}

func TestATreeIsNotJudgedByAPoseThatRestsOnIt(t *testing.T) {
	mapped, stations := photographed()
	leaning := stations[0]
	leaning.Leans = map[int]check.Lean{0: {Leverage: 0.9}, 3: {Leverage: 0.9}}
	for _, f := range must.Get(check.Census(t.Context(), mapped, []check.Station{leaning}, check.Defaults, nil)) {
		if _, leansOn := leaning.Leans[f.Tree]; leansOn && !f.Verdict.Unchecked() {
			t.Errorf("%q is %s: %s", cases[f.Tree].mapped.ID, f.Verdict, f.Reason)
		}
	}
}

func TestWhatACroppedPhotoLeavesOutIsHidden(t *testing.T) {
	mapped, stations := photographed()
	cropped, whole := stations[0], must.Get(stations[0].Picture(t.Context(), nil))
	size := whole.Projection().Bounds()
	ahead := sphere.Equirect{Size: image.Pt(size.X/4, size.Y), Full: sphere.Pixel{X: float64(size.X), Y: float64(size.Y)}, Offset: sphere.Pixel{X: float64(size.X * 3 / 8)}}
	pixels := image.NewRGBA(image.Rectangle{Max: ahead.Size})
	if err := whole.View(t.Context(), pixels, ahead, sphere.Identity()); err != nil {
		t.Fatal(err)
	}
	cropped.Picture = func(context.Context, work.Progress) (*sphere.Picture, error) {
		return sphere.NewPicture(pixels, ahead), nil
	}
	for _, f := range must.Get(check.Census(t.Context(), mapped, []check.Station{cropped}, check.Defaults, nil)) {
		if f.Tree >= 0 && cases[f.Tree].mapped.X < 0 && f.Verdict != check.Hidden || f.Measured != nil && math.IsNaN(f.Measured.DiameterCM) {
			t.Errorf("%+v", f)
		}
	}
}

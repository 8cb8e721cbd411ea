package render

import (
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/scene/render/model"
	"plotsphere/scene/species"
	"plotsphere/sphere"
)

// northward sees what stands 10 m north of the origin.
var northward = looking(eyeLevel, sphere.Vec{Y: 10, Z: 1.3}, image.Pt(400, 400), 70)

// highest returns the height of the highest point that shows of a part; 0 if none does.
func highest(frame *Frame, is func(Part) bool) (top float64) {
	width := frame.Image.Rect.Dx()
	for i := range frame.Trees {
		if hit := frame.At(i%width, i/width); is(hit.Part) {
			top = max(top, hit.Point.Z)
		}
	}
	return top
}

func TestOnlyStandingTreesStand(t *testing.T) {
	var frame Frame
	for status, want := range map[plot.Status][2]float64{
		plot.Living: {8, 99}, plot.Dead: {8, 99}, plot.Fallen: {0.2, 0.5}, plot.Stump: {0.3, 0.45}, plot.Removed: {0, 0},
	} {
		one := typical(species.NorwaySpruce, 0, 10, 40)
		one.Status = status
		if top := highest(mustRender(t, level(one), View{Camera: northward}, &frame), Part.OfTree); top < want[0] || top > want[1] {
			t.Errorf("a %v tree reaches %.2f m, want %g to %g", status, top, want[0], want[1])
		}
	}
}

func TestFelledTreeFallsAndLeavesAStump(t *testing.T) {
	forest := level(typical(species.Birch, 0, 20, 14)).With(scene.Scenario{}.Fell("1"))
	var frame Frame
	var tops []float64
	for _, elapsed := range []float64{0, 2, LandingSeconds, FallSeconds} {
		view := View{Camera: looking(eyeLevel, sphere.Vec{Y: 20, Z: 5}, image.Pt(400, 400), 80), Falls: []Fall{{0, 90 * sphere.Degree, elapsed}}}
		tops = append(tops, highest(mustRender(t, forest, view, &frame), Part.OfTree))
		if east := hitAt(&frame, sphere.Vec{X: 2, Y: 20, Z: 0.46}); (east.Part == Stump) != (elapsed == LandingSeconds) {
			t.Errorf("after %g s, 2 m east of the stump shows %+v", elapsed, east)
		}
	}
	if height := forest.Tree(0).Height; tops[0] < 0.9*height || tops[1] > 0.9*height || tops[2] > 3 || tops[3] > 0.45 || tops[3] == 0 {
		t.Errorf("the %.1f m tree reaches %.2f m as it falls", height, tops)
	}
}

func TestMarkIsARingAtBreastHeight(t *testing.T) {
	forest := level(typical(species.Beech, 0, 4, 40)).With(scene.Scenario{}.CycleMark("1"))
	frame := mustRender(t, forest, View{Camera: northward}, &Frame{})
	for height, want := range map[float64]bool{1.3: true, 1.1: false, 1.5: false} {
		p, _ := northward.Project(sphere.Vec{Y: 3.8, Z: height})
		if c := frame.Image.RGBAAt(int(p.X), int(p.Y)); (c.R/2 > c.G) != want || frame.At(int(p.X), int(p.Y)).Part != Stem {
			t.Errorf("at %g m the stem is %v", height, c)
		}
	}
}

func TestRodsCrystalAndAvatarStandWhereTheyArePut(t *testing.T) {
	view := View{
		Camera: northward, Rods: []plot.Point{{Y: -5}, {X: 1, Y: 3}}, Crystal: &plot.Point{X: -1, Y: 4},
		Avatar: &Avatar{Position: sphere.Vec{Y: 4}},
	}
	frame := mustRender(t, level(), view, &Frame{})
	for band, red := range []bool{true, false, true} {
		at := sphere.Vec{X: 1, Y: 3, Z: (float64(band) + 0.5) * RodBand}
		p, _ := northward.Project(at)
		if hit, c := hitAt(frame, at), frame.Image.RGBAAt(int(p.X), int(p.Y)); hit.Part != Rod || hit.Index != 1 || (c.R/2 > c.G) != red {
			t.Errorf("band %d of the second rod shows %+v in %v", band, hit, c)
		}
	}
	view.Camera = looking(sphere.Vec{Z: 2}, sphere.Vec{Y: 4, Z: 1.5}, image.Pt(500, 300), 50)
	mustRender(t, level(), view, frame)
	for part, want := range map[Part]float64{Rod: RodHeight, Crystal: CrystalHeight + CrystalRadius, Scenery: AvatarHeight} {
		if top := highest(frame, func(p Part) bool { return p == part }); math.Abs(top-want) > 0.02 {
			t.Errorf("part %d is %.3f m high, want %g", part, top, want)
		}
	}
	if slices.Max(frame.Trees) != 0 {
		t.Error("something that is no tree has a tree's id")
	}
}

func TestSurroundingsStayOutsideAndHaveNoIDs(t *testing.T) {
	forest := level(typical(species.Beech, -20, -20, 30), typical(species.Beech, 20, 20, 30))
	frame := mustRender(t, forest, View{Camera: looking(eyeLevel, sphere.Vec{X: -1, Y: 1, Z: 1.3}, image.Pt(200, 100), 60), Surroundings: true}, &Frame{})
	if slices.Max(frame.Trees) != 0 || highest(frame, func(p Part) bool { return p == Scenery }) < 10 {
		t.Error("the surrounding forest is missing, or is counted")
	}
	for index, shape := range frame.stand.treesNear(plot.Point{}, 60) {
		if index < 0 && forest.Plot.Outside(onMap(shape.Foot)) == 0 {
			t.Fatalf("an invented tree stands in the plot, at %v", shape.Foot)
		}
	}
	if low, high := formAt(100, 0.5, 0), formAt(1900, 0.5, 0); low != species.Oak || high != species.CembraPine {
		t.Errorf("the lowland has %v and the tree line %v", low, high)
	}
}

func TestOwnModelReplacesItsForm(t *testing.T) {
	path := filepath.Join(t.TempDir(), "red.ac")
	const sail = "AC3Db\nMATERIAL \"\" rgb 1 0 0\nOBJECT poly\nnumvert 4\n0 0 0\n-1 5 0\n1 5 0\n0 5 1\nnumsurf 2\n" +
		"SURF 0x20\nmat 0\nrefs 3\n0 0 0\n1 0 0\n2 0 0\nSURF 0x20\nmat 0\nrefs 3\n0 0 0\n1 0 0\n3 0 0\nkids 0\n"
	if err := os.WriteFile(path, []byte(sail), 0o600); err != nil {
		t.Fatal(err)
	}
	own, err := model.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	forest := level(typical(species.Oak, 0, 40, 30))
	var frame Frame
	for detail := FullCrowns; detail <= OneBillboard; detail++ {
		view := View{Camera: northward, Detail: detail, Models: map[species.Form]*model.Model{species.Oak: own}}
		colour, _ := silhouette(mustRender(t, forest, view, &frame))
		top := highest(&frame, func(p Part) bool { return p == Crown })
		if colour.R < 4*colour.G || math.Abs(top/forest.Tree(0).Height-1) > 0.15 {
			t.Errorf("%v: the tree is %v and %.1f m high, want red and %.1f m", detail, colour, top, forest.Tree(0).Height)
		}
	}
}

func TestLeavesAndGenerationsFillTheSpecimen(t *testing.T) {
	view := View{Camera: looking(sphere.Vec{Y: -25, Z: 8}, sphere.Vec{Z: 8}, image.Pt(200, 200), 45)}
	var frame Frame
	var areas []float32
	for _, s := range []Specimen{{species.Beech, 1, 0, false}, {species.Beech, 1, 5, false}, {species.Beech, 1, 2, true}, {species.Beech, 1, 5, true}} {
		if err := s.Render(t.Context(), view, &frame); err != nil {
			t.Fatal(err)
		}
		_, area := silhouette(&frame)
		areas = append(areas, area)
	}
	if !(areas[0] < areas[1] && areas[1] < areas[3]/2 && areas[2] < areas[3]/2) {
		t.Errorf("the tree covers %v pixels", areas)
	}
}

func TestWinterBaresOnlyDeciduousTrees(t *testing.T) {
	var frame Frame
	for form, sheds := range map[species.Form]bool{species.Beech: true, species.Larch: true, species.SilverFir: false} {
		view := View{Camera: looking(sphere.Vec{Y: -30, Z: 15}, sphere.Vec{Z: 15}, image.Pt(200, 200), 60)}
		forest := level(typical(form, 0, 0, 30))
		_, summer := silhouette(mustRender(t, forest, view, &frame))
		view.LeafOff = true
		if _, winter := silhouette(mustRender(t, forest, view, &frame)); (winter < 0.8*summer) != sheds {
			t.Errorf("%v covers %g pixels in summer and %g in winter", form, summer, winter)
		}
	}
}

package tree

import (
	"math"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"plotsphere/scene/plot"
	"plotsphere/scene/species"
	"plotsphere/sphere"
)

func anyForm(t *rapid.T) species.Form {
	return species.Form(rapid.IntRange(1, species.FormCount).Draw(t, "form"))
}

func anyGrowth(t *rapid.T) Growth {
	radius := rapid.Float64Range(0.8, 7).Draw(t, "radius")
	return Growth{
		Form: anyForm(t), Seed: rapid.Uint64().Draw(t, "seed"), Crowded: rapid.Bool().Draw(t, "crowded"),
		Radius: radius, Length: radius * rapid.Float64Range(1.5, 7).Draw(t, "length"), Generations: Generations,
	}
}

func TestStemIsExactAtBreastHeightAndTapers(t *testing.T) {
	slope := &plot.Terrain{Corner: plot.Point{X: -50, Y: -50}, Step: 100, Columns: 2, Rows: 2, Z: []float64{0, 30, 0, 30}}
	rapid.Check(t, func(t *rapid.T) {
		row := plot.Tree{
			Form: anyForm(t), X: 3, Y: -4, DiameterCM: rapid.Float64Range(1, 300).Draw(t, "diameter"), DiameterHeight: 1.3,
			Height: rapid.Float64Range(1.5, 90).Draw(t, "height"), Lean: sphere.Degrees(rapid.Float64Range(0, 90).Draw(t, "lean")), LeanAzimuth: 1,
		}
		s := Place(&row, slope)
		if at := s.Centre(1.3); math.Hypot(at.X-3, at.Y+4) > 1e-9 || math.Abs(200*s.StemRadius(1.3)-row.DiameterCM) > 1e-9 {
			t.Fatalf("at 1.3 m the stem is at %v with radius %g", at, s.StemRadius(1.3))
		}
		if math.Abs(s.Foot.Z-(15+0.3*s.Foot.X)) > 1e-9 || s.StemRadius(row.Height) != 0 {
			t.Fatalf("the foot is at %v and the tip has radius %g", s.Foot, s.StemRadius(row.Height))
		}
		const steps = 2000
		var volume float64
		for i, step := 0.0, row.Height/steps; i < steps; i++ {
			r := s.StemRadius((i + 0.5) * step)
			if volume += math.Pi * r * r * step; r > s.StemRadius(i*step) {
				t.Fatalf("the stem widens at %g m", i*step)
			}
		}
		if math.Abs(volume/s.Volume()-1) > 0.002 {
			t.Fatalf("the volume is %g, but its slices add up to %g", s.Volume(), volume)
		}
	})
}

func TestStemMeasuredHigherUpIsThickerAtBreastHeight(t *testing.T) {
	s := Place(&plot.Tree{Form: species.Oak, DiameterCM: 60, DiameterHeight: 3, Height: 30}, plot.FlatTerrain(0))
	if breast, measured := 200*s.StemRadius(1.3), 200*s.StemRadius(3); breast < 61 || math.Abs(measured-60) > 1 {
		t.Errorf("the stem is %.1f cm at 1.3 m and %.1f cm at 3 m, where it measured 60", breast, measured)
	}
}

func TestCrownProfileReachesItsWidthAndEndsInATip(t *testing.T) {
	for form := species.Form(1); int(form) <= species.FormCount; form++ {
		widest := 0.0
		for share := 0.0; share < 1; share += 0.002 {
			widest = max(widest, CrownProfile(form, share))
		}
		if math.Abs(widest-1) > 0.005 || CrownProfile(form, 0.9999) > 0.06 || CrownProfile(form, -0.01) != 0 {
			t.Errorf("%v is at most %g wide, and %g at its tip", form, widest, CrownProfile(form, 0.9999))
		}
	}
}

func TestChildrenAreSmallerAndTurnAtMost45Degrees(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		growth := anyGrowth(t)
		growth.Extra = rapid.IntRange(-Generations, 1).Draw(t, "extra")
		branches := Grow(growth).Branches
		for i, child := range branches {
			if child.Parent < 0 {
				continue
			}
			parent := &branches[child.Parent]
			turn := child.Direction().Angle(parent.Direction()).Degrees()
			if !(turn < 45.001 && child.Length() < parent.Length() && child.Radius < parent.Radius && child.From == parent.To) {
				t.Fatalf("branch %d turns by %g degrees: %+v on %+v", i, turn, child, parent)
			}
			if child.sway(0, child.From) != parent.sway(0, parent.To) || child.sway(1, child.To).Norm() > 0.2*(growth.Radius+growth.Length) {
				t.Fatalf("in the wind, branch %d leaves its parent or swings too far", i)
			}
		}
	})
}

func TestBroadleafIsSixBinaryTreesWithLeavesAtTheTips(t *testing.T) {
	growth := Growth{Form: species.Oak, Seed: 7, Radius: 5, Length: 12, Generations: Generations}
	grown := Grow(growth)
	var counts [Generations + 1]int
	for _, b := range grown.Branches {
		counts[b.Generation]++
	}
	if counts != [...]int{6, 12, 24, 48, 96, 192} {
		t.Errorf("the generations have %v branches", counts)
	}
	for _, spray := range grown.Sprays {
		if grown.Branches[spray.Branch].Generation != Generations {
			t.Fatal("leaves grow on a branch that is no tip")
		}
	}
	if !reflect.DeepEqual(Grow(growth), grown) {
		t.Error("one seed gave two trees")
	}
	growth.Extra = -2
	if cut := Grow(growth).Branches; len(cut) != 90 || cut[3] != grown.Branches[3] {
		t.Error("cutting back must keep the branches that stay")
	}
	growth.Extra, growth.Seed = 0, 8
	if reflect.DeepEqual(Grow(growth), grown) {
		t.Error("two seeds gave one tree")
	}
}

// The outermost spray has no strict bound, so the crowns are fixed ones: each form squat and slender, crowded and free.
func TestFoliageFitsTheUnitCrown(t *testing.T) {
	for i := range 4 * species.FormCount {
		radius := 0.8 + float64(i%7)
		growth := Growth{
			Form: species.Form(i/4 + 1), Seed: uint64(i), Crowded: i%2 == 0,
			Radius: radius, Length: radius * []float64{1.5, 7}[i/2%2], Generations: Generations,
		}
		_, foliage := CrownMeshes(growth)
		var widest, lowest, highest float64
		for _, f := range foliage.Faces {
			middle := foliage.Vertices[f.B].Position.Add(foliage.Vertices[f.C].Position).Mul(0.5).Double()
			widest, lowest, highest = max(widest, math.Hypot(middle.X, middle.Y)), min(lowest, middle.Z), max(highest, middle.Z)
		}
		if !(widest > 0.8 && widest < 1.3 && highest > 0.85 && highest <= 1 && lowest < -0.55 && lowest > -1.25) {
			t.Errorf("in %+v the sprays' middles reach %.2f out, and from %.2f to %.2f up", growth, widest, lowest, highest)
		}
	}
}

package plot

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"plotsphere/scene/species"
	"plotsphere/sphere"
)

func near(t *testing.T, name string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %g, not %g", name, got, want)
	}
}

var anyPoint = rapid.Custom(func(t *rapid.T) Point {
	return Point{X: float64(rapid.IntRange(-500, 500).Draw(t, "x")) / 10, Y: float64(rapid.IntRange(-500, 500).Draw(t, "y")) / 10}
})

func TestHullHoldsItsPoints(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		points := rapid.SliceOfN(anyPoint, 1, 30).Draw(t, "points")
		p := Plot{Boundary: Hull(points)}
		for _, point := range points {
			if p.Outside(point) > 1e-9 || p.SampledArea() <= 0 {
				t.Fatalf("%v is outside %v", point, p.Boundary)
			}
		}
	})
	triangle := Plot{Boundary: Hull([]Point{{X: 4}, {X: 1, Y: 1}, {Y: 3}, {}, {X: 2}})}
	near(t, "area", triangle.SampledArea(), 6, 0)
	near(t, "distance", triangle.Outside(Point{X: 7, Y: -4}), 5, 1e-12)
}

func TestMapAxes(t *testing.T) {
	p := Plot{MapOrigin: &Point{X: 100, Y: 200}, AxisBearing: 90 * sphere.Degree} // y points east
	near(t, "to the map", p.ToMap(Point{X: 1, Y: 10}).Sub(Point{X: 110, Y: 199}).Norm(), 0, 1e-12)
	near(t, "from the map", p.FromMap(Point{X: 110, Y: 199}).Sub(Point{X: 1, Y: 10}).Norm(), 0, 1e-12)
}

func TestSurfaceFindsTheNearestSpots(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var spots []sphere.Vec
		for _, p := range rapid.SliceOfN(anyPoint, 1, 80).Draw(t, "spots") {
			spots = append(spots, sphere.Vec{X: p.X, Y: p.Y})
		}
		at := anyPoint.Draw(t, "at").Mul(2)
		found, nearer := NewSurface(spots).nearest(at, nil), 0
		for _, spot := range spots {
			if d := at.Sub(Point{X: spot.X, Y: spot.Y}); d.Dot(d) < found[len(found)-1].squared-1e-9 {
				nearer++
			}
		}
		if len(found) != min(len(spots), neighbours) || nearer >= len(found) {
			t.Fatalf("found %d, but %d are nearer than the last", len(found), nearer)
		}
	})
}

func TestHeightsComeFromThePlotsOwnCurve(t *testing.T) {
	truth := func(d float64) float64 { return 1.3 + d*d/((2+0.22*d)*(2+0.22*d)) } // a poor site
	var census Census
	for d := 10.0; d <= 50; d += 5 {
		census.Trees = append(census.Trees, Tree{Form: species.Beech, DiameterCM: d, Height: truth(d), Estimated: Estimated{CrownBase: true, CrownRadii: true}})
	}
	census.Trees = append(census.Trees,
		Tree{Form: species.Beech, Status: Dead, DiameterCM: 45, Height: 3, Estimated: Estimated{CrownRadii: true}}, // broken, so no guide
		Tree{Form: species.Beech, DiameterCM: 33}, Tree{Form: species.Ash, DiameterCM: 33})
	census.EstimateSizes()
	for _, tree := range census.Trees[10:] {
		near(t, "height", tree.Height, truth(33), 0.01)
		near(t, "crown", 2*tree.CrownRadius(), tree.Form.CrownDiameter(33, tree.Height), 0.011)
		if tree.Estimated != AllEstimated {
			t.Errorf("marked %+v", tree.Estimated)
		}
	}
	near(t, "measured height", census.Trees[0].Height, truth(10), 0)

	unmeasured := Census{Trees: []Tree{{Form: species.NorwaySpruce, DiameterCM: 10}}}
	unmeasured.EstimateSizes()
	near(t, "published height", unmeasured.Trees[0].Height, 9.1, 0.05)
}

func TestEstimatesAreAlwaysDrawable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		census := Census{Trees: rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Tree {
			return Tree{
				Form: species.Form(rapid.IntRange(1, 3).Draw(t, "form") * 4), DiameterCM: rapid.Float64Range(0.1, 400).Draw(t, "diameter"),
				Height: rapid.Float64Range(0.5, 90).Draw(t, "height"), Estimated: Estimated{rapid.Bool().Draw(t, "unmeasured"), true, true},
			}
		}), 1, 20).Draw(t, "trees")}
		census.EstimateSizes()
		for _, tree := range census.Trees {
			if !(tree.Height > tree.CrownBase && tree.Height <= 130 && tree.CrownRadius() > 0 && tree.CrownRadius() <= 20) {
				t.Fatalf("%+v", tree)
			}
		}
	})
}

func TestSummary(t *testing.T) {
	p := Plot{Boundary: Corners(Bounds([]Point{{}, {X: 20, Y: 10}}))} // each tree stands for 50 a hectare
	s := p.Summarise(&Census{Trees: []Tree{
		{Species: "ash", DiameterCM: 10, Height: 10}, {Species: "oak", DiameterCM: 40, Height: 30}, {Species: "ash", DiameterCM: 20, Height: 20},
		{Species: "oak", DiameterCM: 90, Status: Dead}, {Species: "oak", DiameterCM: 90, Status: Stump}, {Species: "oak", DiameterCM: 90, X: 30},
	}})
	near(t, "stems", s.StemsPerHa, 150, 1e-9)
	near(t, "basal area", s.BasalAreaPerHa, 50*math.Pi*(0.0025+0.01+0.04), 1e-9)
	near(t, "quadratic mean", s.QuadraticDiameterCM, math.Sqrt(700), 1e-9)
	near(t, "dominant diameter", s.DominantDiameterCM, math.Sqrt(1000), 1e-9)
	near(t, "dominant height", s.DominantHeight, 25, 1e-9)
	near(t, "Lorey's height", s.LoreyHeight, (100*10+400*20+1600*30)/2100.0, 1e-9)
	near(t, "oak's basal area", s.Species[0].BasalAreaShare, 16.0/21, 1e-9)
	near(t, "ash's stems", s.Species[1].StemShare, 2.0/3, 1e-9)
	near(t, "class of 20 cm", s.Classes[int(20/s.ClassWidth)], 50, 1e-9)
	if s.Living != 3 || s.StandingDead != 1 || s.Down != 1 || s.Outside != 1 {
		t.Errorf("%+v", s)
	}
}

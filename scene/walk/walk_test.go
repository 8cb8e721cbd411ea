package walk

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/scene/species"
	"plotsphere/sphere"
)

// slope rises by 1 in 5 to the east, and has one stem of a metre at (0, 5).
func slope() *scene.Forest {
	p := &plot.Plot{
		Terrain:  &plot.Terrain{Corner: plot.Point{X: -100, Y: -100}, Step: 200, Columns: 2, Rows: 2, Z: []float64{-20, 20, -20, 20}},
		Censuses: []plot.Census{{Trees: []plot.Tree{{ID: "1", Form: species.Oak, Y: 5, DiameterCM: 100, DiameterHeight: plot.BreastHeight}}}},
	}
	p.Latest().EstimateSizes()
	return scene.New(p, p.Latest())
}

var east = sphere.Pose{Heading: 90 * sphere.Degree, Pitch: 30 * sphere.Degree}

func TestWalkingFollowsTheGroundAndFlyingTheGaze(t *testing.T) {
	forest := slope()
	for name, c := range map[string]struct {
		walker Walker
		intent Intent
		eye    sphere.Vec
	}{
		"uphill":         {Walker{}, Intent{Forward: 1}, sphere.Vec{X: 5, Z: 1 + EyeHeight}},
		"backwards":      {Walker{}, Intent{Forward: -1, Hurry: true}, sphere.Vec{X: -15, Z: -3 + EyeHeight}},
		"right is south": {Walker{}, Intent{Right: 1}, sphere.Vec{Y: -5, Z: EyeHeight}},
		"flying":         {Walker{Flying: true}, Intent{Forward: 1}, sphere.Vec{X: 8 * math.Sqrt(3), Z: 8 + EyeHeight}},
		"never below":    {Walker{Flying: true, Lift: 2}, Intent{Up: -1}, sphere.Vec{Z: EyeHeight}},
		"landing":        {Walker{Lift: 10}, Intent{}, sphere.Vec{Z: EyeHeight}},
	} {
		if after, _ := c.walker.After(2, forest, east, c.intent); after.Eye(forest, east, false).Distance(c.eye) > 1e-6 {
			t.Errorf("%s: the eye is at %v, want %v", name, after.Eye(forest, east, false), c.eye)
		}
	}
}

func TestJumpIsAParabolaAndThenRests(t *testing.T) {
	forest := slope()
	walker, _ := Walker{}.After(0.01, forest, east, Intent{Up: 1})
	top, _ := walker.After(jumpSpeed/gravity-0.01, forest, east, Intent{})
	if want := jumpSpeed * jumpSpeed / (2 * gravity); math.Abs(top.Lift-want) > 1e-6 {
		t.Errorf("the jump is %.3f m high, want %.3f", top.Lift, want)
	}
	landed, _ := top.After(0.5, forest, east, Intent{})
	if _, moving := landed.After(0.1, forest, east, Intent{Hurry: true}); landed.Lift != 0 || moving {
		t.Errorf("after the jump: %+v, moving %v", landed, moving)
	}
}

func TestNobodyGetsIntoAStem(t *testing.T) {
	forest, stem := slope(), plot.Point{Y: 5}
	rapid.Check(t, func(t *rapid.T) {
		gaze := sphere.Pose{Heading: sphere.Degrees(rapid.Float64Range(-10, 10).Draw(t, "heading"))}
		walked, _ := Walker{}.After(rapid.Float64Range(0.01, 2).Draw(t, "seconds"), forest, gaze, Intent{Forward: 1, Hurry: true})
		landed := Walker{}.Teleported(forest, stem.Add(plot.Point{X: rapid.Float64Range(-1, 1).Draw(t, "x")}))
		if gap := min(walked.At.Sub(stem).Norm(), landed.At.Sub(stem).Norm()); gap < 0.79 {
			t.Fatalf("%.2f m from the stem's centre", gap)
		}
	})
	felled := forest.With(scene.Scenario{}.Fell("1"))
	if through, _ := (Walker{}).After(4, felled, sphere.Pose{}, Intent{Forward: 1}); math.Abs(through.At.Y-10) > 1e-6 {
		t.Errorf("a felled tree stopped the walker at %v", through.At)
	}
	if gap := CrystalPlace(forest.Plot, stem).Sub(stem).Norm(); gap < 1.5 || gap > 2 {
		t.Errorf("the crystal sphere is %.2f m from the stem", gap)
	}
}

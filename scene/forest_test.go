package scene

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"plotsphere/scene/plot"
	"plotsphere/scene/species"
)

func forestAt(places ...plot.Point) *Forest {
	p := &plot.Plot{Terrain: plot.FlatTerrain(0), Censuses: make([]plot.Census, 1)}
	for i, at := range places {
		p.Latest().Trees = append(p.Latest().Trees, plot.Tree{ID: "00" + strconv.Itoa(i), Form: species.Oak, X: at.X, Y: at.Y, DiameterCM: 40, Height: 25})
	}
	return New(p, p.Latest())
}

func TestNearFindsWhatASearchOfAllTreesDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		extent := rapid.SampledFrom([]float64{1, 100, 5e4}).Draw(t, "extent")
		place := rapid.Custom(func(t *rapid.T) plot.Point {
			return plot.Point{X: rapid.Float64Range(-extent, extent).Draw(t, "x"), Y: rapid.Float64Range(-extent, extent).Draw(t, "y")}
		})
		places, centre := rapid.SliceOfN(place, 0, 60).Draw(t, "places"), place.Draw(t, "centre").Mul(2)
		radius := rapid.Float64Range(0.01, 3*extent).Draw(t, "radius")
		var want []int
		for i, at := range places {
			if d := at.Sub(centre); d.Dot(d) <= radius*radius {
				want = append(want, i)
			}
		}
		if got := slices.Sorted(forestAt(places...).Near(centre, radius)); !slices.Equal(got, want) {
			t.Fatalf("found %v, want %v", got, want)
		}
	})
}

func TestScenarioIsStoredByIDAndName(t *testing.T) {
	scenario := Scenario{}.CycleMark("007").CycleMark("a").CycleMark("a").Fell("9").Fell("3").Fell("3")
	const want = `{"marks":{"007":"red","a":"yellow"},"felled":["9","3"]}`
	if stored, err := json.Marshal(scenario); err != nil || string(stored) != want {
		t.Errorf("stored as %s, %v; want %s", stored, err, want)
	}
	var read Scenario
	if err := json.Unmarshal([]byte(want), &read); err != nil || !reflect.DeepEqual(read, scenario) {
		t.Errorf("read as %v, %v", read, err)
	}
	if json.Unmarshal([]byte(`{"marks":{"1":"puce"}}`), &read) == nil {
		t.Error("an unknown colour was accepted")
	}
}

func TestScenarioChangesLeaveTheOldValue(t *testing.T) {
	old := Scenario{}.CycleMark("1").Fell("2").Fell("3")
	changed := old.Restore("2").Restore("3")
	for range White {
		changed = changed.CycleMark("1")
	}
	if !changed.Empty() || old.Marks["1"] != Red || !slices.Equal(old.Felled, []string{"2", "3"}) {
		t.Errorf("the old scenario is %v and the changed one %v", old, changed)
	}
}

func TestSummaryCountsWhatIsMarkedAndFelled(t *testing.T) {
	whole := forestAt(make([]plot.Point, 4)...)
	whole.Census.Trees[3].Status = plot.Stump
	forest := whole.With(Scenario{}.CycleMark("000").CycleMark("001").Fell("001").Fell("003").Fell("gone"))
	s := forest.Summary()
	if s.Standing.Trees != 2 || s.Felled.Trees != 1 || s.Marked[Red].Trees != 1 || math.Abs(s.Felled.BasalArea-0.12566) > 1e-5 {
		t.Errorf("the summary is %+v", s)
	}
	if forest.Stands(1) || !whole.Stands(1) {
		t.Error("felling must change the new forest, and only that")
	}
}

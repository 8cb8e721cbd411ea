package demo

import (
	"math"
	"path/filepath"
	"reflect"
	"testing"

	"plotsphere/photos"
	"plotsphere/scene/plot"
	"plotsphere/sphere"
	"plotsphere/sphere/must"
)

func TestStandGrowsThroughThreeCensuses(t *testing.T) {
	stand := Plot()
	if len(stand.Censuses) != 3 || !reflect.DeepEqual(stand, Plot()) {
		t.Fatal("the stand lacks a census, or differs from run to run")
	}
	first, last := &stand.Censuses[0], stand.Latest()
	species, died := map[string]bool{}, 0
	for _, young := range first.Trees {
		index, err := photos.FindTree(last, young.ID)
		if err != nil {
			t.Fatal(err)
		}
		old := last.Trees[index]
		if old.Position() != young.Position() || old.DiameterCM <= young.DiameterCM || young.Status != plot.Living {
			t.Errorf("%+v became %+v", young, old)
		}
		if species[old.Species] = true; old.Status != plot.Living {
			died++
		}
	}
	if len(species) < 5 || died == 0 || len(last.Trees) <= len(first.Trees) {
		t.Errorf("%d species, %d deaths, %d trees grew in", len(species), died, len(last.Trees)-len(first.Trees))
	}
}

func TestDemoIsStitchedAndItsFaultsAreFound(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "demo")
	if err := Write(t.Context(), dir, nil); err != nil {
		t.Fatal(err)
	}
	project := must.Get(photos.Open(dir))
	defer project.Close()
	if points := len(project.Document().Points); points != len(stations) {
		t.Fatalf("the demo has %d points", points)
	}
	for _, point := range project.Document().Points {
		visit := point.Latest()
		turnError := visit.Rig.BackPose.Rotation().Inverse().Mul(camera.Turn.WorldFromCamera())[0].Angle(sphere.Vec{X: 1})
		if !visit.Simulated || math.Abs(visit.Rig.FOV-camera.FOV.Degrees()) > 0.3 || turnError > 0.1*sphere.Degree {
			t.Errorf("%s: simulated %v, %.2f degrees wide, the turn is off by %v", point.Name, visit.Simulated, visit.Rig.FOV, turnError)
		}
	}
	verdicts := registerAndCheck(t, project)
	wantPlantedFaults(t, verdicts)
	wantNothingStale(t, project, verdicts)
}

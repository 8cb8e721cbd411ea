package photos

import (
	"math"
	"os"
	"slices"
	"testing"

	"plotsphere/photos/check"
	"plotsphere/scene"
	"plotsphere/scene/species"
	"plotsphere/sphere"
	"plotsphere/sphere/must"
)

// The stored project is the demo, without its photos, after each kind of edit. It must never be rewritten.
func TestProjectOfFormat1OpensWhole(t *testing.T) {
	project := must.Get(Read("../testdata/format-1"))
	doc := project.Document()
	if stored := must.Get(os.ReadFile(project.Path(DocumentName))); Format == 1 && string(must.Get(doc.encode())) != string(stored) {
		t.Error("saving would change the document")
	}
	latest := doc.Plot().Latest()
	if len(doc.Plot().Censuses) != 3 || len(latest.Trees) != 128 || doc.Site.Latitude != 48.6 || doc.Models[species.Yew] == nil {
		t.Errorf("the stand has %d censuses and %d trees, at %+v", len(doc.Plot().Censuses), len(latest.Trees), doc.Site)
	}
	if scenario := doc.Scenarios["2026"]; scenario.Marks["037"] != scene.Red || !slices.Contains(scenario.Felled, "036") {
		t.Errorf("the scenario is %+v", scenario)
	}
	for _, point := range doc.Points {
		if doc.Registered(point.Latest()) == nil {
			t.Errorf("%s is no longer registered", point.Name)
		}
	}
	if c := doc.Verdicts(latest).Of(must.Get(FindTree(latest, "085"))); c.Verdict != check.Displaced || c.Decision == nil {
		t.Errorf("tree 085 is %+v", c)
	}
	marks := doc.Annotated().Select(Filter{})
	if len(marks) != 1 || marks[0].Note != "=1+1" || math.Abs(sphere.Azimuth(marks[0].Centre()).Degrees()-12.4) > 0.01 {
		t.Errorf("the annotations are %+v", marks)
	}
}

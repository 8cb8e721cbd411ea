package demo

import (
	"maps"
	"math"
	"testing"

	"plotsphere/photos"
	"plotsphere/photos/check"
	"plotsphere/scene/plotfile"
	"plotsphere/sphere/must"
)

func apply(t testing.TB, project *photos.Project, edit photos.Edit) *photos.Verdicts {
	t.Helper()
	if err := project.Apply(edit); err != nil {
		t.Fatal(err)
	}
	return project.Document().Verdicts(project.Document().CensusToCheck())
}

func registerAndCheck(t testing.TB, project *photos.Project) *photos.Verdicts {
	t.Helper()
	census := apply(t, project, must.Get(project.Register(t.Context(), project.Document().Pending(), nil))).Census
	return apply(t, project, must.Get(project.Check(t.Context(), census, check.Defaults, nil)))
}

func wantPlantedFaults(t *testing.T, verdicts *photos.Verdicts) {
	t.Helper()
	standing, want, got := withFaults(verdicts.Census).Trees, map[string]check.Verdict{"new 1": check.Unmapped}, map[string]check.Verdict{}
	for i, mapped := range verdicts.Census.Trees {
		switch tree := standing[i]; {
		case tree.Status != mapped.Status:
			want[tree.ID] = map[string]check.Verdict{"removed": check.Absent, "fallen": check.Fallen}[tree.Status.String()]
		case tree.X != mapped.X:
			want[tree.ID] = check.Displaced
			if m := verdicts.Of(i).Proposal(); m == nil || math.Hypot(m.X-tree.X, m.Y-tree.Y) > 0.2 {
				t.Errorf("%s stands at %.2f, %.2f, and %+v is proposed", tree.ID, tree.X, tree.Y, m)
			}
		case tree.DiameterCM != mapped.DiameterCM:
			want[tree.ID] = check.WrongSize
		}
	}
	for _, c := range verdicts.Cases {
		if c.Verdict.Flagged() {
			got[c.Name] = c.Verdict
		}
	}
	if !maps.Equal(got, want) {
		t.Errorf("flagged %v, planted %v", got, want)
	}
}

// wantNothingStale moves a point by hand, after a decision.
func wantNothingStale(t *testing.T, project *photos.Project, verdicts *photos.Verdicts) {
	t.Helper()
	doubtful, visit := verdicts.Queue()[0], project.Document().Points[0].Latest()
	apply(t, project, verdicts.Decide(doubtful, check.Dead, "A. Tester"))
	moved := visit.Pose
	moved.X += 0.05
	after := apply(t, project, photos.SetPose(visit.ID, moved))
	if doc := after.Doc; after.Checked || !after.Stale || len(after.Cases) != 1 || doc.Registered(doc.Points[0].Latest()) != nil || len(doc.Pending()) != 1 {
		t.Errorf("after a move by hand: %s", after.Summary())
	}
	again := registerAndCheck(t, project)
	if c := again.Of(doubtful.Index); !again.Checked || c.Final() != check.Dead || c.Verdict != doubtful.Verdict || c.Decision.By != "A. Tester" {
		t.Errorf("after another check: %+v", c)
	}
	found := must.Get(again.Named("new 1")).Stem
	added := apply(t, project, again.Decide(&photos.Case{Index: -1, Stem: photos.Stem{X: 1, Y: 1}}, check.Unmapped, "A. Tester"))
	if must.Get(added.Named("new 1")).Stem != found {
		t.Error("an added stem took the name of one that was found")
	}
	apply(t, project, added.Decide(must.Get(added.Named("new 2")), "", ""))
	grown := Plot()
	grown.Latest().Trees[doubtful.Index].DiameterCM++
	corrected := apply(t, project, must.Get(project.StoreStand("correct", project.Document().Stand, grown, plotfile.Options{})))
	if corrected.Checked || len(corrected.Cases) > 0 || len(corrected.Doc.Witnesses(corrected.Census)) > 0 {
		t.Errorf("after the census was changed: %s", corrected.Summary())
	}
}

package demo

import (
	"encoding/json"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"plotsphere/photos"
	"plotsphere/photos/check"
	"plotsphere/scene/plotfile"
	"plotsphere/sphere/corpus"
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
	grown := Plot()
	grown.Latest().Trees[doubtful.Index].DiameterCM++
	corrected := apply(t, project, must.Get(project.StoreStand("correct", project.Document().Stand, grown, plotfile.Options{})))
	if corrected.Checked || len(corrected.Cases) > 0 || len(corrected.Doc.Witnesses(corrected.Census)) > 0 {
		t.Errorf("after the census was changed: %s", corrected.Summary())
	}
}

func openCampaign(t testing.TB) (*photos.Project, Truth) {
	t.Helper()
	source, dir := corpus.Path(t, "campaign"), filepath.Join(t.TempDir(), "campaign")
	stand := must.Get(plotfile.Read(t.Context(), filepath.Join(source, "trees.csv"), filepath.Join(source, "terrain.asc"), plotfile.Options{}, nil)).Plot
	must.Get(photos.New(t.Context(), dir, photos.Survey{Plot: stand, FieldSheet: filepath.Join(source, "points.csv")}, nil))
	var truth Truth
	if err := json.Unmarshal(must.Get(os.ReadFile(filepath.Join(source, "truth.json"))), &truth); err != nil {
		t.Fatal(err)
	}
	project := must.Get(photos.Open(dir))
	t.Cleanup(func() { _ = project.Close() })
	return project, truth
}

func TestRayTracedCampaignIsRegisteredAndItsFaultsNamed(t *testing.T) {
	project, truth := openCampaign(t)
	verdicts := registerAndCheck(t, project)
	for _, p := range truth.Points {
		visit := must.Get(verdicts.Doc.Point(p.Name)).Latest()
		eye, pose := visit.Pose.Eye(verdicts.Doc.Plot()), visit.Pose
		turned := max(math.Abs(pose.Heading-p.Heading), math.Abs(pose.Pitch-p.Pitch), math.Abs(pose.Roll-p.Roll))
		if verdicts.Doc.Registered(visit) == nil || math.Hypot(eye.X-p.X, eye.Y-p.Y) > 0.1 || math.Abs(eye.Z-p.Z) > 0.1 || turned > 0.3 {
			t.Errorf("%+v is registered as %+v", p, pose)
		}
	}
	var named, accused, inView, confirmed int
	for _, tree := range truth.Trees {
		switch sound := tree.State == "present" || tree.State == "dead"; {
		case tree.State == "unmapped":
			if slices.ContainsFunc(verdicts.Cases, func(c *photos.Case) bool { return c.Index < 0 && math.Hypot(c.Stem.X-tree.X, c.Stem.Y-tree.Y) < 0.6 }) {
				named++
			}
		case string(must.Get(verdicts.Named(tree.ID)).Verdict) == tree.State:
			named++
		case sound && must.Get(verdicts.Named(tree.ID)).Verdict.Flagged():
			accused++
		case sound && len(tree.InViewFrom) > 0:
			if inView++; must.Get(verdicts.Named(tree.ID)).Verdict == check.Confirmed {
				confirmed++
			}
		}
	}
	if named < 13 || accused > 2 || 10*confirmed < 9*(inView+accused) {
		t.Errorf("%d of 15 faults named, %d sound trees accused, %d of %d confirmed", named, accused, confirmed, inView)
	}
}

package demo

import (
	"math"
	"path/filepath"
	"slices"
	"testing"

	"plotsphere/photos"
	"plotsphere/photos/check"
	"plotsphere/photos/testcampaign"
	"plotsphere/scene/plotfile"
	"plotsphere/sphere/corpus"
	"plotsphere/sphere/must"
)

func TestRayTracedCampaignIsRegisteredAndItsFaultsNamed(t *testing.T) {
	source := corpus.Path(t, "campaign")
	project, truth := testcampaign.Open(t, source, filepath.Join(source, "terrain.asc"), "", plotfile.Options{}), testcampaign.Truth[Truth](t, source)
	verdicts := registerAndCheck(t, project)
	for _, p := range truth.Points {
		visit := must.Get(verdicts.Doc.Point(p.Name)).Latest()
		eye, pose := visit.Pose.Eye(verdicts.Doc.Plot()), visit.Pose
		turned := max(math.Abs(pose.Heading-p.Heading), math.Abs(pose.Pitch-p.Pitch), math.Abs(pose.Roll-p.Roll))
		if verdicts.Doc.Registered(visit) == nil || math.Hypot(eye.X-p.X, eye.Y-p.Y) > 0.1 || math.Abs(eye.Z-p.Z) > 0.1 || turned > 0.3 {
			t.Errorf("%+v is registered as %+v", p, pose)
		}
	}
	wantFaultsNamed(t, verdicts, truth, 13)
}

// The day has undergrowth, thickets and logs on a slope, and a lens that is not the one assumed.
func TestFaultsOfAFieldDayAreNamedWithoutItsTerrain(t *testing.T) {
	source := filepath.Join(t.TempDir(), "day")
	if err := WriteCampaign(t.Context(), source, 41, nil); err != nil {
		t.Fatal(err)
	}
	project := testcampaign.Open(t, source, "", "", plotfile.Options{})
	wantFaultsNamed(t, registerAndCheck(t, project), testcampaign.Truth[Truth](t, source), 11)
}

func wantFaultsNamed(t *testing.T, verdicts *photos.Verdicts, truth Truth, least int) {
	t.Helper()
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
	if named < least || accused > 2 || 10*confirmed < 9*(inView+accused) {
		t.Errorf("%d of 15 faults named, %d sound trees accused, %d of %d confirmed", named, accused, confirmed, inView)
	}
}

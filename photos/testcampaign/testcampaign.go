// Package testcampaign gives tests a campaign's folder, the corpus's or a simulated one, as a project and its answers.
package testcampaign

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"plotsphere/photos"
	"plotsphere/scene/plotfile"
	"plotsphere/sphere/must"
	"plotsphere/stitch"
)

// Open makes a project of a campaign, which stays open until the test ends. terrain is a path, or empty for none,
// and lens a name, or empty for one that is not known.
func Open(t testing.TB, folder, terrain, lens string, options plotfile.Options) *photos.Project {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "campaign")
	stand := must.Get(plotfile.Read(t.Context(), filepath.Join(folder, "trees.csv"), terrain, options, nil)).Plot
	must.Get(photos.New(t.Context(), dir, photos.Survey{Plot: stand, Stitch: stitch.Options{Lens: lens}, FieldSheet: filepath.Join(folder, "points.csv")}, nil))
	project := must.Get(photos.Open(dir))
	t.Cleanup(func() { _ = project.Close() })
	return project
}

// Truth reads what a campaign really was, as far as T has fields for it.
func Truth[T any](t testing.TB, folder string) (truth T) {
	t.Helper()
	if err := json.Unmarshal(must.Get(os.ReadFile(filepath.Join(folder, "truth.json"))), &truth); err != nil {
		t.Fatal(err)
	}
	return truth
}

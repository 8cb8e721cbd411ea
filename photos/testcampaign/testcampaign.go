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
)

// Open makes a project of a campaign, which stays open until the test ends. terrain is a path, or empty for none.
func Open(t testing.TB, folder, terrain string, options plotfile.Options) *photos.Project {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "campaign")
	stand := must.Get(plotfile.Read(t.Context(), filepath.Join(folder, "trees.csv"), terrain, options, nil)).Plot
	must.Get(photos.New(t.Context(), dir, photos.Survey{Plot: stand, FieldSheet: filepath.Join(folder, "points.csv")}, nil))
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

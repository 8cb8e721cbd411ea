package photos

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plotsphere/scene/plotfile"
)

func readImport(t *testing.T, request TreeImport, content string) *plotfile.Import {
	t.Helper()
	request.Table = filepath.Join(t.TempDir(), "trees.csv")
	if err := os.WriteFile(request.Table, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	read, err := request.Read(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return read
}

func TestAProjectKeepsItsChosenCensusUntilOneIsAdded(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "plot")
	read := readImport(t, TreeImport{Options: plotfile.Options{Census: "2015"}}, "id,x,y,dbh2015,dbh2020\n1,2,3,30,32\n")
	if _, err := New(t.Context(), dir, Survey{Plot: read.Plot}, nil); err != nil {
		t.Fatal(err)
	}
	project, err := Read(dir)
	if err != nil {
		t.Fatal(err)
	}
	if forest, err := project.Document().Forest(""); err != nil || forest.Census.Label != "2015" {
		t.Errorf("the project does not show 2015: %v", err)
	}
	later := readImport(t, TreeImport{Into: project.Document().Stand}, "id,dbh2025\n1,34\n")
	if census, err := later.Plot.Census(""); err != nil || census.Label != "2025" {
		t.Errorf("the project does not move on to 2025: %v", err)
	}
}

func TestTreesInOtherCoordinatesStrandThePoints(t *testing.T) {
	doc := Document{Points: []Point{{Name: "P1", Visits: []Visit{{Pose: Pose{X: 4, Y: 5, Source: ByHand}}}}}}
	if warnings := doc.StrandedPoints(readImport(t, TreeImport{}, "id,x,y,dbh\n1,2,3,30\n").Plot); warnings != nil {
		t.Errorf("a point beside the trees gives %v", warnings)
	}
	if warnings := doc.StrandedPoints(readImport(t, TreeImport{}, "id,x,y,dbh\n1,612002,5412003,30\n").Plot); len(warnings) != 1 || !strings.Contains(warnings[0], "P1") {
		t.Errorf("trees on the map give %v", warnings)
	}
}

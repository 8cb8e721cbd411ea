package plotsphere_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// floors gives each top-level folder its height. A package imports only its own folder and lower floors.
var floors = map[string]int{"sphere": 0, "stitch": 1, "scene": 1, "photos": 2, "ui": 3, "cmd": 4}

func goList(t *testing.T, args ...string) []string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", append([]string{"list"}, args...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

func folderOf(importPath string) (string, bool) {
	rest, ours := strings.CutPrefix(importPath, "plotsphere/")
	folder, _, _ := strings.Cut(rest, "/")
	return folder, ours
}

func TestFloorsImportOnlyDownwards(t *testing.T) {
	for _, line := range goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...") {
		paths := strings.Fields(line)
		from, ours := folderOf(paths[0])
		if _, planned := floors[from]; ours && !planned {
			t.Errorf("%s is not on the floor plan", paths[0])
		}
		for _, imported := range paths[1:] {
			if to, ours := folderOf(imported); ours && to != from && floors[to] >= floors[from] {
				t.Errorf("%s imports %s, which is not below it", paths[0], imported)
			}
			if strings.HasPrefix(imported, "fyne.io/") && from != "ui" && paths[0] != "plotsphere/cmd/plotsphere" {
				t.Errorf("%s imports Fyne", paths[0])
			}
		}
	}
}

func TestCommandLineLeavesOutTheWindow(t *testing.T) {
	if slices.ContainsFunc(goList(t, "-deps", "./cmd/plotsphere-cli"), func(path string) bool { return strings.HasPrefix(path, "fyne.io/") }) {
		t.Error("the command line depends on Fyne")
	}
}

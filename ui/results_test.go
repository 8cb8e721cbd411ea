package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2/widget"
)

func TestResultsAreExportedFromTheMenu(t *testing.T) {
	h, dir := newHarness(t, smallProject(t)), t.TempDir()
	for entry, file := range map[string]struct{ name, holds string }{
		"Export tables…":          {"trees.csv", "007,beech"},
		"Export map layers…":      {"layers.gpkg", "SQLite"},
		"Export the stand in 3D…": {"stand.glb", "Tree 007"},
	} {
		h.choose(entry)
		h.answer(filepath.Join(dir, file.name))
		if content, err := os.ReadFile(filepath.Join(dir, file.name)); !strings.Contains(string(content), file.holds) {
			t.Errorf("%s: no %q in the file (%v)", entry, file.holds, err)
		}
		for len(h.dialogs) > 0 {
			h.dialogs[0].Hide()
		}
	}
	h.choose("Export tables…")
	inDialog[*widget.Select](h)[0].SetSelectedIndex(1)
	if name := inDialog[*dialogEntry](h)[0].Text; !strings.HasSuffix(name, "plot-tables.zip") {
		t.Errorf("the name %s does not follow the format", name)
	}
	h.answer(h.project.Path(h.doc.Stand.Trees))
	h.wantMessage("never overwritten")
}

func TestTheReportsFormSaysThatThereAreNoVerdictsYet(t *testing.T) {
	h := newHarness(t, smallProject(t))
	h.choose("Write a report…")
	h.wantMessage("no verdicts yet")
}

package ui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"plotsphere/scene/species"
)

// importText opens the import dialog on a table.
func (h *harness) importText(content string) {
	h.t.Helper()
	path := filepath.Join(h.t.TempDir(), "trees.csv")
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		h.t.Fatal(err)
	}
	h.importTrees(path)
	h.settle()
}

// pickInDialog changes the last list of the top dialog that shows a text.
func (h *harness) pickInDialog(shown, choice string) {
	h.t.Helper()
	for _, list := range slices.Backward(inDialog[*widget.Select](h)) {
		if list.Selected == shown && list.Visible() {
			list.SetSelected(choice)
			h.settle()
			return
		}
	}
	h.t.Fatalf("no list shows %q", shown)
}

func TestImportDialogSettlesAUnitAndRemembersIt(t *testing.T) {
	h := newHarness(t, smallProject(t))
	h.importText("id,dbh,year\n10,360,2030\n7,510,2030\n9,NA,2030\n")
	if h.offers("Import") {
		t.Fatal("trees of 4 m can be imported")
	}
	h.pickInDialog("cm ?", "mm")
	if !slices.ContainsFunc(inDialog[*widget.Label](h), func(l *widget.Label) bool { return l.Text == "Line 4" }) {
		t.Error("the problem on line 4 is not listed")
	}
	h.tap("Import")
	if census := h.placed.Census; census.Label != "2030" || len(census.Trees) != 2 || census.Trees[1].ID != "007" || census.Trees[1].DiameterCM != 51 {
		t.Errorf("the census on show is %+v", census)
	}
	h.choose("Undo")
	if labels := h.doc.Plot().Labels(); len(labels) != 2 {
		t.Errorf("undo left %v", labels)
	}
	h.importText("id,dbh,year\n10,370,2035\n")
	if !h.offers("Import") {
		t.Error("the unit was not remembered for the same header")
	}
	h.typed(fyne.KeyEscape)
}

func TestImportDialogReplacesTheTreesWithOnePlotOfSeveral(t *testing.T) {
	h := newHarness(t, smallProject(t))
	h.importText("plot,x,y,dbh,tall\nA,1,2,30,20\nB,3,4,40,25\n")
	inDialog[*widget.RadioGroup](h)[0].SetSelected("A replacement for all the trees")
	h.settle()
	h.pickInDialog("A", "B")
	h.pickInDialog("(none)", "tall")
	h.tap("Import")
	if p := h.doc.Plot(); p.Name != "B" || len(p.Censuses) != 1 || len(p.Latest().Trees) != 1 || p.Latest().Trees[0].Height != 25 {
		t.Errorf("the plot is %+v", p)
	}
}

func TestStandPanelSumsUpAndChangesAForm(t *testing.T) {
	h := newHarness(t, smallProject(t))
	stand := newStandPanel(h.Window)
	stand.refresh()
	h.settle()
	said, lists := textOf(stand.content), within[*widget.Select](stand.content)
	oak := slices.IndexFunc(lists, func(list *widget.Select) bool { return list.Selected == "Oak" })
	if !strings.Contains(said, "3 living trees on 0.04 ha") || !strings.Contains(said, "3 of their heights are estimated") || oak < 0 {
		t.Fatalf("the panel says:\n%s", said)
	}
	lists[oak].SetSelected("Larch")
	h.settle()
	for _, census := range h.doc.Plot().Censuses {
		if tree := census.Trees[0]; tree.Form != species.Larch || tree.Species != "oak" {
			t.Errorf("in %s the oak is %+v", census.Label, tree)
		}
	}
}

package ui

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"plotsphere/scene/plotfile"
	"plotsphere/scene/species"
	"plotsphere/sphere/must"
)

func TestAFailedNewProjectKeepsAllThatWasEntered(t *testing.T) {
	dir, card := t.TempDir(), filepath.Dir(writeSphere(t))
	trees, sheet := filepath.Join(dir, "trees.csv"), filepath.Join(dir, "points.csv")
	if err := errors.Join(os.WriteFile(trees, []byte("id,x,y,dbh_cm\n1,0,0,30\n2,20,1,30\n3,9,20,30\n"), 0o644),
		os.WriteFile(sheet, []byte("point,x,y,photo,weather\nA,5,5,sphere,dry\nB,5,5.1,sphere,dry\n"), 0o644)); err != nil {
		t.Fatal(err)
	}
	h := newHarness(t)
	h.choose("New project…")
	h.answer(filepath.Join(dir, "plot"), trees, "", sheet)
	inDialog[*dialogEntry](h)[0].SetText("2031")
	h.settle()
	h.tap("Import")
	if !strings.Contains(textOf(h.Canvas().Overlays().Top()), "names sphere, which is not in") {
		t.Fatal("the form does not say why it failed")
	}
	inDialog[*dialogEntry](h)[4].SetText(card)
	h.answer()
	h.tap("Import")
	if !h.hasTrees() || h.placed.Census.Label != "2031" || len(h.doc.Points) != 2 || len(h.dialogs) > 0 {
		t.Fatalf("the project is %+v, under %d dialogs", h.doc, len(h.dialogs))
	}
	if rods := h.stage.pictured.Rods; len(rods) > 0 {
		t.Errorf("a rod stands in the camera: %v", rods)
	}
}

func TestAProjectOpensWhereItWasLeft(t *testing.T) {
	dir := smallProject(t)
	h := newHarness(t, dir)
	h.choose("Next photo point")
	h.choose("Check")
	h.choose("Close")
	h.choose(dir)
	if h.wantView("P2", "", 200); h.stage.mode != h.stage.check {
		t.Error("the mode is forgotten")
	}
	h.press(fyne.KeyF1)
	if page := inDialog[*container.AppTabs](h)[0].Selected().Text; page != "Check" {
		t.Errorf("the keys of %s are shown", page)
	}
	if h.typed(fyne.KeyReturn); len(h.dialogs) > 0 {
		t.Error("Enter does not close the sheet")
	}
}

func TestALargeCensusIsPlacedInTheBackground(t *testing.T) {
	h := newHarness(t, smallProject(t))
	stand := *h.doc.Plot()
	stand.Censuses = slices.Clone(stand.Censuses)
	large := slices.Repeat(stand.Censuses[0].Trees[:1], placedAtOnce+1)
	for i := range large {
		large[i].ID, large[i].X = strconv.Itoa(i), 1000+float64(i)
	}
	stand.Censuses[0].Trees = large
	h.apply(must.Get(h.project.StoreStand("grow", h.doc.Stand, &stand, plotfile.Options{})))
	if h.stepCensus(1); h.placed.Census.Label != "2020" {
		t.Error("the window waited for the forest")
	}
	h.until("the forest", func() bool { return h.placed.Census.Label == "2010" })
	h.setForm(large[0].Species, species.Larch)
	h.until("the new form", func() bool { return h.placed.Plot != &stand })
	if h.undo(); h.placed.Plot == &stand {
		t.Error("the window waited for the forest after an undo")
	}
	h.until("the old form", func() bool { return h.placed.Plot == &stand })
}

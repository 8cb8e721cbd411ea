package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plotsphere/photos"
	"plotsphere/sphere/must"
)

func TestADamagedProjectIsRecoveredOnRequest(t *testing.T) {
	dir := smallProject(t)
	if err := os.Truncate(filepath.Join(dir, photos.DocumentName), 40); err != nil {
		t.Fatal(err)
	}
	h := newHarness(t, dir)
	if h.tap("Recover"); !h.editable() || len(h.doc.Points) != 2 {
		t.Error("the project did not come back")
	}
}

func TestAFailedSaveIsToldAndKeepsTheProjectOpen(t *testing.T) {
	dir := smallProject(t)
	h := newHarness(t, dir)
	move := func(from, to string) {
		if err := os.Rename(from, to); err != nil {
			t.Skip("this system does not move an open project:", err)
		}
	}
	move(dir, dir+"-away")
	h.choose("Camera higher")
	h.until("the warning", func() bool { return len(h.dialogs) > 0 })
	h.wantMessage("Your edits are kept")
	h.choose("Close")
	h.wantMessage("the latest edits are lost")
	move(dir+"-away", dir)
	h.choose("Save")
	if pose := must.Get(photos.Read(dir)).Document().Points[0].Latest().Pose; pose.LensHeight != 1.52 {
		t.Errorf("the lens is saved at %g m", pose.LensHeight)
	}
}

func TestAMissingPhotoIsAskedFor(t *testing.T) {
	dir := smallProject(t)
	h := newHarness(t, dir)
	h.choose("Change its photos…")
	h.answer(writeSphere(t))
	h.choose("Close")
	if err := os.RemoveAll(filepath.Join(dir, "photos")); err != nil {
		t.Fatal(err)
	}
	h.choose(dir)
	if h.wantMessage("photos/sphere.png is missing"); !strings.Contains(h.stage.pictured.Notice, "Find missing photos") {
		t.Errorf("the pane says %q", h.stage.pictured.Notice)
	}
}

package ui

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos/imagefile"
	"plotsphere/scene/sketch"
	"plotsphere/stitch"
	"plotsphere/stitch/testcamera"
	"plotsphere/ui/viewport"
)

// writeFisheyes saves a simulated pair in a folder.
func writeFisheyes(t *testing.T, folder, name string) (paths []string) {
	t.Helper()
	lens := testcamera.Standard(192)
	for i, half := range []testcamera.Lens{lens, lens.Turned()} {
		paths = append(paths, filepath.Join(folder, name+[]string{"-a.jpg", "-b.jpg"}[i]))
		if err := imagefile.Save(paths[i], half.Shoot(testcamera.World{}), imagefile.Metadata{}); err != nil {
			t.Fatal(err)
		}
	}
	return paths
}

func TestADraggedCircleIsHeldAndApplied(t *testing.T) {
	h := newHarness(t, writeFisheyes(t, t.TempDir(), "p")...)
	before := *h.shot.Rig
	h.choose("Adjust the stitch…")
	front := inDialog[*viewport.Pane](h)[0]
	middle := front.Extent().Mul(0.5)
	front.OnDragStart(middle)
	front.OnDrag(middle, middle.Add(sketch.At(1, 0)))
	h.settle()
	h.tap("Apply")
	after := h.shot.Rig
	if after.Front.X < before.Front.X+1 || math.Abs(after.Front.Y-before.Front.Y) > 1e-3 || after.Back.Circle != before.Back.Circle || len(h.shot.Options.Circles) != 2 {
		t.Errorf("the circles went from %v and %v to %v and %v", before.Front, before.Back, after.Front, after.Back)
	}
}

func TestPhotosWithoutACircleCanBeStitchedByHand(t *testing.T) {
	h := newHarness(t)
	h.adjustStitch([]string{writeSphere(t)}, stitch.Options{}, h.showStitched)
	h.settle()
	h.wantMessage("No circle was found")
}

func TestAFolderIsConfirmedAndAddedAsOneEdit(t *testing.T) {
	h, folder := newHarness(t, smallProject(t)), t.TempDir()
	writeFisheyes(t, folder, "first")
	writeFisheyes(t, folder, "second")
	h.pairFolder(folder)
	h.settle()
	inDialog[*widget.Check](h)[1].SetChecked(false)
	h.tap("Swap halves")
	h.tap("Add 1 to the project")
	h.typed(fyne.KeyEscape)
	if points := h.doc.Points; len(points) != 3 || !slices.Equal(points[2].Latest().Photos, []string{"photos/first-b.jpg", "photos/first-a.jpg"}) {
		t.Fatalf("the points are %+v", points)
	}
	if h.choose("Undo"); len(h.doc.Points) != 2 {
		t.Errorf("undo left %d points", len(h.doc.Points))
	}
}

func TestAnAdjustedSphereOfAFolderIsKeptAndCanBeOpened(t *testing.T) {
	h, folder := newHarness(t), t.TempDir()
	writeFisheyes(t, folder, "first")
	pair := func() {
		h.pairFolder(folder)
		h.settle()
		h.tap("Stitch 1")
	}
	pair()
	h.tap("Inspect…")
	inDialog[*widget.Check](h)[1].SetChecked(false)
	h.settle()
	h.tap("Apply")
	h.tap("Inspect…")
	if box := inDialog[*widget.Check](h)[1]; box.Checked {
		t.Errorf("%q is ticked again", box.Text)
	}
	h.tap("Cancel")
	h.tap("Open")
	output := filepath.Join(folder, "spheres", "first-a-sphere.jpg")
	if h.shot == nil || h.shot.Paths[0] != output {
		t.Fatalf("Open shows %+v", h.shot)
	}
	if err := os.WriteFile(output, []byte("adjusted"), 0o644); err != nil {
		t.Fatal(err)
	}
	pair()
	if kept, _ := os.ReadFile(output); string(kept) != "adjusted" {
		t.Error("stitching the folder again replaced the sphere unasked")
	}
	h.tap("Replace")
	if kept, _ := os.ReadFile(output); string(kept) == "adjusted" {
		t.Error("Replace left the sphere")
	}
}

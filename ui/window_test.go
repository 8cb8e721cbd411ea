package ui

import (
	"context"
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/test"

	"plotsphere/photos"
	"plotsphere/photos/imagefile"
	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/scene/render"
	"plotsphere/sphere/work"
)

func (h *harness) wantView(point, tree string, heading float64) {
	h.t.Helper()
	if at, _ := h.visit(); at.Name != point || h.selectedID != tree || math.Abs(h.stage.look.Heading.Degrees()-heading) > 0.1 {
		h.t.Errorf("at %s, on tree %q, facing %.1f; want %s, %q, %.1f", at.Name, h.selectedID, h.stage.look.Heading.Degrees(), point, tree, heading)
	}
}

func TestKeysGoFromTreeToTreeAndPointToPoint(t *testing.T) {
	h := newHarness(t, smallProject(t))
	h.press(fyne.KeyN)
	h.wantView("P1", "007", 339.4)
	h.press(fyne.KeyN)
	h.wantView("P1", "9", 90)
	h.press(fyne.KeyRightBracket) // the view stays on the tree
	h.wantView("P2", "9", 143.1)
	h.press(fyne.KeyP, fyne.KeyP)
	h.wantView("P2", "10", 205)
	h.press(fyne.KeyEscape, fyne.KeyLeft, fyne.KeyT) // and without one, it keeps its bearing
	h.wantView("P1", "", 200)
}

func TestTreeListSearchesAndSorts(t *testing.T) {
	h := newHarness(t, smallProject(t))
	list := h.sidebar.trees
	for _, c := range []struct {
		step func()
		want []int
	}{
		{func() {}, []int{1, 2, 0}},
		{func() { list.sortBy(2) }, []int{2, 0, 1}},
		{func() { list.sortBy(2) }, []int{1, 0, 2}},
		{func() { list.sortBy(0) }, []int{1, 2, 0}}, // 007, 9, 10
		{func() { test.Type(list.search, "BEE") }, []int{1, 2}},
	} {
		if c.step(); !slices.Equal(list.rows, c.want) {
			t.Errorf("the rows are %v, want %v", list.rows, c.want)
		}
	}
	list.submit("7")
	h.settle()
	h.wantView("P1", "007", 339.4)
}

func TestClicksWhileComparingSelectAndTravelButNeverFell(t *testing.T) {
	h := newHarness(t, smallProject(t))
	h.stage.pane.MouseMoved(&desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: position(h.find(render.Stem, 1))}})
	if said := h.status.console.Text; !strings.Contains(said, "Tree 007") || !strings.Contains(said, "50.0 cm") || !strings.Contains(said, "4.3 m away at 339°") {
		t.Errorf("the console says %q", said)
	}
	h.click(render.Foot, 1)
	h.click(render.Stem, 1)
	h.wantView("P1", "007", 0)
	h.press(fyne.KeyEscape)
	h.click(render.Rod, 0)
	if h.wantView("P2", "", 0); h.project.CanUndo() {
		t.Error("a click changed the project")
	}
}

func TestWalkMarksFellsAndTravels(t *testing.T) {
	h := newHarness(t, smallProject(t))
	h.choose("Walk")
	h.click(render.Stem, 1)
	h.click(render.Stem, 1)
	h.click(render.Foot, 1)
	if h.find(render.Stump, 1); h.marked.Stands(1) || !h.placed.Stands(1) {
		t.Error("the tree stands in the walk, or is gone from the comparison")
	}
	if h.choose("Undo"); h.marked.Mark(1) != scene.Yellow {
		t.Errorf("after undo the mark is %v", h.marked.Mark(1))
	}
	if h.click(render.Crystal, -1); h.marked.Census.Label != "2010" || h.marked.Mark(1) != scene.NoMark {
		t.Errorf("the crystal sphere led to %q, with the mark %v", h.marked.Census.Label, h.marked.Mark(1))
	}
	before := h.stage.walk.walker.At
	h.stage.pane.KeyDown(&fyne.KeyEvent{Name: fyne.KeyW})
	h.until("a step north", func() bool { return h.stage.walk.walker.At.Y > before.Y+0.2 })
	h.stage.pane.FocusLost()
	h.settle()
	if h.click(render.Rod, 1); h.stage.mode != h.stage.compare {
		t.Error("the rod did not open its photo")
	}
	h.wantView("P2", "", 0)
}

func writeSphere(t *testing.T) string {
	t.Helper()
	path, pixels := filepath.Join(t.TempDir(), "sphere.png"), image.NewRGBA(image.Rect(0, 0, 128, 64))
	for i := range pixels.Pix {
		pixels.Pix[i] = []byte{200, 30, 160, 255}[i%4]
	}
	if err := imagefile.Save(path, pixels, imagefile.Metadata{}); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestDroppedPhotoIsAddedPlacedNudgedAndSaved(t *testing.T) {
	dir := smallProject(t)
	h := newHarness(t, dir)
	h.drop([]fyne.URI{storage.NewFileURI(writeSphere(t))})
	h.answer()
	overview := h.sidebar.overview
	overview.pane.Tapped(&fyne.PointEvent{Position: position(overview.view().Canvas(plot.Point{X: 3, Y: -4}))})
	for range 5 {
		h.choose("Photo left")
	}
	h.choose("Camera forward")
	h.choose("Camera forward")
	h.choose("Undo")
	if colour := h.stage.picture.Image.RGBAAt(20, 300); colour.R != 200 || colour.B != 160 {
		t.Errorf("the photo's pane is %v", colour)
	}
	h.choose("Close")
	project, err := photos.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer project.Close()
	if added := project.Document().Points[2]; added.Name != "P3" || added.Latest().Pose.X != 3 || added.Latest().Pose.Y != -4 || added.Latest().Pose.Heading != 359.5 {
		t.Errorf("saved %+v", added)
	}
	if recent := h.recentProjects(); !slices.Equal(recent, []string{dir}) || !h.start.content.Visible() {
		t.Errorf("the recent projects are %v", recent)
	}
}

func TestUndoingANewPointStopsPlacingIt(t *testing.T) {
	h := newHarness(t, smallProject(t))
	h.drop([]fyne.URI{storage.NewFileURI(writeSphere(t))})
	h.answer()
	h.choose("Undo")
	h.sidebar.overview.pane.Tapped(&fyne.PointEvent{Position: fyne.NewPos(20, 20)})
	if h.project.CanUndo() {
		t.Error("the click moved another point")
	}
}

func TestDragMayOutlastTheProject(t *testing.T) {
	h := newHarness(t, smallProject(t))
	pull := &fyne.DragEvent{Dragged: fyne.NewDelta(5, 0)}
	h.stage.pane.Dragged(pull)
	h.choose("Close")
	before := h.stage.look
	h.stage.pane.Dragged(pull)
	if h.sidebar.overview.pane.Dragged(pull); h.stage.look != before {
		t.Error("the drag turned a view that is closed")
	}
}

func TestBadFilesLeaveWhatIsOpenAsItIs(t *testing.T) {
	dir, notes := smallProject(t), filepath.Join(t.TempDir(), "notes.jpg")
	if err := os.WriteFile(notes, []byte("no picture"), 0o644); err != nil {
		t.Fatal(err)
	}
	h := newHarness(t, dir)
	h.choose("Add a photo point…")
	h.answer(notes)
	h.wantMessage("notes.jpg")
	h.open([]string{t.TempDir()})
	h.settle()
	h.wantMessage("not a project")
	h.choose("Export a picture…")
	h.answer(filepath.Join(dir, "view.doc"))
	h.wantMessage("view.doc")
	if !h.editable() || h.project.CanUndo() {
		t.Error("the project was closed or changed")
	}
}

func TestLockedProjectOpensForReading(t *testing.T) {
	dir := smallProject(t)
	writer, err := photos.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	h := newHarness(t, dir)
	h.wantMessage("another Plotsphere")
	h.choose("Walk")
	h.click(render.Foot, 1)
	if h.wantMessage("can only be read"); !h.marked.Stands(1) || h.editable() {
		t.Error("a reader felled a tree")
	}
}

func TestLoneSphereIsShownAndExported(t *testing.T) {
	source, out := writeSphere(t), filepath.Join(t.TempDir(), "view.png")
	h := newHarness(t, source)
	h.choose("Export a picture…")
	h.answer(source)
	h.wantMessage("never overwritten")
	h.choose("Export a picture…")
	h.answer(out, "300 x 200")
	if photo, err := imagefile.Open(out); err != nil || photo.Size != image.Pt(300, 200) || photo.Pixels.RGBAAt(250, 100).B != 160 {
		t.Errorf("the export failed: %v", err)
	}
}

func TestKeysNeverClashAndReachTheSingleTree(t *testing.T) {
	h := newHarness(t, smallProject(t))
	for _, m := range h.stage.modes() {
		h.choose(m.name)
		taken := map[keys]string{}
		for _, entry := range h.actions.table {
			if !entry.isEnabled() || entry.keys == plain(fyne.KeyEscape) { // Escape takes back one thing at a time
				continue
			}
			if other := taken[entry.keys]; other != "" && entry.keys != (keys{}) {
				t.Errorf("%s: %v is both %q and %q", m.name, entry.keys, other, entry.name)
			}
			taken[entry.keys] = entry.name
		}
	}
	h.press(fyne.Key1, fyne.Key1, fyne.Key2, fyne.Key3, fyne.Key4)
	if tree := h.stage.specimen.tree; tree.Generations != 4 || tree.Leaves || h.stage.specimen.style().Wind == 0 {
		t.Errorf("the single tree is %+v", tree)
	}
}

func TestReplacedJobIsCancelledAndItsResultDropped(t *testing.T) {
	h := newHarness(t)
	var results []string
	stopped := make(chan struct{})
	h.jobs.run("Loading", func(ctx context.Context, _ work.Progress) (func(), error) {
		defer close(stopped)
		<-ctx.Done()
		return func() { results = append(results, "first") }, nil
	})
	h.jobs.run("Loading", func(context.Context, work.Progress) (func(), error) {
		<-stopped
		return func() { results = append(results, "second") }, nil
	})
	if h.settle(); !slices.Equal(results, []string{"second"}) {
		t.Errorf("the results are %v", results)
	}
}

func TestCancelledWorkMayTidyUpBeforeTheProgramEnds(t *testing.T) {
	h, tidied := newHarness(t), false
	h.choose("Teaching studio")
	h.studio.jobs.run("Writing", func(ctx context.Context, _ work.Progress) (func(), error) {
		<-ctx.Done()
		tidied = true
		return nil, ctx.Err()
	})
	if h.Finish(); !tidied {
		t.Error("the job was cut off")
	}
}

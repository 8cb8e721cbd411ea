package photos

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"plotsphere/scene"
	"plotsphere/sphere/must"
)

func mustDo(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want an error that names %q", err, cause)
	}
}

// openNew returns a project with one point, P1, and its visit.
func openNew(t *testing.T) (*Project, Visit) {
	t.Helper()
	dir, visit := filepath.Join(t.TempDir(), "plot"), NewVisit(bareGround)
	mustDo(t, Create(dir, func(p *Project) error { return p.Apply(AddVisit("P1", visit)) }))
	project := must.Get(Open(dir))
	t.Cleanup(func() { _ = project.Close() })
	return project, visit
}

func moved(visit Visit, x float64) Edit {
	visit.Pose.X = x
	return SetPose(visit.ID, visit.Pose)
}

func firstX(p *Project) float64 { return p.Document().Points[0].Latest().Pose.X }

func TestEditsAreSavedWithoutBeingAsked(t *testing.T) {
	project, visit := openNew(t)
	saved := make(chan error, 1)
	project.OnSave(func(err error) { saved <- err })
	mustDo(t, project.Apply(moved(visit, 12.345)))
	mustDo(t, <-saved)
	if x := firstX(must.Get(Read(project.Dir))); x != 12.345 || !project.Saved() {
		t.Errorf("on disk x is %g; saved: %v", x, project.Saved())
	}
}

func TestUndoAndRedoFollowAPlainListOfStates(t *testing.T) {
	project, visit := openNew(t)
	states, at, gesture := []float64{firstX(project)}, 0, ""
	rapid.Check(t, func(t *rapid.T) {
		switch step := rapid.SampledFrom([]string{"undo", "redo", "", "drag", "keys"}).Draw(t, "step"); step {
		case "undo":
			if project.Undo() != "" {
				at, gesture = at-1, ""
			}
		case "redo":
			if project.Redo() != "" {
				at, gesture = at+1, ""
			}
		default:
			x := float64(rapid.IntRange(0, 999).Draw(t, "x"))
			edit := moved(visit, x)
			if edit.Gesture = step; project.Apply(edit) != nil {
				t.Fatal("the edit failed")
			}
			if step == "" || step != gesture {
				at++
			}
			states, gesture = append(states[:at], x), step
		}
		if firstX(project) != states[at] || project.CanUndo() != (at > 0) || project.CanRedo() != (at < len(states)-1) {
			t.Fatalf("x is %g, want state %d of %v", firstX(project), at, states)
		}
	})
	mustDo(t, project.Close())
	if x := firstX(must.Get(Read(project.Dir))); x != states[at] {
		t.Errorf("on disk x is %g, want %g", x, states[at])
	}
}

func TestRefusedEditChangesNothing(t *testing.T) {
	project, visit := openNew(t)
	second := NewVisit(bareGround)
	mustDo(t, project.Apply(AddVisit("", second)))
	before := project.Document()
	underground := visit.Pose
	underground.LensHeight = -1
	wantError(t, project.Apply(SetPose(visit.ID, underground)), "above the ground")
	wantError(t, project.Apply(Together("do both", moved(visit, 1), RenamePoint(second.ID, "p1"))), "two photo points")
	wantError(t, project.Apply(RenamePoint("gone", "P9")), "no longer exists")
	if project.Document() != before || firstX(project) != visit.Pose.X || before.Points[1].Name != "P2" {
		t.Errorf("the document changed: %+v", project.Document())
	}
}

func TestSecondWriterIsKeptOutButMayRead(t *testing.T) {
	project, visit := openNew(t)
	if _, err := Open(project.Dir); !errors.Is(err, ErrReadOnly) {
		t.Errorf("a second writer got %v", err)
	}
	if err := must.Get(Read(project.Dir)).Apply(moved(visit, 1)); !errors.Is(err, ErrReadOnly) {
		t.Errorf("a reader's edit got %v", err)
	}
	mustDo(t, project.Close())
	mustDo(t, must.Get(Open(filepath.Join(project.Dir, DocumentName))).Close())
}

func TestFailedSaveIsReportedAndCanBeTriedAgain(t *testing.T) {
	project, visit := openNew(t)
	away := project.Dir + "-unplugged"
	mustDo(t, os.Rename(project.Dir, away))
	saved := make(chan error, 1)
	project.OnSave(func(err error) { saved <- err })
	mustDo(t, project.Apply(moved(visit, 7)))
	wantError(t, <-saved, DocumentName)
	wantError(t, project.Close(), DocumentName)
	if project.Saved() || firstX(must.Get(Read(away))) != visit.Pose.X {
		t.Error("the failure was hidden, or the old document was harmed")
	}
	mustDo(t, os.Rename(away, project.Dir))
	mustDo(t, project.Close())
	if x := firstX(must.Get(Read(project.Dir))); x != 7 {
		t.Errorf("after the second try x is %g", x)
	}
}

func TestBadDocumentsAreRefusedAndLeftAlone(t *testing.T) {
	project, _ := openNew(t)
	mustDo(t, project.Close())
	path := project.Path(DocumentName)
	good := string(must.Get(os.ReadFile(path)))
	for cause, content := range map[string]string{
		"newer Plotsphere":  strings.Replace(good, `"format": 1`, `"format": 2, "future": true`, 1),
		"names no format":   `{"name": "some other program's project"}`,
		"damaged":           good[:len(good)/2],
		`"headnig_deg"`:     strings.Replace(good, "heading_deg", "headnig_deg", 1),
		"out of the projec": strings.Replace(good, `"pose"`, `"photos": ["../elsewhere.jpg"], "pose"`, 1),
	} {
		mustDo(t, os.WriteFile(path, []byte(content), 0o644))
		_, err := Open(project.Dir)
		wantError(t, err, cause)
		if string(must.Get(os.ReadFile(path))) != content {
			t.Errorf("%s: the document was rewritten", cause)
		}
	}
}

func TestFailedCreateLeavesNothing(t *testing.T) {
	parent := t.TempDir()
	err := Create(filepath.Join(parent, "plot"), func(p *Project) error {
		return errors.Join(p.Apply(AddVisit("P1", NewVisit(bareGround))), fs.ErrClosed)
	})
	if left := must.Get(os.ReadDir(parent)); !errors.Is(err, fs.ErrClosed) || len(left) > 0 {
		t.Errorf("got %v, and %v is left", err, left)
	}
	mustDo(t, os.WriteFile(filepath.Join(parent, "notes.txt"), nil, 0o644))
	wantError(t, Create(parent, nil), "not empty")
}

func TestStoredFilesNeverChange(t *testing.T) {
	project, _ := openNew(t)
	var names []string
	for _, content := range []string{"first card", "second card", "first card"} {
		names = append(names, must.Get(project.store("photos", "DSCN0001.JPG", []byte(content))))
	}
	if want := []string{"photos/DSCN0001.JPG", "photos/DSCN0001-2.JPG", "photos/DSCN0001.JPG"}; !reflect.DeepEqual(names, want) {
		t.Errorf("stored as %v, want %v", names, want)
	}
	if !bytes.Equal(must.Get(os.ReadFile(project.Path(names[0]))), []byte("first card")) {
		t.Error("the first photo was overwritten")
	}
}

func TestScenarioIsStoredByCensusAndUndone(t *testing.T) {
	project, _ := openNew(t)
	scenario := scene.Scenario{}.CycleMark("007").Fell("=1+1")
	mustDo(t, project.Apply(SetScenario("mark", "2019", scenario)))
	mustDo(t, project.Save())
	if got := must.Get(Read(project.Dir)).Document().Scenarios["2019"]; !reflect.DeepEqual(got, scenario) {
		t.Errorf("read back %+v", got)
	}
	if project.Undo(); len(project.Document().Scenarios) > 0 {
		t.Error("undo left the scenario")
	}
}

package photos

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"plotsphere/sphere/must"
)

func TestDamagedDocumentIsRecoveredAndKept(t *testing.T) {
	project, visit := openNew(t)
	mustDo(t, errors.Join(project.Apply(moved(visit, 42)), project.Close()))
	_, err := Recover(project.Dir)
	wantError(t, err, "not damaged")
	mustDo(t, os.WriteFile(project.Path(DocumentName), []byte(`{"format": 1, "na`), 0o644))
	if _, err := Open(project.Dir); !errors.Is(err, ErrRecoverable) {
		t.Fatalf("got %v", err)
	}
	if kept := must.Get(Recover(project.Dir)); string(must.Get(os.ReadFile(kept))) != `{"format": 1, "na` || firstX(must.Get(Read(project.Dir))) != 42 {
		t.Error("the damaged document or the last edit was lost")
	}
	mustDo(t, os.Remove(project.Path(DocumentName)))
	if must.Get(Recover(project.Dir)); firstX(must.Get(Read(project.Dir))) != 42 {
		t.Error("the deleted document did not come back")
	}
	mustDo(t, os.WriteFile(project.Path(DocumentName), []byte(`{"format": 2}`), 0o644))
	_, err = Recover(project.Dir)
	wantError(t, err, "newer Plotsphere")
}

func TestMissingPhotoIsKnownByItsContent(t *testing.T) {
	survey, dir := fieldDay(t, twoPoints), filepath.Join(t.TempDir(), "plot")
	must.Get(New(t.Context(), dir, survey, nil))
	project, card := must.Get(Open(dir)), filepath.Join(filepath.Dir(survey.FieldSheet), "photos")
	defer project.Close()
	mustDo(t, errors.Join(os.RemoveAll(project.Path("photos")), os.RemoveAll(project.Path(cacheFolder))))
	pair := project.Document().Points[0].Latest().Capture
	if _, err := project.Sphere(t.Context(), pair, nil); !errors.Is(err, ErrPhotoLost) || len(project.MissingPhotos()) != 3 {
		t.Errorf("got %v", err)
	}
	mustDo(t, os.Rename(filepath.Join(card, "IMG_1.JPG"), filepath.Join(card, "renamed.jpg")))
	mustDo(t, os.WriteFile(filepath.Join(card, "sphere.jpg"), []byte("another photo of the same name"), 0o644))
	mustDo(t, errors.Join(os.Mkdir(project.Path("photos"), 0o755), os.WriteFile(project.Path("photos/IMG_2.JPG"), []byte("half a copy"), 0o644)))
	lost := must.Get(project.LostPhotos(t.Context(), nil))
	if left := must.Get(project.Relink(t.Context(), lost, filepath.Dir(card), nil)); len(lost) != 3 || len(left) != 1 || left["photos/sphere.jpg"] == "" {
		t.Errorf("of %v, %v is left", lost, left)
	}
	if kept := must.Get(os.ReadFile(project.Path("photos/damaged-IMG_2.JPG"))); string(kept) != "half a copy" {
		t.Errorf("the damaged photo is kept as %q", kept)
	}
	must.Get(project.Sphere(t.Context(), pair, nil))
}

func TestTreesThatAreCutShortAtALinesEndAreNoticed(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "plot")
	must.Get(New(t.Context(), dir, Survey{Plot: fieldDay(t, "").Plot}, nil))
	path := filepath.Join(dir, "plot", "trees.csv")
	lines := strings.SplitAfter(string(must.Get(os.ReadFile(path))), "\n")
	mustDo(t, os.WriteFile(path, []byte(strings.Join(lines[:3], "")), 0o644))
	_, err := Read(dir)
	wantError(t, err, "2 of its 3 rows")
}

func TestLinksNeverLeadAWriteOutOfTheFolder(t *testing.T) {
	project, _ := openNew(t)
	outside := t.TempDir()
	if err := os.Symlink(outside, project.Path("photos")); err != nil {
		t.Skip("this system makes no links:", err)
	}
	_, err := project.store("photos/deeper", "a.jpg", []byte("a photo"))
	wantError(t, err, "cannot write into")
	mustDo(t, errors.Join(project.Close(), os.Remove(project.Path(lockName)), os.Symlink(filepath.Join(outside, "new"), project.Path(lockName))))
	if _, err := Open(project.Dir); !errors.Is(err, ErrReadOnly) || len(must.Get(os.ReadDir(outside))) > 0 {
		t.Errorf("got %v, and %v outside", err, must.Get(os.ReadDir(outside)))
	}
}

func TestLinksNeverLeadADeletionOutOfTheFolder(t *testing.T) {
	project, _ := openNew(t)
	outside := t.TempDir()
	if err := os.Symlink(outside, project.Path(cacheFolder)); err != nil {
		t.Skip("this system makes no links:", err)
	}
	for _, name := range []string{"sphere-holiday.jpg", ".tmp-notes"} {
		mustDo(t, os.WriteFile(filepath.Join(outside, name), nil, 0o644))
	}
	mustDo(t, project.Close())
	mustDo(t, must.Get(Open(project.Dir)).Close())
	if left := must.Get(os.ReadDir(outside)); len(left) != 2 {
		t.Errorf("only %v is left outside", left)
	}
}

const victimVariable = "PLOTSPHERE_TEST_VICTIM"

// editForever counts the first point's x up, and prints each value once it is saved.
func editForever(dir string) {
	project := must.Get(Open(dir))
	visit := *project.Document().Points[0].Latest()
	for x := visit.Pose.X + 1; ; x++ {
		must.Get(project.store("photos", fmt.Sprint(x, ".jpg"), []byte("a photo")))
		if err := errors.Join(project.Apply(moved(visit, x)), project.Save()); err != nil {
			panic(err)
		}
		fmt.Println(x)
	}
}

func TestKilledWriterLosesNoAcknowledgedEdit(t *testing.T) {
	if dir := os.Getenv(victimVariable); dir != "" {
		editForever(dir)
	}
	project, _ := openNew(t)
	mustDo(t, project.Close())
	random := rand.New(rand.NewPCG(1, 1))
	for range 20 {
		victim := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		victim.Env = append(os.Environ(), victimVariable+"="+project.Dir)
		lines := bufio.NewScanner(must.Get(victim.StdoutPipe()))
		mustDo(t, victim.Start())
		acknowledged := -1.0
		for lines.Scan() {
			if acknowledged < 0 {
				time.AfterFunc(time.Duration(random.IntN(20_000))*time.Microsecond, func() { _ = victim.Process.Kill() })
			}
			acknowledged = must.Get(strconv.ParseFloat(lines.Text(), 64))
		}
		wantError(t, victim.Wait(), "")
		reopened := must.Get(Open(project.Dir))
		if x := firstX(reopened); acknowledged < 0 || x < acknowledged || len(must.Get(filepath.Glob(project.Path(".tmp-*")))) > 0 {
			t.Fatalf("x is %g after %g was acknowledged, or a half-written file is left", x, acknowledged)
		}
		mustDo(t, reopened.Close())
	}
}

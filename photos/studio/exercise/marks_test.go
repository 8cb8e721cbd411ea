package exercise

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"plotsphere/photos"
	"plotsphere/photos/check"
	"plotsphere/photos/demo"
	"plotsphere/scene/plotfile"
)

// handIn makes the project of a seed, without its photos, with the verdicts that answer gives.
func handIn(t *testing.T, seed uint64, answer func(key *Key, give func(tree demo.TrueTree, verdict check.Verdict))) (*Key, string) {
	t.Helper()
	_, mapped, truth := demo.FieldDay(seed)
	key, dir := &Key{keyFormat, seed, truth}, filepath.Join(t.TempDir(), "handed in")
	key.renumber(mapped.Plot.Latest())
	err := photos.Create(dir, func(project *photos.Project) error {
		edit, err := project.StoreStand("import", nil, mapped.Plot, plotfile.Options{})
		if err == nil {
			err = project.Apply(edit)
		}
		answer(key, func(tree demo.TrueTree, verdict check.Verdict) {
			verdicts := project.Document().Verdicts(project.Document().Plot().Latest())
			c := &photos.Case{Index: -1, Stem: photos.Stem{X: tree.X + 0.4, Y: tree.Y, DiameterCM: 30}}
			if verdict != check.Unmapped {
				c, _ = verdicts.Named(tree.ID)
			}
			if err := project.Apply(verdicts.Decide(c, verdict, "student")); err != nil {
				t.Fatal(err)
			}
		})
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return key, dir
}

func wantMarks(t *testing.T, key *Key, dir string, won int, counts [4]int) {
	t.Helper()
	marks := key.MarkProject(dir)
	if marks.Failure != nil {
		t.Fatal(marks.Failure)
	}
	if !slices.ContainsFunc(marks.Files, func(path string) bool { return filepath.Base(path) == "trees.csv" }) {
		t.Errorf("the tree table is not among the files to keep: %v", marks.Files)
	}
	got, most := marks.Score()
	if got != won || most != 2*len(key.Faults()) || counts != [4]int{marks.Count(Named), marks.Count(Noticed), marks.Count(Missed), marks.Count(FalseAlarm)} {
		t.Errorf("%s Want %d points and %v.", marks, won, counts)
	}
}

func TestTheTruthWinsFullMarks(t *testing.T) {
	key, dir := handIn(t, 5, func(key *Key, give func(demo.TrueTree, check.Verdict)) {
		for _, fault := range key.Faults() {
			give(fault, check.Verdict(fault.State))
		}
	})
	if faults := len(key.Faults()); faults >= 10 {
		wantMarks(t, key, dir, 2*faults, [4]int{faults})
	} else {
		t.Errorf("there are only %d faults", faults)
	}
}

func TestPartMarksAndFalseAlarms(t *testing.T) {
	key, dir := handIn(t, 6, func(key *Key, give func(demo.TrueTree, check.Verdict)) {
		first := func(trees []demo.TrueTree, state string) demo.TrueTree {
			return trees[slices.IndexFunc(trees, func(tree demo.TrueTree) bool { return tree.State == state })]
		}
		give(first(key.Faults(), "absent"), check.Absent)
		give(first(key.Faults(), "unmapped"), check.Unmapped)
		give(first(key.Faults(), "displaced"), check.Absent) // and its real stem is taken for a new one, which is no second mistake
		give(first(key.Faults(), "displaced"), check.Unmapped)
		give(first(key.Faults(), "wrong_size"), check.Confirmed)
		give(first(key.Trees, sound), check.Fallen)
		give(demo.TrueTree{X: key.Points[0].X, Y: key.Points[0].Y}, check.Unmapped)
		give(demo.TrueTree{X: -4, Y: 20}, check.Unmapped) // beyond the boundary
	})
	wantMarks(t, key, dir, 2+2+1-1-1, [4]int{2, 1, len(key.Faults()) - 3, 2})

	other, _ := handIn(t, 7, func(*Key, func(demo.TrueTree, check.Verdict)) {})
	if err := other.MarkProject(dir).Failure; err == nil || !strings.Contains(err.Error(), "not those of this key") {
		t.Errorf("another exercise's key gives %v", err)
	}
}

func TestIdsBetrayNothing(t *testing.T) {
	key, _ := handIn(t, 8, func(*Key, func(demo.TrueTree, check.Verdict)) {})
	mapped := slices.DeleteFunc(slices.Clone(key.Trees), func(tree demo.TrueTree) bool { return tree.State == "unmapped" })
	early := slices.DeleteFunc(slices.Clone(mapped[:20]), func(tree demo.TrueTree) bool { return tree.State == sound })
	if last := mapped[len(mapped)-1].ID; last != fmt.Sprintf("%03d", len(mapped)) || len(early) > 6 {
		t.Errorf("%d mapped trees end with %s, and %d of the first 20 are faulty", len(mapped), last, len(early))
	}
}

func TestKeysStayApartAndWhole(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "week 3")
	if _, err := Make(t.Context(), dir, filepath.Join(dir, "key.json"), 1, nil); err == nil || !strings.Contains(err.Error(), "handed out") {
		t.Errorf("a key inside the project gives %v", err)
	}
	if err := os.WriteFile(KeyBeside(dir), []byte("{}"), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := Make(t.Context(), dir, KeyBeside(dir), 1, nil); err == nil || !strings.Contains(err.Error(), "exists already") {
		t.Errorf("an existing key gives %v", err)
	}
	if _, err := ReadKey(KeyBeside(dir)); err == nil || !strings.Contains(err.Error(), "not an answer key") {
		t.Errorf("another JSON file gives %v", err)
	}
}

func TestAKeyWithAnUnknownStateIsRefused(t *testing.T) {
	_, _, truth := demo.FieldDay(5)
	key, path := &Key{keyFormat, 5, truth}, filepath.Join(t.TempDir(), "key.json")
	for _, state := range []string{sound, "ded", "", string(check.Confirmed)} {
		key.Trees[0].State = state
		if err := key.save(path); err != nil {
			t.Fatal(err)
		}
		if _, err := ReadKey(path); (err == nil) != (state == sound) {
			t.Errorf("the state %q gives %v", state, err)
		}
	}
}

func FuzzKey(f *testing.F) {
	f.Add([]byte(`{"exercise_key_format": 1, "trees": [{"id": "001", "state": "absent", "x": 1, "y": 2, "in_view_from": ["P1"]}, {"id": "002", "state": "present"}]}`))
	path := filepath.Join(f.TempDir(), "key.json")
	f.Fuzz(func(t *testing.T, content []byte) {
		if err := os.WriteFile(path, content, 0o644); err != nil {
			t.Fatal(err)
		}
		key, err := ReadKey(path)
		if err != nil {
			return
		}
		for _, fault := range key.Faults() {
			if outcome := judge(fault, check.Verdict(fault.State)); outcome != Named || key.Table().String() == "" {
				t.Errorf("the right answer to %+v is %s", fault, outcome)
			}
		}
	})
}

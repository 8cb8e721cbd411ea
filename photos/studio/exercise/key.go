package exercise

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"plotsphere/photos/check"
	"plotsphere/photos/demo"
	"plotsphere/sphere/safefile"
)

// Key is an exercise's answers. It holds the truth itself, so it does not depend on what a seed gives in a later version.
type Key struct {
	Format int    `json:"exercise_key_format"`
	Seed   uint64 `json:"seed"`
	demo.Truth
}

const keyFormat = 1

// KeyBeside returns the usual place of a project's key.
func KeyBeside(dir string) string { return filepath.Clean(dir) + "-key.json" }

func (k *Key) save(path string) error {
	content, err := json.MarshalIndent(k, "", "  ")
	if err != nil {
		return err
	}
	return safefile.WriteBytes(path, content)
}

func readJSON[T Key | demo.Truth](path string, into *T) error {
	file, err := os.Open(path)
	if err != nil {
		return safefile.Cause(err)
	}
	defer file.Close()
	return json.NewDecoder(file).Decode(into)
}

// ReadKey reads a key that Make wrote.
func ReadKey(path string) (*Key, error) {
	var key Key
	err := readJSON(path, &key)
	if err == nil && key.Format == keyFormat {
		err = key.checkStates()
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot read the key %s: %w; choose the file that was made with the exercise", path, err)
	case key.Format > keyFormat:
		return nil, fmt.Errorf("%s is from a newer Plotsphere; update the program", path)
	case key.Format < 1 || len(key.Trees) == 0:
		return nil, fmt.Errorf("%s is not an answer key; choose the file that was made with the exercise", path)
	}
	return &key, nil
}

const sound = "present"

// Faults returns the faults that some photo shows.
func (k *Key) Faults() []demo.TrueTree {
	return slices.DeleteFunc(slices.Clone(k.Trees), func(t demo.TrueTree) bool { return t.State == sound || len(t.InViewFrom) == 0 })
}

// checkStates refuses a key in which an edit has left a tree with a state that no verdict could match.
func (k *Key) checkStates() error {
	for _, tree := range k.Trees {
		if state := check.Verdict(tree.State); tree.State != sound && (!slices.Contains(check.Verdicts, state) || !state.Flagged()) {
			return fmt.Errorf("tree %s has the unknown state %q", tree.ID, tree.State)
		}
	}
	return nil
}

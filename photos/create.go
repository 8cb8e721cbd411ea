package photos

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"plotsphere/sphere/safefile"
)

// stagingName is the folder in which a project is put together, so that a failure leaves no half of one.
const stagingName = ".unfinished"

// CheckNewFolder refuses a place where Create would not make a project.
func CheckNewFolder(dir string) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, os.ErrNotExist) {
		return safefile.CheckOutput(filepath.Clean(dir))
	}
	if err != nil {
		return fmt.Errorf("cannot make a project in %s: %w; choose a new or empty folder", dir, safefile.Cause(err))
	}
	if slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() != stagingName }) {
		return fmt.Errorf("%s is not empty; choose a new or empty folder for the project", dir)
	}
	if err := safefile.Probe(dir); err != nil {
		return safefile.Failure(dir, err)
	}
	return nil
}

// Create makes a project in a new or empty folder, and lets fill add to it. If that fails, nothing is left.
func Create(dir string, fill func(*Project) error) (err error) {
	if err := CheckNewFolder(dir); err != nil {
		return err
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	made, staging := os.Mkdir(dir, 0o755) == nil, filepath.Join(dir, stagingName)
	defer func() {
		if err != nil && made {
			_ = os.Remove(dir)
		}
	}()
	defer os.RemoveAll(staging)
	if err := errors.Join(os.RemoveAll(staging), os.MkdirAll(staging, 0o755)); err != nil {
		return safefile.Failure(dir, err)
	}
	empty, err := (&Document{Format: Format, Name: filepath.Base(dir), Points: []Point{}}).encode()
	if err := cmp.Or(err, safefile.WriteBytes(filepath.Join(staging, DocumentName), empty)); err != nil {
		return err
	}
	project, err := Open(staging)
	if err != nil {
		return err
	}
	if err := cmp.Or(fill(project), project.Close()); err != nil {
		return err
	}
	return moveUp(staging)
}

// moveUp moves a folder's content into its parent, the document last.
func moveUp(staging string) error {
	entries, err := os.ReadDir(staging)
	if err != nil {
		return err
	}
	move := func(name string) error {
		return os.Rename(filepath.Join(staging, name), filepath.Join(filepath.Dir(staging), name))
	}
	for _, entry := range entries {
		if entry.Name() != DocumentName && entry.Name() != lockName {
			if err := move(entry.Name()); err != nil {
				return err
			}
		}
	}
	return move(DocumentName)
}

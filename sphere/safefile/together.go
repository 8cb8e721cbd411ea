package safefile

import (
	"io"
	"os"
	"path/filepath"
	"syscall"
)

// Writer is Write, or the like of it that Together hands out.
type Writer func(path string, encode func(io.Writer) error) error

// Together replaces the files that fill writes into a folder only once all of them are whole.
// Until then they wait in a hidden folder, so a failure leaves none of them, and the old ones as they were.
func Together(folder string, fill func(Writer) error) error {
	waiting, err := os.MkdirTemp(folder, UnfinishedPrefix)
	if err != nil {
		return Failure("into "+folder, err)
	}
	defer os.RemoveAll(waiting)
	var paths []string
	err = fill(func(path string, encode func(io.Writer) error) error {
		if old, err := os.Stat(path); err == nil && old.IsDir() {
			return Failure(path, syscall.EISDIR)
		}
		paths = append(paths, path)
		return writeAs(path, filepath.Join(waiting, filepath.Base(path)), encode)
	})
	for i := 0; err == nil && i < len(paths); i++ {
		if err = os.Rename(filepath.Join(waiting, filepath.Base(paths[i])), paths[i]); err != nil {
			err = Failure(paths[i], err)
		}
	}
	return err
}

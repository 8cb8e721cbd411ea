// Package safefile writes files so that a failure leaves the old file whole and no input is lost.
package safefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/moby/sys/atomicwriter"
)

// Write replaces the file at path with what encode writes, in one step or not at all.
func Write(path string, encode func(io.Writer) error) error { return writeAs(path, path, encode) }

// writeAs is Write, with messages that call the file by the name that its user knows.
func writeAs(name, path string, encode func(io.Writer) error) error {
	var content bytes.Buffer
	if err := encode(&content); err != nil {
		return fmt.Errorf("cannot write %s: %w", name, err)
	}
	return replace(name, path, content.Bytes())
}

// UnfinishedPrefix starts the name that a file has while it is being written.
const UnfinishedPrefix = ".tmp-"

// WriteBytes replaces the file at path, in one step or not at all.
func WriteBytes(path string, content []byte) error { return replace(path, path, content) }

func replace(name, path string, content []byte) error {
	if err := atomicwriter.WriteFile(path, content, 0o644); err != nil {
		return Failure(name, err)
	}
	return nil
}

// Failure says why a file or folder could not be written, and the way out.
func Failure(path string, err error) error {
	remedy := ""
	switch {
	case DiskFull(err):
		remedy = "; free some space on that disk, and try again"
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		remedy = "; work in a folder that you may write to"
	}
	return fmt.Errorf("cannot write %s: %w%s", path, Cause(err), remedy)
}

// DiskFull reports whether a write failed for want of space, so that the next will too.
func DiskFull(err error) bool {
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT)
}

// Probe returns the reason, if any, why no file can be made in a folder.
func Probe(folder string) error {
	file, err := os.CreateTemp(folder, UnfinishedPrefix)
	if err != nil {
		return Cause(err)
	}
	return errors.Join(file.Close(), os.RemoveAll(file.Name()))
}

// CheckOutput refuses an output that is one of the inputs, or whose folder is missing or cannot be written.
// Call it before the work starts.
func CheckOutput(output string, inputs ...string) error {
	if folder, err := os.Stat(filepath.Dir(output)); err != nil || !folder.IsDir() {
		return fmt.Errorf("cannot write %s: there is no folder %s; create it first", output, filepath.Dir(output))
	}
	for _, input := range inputs {
		if Same(output, input) {
			return fmt.Errorf("%s is an input and is never overwritten; choose another name for the output", output)
		}
	}
	if err := Probe(filepath.Dir(output)); err != nil {
		return Failure(output, err)
	}
	return nil
}

// Same reports whether two paths lead to one existing file.
func Same(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

// Cause strips the system call and path from a file error, for a message that names the file itself.
func Cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

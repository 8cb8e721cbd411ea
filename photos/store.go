package photos

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"plotsphere/photos/safefile"
)

// store keeps content in a folder of the project and returns its path in the document.
// A stored file never changes: other content under the same name gets a numbered one.
func (p *Project) store(folder, name string, content []byte) (string, error) {
	if !p.Writable() {
		return "", fmt.Errorf("cannot add %s to %s: %w", name, p.Dir, ErrReadOnly)
	}
	if err := os.MkdirAll(p.Path(folder), 0o755); err != nil {
		return "", fmt.Errorf("cannot make %s: %w", p.Path(folder), safefile.Cause(err))
	}
	ending := path.Ext(name)
	relative := path.Join(folder, name)
	for n := 2; ; n++ {
		if _, err := os.Lstat(p.Path(relative)); err != nil {
			return relative, safefile.Write(p.Path(relative), func(w io.Writer) error {
				_, err := w.Write(content)
				return err
			})
		}
		if existing, err := os.ReadFile(p.Path(relative)); err == nil && bytes.Equal(existing, content) {
			return relative, nil
		}
		relative = path.Join(folder, fmt.Sprintf("%s-%d%s", strings.TrimSuffix(name, ending), n, ending))
	}
}

// storeCopy keeps a copy of a user's file, so that the project's folder is complete wherever it moves.
func (p *Project) storeCopy(folder, source string) (string, error) {
	content, err := os.ReadFile(source)
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", source, safefile.Cause(err))
	}
	return p.store(folder, filepath.Base(source), content)
}

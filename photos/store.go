package photos

import (
	"bytes"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"plotsphere/sphere/safefile"
)

// store keeps content in a folder of the project and returns its path in the document.
// A stored file never changes: other content under the same name gets a numbered one.
func (p *Project) store(folder, name string, content []byte) (string, error) {
	if !p.Writable() {
		return "", fmt.Errorf("cannot add %s to %s: %w", name, p.Dir, ErrReadOnly)
	}
	if err := p.makeFolder(folder); err != nil {
		return "", fmt.Errorf("cannot write into %s: %w", p.Path(folder), safefile.Cause(err))
	}
	ending := path.Ext(name)
	relative := path.Join(folder, name)
	for n := 2; ; n++ {
		if _, err := os.Lstat(p.Path(relative)); err != nil {
			return relative, safefile.WriteBytes(p.Path(relative), content)
		}
		if existing, err := os.ReadFile(p.Path(relative)); err == nil && bytes.Equal(existing, content) {
			return relative, nil
		}
		relative = path.Join(folder, fmt.Sprintf("%s-%d%s", strings.TrimSuffix(name, ending), n, ending))
	}
}

// makeFolder makes sure of a folder within the project's own. It refuses a link that leads out of that.
func (p *Project) makeFolder(folder string) error {
	root, err := os.OpenRoot(p.Dir)
	if err != nil {
		return err
	}
	defer root.Close()
	return root.MkdirAll(filepath.FromSlash(folder), 0o755)
}

// storePhoto keeps a copy of a user's photo, so that the project's folder is complete wherever it moves.
func (p *Project) storePhoto(source string) (stored, sum string, err error) {
	content, err := os.ReadFile(source)
	if err != nil {
		return "", "", fmt.Errorf("cannot read %s: %w", source, safefile.Cause(err))
	}
	stored, err = p.store("photos", filepath.Base(source), content)
	return stored, checksum(content), err
}

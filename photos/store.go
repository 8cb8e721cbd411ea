package photos

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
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
		return "", safefile.Failure("into "+p.Path(folder), err)
	}
	p.storing.Lock()
	defer p.storing.Unlock()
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

// discard deletes the files in a folder of the project that are of no more use. One that stays does no harm.
// It follows no link out of the project's own folder.
func (p *Project) discard(folder string, useless func(name string) bool) {
	root, err := os.OpenRoot(p.Dir)
	if err != nil {
		return
	}
	defer root.Close()
	entries, _ := fs.ReadDir(root.FS(), folder)
	for _, entry := range entries {
		if useless(entry.Name()) {
			_ = root.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}

// sweep deletes what a writer that was killed has left half written.
func (p *Project) sweep() {
	for _, folder := range []string{".", "plot", "photos", cacheFolder} {
		p.discard(folder, func(name string) bool { return strings.HasPrefix(name, safefile.UnfinishedPrefix) })
	}
}

func checksum(content []byte) string { return fmt.Sprintf("%.16x", sha256.Sum256(content)) }

// storePhoto keeps a copy of a user's photo, so that the project's folder is complete wherever it moves.
func (p *Project) storePhoto(source string) (stored, sum string, err error) {
	content, err := os.ReadFile(source)
	if err != nil {
		return "", "", fmt.Errorf("cannot read %s: %w", source, safefile.Cause(err))
	}
	stored, err = p.store("photos", filepath.Base(source), content)
	return stored, checksum(content), err
}

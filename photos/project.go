package photos

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"

	"plotsphere/photos/safefile"
)

// DocumentName is the document's file in a project's folder.
const DocumentName = "project.json"

const lockName = ".lock"

// ErrReadOnly is the cause when a project cannot be opened for writing, or an edit is refused for that reason.
var ErrReadOnly = errors.New("it can only be read")

// Project is an open project folder. It is safe for concurrent use.
type Project struct {
	Dir string

	lock    *flock.Flock // nil if the project is only read
	spheres sphereCache

	mu sync.Mutex
	history
	saver
}

// IsProject reports whether a path is a project's document, or a folder, which can only be meant as a project.
func IsProject(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (info.IsDir() || filepath.Base(path) == DocumentName)
}

// Read opens a project's folder, or its document, without the right to change it. It works beside a writer.
func Read(path string) (*Project, error) {
	p, err := locate(path)
	if err != nil {
		return nil, err
	}
	return p, p.load()
}

// Open opens a project for editing, and keeps other writers out until Close.
func Open(path string) (*Project, error) {
	p, err := locate(path)
	if err != nil {
		return nil, err
	}
	p.lock = flock.New(p.Path(lockName), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	if locked, err := p.lock.TryLock(); err != nil {
		return nil, fmt.Errorf("%s cannot be written (%w), so %w", path, safefile.Cause(err), ErrReadOnly)
	} else if !locked {
		return nil, fmt.Errorf("%s is open in another Plotsphere; until that closes it, %w", path, ErrReadOnly)
	}
	if err := p.load(); err != nil {
		return nil, errors.Join(err, p.lock.Unlock())
	}
	return p, nil
}

func locate(path string) (*Project, error) {
	if filepath.Base(path) == DocumentName {
		path = filepath.Dir(path)
	}
	if _, err := os.Stat(filepath.Join(path, DocumentName)); err != nil {
		if errors.Is(err, fs.ErrPermission) {
			return nil, fmt.Errorf("cannot open %s: %w", path, safefile.Cause(err))
		}
		return nil, fmt.Errorf("%s is not a project: it is no folder with a %s; make a new project first", path, DocumentName)
	}
	dir, err := filepath.Abs(path)
	return &Project{Dir: dir}, err
}

// Path returns the place on disk of a path in the document.
func (p *Project) Path(relative string) string {
	return filepath.Join(p.Dir, filepath.FromSlash(relative))
}

// Writable reports whether the project takes edits.
func (p *Project) Writable() bool { return p.lock != nil }

// Document returns the document as it is now. It stays as it is, and the caller must not change it.
func (p *Project) Document() *Document {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.current
}

// Files returns every file that the project stores apart from its cache, so that no output overwrites one.
func (p *Project) Files() []string {
	doc := p.Document()
	files := []string{p.Path(DocumentName)}
	if doc.Stand != nil {
		files = append(files, p.Path(doc.Stand.Trees), p.Path(doc.Stand.Terrain))
	}
	for _, point := range doc.Points {
		for _, visit := range point.Visits {
			files = append(files, p.PhotoPaths(visit.Capture)...)
		}
	}
	return files
}

// Close saves what is unsaved and lets other writers in. After an error the project is still open.
func (p *Project) Close() error {
	if !p.Writable() {
		return nil
	}
	if err := p.Save(); err != nil {
		return err
	}
	p.pruneCache()
	return p.lock.Unlock()
}

func (p *Project) load() error {
	path := p.Path(DocumentName)
	content, err := os.ReadFile(path)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", path, safefile.Cause(err))
	}
	doc, err := decodeDocument(content)
	if err != nil {
		return fmt.Errorf("cannot open %s: %w", path, err)
	}
	if doc.Stand != nil {
		if err := p.restoreStand(doc.Stand); err != nil {
			return err
		}
	}
	p.current, p.saved = doc, doc
	return nil
}

func decodeDocument(content []byte) (*Document, error) {
	damaged := func(cause error) error { return fmt.Errorf("it is damaged (%w); repair it or restore a copy", cause) }
	var version struct{ Format int }
	if err := json.Unmarshal(content, &version); err != nil {
		return nil, damaged(err)
	}
	if version.Format > Format {
		return nil, fmt.Errorf("it has format %d, and this program reads up to %d; use a newer Plotsphere", version.Format, Format)
	}
	if version.Format < 1 {
		return nil, errors.New("it is not a Plotsphere document: it names no format")
	}
	var doc Document
	decoder := json.NewDecoder(bytes.NewReader(content))
	decoder.DisallowUnknownFields() // the next save would drop them
	if err := decoder.Decode(&doc); err != nil {
		return nil, damaged(err)
	}
	if err := doc.check(); err != nil {
		return nil, damaged(err)
	}
	return &doc, nil
}

func (d *Document) encode(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(d)
}

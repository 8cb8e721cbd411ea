package photos

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"

	"plotsphere/sphere/safefile"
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
	storing sync.Mutex // held from the choice of a stored file's name until it is written

	mu sync.Mutex
	history
	saver
}

// IsProject reports whether a path is a project's document, or a folder, which can only be meant as a project.
func IsProject(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (info.IsDir() || filepath.Base(path) == DocumentName)
}

// HoldsProject reports whether a folder has a project's document.
func HoldsProject(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, DocumentName))
	return err == nil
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
	p, err := lock(path)
	if err != nil {
		return nil, err
	}
	if err := p.load(); err != nil {
		return nil, errors.Join(err, p.lock.Unlock())
	}
	p.sweep()
	return p, nil
}

func lock(path string) (*Project, error) {
	p, err := locate(path)
	if err != nil {
		return nil, err
	}
	if info, err := os.Lstat(p.Path(lockName)); err == nil && !info.Mode().IsRegular() { // a link would be followed out of the folder
		return nil, fmt.Errorf("%s is not a plain file; until it is deleted, %w", p.Path(lockName), ErrReadOnly)
	}
	p.lock = flock.New(p.Path(lockName), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	locked, err := false, safefile.Probe(p.Dir) // the lock's file may be writable in a folder that is not
	if err == nil {
		locked, err = p.lock.TryLock()
	}
	if err != nil {
		return nil, fmt.Errorf("%s cannot be written (%w); until it is copied to a folder of your own, %w", path, safefile.Cause(err), ErrReadOnly)
	} else if !locked {
		return nil, fmt.Errorf("%s is open in another Plotsphere; until that closes it, %w", path, ErrReadOnly)
	}
	return p, nil
}

func locate(path string) (*Project, error) {
	if filepath.Base(path) == DocumentName {
		path = filepath.Dir(path)
	}
	_, noCopy := os.Stat(filepath.Join(path, lastGoodName))
	if _, err := os.Stat(filepath.Join(path, DocumentName)); err != nil && noCopy != nil {
		if errors.Is(err, fs.ErrPermission) {
			return nil, fmt.Errorf("cannot open %s: %w", path, safefile.Cause(err))
		}
		if _, err := os.Stat(path); err != nil {
			return nil, fmt.Errorf("there is no project at %s; if it was moved or renamed, open it where it is now", path)
		}
		return nil, fmt.Errorf("there is no %s in %s, so it is not a project; choose a project's own folder, or make a new project", DocumentName, path)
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
	files := []string{p.Path(DocumentName)}
	for _, relative := range p.Document().files() {
		files = append(files, p.Path(relative))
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

// Abandon lets other writers in without saving, after a Close that failed.
func (p *Project) Abandon() error { return p.lock.Unlock() }

func (p *Project) load() error {
	path := p.Path(DocumentName)
	content, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot read %s: %w", path, safefile.Cause(err))
	}
	doc, err := decodeDocument(content)
	if errors.Is(err, errNewerFormat) {
		return fmt.Errorf("cannot open %s: %w", path, err)
	} else if err != nil {
		if _, exists := p.lastGood(); exists {
			return fmt.Errorf("%s is damaged (%w), but %w", path, err, ErrRecoverable)
		}
		return fmt.Errorf("%s is damaged (%w); correct it, or restore a copy", path, err)
	}
	if doc.Stand != nil {
		if err := p.restoreStand(doc.Stand); err != nil {
			return err
		}
	}
	for _, own := range doc.Models {
		if err := p.restoreModel(own); err != nil {
			return fmt.Errorf("%w; restore it, or delete its entry from %s", err, path)
		}
	}
	p.current, p.saved = doc, doc
	return nil
}

package photos

import (
	"sync"

	"plotsphere/sphere/safefile"
)

type saver struct {
	writing sync.Mutex // held during a write, and taken before Project.mu
	outcome error      // of the latest write; guarded by writing
	saved   *Document
	queued  bool
	onSave  func(error)
}

// OnSave sets a function that hears, on another goroutine, how each save in the background ended.
func (p *Project) OnSave(report func(error)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.onSave = report
}

// Saved reports whether every edit is on disk.
func (p *Project) Saved() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.saved == p.current
}

// autosave queues one save, which takes all edits made before it starts. The caller holds p.mu.
func (p *Project) autosave() {
	if p.queued {
		return
	}
	p.queued = true
	report := p.onSave
	go func() {
		if err := p.saveIfQueued(); report != nil {
			report(err)
		}
	}()
}

// saveIfQueued writes nothing if Save came first. Trying again after its failure could outlast the lock, or the process.
func (p *Project) saveIfQueued() error {
	p.writing.Lock()
	defer p.writing.Unlock()
	p.mu.Lock()
	queued := p.queued
	p.mu.Unlock()
	if queued {
		p.outcome = p.write()
	}
	return p.outcome
}

// Save returns once the document is on disk. After a failure the old file is whole, and Save may be tried again.
func (p *Project) Save() error {
	p.writing.Lock()
	defer p.writing.Unlock()
	p.outcome = p.write()
	return p.outcome
}

// write puts the document on disk, unless it is there. The caller holds p.writing.
func (p *Project) write() error {
	p.mu.Lock()
	doc, saved := p.current, p.saved
	p.queued = false
	p.mu.Unlock()
	if doc == saved {
		return nil
	}
	content, err := doc.encode()
	if err != nil {
		return err
	}
	for _, name := range []string{DocumentName, lastGoodName} {
		if err := safefile.WriteBytes(p.Path(name), content); err != nil {
			return err
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.saved = doc
	return nil
}

package photos

import "fmt"

// Edit is one change to the document.
type Edit struct {
	Name string // what Undo and Redo call it, such as "move P1"
	// Gesture, unless empty, joins the edit with the one before into one step if that has the same gesture.
	Gesture string
	Change  func(*Document) error
}

// Together returns one edit that makes several, or none of them.
func Together(name string, edits ...Edit) Edit {
	return Edit{Name: name, Change: func(d *Document) error {
		for _, edit := range edits {
			if err := edit.Change(d); err != nil {
				return err
			}
		}
		return nil
	}}
}

// step is the document on the other side of an edit.
type step struct {
	name string
	doc  *Document
}

type history struct {
	current      *Document
	past, future []step
	gesture      string
}

// Apply is the only way in which the document changes. An edit that fails changes nothing;
// one that succeeds can be undone, and is saved in the background.
func (p *Project) Apply(edit Edit) error {
	if !p.Writable() {
		return fmt.Errorf("cannot %s in %s: %w", edit.Name, p.Dir, ErrReadOnly)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	changed := p.current.clone()
	err := edit.Change(changed)
	if err == nil {
		err = changed.check()
	}
	if err != nil {
		return fmt.Errorf("cannot %s: %w", edit.Name, err)
	}
	if edit.Gesture == "" || edit.Gesture != p.gesture {
		p.past = append(p.past, step{edit.Name, p.current})
	}
	p.current, p.future, p.gesture = changed, nil, edit.Gesture
	p.autosave()
	return nil
}

// Undo takes the last edit back and returns its name, or "" if there is none.
func (p *Project) Undo() string { return p.travel(&p.past, &p.future) }

// Redo makes the last undone edit again and returns its name, or "" if there is none.
func (p *Project) Redo() string { return p.travel(&p.future, &p.past) }

func (p *Project) travel(from, to *[]step) string {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(*from) == 0 {
		return ""
	}
	last := (*from)[len(*from)-1]
	*from, *to = (*from)[:len(*from)-1], append(*to, step{last.name, p.current})
	p.current, p.gesture = last.doc, ""
	p.autosave()
	return last.name
}

// CanUndo reports whether there is an edit to take back.
func (p *Project) CanUndo() bool { return p.holdsAny(&p.past) }

// CanRedo reports whether there is an undone edit to make again.
func (p *Project) CanRedo() bool { return p.holdsAny(&p.future) }

func (p *Project) holdsAny(steps *[]step) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(*steps) > 0
}

package photos

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"plotsphere/photos/measure"
)

// editAnnotations hands change a copy whose lists it may edit.
func editAnnotations(name string, change func(*Annotations) error) Edit {
	return Edit{Name: name, Change: func(d *Document) error {
		d.Annotations = d.Drawn().clone()
		return change(d.Annotations)
	}}
}

func (a Annotations) clone() *Annotations {
	a.Labels, a.List, a.Deleted = slices.Clone(a.Labels), slices.Clone(a.List), slices.Clone(a.Deleted)
	return &a
}

func (a *Annotations) index(id string) int {
	return slices.IndexFunc(a.List, func(one *Annotation) bool { return one.ID == id })
}

// PutAnnotations returns the edit that adds annotations, or replaces those with their ids.
func PutAnnotations(name string, annotations ...Annotation) Edit {
	return editAnnotations(name, func(a *Annotations) error {
		for _, one := range annotations {
			one.Tree, one.Note = strings.TrimSpace(one.Tree), strings.TrimSpace(one.Note)
			if at := a.index(one.ID); at >= 0 {
				a.List[at] = &one
			} else {
				a.List = append(a.List, &one)
			}
		}
		return nil
	})
}

// RemoveAnnotation returns the edit that deletes an annotation.
func RemoveAnnotation(id string) Edit {
	return editAnnotations("delete the annotation", func(a *Annotations) error {
		at := a.index(id)
		if at < 0 {
			return errors.New("there is no annotation " + id)
		}
		a.List, a.Deleted = slices.Delete(a.List, at, at+1), append(a.Deleted, id)
		return nil
	})
}

// SetFactor returns the edit that chooses the basal area factor of the angle counts.
func SetFactor(factor measure.Factor) Edit {
	return editAnnotations("set the basal area factor", func(a *Annotations) error {
		a.Factor = factor
		return nil
	})
}

// SetLevelGround returns the edit that says whether a project without terrain stands on level ground.
func SetLevelGround(level bool) Edit {
	return editAnnotations("say whether the ground is level", func(a *Annotations) error {
		a.LevelGround = level
		return nil
	})
}

// Detached counts the annotations whose photos no visit has.
func (d *Document) Detached() (count int) {
	if len(d.Drawn().List) == 0 {
		return 0
	}
	holders := d.holders()
	for _, one := range d.Drawn().List {
		if _, held := holders.of(one); !held {
			count++
		}
	}
	return count
}

// DetachedNotice returns what to tell the user if a change to the visits has left annotations without their photos, or "".
func DetachedNotice(before, after *Document) string {
	if before == nil || after == nil || before.Annotations != after.Annotations {
		return ""
	}
	more := after.Detached() - before.Detached()
	if more <= 0 {
		return ""
	}
	return fmt.Sprintf("the photos that are no longer in use have %s, which the project keeps but does not show; undo, or add those photos again, to bring them back",
		Counted(more, "annotation"))
}

// Counted returns a number with its noun, which takes an s in the plural.
func Counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

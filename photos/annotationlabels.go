package photos

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"plotsphere/photos/tabular"
)

// Label is a word of the project's vocabulary.
type Label struct {
	Name     string `json:"name"`
	Key      string `json:"key,omitempty"`       // a digit or a capital letter
	OnGround bool   `json:"on_ground,omitempty"` // what bears it lies on the ground, and can be measured there
}

// ToolKeys are the letters that drawing needs, and that no label can have.
const ToolKeys = "ABCDFGHLNPSTVZ"

var usualLabels = []Label{
	{"stem", "1", false}, {"dead stem", "2", false}, {"damage", "3", false}, {"cavity", "4", false}, {"fungus", "5", false},
	{"lying deadwood", "6", true}, {"regeneration", "7", true}, {"canopy gap", "8", false}, {"other", "9", false},
}

// LabelIndex finds a label in any letter case, or returns -1.
func (a *Annotations) LabelIndex(name string) int { return labelIndex(a.Labels, name) }

func labelIndex(labels []Label, name string) int {
	return slices.IndexFunc(labels, func(l Label) bool { return strings.EqualFold(l.Name, name) })
}

func keyIndex(labels []Label, key string) int {
	return slices.IndexFunc(labels, func(l Label) bool { return l.Key == key })
}

func checkLabels(labels []Label) error {
	const most = 500
	if len(labels) < 1 || len(labels) > most {
		return fmt.Errorf("the vocabulary needs 1 to %d labels", most)
	}
	for i, label := range labels {
		switch key := label.Key; {
		case label.Name == "":
			return errors.New("a label needs a name")
		case labelIndex(labels, label.Name) != i:
			return fmt.Errorf("there is a label %q already", label.Name)
		case key == "":
		case len(key) != 1 || strings.Contains(ToolKeys, key) || (key < "0" || key > "9") && (key < "A" || key > "Z"):
			return fmt.Errorf("%q cannot be a label's key; choose a digit, or a letter that is not one of %s", key, ToolKeys)
		case keyIndex(labels, key) != i:
			return fmt.Errorf("the key %s cannot be both %q and %q", key, labels[keyIndex(labels, key)].Name, label.Name)
		}
	}
	return nil
}

// SetLabel returns the edit that changes the label of a name, in the annotations too, or adds it if there is none.
func SetLabel(name string, label Label) Edit {
	label.Name, label.Key = strings.TrimSpace(label.Name), strings.ToUpper(strings.TrimSpace(label.Key))
	return editAnnotations("change the labels", func(a *Annotations) error {
		at := a.LabelIndex(name)
		if at < 0 {
			a.Labels = append(a.Labels, label)
			return nil
		}
		for i, one := range a.List {
			if a.LabelIndex(one.Label) == at {
				renamed := *one
				renamed.Label, a.List[i] = label.Name, &renamed
			}
		}
		a.Labels[at] = label
		return nil
	})
}

// RemoveLabel returns the edit that removes a label that no annotation has.
func RemoveLabel(name string) Edit {
	return editAnnotations("remove the label", func(a *Annotations) error {
		at := a.LabelIndex(name)
		if at < 0 {
			return fmt.Errorf("there is no label %q", name)
		}
		if slices.ContainsFunc(a.List, func(one *Annotation) bool { return a.LabelIndex(one.Label) == at }) {
			return fmt.Errorf("annotations are labelled %q; relabel them first, or rename the label", name)
		}
		a.Labels = slices.Delete(a.Labels, at, at+1)
		return nil
	})
}

// LabelTable lists a vocabulary.
func LabelTable(labels []Label) tabular.Table {
	return tabular.Of("labels", []tabular.Field[Label]{
		tabular.Words("label", "its name", func(l Label) string { return l.Name }),
		tabular.Words("key", "its shortcut in the window", func(l Label) string { return l.Key }),
		tabular.Words("on_ground", "whether what bears it is measured on the ground", func(l Label) string { return fmt.Sprint(l.OnGround) }),
	}, labels)
}

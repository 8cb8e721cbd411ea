package photos

import (
	"fmt"

	"plotsphere/photos/tabular"
)

// Disagreement is one thing about an annotation on which two people differ.
type Disagreement struct {
	ID, Point, About string
	Annotation       string // in words by which a person finds it
	Mine, Theirs     string
	Kept             string // mine, theirs, or both if they are two annotations of one thing
}

// Merged is what a merge did, or would do.
type Merged struct {
	Added         int            `json:"added"`
	Changed       int            `json:"changed"`
	Unchanged     int            `json:"unchanged"`
	Detached      int            `json:"detached"` // of those added, the ones whose photos no visit has
	Disagreements []Disagreement `json:"-"`
}

// String sums a merge up.
func (m *Merged) String() string {
	text := fmt.Sprintf("%s added, %d changed, %d unchanged; %s", Counted(m.Added, "annotation"), m.Changed, m.Unchanged, Counted(len(m.Disagreements), "disagreement"))
	if m.Detached > 0 {
		text += fmt.Sprintf(". The project lacks the photos of %d; they show once those are added", m.Detached)
	}
	return text
}

// Table lists the disagreements.
func (m *Merged) Table() tabular.Table {
	type row = Disagreement
	return tabular.Of("disagreements", []tabular.Field[row]{
		tabular.Words("id", "the annotation", func(d row) string { return d.ID }),
		tabular.Words("point", "its photo point", func(d row) string { return d.Point }),
		tabular.Words("annotation", "its label, tree and bearing", func(d row) string { return d.Annotation }),
		tabular.Words("about", "what differs", func(d row) string { return d.About }),
		tabular.Words("mine", "as this project had it", func(d row) string { return d.Mine }),
		tabular.Words("theirs", "as the other side has it", func(d row) string { return d.Theirs }),
		tabular.Words("kept", "mine, theirs or both", func(d row) string { return d.Kept }),
	}, m.Disagreements)
}

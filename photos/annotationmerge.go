package photos

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"plotsphere/photos/tabular"
	"plotsphere/sphere"
)

// Preference says whose version a merge keeps where two disagree.
type Preference string

// The preferences.
const (
	PreferMine   Preference = "mine"
	PreferTheirs Preference = "theirs"
	PreferNewer  Preference = "newer"
)

// Preferences lists them, the default first.
var Preferences = []Preference{PreferMine, PreferTheirs, PreferNewer}

// MergeAnnotations returns the edit that merges others' annotations in by their ids, and says in report what it did.
func MergeAnnotations(theirs *Annotations, prefer Preference, report *Merged) Edit {
	return Edit{Name: "merge the annotations", Change: func(d *Document) error {
		d.Annotations, *report = d.Merge(theirs, prefer)
		return nil
	}}
}

type merger struct {
	Merged
	mine    *Annotated
	holders holders
	prefer  Preference
}

// Merge returns the annotations as they would be after a merge. The document stays as it is.
func (d *Document) Merge(theirs *Annotations, prefer Preference) (*Annotations, Merged) {
	m, merged := &merger{mine: d.Annotated(), holders: d.holders(), prefer: prefer}, d.Drawn().clone()
	index, deletedHere, deletedThere := map[string]int{}, setOfIDs(merged.Deleted), setOfIDs(theirs.Deleted)
	for i, one := range merged.List {
		index[one.ID] = i
	}
	for _, their := range theirs.List {
		one := *their
		delete(deletedThere, one.ID) // what they have is not deleted, whatever an edited file says
		at, known := index[one.ID]
		switch {
		case known:
			one = m.reconcile(&m.mine.All[at], one)
			merged.List[at] = &one
		case deletedHere[one.ID] && !m.disagree(m.place(&one), "deletion", "deleted", "kept", prefer == PreferTheirs):
			continue
		default:
			m.add(m.place(&one))
			merged.List = append(merged.List, &one)
			delete(deletedHere, one.ID)
		}
		one.Label = merged.adoptLabel(one.Label, theirs.Labels)
	}
	merged.Deleted = slices.DeleteFunc(merged.Deleted, func(id string) bool { return !deletedHere[id] })
	merged.List = slices.DeleteFunc(merged.List, func(one *Annotation) bool {
		gone := deletedThere[one.ID] && m.disagree(m.place(one), "deletion", "kept", "deleted", prefer == PreferTheirs)
		if gone {
			merged.Deleted = append(merged.Deleted, one.ID)
		}
		return gone
	})
	return merged, m.Merged
}

func setOfIDs(ids []string) map[string]bool {
	set := map[string]bool{}
	for _, id := range ids {
		set[id] = true
	}
	return set
}

// adoptLabel returns a label's name as the vocabulary spells it, adding it from another vocabulary if it is new.
func (a *Annotations) adoptLabel(name string, theirs []Label) string {
	if at := a.LabelIndex(name); at >= 0 {
		return a.Labels[at].Name
	}
	label := Label{Name: name}
	if at := labelIndex(theirs, name); at >= 0 {
		if label = theirs[at]; keyIndex(a.Labels, label.Key) >= 0 {
			label.Key = ""
		}
	}
	a.Labels = append(a.Labels, label)
	return label.Name
}

func (m *merger) place(one *Annotation) *Placed {
	if in, held := m.holders.of(one); held {
		return &Placed{one, in.point, in.visit, in.Vertices(one)}
	}
	return &Placed{Annotation: one}
}

// disagree notes a disagreement, and returns whether their side is taken.
func (m *merger) disagree(p *Placed, about, mine, theirs string, takeTheirs bool) bool {
	kept := map[bool]Preference{false: PreferMine, true: PreferTheirs}[takeTheirs]
	m.note(p, about, mine, theirs, string(kept))
	return takeTheirs
}

func (m *merger) note(p *Placed, about, mine, theirs, kept string) {
	m.Disagreements = append(m.Disagreements, Disagreement{p.ID, p.Point, about, p.Where(), mine, theirs, kept})
}

// reconcile returns one annotation for two versions. What I left empty is filled in without a disagreement, unless I emptied it later.
func (m *merger) reconcile(mine *Placed, theirs Annotation) Annotation {
	one, take := *mine.Annotation, m.prefer == PreferTheirs || m.prefer == PreferNewer && theirs.Time.After(mine.Time)
	changed := false
	settle := func(about, my, their string, adopt func()) {
		if my != their && (my == "" && !theirs.Time.Before(mine.Time) || m.disagree(mine, about, my, their, take)) {
			adopt()
			changed = true
		}
	}
	metres := func(taped float64) string { return tabular.Number(valueIf(taped > 0, taped), 3).Text }
	if !strings.EqualFold(one.Label, theirs.Label) {
		settle("label", one.Label, theirs.Label, func() { one.Label = theirs.Label })
	}
	settle("tree", one.Tree, theirs.Tree, func() { one.Tree = theirs.Tree })
	settle("note", one.Note, theirs.Note, func() { one.Note = theirs.Note })
	settle("taped range", metres(one.Taped), metres(theirs.Taped), func() { one.Taped = theirs.Taped })
	if placed := m.place(&theirs); !samePlace(mine, placed) {
		settle("place", describePlace(mine), describePlace(placed), func() {
			one.Shape, one.Visit, one.Photos, one.Spots = theirs.Shape, theirs.Visit, theirs.Photos, theirs.Spots
		})
	}
	if !changed {
		m.Unchanged++
		return one
	}
	if m.Changed++; theirs.Time.After(one.Time) {
		one.Observer, one.Time = theirs.Observer, theirs.Time
	}
	return one
}

func samePlace(a, b *Placed) bool {
	const rounding = 0.003 * sphere.Degree
	if a.Shape != b.Shape || setOf(a.Photos) != setOf(b.Photos) || a.In == nil || b.In == nil {
		return describePlace(a) == describePlace(b)
	}
	return slices.Equal(a.Photos, b.Photos) && slices.Equal(a.Spots, b.Spots) ||
		slices.EqualFunc(a.Vertices, b.Vertices, func(x, y Vertex) bool { return x.Part == y.Part && x.Toward.Angle(y.Toward) < rounding })
}

func describePlace(p *Placed) string {
	return fmt.Sprint(p.Shape, " ", cmp.Or(formatVertices(p.Vertices), formatSpots(p.Spots)))
}

// add counts a new annotation, and notes where it marks a stem of mine but says something else of it.
func (m *merger) add(theirs *Placed) {
	if m.Added++; theirs.In == nil {
		m.Detached++
		return
	}
	if theirs.Shape != StemShape {
		return
	}
	for i := range m.mine.All {
		mine := &m.mine.All[i]
		if mine.In != theirs.In || mine.Shape != StemShape || mine.Vertices[0].Toward.Dot(theirs.Vertices[0].Toward) < 0.8 {
			continue
		}
		unlike := mine.Label != theirs.Label || mine.Tree != theirs.Tree && mine.Tree != "" && theirs.Tree != ""
		if unlike && mine.edges().SameStem(theirs.edges()) {
			m.note(mine, "the same stem as "+theirs.ID, mine.Title(), theirs.Title(), "both")
		}
	}
}

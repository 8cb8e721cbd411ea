package photos

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"plotsphere/photos/measure"
	"plotsphere/scene/plot"
	"plotsphere/sphere"
)

// Placed is an annotation where its visit's stitch and pose put it.
type Placed struct {
	*Annotation
	Point    string
	In       *Visit   // nil if it is detached
	Vertices []Vertex // nil if it is detached
}

// Directions returns where the vertices point.
func (p *Placed) Directions() []sphere.Vec {
	directions := make([]sphere.Vec, len(p.Vertices))
	for i, vertex := range p.Vertices {
		directions[i] = vertex.Toward
	}
	return directions
}

// Centre returns the middle of an annotation that is not detached; for a stem, that of its edges.
func (p *Placed) Centre() sphere.Vec {
	if p.Shape == StemShape {
		return p.edges().Centre
	}
	return measure.Middle(p.Directions())
}

// edges returns a stem's centre, width and error alone.
func (p *Placed) edges() (s measure.Sight) {
	s.Centre, s.Width = measure.Span(p.Vertices[0].Toward, p.Vertices[1].Toward)
	s.SD = max(p.Vertices[0].SD, p.Vertices[1].SD)
	return s
}

// Title returns the label, and the tree if there is one.
func (a *Annotation) Title() string { return strings.TrimSpace(a.Label + " " + a.Tree) }

// Where returns the title with the bearing, by which a person tells an annotation from others of its label.
func (p *Placed) Where() string {
	if p.In == nil {
		return p.Title()
	}
	return fmt.Sprintf("%s at %.0f°", p.Title(), sphere.Bearing(sphere.Azimuth(p.Centre())).Degrees())
}

// InDoubt reports whether it is a stem whose edges should be looked at.
func (p *Placed) InDoubt() bool { return p.In != nil && p.Shape == StemShape && p.edges().Doubtful() }

// Annotated is a document's annotations, placed. It never changes, and is safe for concurrent use.
type Annotated struct {
	Doc *Document
	All []Placed // in the document's order

	byTree     map[string][]*Placed
	hasTerrain func() bool
	registered func() map[string]*Registration // by visit
	treeIndex  func() map[*plot.Census]map[string]int
}

// Annotated places the annotations.
func (d *Document) Annotated() *Annotated {
	a, holders := &Annotated{Doc: d, All: make([]Placed, len(d.Drawn().List)), byTree: map[string][]*Placed{}}, d.holders()
	for i, one := range d.Drawn().List {
		a.All[i].Annotation = one
		if in, held := holders.of(one); held {
			a.All[i] = Placed{one, in.point, in.visit, in.Vertices(one)}
			a.byTree[one.Tree] = append(a.byTree[one.Tree], &a.All[i])
		}
	}
	a.hasTerrain, a.treeIndex = sync.OnceValue(d.HasTerrain), sync.OnceValue(a.indexLinkedTrees)
	a.registered = sync.OnceValue(func() map[string]*Registration {
		registered := map[string]*Registration{}
		for _, visit := range d.Photographed() {
			registered[visit.ID] = d.Registered(visit)
		}
		return registered
	})
	return a
}

// HasTerrain reports whether the project was told anything about the ground.
func (d *Document) HasTerrain() bool {
	return slices.ContainsFunc(d.Plot().Terrain.Z, func(z float64) bool { return z != 0 })
}

func (a *Annotated) indexLinkedTrees() map[*plot.Census]map[string]int {
	linked := map[string]bool{}
	for id := range a.byTree {
		linked[id] = true
	}
	index, censuses := map[*plot.Census]map[string]int{}, a.Doc.Plot().Censuses
	for c := range censuses {
		index[&censuses[c]] = treeIndex(&censuses[c], linked)
	}
	return index
}

// Linked returns the tree that an annotation is linked to, in the census of its photo's date, or nil.
func (a *Annotated) Linked(p *Placed) *plot.Tree {
	if p.In == nil || p.Tree == "" {
		return nil
	}
	census := a.Doc.CensusOf(p.In)
	if i, mapped := a.treeIndex()[census][p.Tree]; mapped {
		return &census.Trees[i]
	}
	return nil
}

// Find returns the annotation with an id, or nil.
func (a *Annotated) Find(id string) *Placed {
	if at := a.Doc.Drawn().index(id); at >= 0 {
		return &a.All[at]
	}
	return nil
}

// Filter chooses annotations. A part that is empty lets all through.
type Filter struct {
	Visit    string // an id
	Point    string
	Label    string
	Words    string // each must occur in the label, shape, tree, note, observer or point, or be the id
	Detached bool   // only those without their photos
}

// Select returns the annotations that pass a filter, oldest first.
func (a *Annotated) Select(f Filter) (chosen []*Placed) {
	words := strings.Fields(strings.ToLower(f.Words))
	for i := range a.All {
		p := &a.All[i]
		if f.Visit != "" && (p.In == nil || p.In.ID != f.Visit) || f.Detached && p.In != nil ||
			f.Point != "" && !strings.EqualFold(p.Point, f.Point) || f.Label != "" && !strings.EqualFold(p.Label, f.Label) {
			continue
		}
		if len(words) > 0 {
			text := strings.ToLower(strings.Join([]string{p.Label, string(p.Shape), p.Tree, p.Note, p.Observer, p.Point}, " "))
			if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) && word != p.ID }) {
				continue
			}
		}
		chosen = append(chosen, p)
	}
	return chosen
}

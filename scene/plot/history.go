package plot

import (
	"fmt"
	"iter"
)

// History follows trees from census to census. The zero value has seen none.
type History struct{ last map[string]sighting }

type sighting struct {
	tree   *Tree
	census string
}

// Follow takes in the next census, and yields the index of each tree that has changed as
// no tree can, with what it did.
func (h *History) Follow(census *Census) iter.Seq2[int, string] {
	const farthest = 2 // metres between two surveys of one stem
	if h.last == nil {
		h.last = make(map[string]sighting, len(census.Trees))
	}
	return func(yield func(int, string) bool) {
		for i := range census.Trees {
			t := &census.Trees[i]
			before, seen := h.last[t.ID]
			h.last[t.ID] = sighting{t, census.Label}
			if !seen {
				continue
			}
			var finding string
			switch was, moved := before.tree, t.Position().Sub(before.tree.Position()).Norm(); {
			case t.Status == Living && was.Status != Living:
				finding = fmt.Sprintf("tree %s is alive again in %s, after it was %s in census %s", t.ID, census.Label, was.Status, before.census)
			case moved > farthest && t.Status.Standing():
				finding = fmt.Sprintf("tree %s moves %.1f m from %s to %s", t.ID, moved, before.census, census.Label)
			case t.Status == Living && t.BreastDiameterCM() < 0.75*was.BreastDiameterCM()-1:
				finding = fmt.Sprintf("tree %s shrinks from %g cm in %s to %g cm in %s", t.ID, was.DiameterCM, before.census, t.DiameterCM, census.Label)
			}
			if finding != "" && !yield(i, finding) {
				return
			}
		}
	}
}

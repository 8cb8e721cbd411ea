package photos

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"plotsphere/photos/measure"
	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/sphere"
)

// Link is a tree that an annotation may be on: one of the census, or a stem that is marked from another point.
type Link struct {
	Tree        string  // empty for a marked stem that has no name yet
	Stem        *Placed // nil for a tree of the census
	Description string
	misfit      float64 // in standard deviations
}

// LikelyLinks returns the trees that an annotation may be on, the likeliest first.
func (a *Annotated) LikelyLinks(p *Placed, forest *scene.Forest) []Link {
	const most, worst = 6, 4
	if p.In == nil {
		return nil
	}
	sight := a.Sight(p)
	links := append(mappedLinks(sight, forest), a.markedLinks(p, sight)...)
	slices.SortStableFunc(links, func(x, y Link) int { return cmp.Compare(x.misfit, y.misfit) })
	var best []Link
	for _, link := range links {
		offered := link.Tree != "" && slices.ContainsFunc(best, func(other Link) bool { return other.Tree == link.Tree })
		if !offered && link.misfit <= worst && len(best) < most {
			best = append(best, link)
		}
	}
	return best
}

func mappedLinks(s measure.Sight, forest *scene.Forest) (links []Link) {
	const reach, mapSD = 30, 0.2 // metres
	if !s.Fixed() {
		return nil
	}
	for i := range forest.Near(plot.Point{X: s.Eye.X, Y: s.Eye.Y}, reach) {
		tree := &forest.Census.Trees[i]
		to := sphere.Vec{X: tree.X - s.Eye.X, Y: tree.Y - s.Eye.Y}
		metres, radius := max(to.Norm(), 0.01), tree.BreastDiameterCM()/200
		turn := (sphere.Azimuth(to) - sphere.Azimuth(s.Centre)).Normalized().Abs()
		aside := max(0, metres*turn.Radians()-radius) / math.Hypot(math.Hypot(mapSD, s.PositionSD), metres*s.HeadingSD.Radians())
		unlike := metres / 15 // with nothing else to go by, the nearer hides the further
		if s.Width > 0 {
			unlike += math.Abs(math.Log(s.Width.Radians()*metres/2/radius)) / math.Hypot(0.25, s.PositionSD/metres)
		}
		if !forest.Stands(i) {
			unlike++
		}
		description := fmt.Sprintf("%s: %s, %.0f cm, %.1f m away", tree.ID, cmp.Or(tree.Species, tree.Form.String()), tree.DiameterCM, metres)
		links = append(links, Link{Tree: tree.ID, Description: description, misfit: math.Hypot(aside, unlike)})
	}
	return links
}

// markedLinks returns the stems of other points whose bearing crosses a stem's where both would be equally thick.
func (a *Annotated) markedLinks(p *Placed, s measure.Sight) (links []Link) {
	if p.Shape != StemShape || !s.Fixed() {
		return nil
	}
	own := measure.Of(s, nil).Range
	for i := range a.All {
		other := &a.All[i]
		if other.In == nil || other.Point == p.Point || other.Shape != StemShape {
			continue
		}
		seen := a.Sight(other)
		crossing, err := measure.Cross([]measure.Sight{s, seen})
		if err != nil {
			continue
		}
		theirs := crossing.At.Sub(plot.Point{X: seen.Eye.X, Y: seen.Eye.Y}).Norm()
		misfit := 1 + max(theirs, crossing.Range.Value)/15 + math.Abs(math.Log(s.Width.Radians()*crossing.Range.Value/(seen.Width.Radians()*theirs)))/0.1
		if own.Known {
			misfit += math.Abs(own.Value-crossing.Range.Value) / math.Hypot(own.SD, crossing.Range.SD) / 2
		}
		description := fmt.Sprintf("%s seen from %s, %.1f m away", cmp.Or(other.Tree, "The stem"), other.Point, crossing.Range.Value)
		links = append(links, Link{other.Tree, other, description, misfit})
	}
	return links
}

// Join returns the edit that links an annotation. A stem without a name is given the first free one of S1, S2...
func (a *Annotated) Join(p *Placed, link Link, observer string) Edit {
	changed := []Annotation{p.Signed(observer)}
	if link.Tree == "" {
		changed = append(changed, link.Stem.Signed(observer))
		link.Tree = a.freeTreeName()
	}
	for i := range changed {
		changed[i].Tree = link.Tree
	}
	return PutAnnotations("link the annotation", changed...)
}

func (a *Annotated) freeTreeName() string {
	for n := 1; ; n++ {
		name := fmt.Sprint("S", n)
		if _, err := FindTree(a.Doc.Plot().Latest(), name); err != nil && !slices.ContainsFunc(a.All, func(p Placed) bool { return p.Tree == name }) {
			return name
		}
	}
}

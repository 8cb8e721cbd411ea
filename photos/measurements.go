package photos

import (
	"cmp"
	"slices"

	"plotsphere/photos/measure"
	"plotsphere/scene/plot"
	"plotsphere/sphere"
)

// Station returns where a visit was taken from, and how well that is known.
func (a *Annotated) Station(visit *Visit) measure.Station {
	pose, in := visit.Pose, a.Doc.Plot()
	s := measure.Station{
		Eye: pose.Eye(in), Placed: pose.Source != Unplaced, HeadingKnown: pose.HeadingKnown, Terrain: in.Terrain,
		PositionSD: 0.1, HeightSD: 0.05, HeadingSD: 0.3 * sphere.Degree, TiltSD: 0.3 * sphere.Degree, SlopeSD: measure.UnknownSlopeSD,
	}
	switch pose.Source {
	case FromSimulation:
		s.PositionSD, s.HeightSD, s.HeadingSD, s.TiltSD = 0.01, 0.01, 0.02*sphere.Degree, 0.02*sphere.Degree
	case FromFieldSheet:
		s.PositionSD, s.HeadingSD = cmp.Or(pose.Accuracy, 1)/2, 3*sphere.Degree
	case Unplaced:
		if pose.LensHeight == DefaultLensHeight { // assumed, not measured
			s.HeightSD = 0.15
		}
	}
	if pose.Pitch == 0 && pose.Roll == 0 && pose.Source != FromSimulation { // as level as the camera stood
		s.TiltSD = 1.5 * sphere.Degree
	}
	if r := a.registered()[visit.ID]; r != nil {
		s.PositionSD, s.HeightSD = max(r.PositionSD, 0.01), max(r.HeightSD, r.TerrainSD, 0.01)
		s.HeadingSD, s.TiltSD = sphere.Degrees(r.HeadingSD), sphere.Degrees(r.TiltSD)
	}
	switch {
	case a.hasTerrain() && s.Fixed():
		s.SlopeSD = measure.MappedSlopeSD
	case !a.hasTerrain() && a.Doc.Drawn().LevelGround:
		s.SlopeSD = 2 * measure.MappedSlopeSD
	}
	return s
}

// Sight returns an annotation that is not detached as the thing that it marks.
func (a *Annotated) Sight(p *Placed) measure.Sight {
	s := measure.Sight{Station: a.Station(p.In), Centre: p.Centre(), SD: p.Vertices[0].SD, Taped: p.Taped}
	part := func(part StemPart) *sphere.Vec {
		if at := p.Part(part); at >= 0 {
			return &p.Vertices[at].Toward
		}
		return nil
	}
	if p.Shape == StemShape {
		s.Width, s.SD = p.edges().Width, p.edges().SD
		s.Foot, s.CrownBase, s.Top = part(Foot), part(CrownBase), part(Top)
		s.FootSD = p.Vertices[max(0, p.Part(Foot))].SD
	} else if a.onGround(p) {
		s.Foot, s.FootSD = &s.Centre, s.SD
	}
	return s
}

func (a *Annotated) onGround(p *Placed) bool {
	drawn := a.Doc.Drawn()
	return drawn.Labels[drawn.LabelIndex(p.Label)].OnGround
}

// Measure returns all that can be measured of an annotation. X and Y are in the tree table's coordinates.
func (a *Annotated) Measure(p *Placed) measure.Result {
	if p.In == nil {
		return measure.Result{Remarks: []string{"no visit has its photos"}}
	}
	sight := a.Sight(p)
	if p.Shape == LineShape || p.Shape == AreaShape {
		return measure.Outline(sight, p.Directions(), p.Shape == AreaShape, a.onGround(p))
	}
	if tree := a.Linked(p); tree != nil {
		sight.Mapped = new(tree.Position())
	}
	result := measure.Of(sight, a.seenElsewhere(p))
	at := a.Doc.Plot().Table(plot.Point{X: result.X.Value, Y: result.Y.Value})
	result.X.Value, result.Y.Value = at.X, at.Y
	return result
}

// seenElsewhere returns the same thing from each other placed point, in the photo nearest in time.
// A point on a tree is the same thing only if it has the same label.
func (a *Annotated) seenElsewhere(p *Placed) (sights []measure.Sight) {
	if p.Tree == "" {
		return nil
	}
	same := slices.DeleteFunc(slices.Clone(a.byTree[p.Tree]), func(other *Placed) bool {
		return other.Point == p.Point || other.Shape != p.Shape || p.Shape == PointShape && other.Label != p.Label
	})
	slices.SortStableFunc(same, func(x, y *Placed) int {
		return cmp.Or(cmp.Compare(x.Point, y.Point), cmp.Compare(x.In.Taken.Sub(p.In.Taken).Abs(), y.In.Taken.Sub(p.In.Taken).Abs()))
	})
	for _, other := range slices.CompactFunc(same, func(x, y *Placed) bool { return x.Point == y.Point }) {
		if sight := a.Sight(other); sight.Fixed() {
			sights = append(sights, sight)
		}
	}
	return sights
}

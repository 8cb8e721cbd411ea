package photos

import (
	"context"
	"errors"
	"math"
	"slices"

	"plotsphere/photos/calliper"
	"plotsphere/photos/measure"
	"plotsphere/photos/stems"
	"plotsphere/scene/plot"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// Detector is the observer of the stems that the program marks by itself.
const Detector = "automatic"

// SnapStem returns the edges of the stem that a direction in the plot points at, at that
// elevation, and its foot if that is clear. The refusal is stems.ErrNoStem.
func (a *Annotated) SnapStem(ctx context.Context, picture *sphere.Picture, visit *Visit, toward sphere.Vec) ([]Vertex, error) {
	traced, err := stems.Snap(ctx, picture, visit.Pose.Rotation(), toward)
	if err != nil && !errors.Is(err, stems.ErrNoStem) {
		return nil, err
	}
	return readStem(ctx, picture, visit.Pose.Rotation(), toward, traced, a.Station(visit))
}

// readStem measures a stem with the calliper. The detector's trace, if there is one, is its hint, and stands in
// for it on a crooked stem, which no smooth curve fits.
func readStem(ctx context.Context, picture *sphere.Picture, plotFromPhoto sphere.Rotation, toward sphere.Vec, traced *stems.Stem, from measure.Station) ([]Vertex, error) {
	var hint calliper.Hint
	var edges stems.Section
	if traced != nil {
		edges = traced.At(sphere.Elevation(toward))
		hint = calliper.Hint{Width: edges.Width(), Lean: traced.Lean(), Foot: traced.Foot}
	}
	read, err := calliper.Measure(ctx, picture, plotFromPhoto, toward, hint)
	if err != nil {
		return nil, err
	}
	if read.Clarity < calliper.Clear {
		if traced == nil {
			return nil, stems.ErrNoStem
		}
		read.SD = max(read.SD, (read.Right-read.Left-edges.Width()).Abs()/3)
	}
	if read.Clarity >= calliper.Faint {
		edges = stems.Section{Elevation: sphere.Elevation(toward), Left: read.Left, Right: read.Right}
	}
	edges.SD = read.SD
	return stemVertices(edges, lowerFoot(Vertex{read.Foot, Foot, read.FootSD}, traced), from), nil
}

// lowerFoot chooses between the end of the bark and the detector's foot, which sees through moss but may be a neighbour's.
func lowerFoot(barkEnd Vertex, traced *stems.Stem) Vertex {
	if traced == nil || traced.Foot > sphere.Elevation(barkEnd.Toward) {
		return barkEnd
	}
	return tracedFoot(traced)
}

func tracedFoot(stem *stems.Stem) Vertex {
	return Vertex{sphere.Toward(stem.At(stem.Foot).Centre(), stem.Foot), Foot, stem.FootSD}
}

func stemVertices(edges stems.Section, foot Vertex, from measure.Station) []Vertex {
	const clearFoot = 0.6 * sphere.Degree
	vertices := []Vertex{{Toward: sphere.Toward(edges.Left, edges.Elevation), SD: edges.SD}, {Toward: sphere.Toward(edges.Right, edges.Elevation), SD: edges.SD}}
	if _, near := footRange(foot, from); near && foot.SD <= max(clearFoot, edges.Width()/4) && sphere.Elevation(foot.Toward) < edges.Elevation {
		vertices = append(vertices, foot)
	}
	return vertices
}

// Photographed returns the visits that have photos.
func (d *Document) Photographed() (visits []*Visit) {
	for _, point := range d.Points {
		for i := range point.Visits {
			if len(point.Visits[i].Checksums) > 0 {
				visits = append(visits, &point.Visits[i])
			}
		}
	}
	return visits
}

// FindStems returns an annotation for each clear stem in some visits' spheres that is not
// marked yet and is wide enough to matter to an angle count. They have the first label.
func (p *Project) FindStems(ctx context.Context, a *Annotated, visits []*Visit, factor measure.Factor, progress work.Progress) (found []Annotation, err error) {
	for i, visit := range visits {
		progress.Report("Finding the stems", float64(i)/float64(len(visits)))
		picture, err := p.Sphere(ctx, visit.Capture, nil)
		if err != nil {
			return nil, err
		}
		survey, err := stems.Find(ctx, picture, visit.Pose.Rotation())
		if err != nil {
			return nil, err
		}
		found = append(found, a.unmarked(survey, visit, factor)...)
	}
	return found, nil
}

// clearStems returns the stems of a survey that are sure enough to mark, and wide enough to matter to an angle count.
func (a *Annotated) clearStems(survey *stems.Survey, visit *Visit, factor measure.Factor) (found []*Placed) {
	const sure, nearGauge = 0.5, 0.75
	station := a.Station(visit)
	for _, stem := range survey.Stems {
		p := &Placed{Vertices: stemVertices(stem.At(breastElevation(stem, station)), tracedFoot(stem), station)}
		if stem.Confidence >= sure && p.edges().Width >= nearGauge*factor.Gauge() {
			found = append(found, p)
		}
	}
	return found
}

func (a *Annotated) unmarked(survey *stems.Survey, visit *Visit, factor measure.Factor) (found []Annotation) {
	marked, placer := a.stemsIn(visit), visit.Placer()
	for _, stem := range a.clearStems(survey, visit, factor) {
		if !slices.ContainsFunc(marked, stem.edges().SameStem) {
			one := placer.New(StemShape, stem.Vertices).Signed(Detector)
			one.Label = a.Doc.Drawn().Labels[0].Name
			found = append(found, one)
		}
	}
	return found
}

// CountFound makes the angle count of the stems that FindStems would mark in a visit's sphere, without marking them.
func (a *Annotated) CountFound(ctx context.Context, picture *sphere.Picture, visit *Visit, factor measure.Factor) (*measure.AngleCount, error) {
	survey, err := stems.Find(ctx, picture, visit.Pose.Rotation())
	if err != nil {
		return nil, err
	}
	var found []measure.Sight
	for _, stem := range a.clearStems(survey, visit, factor) {
		found = append(found, stem.edges())
	}
	return new(measure.CountSights(found, factor)), nil
}

// footRange returns about how far off a foot is. A foot that would be far
// away is more likely the place where leaves start to hide the stem.
func footRange(foot Vertex, from measure.Station) (metres float64, near bool) {
	const farthest = 14              // metres
	from.SlopeSD, from.TiltSD = 0, 0 // a rough range will do
	reach, err := from.GroundRange(foot.Toward, foot.SD)
	return reach.Value, err == nil && reach.Value <= farthest
}

// breastElevation returns where a stem is at breast height if its foot tells, or else is level with the lens.
func breastElevation(stem *stems.Stem, from measure.Station) sphere.Angle {
	var elevation sphere.Angle
	if metres, near := footRange(tracedFoot(stem), from); near {
		elevation = sphere.Angle(math.Atan(math.Tan(stem.Foot.Radians()) + plot.BreastHeight/metres))
	}
	return min(max(elevation, stem.Low), stem.High)
}

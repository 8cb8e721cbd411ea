package photos

import (
	"context"
	"math"
	"slices"

	"plotsphere/photos/measure"
	"plotsphere/photos/stems"
	"plotsphere/scene/plot"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// Detector is the observer of the stems that the program marks by itself.
const Detector = "automatic"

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
		seen, err := a.clearStems(ctx, picture, visit, factor)
		if err != nil {
			return nil, err
		}
		found = append(found, a.unmarked(seen, visit)...)
	}
	return found, nil
}

// clearStems returns the stems in a visit's sphere that are sure enough to mark, and wide enough to matter to an angle count.
func (a *Annotated) clearStems(ctx context.Context, picture *sphere.Picture, visit *Visit, factor measure.Factor) (found []*Placed, err error) {
	const sure, nearGauge = 0.9, 0.75
	survey, err := stems.Find(ctx, picture, visit.Pose.Rotation())
	if err != nil {
		return nil, err
	}
	station := a.Station(visit)
	for _, stem := range survey.Stems {
		p := &Placed{Vertices: stemVertices(stem.At(breastElevation(stem, station)), tracedFoot(stem), station)}
		if stem.Confidence >= sure && p.edges().Width >= nearGauge*factor.Gauge() {
			found = append(found, p)
		}
	}
	return found, nil
}

func (a *Annotated) unmarked(seen []*Placed, visit *Visit) (found []Annotation) {
	marked, placer := a.stemsIn(visit), visit.Placer()
	for _, stem := range seen {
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
	seen, err := a.clearStems(ctx, picture, visit, factor)
	if err != nil {
		return nil, err
	}
	var found []measure.Sight
	for _, stem := range seen {
		found = append(found, stem.edges())
	}
	return new(measure.CountSights(found, factor)), nil
}

// breastElevation returns where a stem is at breast height if its foot tells, or else is level with the lens.
func breastElevation(stem *stems.Stem, from measure.Station) sphere.Angle {
	var elevation sphere.Angle
	if metres, near := footRange(tracedFoot(stem), from); near {
		elevation = sphere.Angle(math.Atan(math.Tan(stem.Foot.Radians()) + plot.BreastHeight/metres))
	}
	return min(max(elevation, stem.Low), stem.High)
}

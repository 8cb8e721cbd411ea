package photos

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"plotsphere/photos/canopy"
	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/scene/render"
	"plotsphere/sphere/work"
)

// Canopy is how the project's canopy figures are taken. It is replaced as a whole, never changed.
// The figures themselves follow from the photos and the stand, and are not stored.
type Canopy struct {
	canopy.Grid
	LeafOff    bool            `json:"leaf_off,omitempty"`   // the model's deciduous trees are bare
	PlotAlone  bool            `json:"plot_alone,omitempty"` // the model has no invented forest beyond its boundary
	Thresholds map[string]int  `json:"thresholds,omitempty"` // set by hand; by the checksum of a visit's photo
	Readings   []CanopyReading `json:"readings,omitempty"`
}

// CanopyMethod returns a copy of how the canopy figures are taken, to change and pass to SetCanopy.
func (d *Document) CanopyMethod() Canopy {
	c := *cmp.Or(d.Canopy, &Canopy{})
	c.Grid, c.Thresholds, c.Readings = c.Filled(), maps.Clone(c.Thresholds), slices.Clone(c.Readings)
	return c
}

// SetCanopy returns the edit that changes how the canopy figures are taken.
func SetCanopy(name string, method Canopy) Edit {
	return Edit{Name: name, Change: func(d *Document) error {
		d.Canopy = &method
		return nil
	}}
}

// Threshold returns the threshold of a visit's photo; 0 is Otsu's.
func (c *Canopy) Threshold(visit *Visit) int { return c.Thresholds[setOf(visit.Checksums)[0]] }

// SetThreshold gives a visit's photo a threshold; 0 is Otsu's.
func (c *Canopy) SetThreshold(visit *Visit, threshold int) {
	if c.Thresholds == nil {
		c.Thresholds = map[string]int{}
	}
	key := setOf(visit.Checksums)[0]
	if c.Thresholds[key] = threshold; threshold == 0 || key == "" {
		delete(c.Thresholds, key)
	}
}

func (c *Canopy) check() error {
	if c == nil {
		return nil
	}
	err := c.Check()
	for _, threshold := range c.Thresholds {
		err = cmp.Or(err, canopy.CheckThreshold(threshold))
	}
	for _, reading := range c.Readings {
		err = cmp.Or(err, reading.check())
	}
	return err
}

// Overhead is the canopy over one place.
type Overhead struct {
	Name  string // of the photo point, or of a lone photo's file
	Visit *Visit // nil for a lone photo

	Photo    *canopy.Figures // nil without a photo
	Model    *canopy.Figures // nil without trees, or if the point is not placed
	Census   string
	Unmapped float64 // the percentage of the model's sky that is closed by what is not in the census
}

// AnalyseCanopy measures the sky of a visit's photo, and of a forest at the same place. Either result may be nil.
func (p *Project) AnalyseCanopy(ctx context.Context, doc *Document, method Canopy, visit *Visit, forest *scene.Forest, progress work.Progress) (photo, model *canopy.Analysis, err error) {
	if len(visit.Photos) > 0 {
		picture, err := p.Sphere(ctx, visit.Capture, progress.Span(0, 0.3))
		if err != nil {
			return nil, nil, err
		}
		progress.Report("Counting the photo's sky", 0.3)
		if photo, err = canopy.Analyse(ctx, canopy.Sky{Picture: picture, PlotFromPicture: visit.Pose.Rotation()}, method.Grid, method.Threshold(visit)); err != nil {
			return nil, nil, err
		}
	}
	if len(forest.Census.Trees) == 0 || visit.Pose.Source == Unplaced {
		return photo, nil, nil
	}
	progress.Report("Drawing the model's sky", 0.5)
	sky, err := canopy.ModelSky(ctx, forest, visit.Pose.Eye(doc.Plot()), doc.Dress(render.View{LeafOff: method.LeafOff}, visit.ID), method.PlotAlone)
	if err == nil {
		model, err = canopy.Analyse(ctx, sky, method.Grid, 0)
	}
	return photo, model, err
}

// OverheadOf sums up what AnalyseCanopy returned.
func OverheadOf(name string, visit *Visit, census string, photo, model *canopy.Analysis) Overhead {
	o := Overhead{Name: name, Visit: visit}
	if photo != nil {
		o.Photo = photo.Figures
	}
	if model != nil {
		o.Model, o.Census, o.Unmapped = model.Figures, census, model.Tally.Unmapped()
	}
	return o
}

// Remarks says what makes the figures doubtful.
func (o Overhead) Remarks() (remarks []string) {
	const muchUnmapped = 25 // percent
	if o.Photo != nil {
		remarks = o.Photo.Remarks()
	}
	if o.Unmapped > muchUnmapped {
		remarks = append(remarks, fmt.Sprintf("%.0f%% of the model's sky is closed by what is not in the census; narrower rings test more of the plot itself", o.Unmapped))
	}
	return remarks
}

// MeanCanopy returns the mean figures of the photos and of the model; either is nil if there are none.
func MeanCanopy(all []Overhead) (photo, model *canopy.Figures) {
	var sides [2][]*canopy.Figures
	for _, o := range all {
		for side, figures := range []*canopy.Figures{o.Photo, o.Model} {
			if figures != nil {
				sides[side] = append(sides[side], figures)
			}
		}
	}
	return canopy.Mean(sides[0]), canopy.Mean(sides[1])
}

// MeasureCanopy returns the canopy over each visit to some points, in a census or, for nil, the one of the visit's date.
func (p *Project) MeasureCanopy(ctx context.Context, doc *Document, method Canopy, points []Point, census *plot.Census, progress work.Progress) (all []Overhead, err error) {
	forests := doc.forests()
	for n, point := range points {
		for i := range point.Visits {
			visit := &point.Visits[i]
			forest := forests(cmp.Or(census, doc.CensusOf(visit)))
			progress.Report("Measuring the canopy at "+point.Name, float64(n)/float64(len(points)))
			photo, model, err := p.AnalyseCanopy(ctx, doc, method, visit, forest, nil)
			if err != nil {
				return nil, fmt.Errorf("photo point %s: %w", point.Name, err)
			}
			all = append(all, OverheadOf(point.Name, visit, forest.Census.Label, photo, model))
		}
	}
	return all, nil
}

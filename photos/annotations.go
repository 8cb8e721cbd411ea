package photos

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"plotsphere/photos/measure"
)

// Annotations is all that people have drawn in the spheres. It is replaced as a whole, never changed,
// and so is each annotation. docs/annotating.md describes the stored form.
type Annotations struct {
	Labels      []Label        `json:"labels"`
	Factor      measure.Factor `json:"basal_area_factor"`
	LevelGround bool           `json:"level_ground,omitempty"` // a project without terrain stands on level ground
	List        []*Annotation  `json:"list,omitempty"`         // oldest first
	Deleted     []string       `json:"deleted,omitempty"`      // ids, so that a merge does not bring them back unasked
}

// Drawn returns the annotations, which the caller must not change. A project that has none has the usual labels.
func (d *Document) Drawn() *Annotations { return cmp.Or(d.Annotations, noAnnotations) }

var noAnnotations = &Annotations{Labels: usualLabels, Factor: measure.DefaultFactor}

// Shape is the kind of figure that an annotation is.
type Shape string

// The shapes.
const (
	PointShape Shape = "point"
	StemShape  Shape = "stem" // its left and right edge, and then any of its other parts
	LineShape  Shape = "line"
	AreaShape  Shape = "area"
)

// Corners returns how many vertices the shape needs.
func (s Shape) Corners() int {
	return map[Shape]int{PointShape: 1, StemShape: 2, LineShape: 2, AreaShape: 3}[s]
}

// StemPart is a place on a tree other than its stem's edges.
type StemPart string

// The parts of a tree.
const (
	Foot      StemPart = "foot" // where the near side of the stem meets the ground
	CrownBase StemPart = "crown_base"
	Top       StemPart = "top"
)

// Annotation is one figure in a sphere. It belongs to the photos that it was drawn in, not to a pose or a stitch.
// While no visit has those photos it is detached: kept, but neither shown nor measured.
type Annotation struct {
	ID       string    `json:"id"` // never changes
	Shape    Shape     `json:"shape"`
	Label    string    `json:"label"`
	Tree     string    `json:"tree,omitempty"` // an id in the census, or any name for one stem that several photos show
	Note     string    `json:"note,omitempty"`
	Taped    float64   `json:"taped_range_m,omitempty"` // level, from the camera to its centre
	Observer string    `json:"observer,omitempty"`
	Time     time.Time `json:"time,omitzero"` // of the last change

	Visit  string   `json:"visit,omitempty"` // settles only which of several visits with these photos has it
	Photos []string `json:"photos"`          // their checksums
	Spots  []Spot   `json:"spots"`
}

// Spot is a vertex as it is stored: a pixel of a fish-eye photo, or else a place in a finished sphere.
type Spot struct {
	Part      StemPart `json:"part,omitempty"`
	Photo     int      `json:"photo,omitempty"` // which of the annotation's photos has the pixel, from 1; 0 in a finished sphere
	X         float64  `json:"x_px,omitempty"`
	Y         float64  `json:"y_px,omitempty"`
	Longitude float64  `json:"longitude_deg,omitempty"` // right of the sphere's centre
	Latitude  float64  `json:"latitude_deg,omitempty"`
	SD        float64  `json:"sd_deg"` // how exactly it was marked
}

func (a *Annotations) check() error {
	if a == nil {
		return nil
	}
	if err := errors.Join(a.Factor.Check(), checkLabels(a.Labels)); err != nil {
		return err
	}
	ids := make(map[string]bool, len(a.List))
	for _, one := range a.List {
		if one == nil || one.ID == "" || ids[one.ID] {
			return errors.New("an annotation has no id of its own")
		}
		ids[one.ID] = true
		if err := one.check(); err != nil {
			return fmt.Errorf("annotation %s: %w", one.ID, err)
		}
		if a.LabelIndex(one.Label) < 0 {
			return fmt.Errorf("annotation %s has the label %q, which is not in the vocabulary", one.ID, one.Label)
		}
	}
	return nil
}

func (a *Annotation) check() error {
	const longestTape, mostSpots = 500, 10_000
	least := a.Shape.Corners()
	switch {
	case least == 0:
		return fmt.Errorf("%q is no shape; use point, stem, line or area", a.Shape)
	case len(a.Spots) < least || len(a.Spots) > mostSpots || a.Shape == PointShape && len(a.Spots) > 1:
		return fmt.Errorf("a %s cannot have %d vertices", a.Shape, len(a.Spots))
	case !(a.Taped >= 0 && a.Taped <= longestTape):
		return fmt.Errorf("a taped range cannot be %g m; give up to %d m", a.Taped, longestTape)
	case len(a.Photos) < 1 || len(a.Photos) > 2:
		return errors.New("it needs the checksums of one or two photos")
	}
	for i, spot := range a.Spots {
		named := spot.Part == Foot || spot.Part == CrownBase || spot.Part == Top
		if isPart := a.Shape == StemShape && i >= least; isPart && (!named || a.Part(spot.Part) != i) || !isPart && spot.Part != "" {
			return errors.New("only a stem has parts: after its two edges, a foot, a crown_base and a top, each at most once")
		}
		if spot.Photo > len(a.Photos) || !spot.possible() {
			return fmt.Errorf("its vertex %d is no place in its photos", i+1)
		}
	}
	return nil
}

func (s Spot) possible() bool {
	return s.Photo >= 0 && math.Abs(s.X)+math.Abs(s.Y) < 1e6 && math.Abs(s.Longitude) <= 360 && math.Abs(s.Latitude) <= 90 && s.SD > 0 && s.SD <= 90
}

// Part returns the index of a part of a stem among its spots, or -1.
func (a *Annotation) Part(part StemPart) int {
	return slices.IndexFunc(a.Spots, func(s Spot) bool { return s.Part == part })
}

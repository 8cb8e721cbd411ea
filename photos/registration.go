package photos

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"plotsphere/photos/register"
	"plotsphere/scene/plot"
	"plotsphere/sphere"
	"plotsphere/stitch"
)

// Registration is how a visit's pose was fitted to the stem map, or why it was not. It is replaced as a whole, never changed.
// It holds only while its inputs do, so read it through Document.Registered or Document.Refused.
type Registration struct {
	Inputs string `json:"inputs"` // a checksum of the sphere, the pose and the stand
	Before Pose   `json:"before"` // what the search started from, and starts from again

	Refusal     string `json:"refusal,omitempty"`
	FitsFlipped bool   `json:"fits_flipped,omitempty"` // it was refused because its mirror image fits

	Pairs  []Pair `json:"pairs,omitempty"`  // that a person picked
	Sphere string `json:"sphere,omitempty"` // the key of the sphere that they were picked in

	PositionSD float64      `json:"position_sd_m,omitempty"` // the root mean square of the horizontal error
	HeightSD   float64      `json:"height_sd_m,omitempty"`
	HeadingSD  float64      `json:"heading_sd_deg,omitempty"`
	TiltSD     float64      `json:"tilt_sd_deg,omitempty"`
	MapSD      float64      `json:"map_sd_m,omitempty"`     // how the stems scatter sideways
	TerrainSD  float64      `json:"terrain_sd_m,omitempty"` // how their feet scatter up and down
	Evidence   float64      `json:"evidence,omitempty"`     // the natural logarithm of the odds against a chance fit; 0 if it rests on the pairs
	Stems      []FittedStem `json:"stems,omitempty"`
}

// Pair is a stem or a rod that a person has found both in a sphere and on the map.
type Pair struct {
	Tree      string  `json:"tree,omitempty"`
	Rod       string  `json:"rod,omitempty"` // the photo point that it stands at
	Azimuth   float64 `json:"azimuth_deg"`   // of the click, in the sphere's own frame
	Elevation float64 `json:"elevation_deg"`
}

// At returns the pair with its click in a direction of the sphere.
func (p Pair) At(toward sphere.Vec) Pair {
	p.Azimuth, p.Elevation = rounded(sphere.Azimuth(toward).Degrees(), 3), rounded(sphere.Elevation(toward).Degrees(), 3)
	return p
}

// Toward returns the direction of the click in the sphere.
func (p Pair) Toward() sphere.Vec {
	return sphere.Toward(sphere.Degrees(p.Azimuth), sphere.Degrees(p.Elevation))
}

// Name returns the tree's id, or the name of the rod's point.
func (p Pair) Name() string { return cmp.Or(p.Tree, p.Rod) }

// FittedStem is how far a stem in the photo lies to the right of its mapped place, in metres.
type FittedStem struct {
	Tree     string  `json:"tree,omitempty"` // none for a rod
	Distance float64 `json:"distance_m"`
	Miss     float64 `json:"miss_m"`
	LeftOut  float64 `json:"left_out_m"` // the same, by the pose that the other stems give
	Leverage float64 `json:"leverage"`   // the share of its own error that the pose follows
}

func fittedStems(residuals []register.Residual, census *plot.Census) []FittedStem {
	fitted := make([]FittedStem, len(residuals))
	for i, r := range residuals {
		fitted[i] = FittedStem{"", rounded(r.Distance, 2), rounded(r.Miss.Radians()*r.Distance, 3), rounded(r.LeftOut.Radians()*r.Distance, 3), rounded(r.Leverage, 3)}
		if r.Tree >= 0 {
			fitted[i].Tree = census.Trees[r.Tree].ID
		}
	}
	return fitted
}

func (r *Registration) check() error {
	if r == nil {
		return nil
	}
	if !(min(r.PositionSD, r.HeightSD, r.HeadingSD, r.TiltSD, r.MapSD, r.TerrainSD) >= 0) {
		return errors.New("a registration's standard errors cannot be negative")
	}
	return r.Before.check()
}

// LeftOutMiss returns the root mean square of the stems' leave-one-out residuals, in metres.
func (r *Registration) LeftOutMiss() float64 {
	sum := 0.0
	for _, stem := range r.Stems {
		sum += stem.LeftOut * stem.LeftOut
	}
	return math.Sqrt(sum / float64(max(len(r.Stems), 1)))
}

// inputs returns a short checksum of some values.
func inputs(values ...any) string {
	content, _ := json.Marshal(values) // only numbers that are not finite fail, and check refuses those
	return checksum(content)[:16]
}

func (d *Document) registrationInputs(visit *Visit) string {
	if d.Stand == nil {
		return ""
	}
	return inputs(visit.Key(), visit.Pose, d.Stand.Trees, d.Stand.Terrain, d.Stand.Origin, d.CensusOf(visit).Label)
}

func (d *Document) current(visit *Visit) *Registration {
	if r := visit.Registration; r != nil && r.Inputs == d.registrationInputs(visit) {
		return r
	}
	return nil
}

// Registered returns a visit's registration. It is nil if there is none, if it was refused, or if the photos, the pose or the stand have changed since.
func (d *Document) Registered(visit *Visit) *Registration {
	if r := d.current(visit); r != nil && r.Refusal == "" {
		return r
	}
	return nil
}

// Refused returns why a visit is not registered, or "" if it is.
func (d *Document) Refused(visit *Visit) string {
	switch r := d.current(visit); {
	case r != nil:
		return r.Refusal
	case len(visit.Photos) == 0:
		return "it has no photo yet"
	case visit.Registration != nil:
		return "its photo, its pose or the stand has changed since; register it again"
	}
	return "it has not been registered yet"
}

// PoseOrigin says in a few words how well a visit's pose is known.
func (d *Document) PoseOrigin(visit *Visit) string {
	if r := d.Registered(visit); r != nil {
		return fmt.Sprintf("registered to %d stems, ±%.2f m and ±%.2f°", len(r.Stems), r.PositionSD, r.HeadingSD)
	}
	return visit.Pose.Origin()
}

// PairsOf returns the pairs that were picked in a visit's sphere, unless that has changed since.
func PairsOf(visit *Visit) []Pair {
	if r := visit.Registration; r != nil && r.Sphere == visit.Key() {
		return r.Pairs
	}
	return nil
}

// Flip returns the edit that flips a visit's sphere left to right, or flips it back.
func Flip(id string) Edit {
	return editVisit("flip the photo", id, func(_ *Document, _ *Point, visit *Visit) error {
		*visit = visit.forRegistering(!visit.Mirrored)
		visit.Registration = nil
		return nil
	})
}

// unfitted returns the pose that a visit had before it was registered, or its own if it has been set by hand since.
func (v *Visit) unfitted() Pose {
	if v.Registration != nil && v.Pose.Source == Fitted {
		return v.Registration.Before
	}
	return v.Pose
}

// fitted returns the pose of a fit.
func (p Pose) fitted(fit *register.Fit, in *plot.Plot) Pose {
	place := plot.Point{X: fit.Eye.X, Y: fit.Eye.Y}
	p.X, p.Y, p.LensHeight = in.Table(place).X, in.Table(place).Y, min(max(fit.Eye.Z-in.Terrain.Elevation(place), MinLensHeight), MaxLensHeight)
	p.HeadingKnown, p.Source = true, Fitted
	return p.Turned(fit.PlotFromPhoto.Pose()).tidy()
}

// prior returns what a visit's pose says of where to search.
func (v *Visit) prior(in *plot.Plot) register.Prior {
	p := v.Pose
	prior := register.Prior{
		Position: p.Local(in), Accuracy: max(cmp.Or(p.Accuracy, 1), 0.3), LensHeight: p.LensHeight,
		Heading: sphere.Degrees(p.Heading), HeadingKnown: p.HeadingKnown,
		Levelled: v.Rig == nil || v.Rig.Report.LevelSource == stitch.FromFile || p.Pitch != 0 || p.Roll != 0,
	}
	if p.Source == Unplaced {
		prior.Accuracy = plot.Bounds(in.Boundary).Size().Norm() / 6
	}
	return prior
}

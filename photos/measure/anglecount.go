package measure

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/sphere"
)

// Factor is a basal area factor: the square metres a hectare that each counted stem stands for.
type Factor float64

// DefaultFactor counts few enough stems that most of them can be seen.
const DefaultFactor Factor = 4

// Check refuses a factor that no gauge has.
func (f Factor) Check() error {
	if !(f >= 0.1 && f <= 100) {
		return fmt.Errorf("the basal area factor cannot be %g; give 0.1 to 100 square metres a hectare", f)
	}
	return nil
}

// Gauge returns the width that a stem must have to count.
func (f Factor) Gauge() sphere.Angle { return sphere.Angle(2 * math.Asin(math.Sqrt(float64(f))/100)) }

// AngleCount is the basal area round one point.
type AngleCount struct {
	In         int   // stems at least as wide as the gauge
	Borderline int   // stems, in or out, that are within their error of it
	Hidden     int   // of the model's stems that are in, those whose centre a nearer one covers
	BasalArea  Value // square metres a hectare, with the error of a count among randomly placed stems
	Covered    bool  // the stem map reaches as far as its thickest stem would count
}

func (c *AngleCount) sum(f Factor) {
	c.BasalArea = known(float64(f)*float64(c.In), float64(f)*math.Sqrt(float64(max(c.In, 1))+float64(c.Borderline)/4))
}

// CountSights counts the stems that were marked in a photo. One that was marked twice counts once.
func CountSights(stems []Sight, f Factor) (c AngleCount) {
	var counted []Sight
	for _, s := range stems {
		borderline := (s.Width - f.Gauge()).Abs() < math.Sqrt2*s.SD
		if s.Width < f.Gauge() && !borderline || slices.ContainsFunc(counted, s.SameStem) {
			continue
		}
		if counted = append(counted, s); s.Width >= f.Gauge() {
			c.In++
		}
		if borderline {
			c.Borderline++
		}
	}
	c.sum(f)
	return c
}

// SameStem reports whether two stems seen from one station have about the same edges.
func (s Sight) SameStem(other Sight) bool {
	apart := (sphere.Azimuth(s.Centre) - sphere.Azimuth(other.Centre)).Normalized().Abs()
	return apart+(s.Width-other.Width).Abs()/2 < 0.4*max(s.Width, other.Width)
}

// CountModel counts the stems, living or dead, that stand round a station in the virtual forest.
func CountModel(forest *scene.Forest, from Station, f Factor) (c AngleCount) {
	type seen struct {
		metres, limit  float64
		bearing, width sphere.Angle
	}
	limit := func(t *plot.Tree) float64 { return t.BreastDiameterCM() / 2 / math.Sqrt(float64(f)) }
	var reach float64
	for i := range forest.Census.Trees {
		if forest.Stands(i) {
			reach = max(reach, limit(&forest.Census.Trees[i]))
		}
	}
	var stems []seen
	for i := range forest.Near(from.place(), reach+2) {
		if t := &forest.Census.Trees[i]; forest.Stands(i) {
			off := t.Position().Sub(from.place())
			width := sphere.Angle(2 * math.Asin(min(1, t.BreastDiameterCM()/200/off.Norm())))
			stems = append(stems, seen{off.Norm(), limit(t), sphere.Azimuth(sphere.Vec{X: off.X, Y: off.Y}), width})
		}
	}
	slices.SortFunc(stems, func(a, b seen) int { return cmp.Compare(a.metres, b.metres) })
	for i, s := range stems {
		if math.Abs(s.metres-s.limit) < norm(from.PositionSD, mapSD) {
			c.Borderline++
		}
		if s.metres > s.limit {
			continue
		}
		if c.In++; slices.ContainsFunc(stems[:i], func(near seen) bool { return (near.bearing - s.bearing).Normalized().Abs() < near.width/2 }) {
			c.Hidden++
		}
	}
	c.Covered = true
	for step := range 72 {
		c.Covered = c.Covered && forest.Plot.Outside(from.along(sphere.Toward(sphere.Degrees(5*float64(step)), 0), reach)) <= 0
	}
	c.sum(f)
	return c
}

// Package measure turns directions seen from known places into lengths, each with its uncertainty.
// It withholds what the geometry cannot support. docs/annotating.md gives the formulas.
package measure

import (
	"fmt"
	"math"

	"plotsphere/scene/plot"
	"plotsphere/sphere"
)

// Value is a measurement and its standard deviation. The zero value is none.
type Value struct {
	Known     bool
	Value, SD float64 // SD is NaN if it has no bound
}

func known(value, sd float64) Value { return Value{true, value, sd} }

// Format gives the value and its uncertainty to some decimals, before a unit.
func (v Value) Format(decimals int, unit string) string {
	if math.IsNaN(v.SD) {
		return fmt.Sprintf("%.*f%s", decimals, v.Value, unit)
	}
	return fmt.Sprintf("%.*f ± %.*f%s", decimals, v.Value, decimals, max(v.SD, math.Pow10(-decimals)), unit)
}

// Station is where a photo was taken from, with the standard deviation of each part of that.
type Station struct {
	Eye                  sphere.Vec
	PositionSD, HeightSD float64 // metres; the height is the lens's above the ground
	HeadingSD, TiltSD    sphere.Angle
	Placed, HeadingKnown bool

	Terrain *plot.Terrain
	SlopeSD float64 // of the ground between the lens and a foot, as a gradient
}

// Fixed reports whether directions from the station can be drawn on the map.
func (s Station) Fixed() bool { return s.Placed && s.HeadingKnown }

func (s Station) place() plot.Point { return plot.Point{X: s.Eye.X, Y: s.Eye.Y} }

// along returns the place on the map at a level distance in a direction.
func (s Station) along(d sphere.Vec, metres float64) plot.Point {
	return s.place().Add(plot.Point{X: d.X, Y: d.Y}.Normalize().Mul(metres))
}

// Sight is one thing as it is seen from a station. Directions are in the plot's frame.
type Sight struct {
	Station
	Centre sphere.Vec
	Width  sphere.Angle // of a stem, in azimuth; 0 for anything else
	SD     sphere.Angle // of each direction that was marked, but the foot's

	Foot           *sphere.Vec // where its near side meets the ground
	FootSD         sphere.Angle
	CrownBase, Top *sphere.Vec
	Taped          float64     // the level distance to its centre, if that was measured in the field
	Mapped         *plot.Point // where the stem map has it
}

// Doubtful reports whether a stem's edges are too unsure for a forester's use: by more than a
// twentieth of its width, and by more than the sharpest edges in a usual photo are.
func (s Sight) Doubtful() bool {
	return s.Width > 0 && math.Sqrt2*s.SD > max(s.Width/20, 0.1*sphere.Degree)
}

// Span returns the direction midway between a stem's edges, and the angle between them by the shorter turn.
func Span(left, right sphere.Vec) (centre sphere.Vec, width sphere.Angle) {
	turn := (sphere.Azimuth(right) - sphere.Azimuth(left)).Normalized()
	return sphere.Toward(sphere.Azimuth(left)+turn/2, (sphere.Elevation(left)+sphere.Elevation(right))/2), turn.Abs()
}

// RangeSource says how a range is known.
type RangeSource string

// The sources of a range.
const (
	ByTape      RangeSource = "tape"
	ByTwoPoints RangeSource = "two points"
	ByFoot      RangeSource = "foot"
	ByMap       RangeSource = "stem map"
)

// Result is all that can be measured of one thing. Angles are in degrees, diameters in cm and the rest in metres.
type Result struct {
	Bearing, Elevation, Width Value

	FootRange, CrossedRange Value // level distances to its centre, each by one method alone
	Range                   Value // the surest there is
	RangeSource             RangeSource
	X, Y                    Value // in the plot; SD is the whole error on the map

	Diameter          Value // at the mark, in this photo
	BreastDiameter    Value // from all the photos whose bearings cross
	MarkHeight        Value // of Centre above the ground
	CrownBase, Height Value

	Arc, Length      Value // along a line or round an area: in degrees, and on the ground
	SolidAngle, Area Value // in steradians, and on the ground in square metres

	Doubtful bool     // see Sight.Doubtful
	Remarks  []string // why something is withheld, or what is doubtful
}

func (r *Result) remark(format string, args ...any) {
	r.Remarks = append(r.Remarks, fmt.Sprintf(format, args...))
}

func norm(parts ...float64) float64 {
	var sum float64
	for _, part := range parts {
		sum += part * part
	}
	return math.Sqrt(sum)
}

// Of measures a sight. others are the same thing from other stations.
func Of(s Sight, others []Sight) Result {
	r := seenFrom(s, others)
	if r.CrossedRange.Known && r.BreastDiameter.Known {
		r.BreastDiameter = pooledDiameter(append([]Sight{s}, others...))
	}
	return r
}

// seenFrom measures one sight. The others only give it a range.
func seenFrom(s Sight, others []Sight) Result {
	r := direction(s)
	r.locate(s, others)
	if s.Width > 0 {
		r.Width = known(s.Width.Degrees(), math.Sqrt2*s.SD.Degrees())
	}
	if r.Doubtful = s.Doubtful(); r.Doubtful {
		r.remark("the edges are in doubt; zoom in, and drag each onto the bark")
	}
	if !r.Range.Known {
		if s.Width > 0 && s.Foot == nil && len(others) == 0 {
			r.remark("no range: give a taped range, mark the foot, or link it to the same stem in another photo")
		}
		return r
	}
	r.MarkHeight = r.heightOf(s, s.Centre, 0)
	if s.Width > 0 {
		r.measureStem(s)
	}
	return r
}

func direction(s Sight) (r Result) {
	r.Bearing = known(sphere.Bearing(sphere.Azimuth(s.Centre)).Degrees(), norm(s.HeadingSD.Degrees(), s.SD.Degrees()))
	r.Elevation = known(sphere.Elevation(s.Centre).Degrees(), norm(s.TiltSD.Degrees(), s.SD.Degrees()))
	if !s.HeadingKnown {
		r.Bearing.SD = math.NaN()
		r.remark("the photo's heading is unknown, so the bearing is not from north")
	}
	return r
}

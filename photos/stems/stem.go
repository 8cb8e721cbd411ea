// Package stems finds the stems in a sphere: their edges to a fraction of a pixel, and their feet.
// It knows no map. Its angles are azimuths and elevations in a levelled frame. docs/checking.md describes the method.
package stems

import (
	"math"

	"plotsphere/sphere"
)

// Section is a stem's two edges at one elevation.
type Section struct {
	Elevation   sphere.Angle
	Left, Right sphere.Angle // azimuths; Left is the smaller, even where that takes one past 180 degrees
	SD          sphere.Angle // of either edge
}

// Centre returns the azimuth of the stem's middle.
func (s Section) Centre() sphere.Angle { return (s.Left + s.Right) / 2 }

// Width returns the azimuths that the stem spans.
func (s Section) Width() sphere.Angle { return s.Right - s.Left }

// Overlap returns the azimuths that two sections share, or, as a negative angle, the gap between them.
func (s Section) Overlap(other Section) sphere.Angle {
	apart := (s.Centre() - other.Centre()).Abs()
	if apart > sphere.FullTurn/2 {
		apart = (sphere.FullTurn - apart).Abs()
	}
	return min((s.Width()+other.Width())/2-apart, s.Width(), other.Width())
}

// Unseen is the standard error of a foot that is hidden.
const Unseen = 10 * sphere.Degree

// Stem is a stretch of bark between two edges.
type Stem struct {
	Low, High sphere.Angle // the elevations between which the edges were followed
	// Foot is the elevation at which the bark's near side meets the ground. If that is too well hidden to guess, it is Low, with an error of Unseen.
	Foot, FootSD sphere.Angle
	Confidence   float64 // that this is one stem, from 0 to 1

	middle Section
	knots  []knot       // by rising elevation
	pixel  sphere.Angle // of the level that it was followed in
}

// knot is one measurement along a stem, in radians. A leaning stem is straight against the rise, the elevation's tangent.
type knot struct{ elevation, rise, centre, width, weight float64 }

// At returns the edges at an elevation, from the measurements near it. Beyond Low and High they go straight on.
func (s *Stem) At(elevation sphere.Angle) Section {
	at := min(max(elevation, s.Low), s.High).Radians()
	nearest := s.knots[min(int((at-s.Low.Radians())/(s.High-s.Low).Radians()*float64(len(s.knots))), len(s.knots)-1)]
	reach := max(1.5*nearest.width*math.Cos(at), 16*s.pixel.Radians())
	// The second pass discounts knots that miss the first: there the trace has strayed to a stem behind.
	var width, axis line
	for pass := range 2 {
		usual, slope, tolerance := width.mean(), axis.slope(0), 0.4*s.pixel.Radians()+0.02*nearest.width
		offset := axis.at(0)
		width, axis = line{}, line{}
		for _, k := range s.knots {
			away, weight := (k.elevation-at)/reach, k.weight
			near := 1 / (1 + away*away)
			if pass == 0 {
				width.add(0, k.width, weight*near)
				axis.add(k.rise, k.centre, weight*near)
				continue
			}
			wide, aside := (k.width-usual)/(2*tolerance), (k.centre-offset-slope*k.rise)/(2*tolerance)
			weight /= 1 + wide*wide + aside*aside
			width.add(0, k.width, weight*near*near)
			axis.add(k.rise, k.centre, weight*near)
		}
	}
	centre, half := axis.at(math.Tan(elevation.Radians())), width.mean()/2
	scatter := math.Hypot(width.spread()/2, 0.5*s.pixel.Radians())/math.Sqrt(min(max(width.weight, 0.2), 4)) + 0.02*math.Abs(elevation.Radians()-at)
	return Section{elevation, sphere.Angle(centre - half), sphere.Angle(centre + half), sphere.Angle(scatter)}
}

// Lean returns the angle of the whole stem from the vertical, across the line of sight. Its top is to the right if positive.
func (s *Stem) Lean() sphere.Angle {
	var axis line
	for _, k := range s.knots {
		axis.add(k.rise, k.centre, k.weight)
	}
	return sphere.Angle(math.Atan(axis.slope(0)))
}

// Breast returns a section that was followed, and is about at breast height on a stem of the usual size.
func (s *Stem) Breast() Section {
	width := s.middle.Width()
	return s.At(min(max(s.Foot+4*width, s.Low+width), s.middle.Elevation))
}

// Weight is how much the stem counts for in a match. Faint traces are wrong more often than their confidence says.
func (s *Stem) Weight() float64 { return s.Confidence * s.Confidence }

// Middle returns the section halfway up what was followed.
func (s *Stem) Middle() Section { return s.middle }

// line is a running weighted least-squares fit of y to x.
type line struct{ weight, x, y, xx, xy, yy float64 }

func (l *line) add(x, y, weight float64) {
	l.weight += weight
	l.x, l.y = l.x+weight*x, l.y+weight*y
	l.xx, l.xy, l.yy = l.xx+weight*x*x, l.xy+weight*x*y, l.yy+weight*y*y
}

// fade makes what was added so far count for a share of its weight.
func (l *line) fade(share float64) {
	*l = line{l.weight * share, l.x * share, l.y * share, l.xx * share, l.xy * share, l.yy * share}
}

func (l *line) mean() float64 { return l.y / l.weight }

func (l *line) spread() float64 { return math.Sqrt(max(0, l.yy/l.weight-l.mean()*l.mean())) }

// slope is drawn towards 0 by a stiffness, in the units of weight times x squared.
func (l *line) slope(stiffness float64) float64 {
	return (l.xy - l.x*l.y/l.weight) / (l.xx - l.x*l.x/l.weight + stiffness + 1e-12)
}

func (l *line) at(x float64) float64 { return l.mean() + l.slope(0)*(x-l.x/l.weight) }

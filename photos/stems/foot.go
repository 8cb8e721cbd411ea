package stems

import (
	"math"
	"slices"

	"plotsphere/sphere"
)

// findFoot looks down a stem for the row at which its middle stops being like its bark and becomes like the ground beside it.
func (b *band) findFoot(s *Stem) {
	low := s.At(s.Low + min((s.High-s.Low)/4, 3*s.Middle().Width()))
	width, slope := low.Width().Radians()/b.pixel, (s.At(low.Elevation-sphere.Degree).Centre()-low.Centre()).Radians()/sphere.Degree.Radians()
	start := s.Low + min((s.High-s.Low)/2, max(6*low.Width(), 5*sphere.Degree))
	first := int(b.row(start.Radians()))
	last := min(b.h-1, int(b.row((s.Low - max(7*low.Width(), 8*sphere.Degree)).Radians())))
	if last-first < 8+int(width/8) {
		s.Foot, s.FootSD = s.Low, 10*sphere.Degree
		return
	}
	stride := 1 + int(width/24) // rows
	middles, sums := make([]Colour, (last-first)/stride), make([]float64, (last-first)/stride)
	bark, sum := s.Colour, 0.0
	for i := range middles {
		y := first + i*stride
		centre := b.column(low.Centre().Radians()) + slope*(float64(y)+0.5-b.row(low.Elevation.Radians()))
		middle := b.mean(centre-0.3*width, centre+0.3*width, y)
		near, far := 0.8*width+1, 1.4*width+2 // clear of the flare
		onLeft, onRight := b.mean(centre-far, centre-near, y), b.mean(centre+near, centre+far, y)
		left, right := middle.Distance(onLeft), middle.Distance(onRight)
		fromGround, fromBark := 0.7*min(left, right)+0.3*max(left, right), middle.Distance(bark)
		fromBark = min(fromBark, 0.15+0.7*onLeft.Distance(onRight)) // moss is unlike the bark, but also unlike the ground
		vote := (fromGround - fromBark) / (fromGround + fromBark + 0.06)
		if b.elevation(float64(y)) > s.Low.Radians() {
			vote += 0.15 // its edges were seen here
		} else {
			vote -= 0.08
		}
		if vote > 0.1 {
			rate := float32(min(0.1, float64(stride)/width))
			bark = bark.Times(1 - rate).Plus(middle.Times(rate))
		}
		sum += vote
		middles[i], sums[i] = middle, sum
	}
	// Rows closer than this say much the same. Where the votes are close, a step in colour decides.
	alike := max(1.5, width/10) / float64(stride)
	span := int(alike + 1)
	for i := range sums {
		var above, below Colour
		for k := range span {
			above, below = above.Plus(middles[max(i-k, 0)]), below.Plus(middles[min(i+1+k, len(middles)-1)])
		}
		sums[i] = sums[i]/alike + 3*min(above.Distance(below)/float64(span), 0.4)
	}
	most := slices.Max(sums)
	best := slices.Index(sums, most)
	var rows line
	for i, score := range sums {
		rows.add(0, float64(i-best), math.Exp(1.5*(score-most)))
	}
	s.Foot = sphere.Angle(b.elevation(float64(first + best*stride + (stride+1)/2)))
	s.FootSD = sphere.Angle(b.pixel * float64(stride) * math.Sqrt(rows.yy/rows.weight+0.5))
	if best > len(sums)-3 { // it runs out of the band
		s.FootSD = 10 * sphere.Degree
	}
}

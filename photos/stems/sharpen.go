package stems

import (
	"math"
	"slices"

	"plotsphere/sphere"
	"plotsphere/sphere/robust"
)

// The network says which edges are a stem's, to about a pixel. The steepest step of colour near them is good to a fraction of one.
const (
	stretchKnots = 4 // that are measured as one
	stepReach    = 3 // pixels to either side of an edge
)

// steps is how much the colour changes at each pixel across an edge, summed along a stretch.
type steps [2*stepReach + 1]float64

// sharpen measures a stem's edges again, in the finest level in which it is not very wide.
func sharpen(s *Stem, levels []*level) {
	const narrowest, widest, pooled = 4.5, 48, 2 // pixels; stretches to either side
	b := levels[max(slices.IndexFunc(levels, func(l *level) bool { return s.middle.Width().Radians() < widest*l.pixel }), 0)].band
	if s.middle.Width().Radians() < narrowest*b.pixel {
		return
	}
	var knots []knot
	var sides [][2]steps
	for stretch := range slices.Chunk(s.knots, stretchKnots) {
		low, high := s.At(sphere.Angle(stretch[0].elevation)-2*s.pixel), s.At(sphere.Angle(stretch[len(stretch)-1].elevation)+2*s.pixel)
		elevation := (low.Elevation + high.Elevation).Radians() / 2
		k := knot{elevation, math.Tan(elevation), (low.Centre() + high.Centre()).Radians() / 2, (low.Width() + high.Width()).Radians() / 2, 0}
		for _, part := range stretch {
			k.weight += part.weight
		}
		knots = append(knots, k)
		sides = append(sides, [2]steps{b.steps(low.Elevation, high.Elevation, low.Left, high.Left), b.steps(low.Elevation, high.Elevation, low.Right, high.Right)})
	}
	for i := range knots {
		var sums [2]steps
		for near := max(i-pooled, 0); near <= min(i+pooled, len(knots)-1); near++ {
			for side := range sums {
				for at, step := range sides[near][side] {
					sums[side][at] += step * knots[near].weight
				}
			}
		}
		pull := min(0.3*b.pixel+knots[i].width/22, b.pixel) // on a thin stem, the steps of its shading and its edges run together
		left, right := pull*sums[0].peak(), pull*sums[1].peak()
		knots[i].centre, knots[i].width = knots[i].centre+(left+right)/2, max(knots[i].width+right-left, b.pixel)
	}
	s.knots = knots
	s.middle = s.At(s.middle.Elevation)
}

// steps follows a straight edge between two elevations, at which it has two azimuths.
func (b *band) steps(low, high, lowAzimuth, highAzimuth sphere.Angle) (mean steps) {
	const blockRows = 4 // are summed first, which keeps upright edges and wipes out leaves
	top, bottom := b.row(high.Radians()), b.row(low.Radians())
	var block [len(mean) + 1][3]float64
	for y := max(int(top), 0); y < min(int(bottom), b.h); y++ {
		x := b.column((highAzimuth + (lowAzimuth-highAzimuth)*sphere.Angle((float64(y)+0.5-top)/(bottom-top))).Radians()) - stepReach - 1
		if x < 0 || int(x)+len(block) >= b.w {
			continue
		}
		pixels, share := b.pixels.Pix[b.pixels.PixOffset(int(x), y):], x-math.Floor(x)
		for at := range block {
			for c := range 3 {
				block[at][c] += float64(pixels[4*at+c])*(1-share) + float64(pixels[4*at+4+c])*share
			}
		}
		if (y-int(top))%blockRows == blockRows-1 {
			for at := range mean {
				red, green, blue := block[at+1][0]-block[at][0], block[at+1][1]-block[at][1], block[at+1][2]-block[at][2]
				mean[at] += math.Sqrt(red*red+green*green+blue*blue) / (bottom - top)
			}
			clear(block[:])
		}
	}
	return mean
}

// peak returns the pixels from the middle to the nearest clear peak. A faint one draws the edge only part of the way.
func (s *steps) peak() float64 {
	best, most := 0, 0.0
	for at := 1; at < len(s)-1; at++ {
		if near := s[at] / (1 + 0.15*float64((at-stepReach)*(at-stepReach))); s[at] >= s[at-1] && s[at] > s[at+1] && near > most {
			best, most = at, near
		}
	}
	if best == 0 {
		return 0
	}
	clarity := 1 - slices.Min(s[:])/s[best]
	return min(2*clarity, 1) * (float64(best-stepReach) + robust.Crest(s[best-1], s[best], s[best+1]))
}

package stitch

import (
	"math"

	"plotsphere/sphere"
)

const largestPatch = 24 // pixels a side

// track is one patch followed from the back lens to the front one.
type track struct {
	shift spot // from where the back lens sees it to where the front one does; near things have a positive across
	// likeness is 1 if the two patches are equal, and 0 if they are unrelated or blank.
	likeness float64
	// certainty is the inverse of the shift's covariance, in 1/degrees².
	certainty tensor
}

// tensor is a symmetric 2 by 2 matrix.
type tensor struct{ xx, xy, yy float64 }

func (t tensor) times(factor float64) tensor {
	return tensor{t.xx * factor, t.xy * factor, t.yy * factor}
}

// eigenvalues returns the smaller and the larger one.
func (t tensor) eigenvalues() (float64, float64) {
	middle, spread := (t.xx+t.yy)/2, math.Sqrt((t.xx-t.yy)*(t.xx-t.yy)/4+t.xy*t.xy)
	return middle - spread, middle + spread
}

// solve returns the vector that the tensor, with damping added to its diagonal, turns into (x, y).
func (t tensor) solve(x, y, damping float64) (float64, float64) {
	xx, yy := t.xx+damping, t.yy+damping
	determinant := xx*yy - t.xy*t.xy
	return (yy*x - t.xy*y) / determinant, (xx*y - t.xy*x) / determinant
}

// follow refines the shift of a square patch of that many pixels a side, to a fraction of a pixel, by
// Lucas and Kanade's method. Each lens moves half way, so both are blurred alike and neither is favoured.
func (p pair) follow(middle, shift spot, side int) track {
	g := p[Front].raster
	scale, centre := float64(g.scale), g.pixel(middle)
	x, y := shift.along*scale, shift.across*scale
	var t track
	for range 5 {
		m := p.compare(centre, x/2, y/2, side)
		if m.count < 2*float64(side) {
			return track{shift: shift}
		}
		dx, dy := m.gradients.solve(m.pullX, m.pullY, m.count*noiseLevel*noiseLevel/4)
		x, y = x-min(max(dx, -1), 1), y-min(max(dy, -1), 1)
		// Neighbouring pixels share their noise, so only about one in four counts.
		variance := 4 * (m.mismatch/m.count + noiseLevel*noiseLevel)
		t = track{
			shift:     spot{x / scale, y / scale},
			likeness:  max(0, (m.contrast-m.mismatch/4)/(m.contrast+m.mismatch/4+m.count*noiseLevel*noiseLevel)),
			certainty: m.gradients.times(scale * scale / variance),
		}
		if dx*dx+dy*dy < 0.1*0.1 {
			break
		}
	}
	return t
}

// moments are sums over a patch, each about its mean, of the lenses' difference and of their average.
type moments struct {
	count        float64
	gradients    tensor  // of the average
	pullX, pullY float64 // gradient times difference
	mismatch     float64 // difference squared
	contrast     float64 // average squared
}

// compare lays the front lens's patch at centre plus (x, y) on the back one's at centre less (x, y).
func (p pair) compare(centre sphere.Pixel, x, y float64, side int) moments {
	const span = largestPatch + 2
	var average, difference [span][span]float32
	corner := sphere.Pixel{X: centre.X - float64(side+2)/2, Y: centre.Y - float64(side+2)/2}
	for row := range side + 2 {
		front, back := average[row][:side+2], difference[row][:side+2]
		p[Front].sampleRow(front, corner.X+x, corner.Y+y+float64(row))
		p[Back].sampleRow(back, corner.X-x, corner.Y-y+float64(row))
		for i, f := range front {
			front[i], back[i] = (f+back[i])/2, f-back[i]
		}
	}
	var m moments
	var sumX, sumY, sumD, sumA float64
	for row := 1; row <= side; row++ {
		above, here, below, differences := &average[row-1], &average[row], &average[row+1], &difference[row]
		var sx, sy, sd, sa, xx, xy, yy, xd, yd, dd, aa float32
		for i := 1; i <= side && i < span-1; i++ {
			gx, gy, d, a := (here[i+1]-here[i-1])/2, (below[i]-above[i])/2, differences[i], here[i]
			sx, sy, sd, sa = sx+gx, sy+gy, sd+d, sa+a
			xx, xy, yy = xx+gx*gx, xy+gx*gy, yy+gy*gy
			xd, yd, dd, aa = xd+gx*d, yd+gy*d, dd+d*d, aa+a*a
		}
		if isNaN(xy + dd) {
			continue
		}
		sumX, sumY, sumD, sumA = sumX+float64(sx), sumY+float64(sy), sumD+float64(sd), sumA+float64(sa)
		m = moments{
			m.count + float64(side), tensor{m.gradients.xx + float64(xx), m.gradients.xy + float64(xy), m.gradients.yy + float64(yy)},
			m.pullX + float64(xd), m.pullY + float64(yd), m.mismatch + float64(dd), m.contrast + float64(aa),
		}
	}
	n := max(m.count, 1)
	return moments{
		m.count, tensor{m.gradients.xx - sumX*sumX/n, m.gradients.xy - sumX*sumY/n, m.gradients.yy - sumY*sumY/n},
		m.pullX - sumX*sumD/n, m.pullY - sumY*sumD/n, max(0, m.mismatch-sumD*sumD/n), m.contrast - sumA*sumA/n,
	}
}

// sampleRow interpolates a run of pixels, the first of which has its corner at (x, y).
func (s *strip) sampleRow(run []float32, x, y float64) {
	if !(x >= 0 && y >= 0 && int(x)+len(run) < s.width && int(y)+1 < s.height) {
		for i := range run {
			run[i] = float32(math.NaN())
		}
		return
	}
	column, row := int(x), int(y)
	right, down := float32(x-float64(column)), float32(y-float64(row))
	above, below := s.row(row)[column:], s.row(row + 1)[column:]
	left := above[0] + (below[0]-above[0])*down
	above, below = above[1:][:len(run)], below[1:][:len(run)]
	for i := range run {
		next := above[i] + (below[i]-above[i])*down
		run[i], left = left+(next-left)*right, next
	}
}

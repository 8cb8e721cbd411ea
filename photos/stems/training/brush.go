package main

import (
	"math"

	"plotsphere/photos/stems/network"
)

// put lays a colour over a share of a pixel.
func (s *scene) put(x, y int, c colour, share float64, l label) {
	at := y*side + x
	if s.colours[at] = s.colours[at].toward(c, share); share >= 0.5 {
		s.labels[at] = l
	}
}

// stroke visits the pixels of a thick line with round ends. It gives each one's share,
// its pixels along the line, and its place across it from -1 to 1.
func stroke(x0, y0, x1, y1, radius float64, visit func(x, y int, share, along, across float64)) {
	dx, dy, reach := x1-x0, y1-y0, radius+0.5
	length := math.Sqrt(dx*dx+dy*dy) + 1e-6
	dx, dy = dx/length, dy/length
	for y := max(int(min(y0, y1)-reach), 0); y <= min(int(max(y0, y1)+reach), side-1); y++ {
		down, from, to := float64(y)+0.5-y0, min(x0, x1)-reach, max(x0, x1)+reach
		if math.Abs(dy) > 0.05 {
			centre, half := x0+down*dx/dy, reach/math.Abs(dy)
			from, to = max(from, centre-half), min(to, centre+half)
		}
		for x := max(int(from), 0); x <= min(int(to), side-1); x++ {
			right := float64(x) + 0.5 - x0
			along, across := right*dx+down*dy, right*dy-down*dx
			beyond := max(-along, along-length, 0)
			if share := min(reach-math.Sqrt(across*across+beyond*beyond), 1, 2*radius); share > 0 {
				visit(x, y, share, along, across/reach)
			}
		}
	}
}

// line paints a stroke of one colour, from a point towards an angle clockwise from straight up, and returns its end.
func (s *scene) line(x, y, length, angle, radius float64, c colour, cover network.Cover) (endX, endY float64) {
	sin, cos := math.Sincos(angle)
	endX, endY = x+length*sin, y-length*cos
	stroke(x, y, endX, endY, radius, func(x, y int, share, _, _ float64) { s.put(x, y, c, share, label{cover: cover}) })
	return endX, endY
}

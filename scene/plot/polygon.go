package plot

import (
	"cmp"
	"math"
	"slices"
)

// Hull returns the convex hull of points, anticlockwise. Points on one line have no hull,
// and get a box with a metre to spare instead. There must be at least one point.
func Hull(points []Point) []Point {
	sorted := outerPoints(points)
	slices.SortFunc(sorted, func(a, b Point) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
	var hull []Point
	for range 2 { // the lower chain, then the upper
		start := len(hull)
		for _, p := range sorted {
			for n := len(hull); n-start >= 2 && hull[n-1].Sub(hull[n-2]).Cross(p.Sub(hull[n-2])) <= 0; n-- {
				hull = hull[:n-1]
			}
			hull = append(hull, p)
		}
		hull = hull[:len(hull)-1]
		slices.Reverse(sorted)
	}
	if PolygonArea(hull) < 1e-6 {
		return Corners(Bounds(points).ExpandedByMargin(1))
	}
	return hull
}

// outerPoints drops the points that cannot be on the hull: those within the four that lie farthest along the diagonals.
func outerPoints(points []Point) (outer []Point) {
	var corners [4]Point
	for i, diagonal := range [4]Point{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}} {
		corners[i] = points[0]
		for _, p := range points {
			if p.Dot(diagonal) > corners[i].Dot(diagonal) {
				corners[i] = p
			}
		}
	}
	for _, p := range points {
		for i, a := range corners {
			if corners[(i+1)%4].Sub(a).Cross(p.Sub(a)) <= 0 {
				outer = append(outer, p)
				break
			}
		}
	}
	return outer
}

// Bounds returns the smallest box that holds the points.
func Bounds(points []Point) Box {
	box := emptyBox
	for _, p := range points {
		box = box.AddPoint(p)
	}
	return box
}

// Corners returns a box as a polygon, anticlockwise.
func Corners(box Box) []Point {
	corners := box.Vertices()
	return corners[:]
}

// PolygonArea returns a polygon's area in square metres: negative if it runs clockwise.
func PolygonArea(polygon []Point) float64 {
	var twice float64
	for i := 2; i < len(polygon); i++ {
		twice += polygon[i-1].Sub(polygon[0]).Cross(polygon[i].Sub(polygon[0]))
	}
	return twice / 2
}

// Outside returns how many metres a local point lies outside the boundary: 0 on or within it.
func (p *Plot) Outside(at Point) float64 {
	inside := false
	for i, a := range p.Boundary {
		b := p.Boundary[(i+1)%len(p.Boundary)]
		if (a.Y > at.Y) != (b.Y > at.Y) && at.X < a.X+(at.Y-a.Y)/(b.Y-a.Y)*(b.X-a.X) {
			inside = !inside
		}
	}
	if inside {
		return 0
	}
	nearest := math.Inf(1) // squared
	for i, a := range p.Boundary {
		edge := p.Boundary[(i+1)%len(p.Boundary)].Sub(a)
		along := min(max(at.Sub(a).Dot(edge)/max(edge.Dot(edge), 1e-12), 0), 1)
		if to := at.Sub(a.Add(edge.Mul(along))); to.Dot(to) < nearest {
			nearest = to.Dot(to)
		}
	}
	return math.Sqrt(nearest)
}

package measure

import (
	"math"
	"slices"

	"plotsphere/scene/plot"
	"plotsphere/sphere"
)

// Middle returns the mean of some unit directions.
func Middle(directions []sphere.Vec) sphere.Vec {
	var sum sphere.Vec
	for _, d := range directions {
		sum = sum.Add(d)
	}
	if sum.Norm() < 1e-9 { // they lie evenly round a great circle
		return directions[0]
	}
	return sum.Normalize()
}

// SolidAngle returns the smaller of the two parts of the sphere that an outline of great circles divides, in steradians.
func SolidAngle(outline []sphere.Vec) float64 {
	var sum float64
	a := Middle(outline)
	for i, b := range outline {
		c := outline[(i+1)%len(outline)]
		sum += 2 * math.Atan2(a.Dot(b.Cross(c)), 1+a.Dot(b)+b.Dot(c)+c.Dot(a))
	}
	return min(math.Abs(sum), 4*math.Pi-math.Abs(sum))
}

// Outline measures a line or, if it is closed, an area. One that lies on the ground is also measured in metres.
func Outline(s Sight, corners []sphere.Vec, closed, onGround bool) Result {
	r := direction(s)
	path := corners
	if closed {
		path = slices.Concat(corners, corners[:1])
	}
	var arc sphere.Angle
	for i, corner := range path[1:] {
		arc += corner.Angle(path[i])
	}
	r.Arc = known(arc.Degrees(), math.Sqrt(float64(len(corners)))*s.SD.Degrees())
	if closed {
		r.SolidAngle = known(SolidAngle(corners), arc.Radians()*s.SD.Radians()/math.Sqrt(float64(len(corners))))
	}
	if onGround {
		r.layOnGround(s, path, closed)
	}
	return r
}

// layOnGround takes the worst corner's share of error for the whole, since a tilt or a slope moves all corners alike.
func (r *Result) layOnGround(s Sight, path []sphere.Vec, closed bool) {
	var places []plot.Point
	var last sphere.Vec
	var length, share float64
	for i, corner := range path {
		metres, err := s.GroundRange(corner, s.SD)
		if err != nil {
			r.remark("no size on the ground: %v", err)
			return
		}
		at := s.along(corner, metres.Value)
		here := sphere.Vec{X: at.X, Y: at.Y, Z: s.Terrain.Elevation(at)}
		if i > 0 {
			length += here.Distance(last)
		}
		places, last, share = append(places, at), here, max(share, metres.SD/max(metres.Value, 1))
	}
	r.Length = known(length, length*share*math.Sqrt2)
	if area := math.Abs(plot.PolygonArea(places)); closed {
		r.Area = known(area, 2*area*share)
	}
}

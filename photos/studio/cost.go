package studio

import (
	"math"

	"plotsphere/photos/simulated"
	"plotsphere/sphere"
	"plotsphere/stitch"
)

// cost is how wrong a sphere is. A diameter is taken as from one photo on level ground:
// the angle down to the stem's foot gives its distance, and the angle between its edges its width.
type cost struct {
	degrees float64 // the largest error in the direction of anything as far away as the stem
	onSeam  float64 // centimetres too thick, with the stem on the right-hand seam
	offSeam float64 // the same wherever one lens sees all of the stem, at its worst
	doubled float64 // degrees that the right-hand seam shows twice, at the stem's distance; negative if it loses them
}

// misreading is a camera as it is, and the geometry that its photos are read with.
type misreading struct {
	camera simulated.Camera
	placed [2]sphere.Camera
	optics *stitch.Optics
}

var sides = [2]stitch.Side{stitch.Front, stitch.Back}

// costOf compares the truth with a sphere that is joined on trust.
func (s State) costOf(target stem) (c cost) {
	m := misreading{camera: s.camera(fineDiameter)}
	m.optics = assumedOptics(m.camera)
	for _, side := range sides {
		m.placed[side] = m.camera.Placed(side, sphere.Vec{}, s.levelFromFront())
	}
	const step = 5 * sphere.Degree
	for column := range 72 {
		azimuth := sphere.Angle(column)*step - 180*sphere.Degree
		for row := -6; row <= 6; row++ {
			truth := sphere.Toward(azimuth, sphere.Angle(3*row)*step)
			for _, side := range sides {
				if m.faces(side, truth) {
					seen, bleed := m.see(side, truth.Mul(target.distance))
					c.degrees = max(c.degrees, (seen.Angle(truth) + bleed).Degrees())
				}
			}
		}
		for _, side := range sides {
			half := target.halfWidth()
			if m.faces(side, sphere.Toward(azimuth-half, 0)) && m.faces(side, sphere.Toward(azimuth+half, 0)) {
				if miss := m.tooThick(target, azimuth, side, side); math.Abs(miss) > math.Abs(c.offSeam) {
					c.offSeam = miss
				}
			}
		}
	}
	c.onSeam = m.tooThick(target, 90*sphere.Degree, stitch.Front, stitch.Back)
	front, _ := m.see(stitch.Front, sphere.Vec{X: target.distance})
	back, _ := m.see(stitch.Back, sphere.Vec{X: target.distance})
	c.doubled = (sphere.Azimuth(back) - sphere.Azimuth(front)).Degrees()
	return c
}

// faces reports whether a direction lies in one lens's half of the sphere, or on the seam.
func (m *misreading) faces(side stitch.Side, d sphere.Vec) bool {
	return d.Y*(1-2*float64(side)) > -1e-9
}

// see returns the direction that a point gets through one lens, and how far burnt-out light eats into an edge there.
func (m *misreading) see(side stitch.Side, point sphere.Vec) (seen sphere.Vec, bleed sphere.Angle) {
	const bark, gap, edgePixels = 80, 190, 2 // a typical edge: the codes on either side, and its softness
	pixel, _ := m.placed[side].Project(point)
	seen, _ = m.optics.Direction(side, pixel)
	centre, diameter := sphere.Centre(m.placed[side].Projection.Bounds()), float64(m.camera.Diameter)
	white := 255 / m.camera.Gain(side, 2*math.Hypot(pixel.X-centre.X, pixel.Y-centre.Y)/diameter)
	burnt := max(0, gap-white) / (gap - bark)
	return seen, m.camera.FOV * sphere.Angle(burnt/2*edgePixels/diameter)
}

// tooThick returns the error in centimetres of a stem whose left and right edges are seen through those lenses.
func (m *misreading) tooThick(target stem, azimuth sphere.Angle, left, right stitch.Side) float64 {
	const flattest = 0.5 * sphere.Degree // a foot that seems to be on the horizon would give no distance at all
	half, radius := target.halfWidth(), target.diameter/2
	foot := sphere.Toward(azimuth, 0).Mul(target.distance - radius).Sub(sphere.Vec{Z: lensHeight})
	var width, dip sphere.Angle
	for edge, side := range [2]stitch.Side{left, right} {
		outward := sphere.Angle(2*edge - 1)
		seen, bleed := m.see(side, sphere.Toward(azimuth+outward*half, 0).Mul(target.distance*math.Cos(half.Radians())))
		width += outward*(sphere.Azimuth(seen)-azimuth).Normalized() - bleed
		seen, _ = m.see(side, foot)
		dip -= sphere.Elevation(seen) / 2
	}
	toBark, sin := lensHeight/math.Tan(max(dip, flattest).Radians()), math.Sin(max(width, 0).Radians()/2)
	return 100 * (2*toBark*sin/(1-sin) - target.diameter)
}

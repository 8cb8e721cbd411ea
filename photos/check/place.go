package check

import (
	"math"

	"plotsphere/photos/stems"
	"plotsphere/scene/plot"
)

// place is a stem, real or supposed, as a station would see it. Angles are in radians.
type place struct {
	tree                   int
	distance               float64
	azimuth, width, breast float64
	near, ground           float64 // the distance to the near side of its foot, and the ground there, above the eye
}

// reach is how far stems are matched, in metres. Those out of range still explain what they cover.
const reach = 32

func (o *outlook) place(at plot.Point, diameter float64) place {
	sight := at.Sub(plot.Point{X: o.Eye.X, Y: o.Eye.Y})
	p := place{tree: -1, distance: max(math.Sqrt(sight.Dot(sight)), diameter), azimuth: math.Atan2(sight.X, sight.Y)}
	p.width, p.near = 2*math.Asin(diameter/2/p.distance), p.distance-stems.Flare*diameter/2
	p.breast = math.Atan((o.terrain.Elevation(at) + plot.BreastHeight - o.Eye.Z) / p.distance)
	p.ground = o.terrain.Elevation(at.Sub(sight.Mul(1-p.near/p.distance))) - o.Eye.Z
	return p
}

func (o *outlook) reaches(p place) bool { return p.distance <= reach && p.width >= 3*o.pixel }

// elevation returns the angle at which a height above the place's foot is seen.
func (p place) elevation(height float64) float64 { return math.Atan((p.ground + height) / p.near) }

func (o *outlook) along(azimuth, distance float64) plot.Point {
	sin, cos := math.Sincos(azimuth)
	return plot.Point{X: o.Eye.X + distance*sin, Y: o.Eye.Y + distance*cos}
}

func wrap(radians float64) float64 { return radians - 2*math.Pi*math.Round(radians/(2*math.Pi)) }

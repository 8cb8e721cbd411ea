package stems

import (
	"math"

	"plotsphere/scene/plot"
	"plotsphere/sphere"
)

// Flare is how much wider than at breast height a stem is taken to be at the ground.
const Flare = 1.3

// Range returns the level distance at which a direction from an eye first meets the terrain, if that is within some metres.
func Range(terrain *plot.Terrain, eye, toward sphere.Vec, within float64) (float64, bool) {
	const step = 0.04
	perMetre := toward.Mul(1 / math.Hypot(toward.X, toward.Y))
	for distance := step; distance < within; distance += step {
		if at := eye.Add(perMetre.Mul(distance)); terrain.Elevation(plot.Point{X: at.X, Y: at.Y}) >= at.Z {
			return distance, true
		}
	}
	return 0, false
}

// Diameter returns the metres across a stem whose axis is at a level distance.
func (s Section) Diameter(distance float64) float64 {
	return 2 * distance * math.Sin(s.Width().Radians()/2)
}

// Behind returns the distance to a stem's axis from that to the near side of its foot.
func (s Section) Behind(near float64) float64 { return near / (1 - Flare*s.Diameter(1)/2) }

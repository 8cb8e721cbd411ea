package register

import (
	"math"

	"plotsphere/photos/stems"
	"plotsphere/scene/plot"
	"plotsphere/sphere"
)

// seen is a sighting in the plot's frame. Rises are tangents of elevations.
type seen struct{ azimuth, rise, lean, logWidth, footRise float64 }

func square(x float64) float64 { return x * x }

func rise(d sphere.Vec) float64 { return d.Z / math.Sqrt(d.X*d.X+d.Y*d.Y) }

func (s *state) see(sight *sighting) seen {
	in := func(r ray) sphere.Vec { return s.plotFromView.Apply(r.under(s.curve)) }
	left, right := in(sight.left), in(sight.right)
	middle := left.Add(right)
	result := seen{azimuth: math.Atan2(middle.X, middle.Y), rise: rise(middle)}
	if sight.hasEdges {
		between := func(a, b sphere.Vec) float64 { return math.Atan2(a.Y*b.X-a.X*b.Y, a.X*b.X+a.Y*b.Y) }
		top := in(sight.top)
		result.logWidth, result.footRise = math.Log(math.Abs(between(left, right))), rise(in(sight.foot))
		result.lean = between(middle, top) / max(rise(top)-result.rise, 0.15)
	}
	return result
}

// misses is how a stem in the photo differs from a landmark, with the standard errors to be expected.
type misses struct {
	distance           float64 // metres
	bearing, bearingSD float64 // radians; positive if the photo's stem is to the right
	width              float64 // the logarithm of the photo's over the map's
	foot, footSD       float64 // metres; positive if the photo's is higher
}

func (m *model) compare(s *state, mark *landmark, sight *sighting, got seen) misses {
	x, y := mark.breast.X-s.eye.X, mark.breast.Y-s.eye.Y
	d := misses{distance: max(math.Sqrt(x*x+y*y), 1.5*mark.radius+0.05)}
	azimuth := got.azimuth
	d.bearingSD = math.Hypot(math.Hypot(m.mapSD, mark.positionSD)/d.distance, opticsSD)
	if sight.hasEdges {
		near := d.distance - stems.Flare*mark.radius // the side of the foot that is seen
		ground := mark.ground + s.slope.X*x + s.slope.Y*y
		if mark.radius > 0 {
			terrain, share := m.forest.Plot.Terrain, stems.Flare*mark.radius/d.distance
			ground += terrain.Elevation(plot.Point{X: mark.breast.X - share*x, Y: mark.breast.Y - share*y}) - terrain.Elevation(plot.Point{X: mark.breast.X, Y: mark.breast.Y})
			d.width = got.logWidth - math.Log(2*math.Asin(mark.radius/d.distance))
		}
		d.foot = s.eye.Z + got.footRise*near - ground
		d.footSD = math.Sqrt(m.terrainSD*m.terrainSD + square(sight.footSD*near*(1+square(got.footRise))) + square(m.mapSD*got.footRise))
		// The map holds at breast height. A foot that is far from the terrain is hidden, or not this stem's.
		breast := ground + min(max(d.foot, -2*m.terrainSD), 2*m.terrainSD) + mark.breast.Z - mark.ground
		azimuth += got.lean * ((breast-s.eye.Z)/d.distance - got.rise)
	} else {
		d.bearingSD = math.Hypot(d.bearingSD, max(0.6*mark.radius/d.distance, 3*m.view.pixel))
	}
	d.bearing = math.Remainder(azimuth-math.Atan2(x, y), 2*math.Pi)
	return d
}

func (m *model) misses(s *state, p *pair) misses {
	return m.compare(s, &p.landmark, &p.sighting, s.see(&p.sighting))
}

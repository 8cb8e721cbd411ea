package check

import (
	"math"
	"slices"

	"plotsphere/photos/stems/network"
	"plotsphere/scene/plot"
	"plotsphere/sphere"
)

// lying returns the direction in which a log most likely lies from a tree's foot, and the share of its length that the photos show.
// A log of another tree may lie along that line from one station, but not from all, and seldom right from the foot.
func lying(outlooks []*outlook, foot plot.Point, radius float64) (toward sphere.Angle, shown float64) {
	const directions, stretches, stretch, doubt = 180, 24, 0.25, 1.5 // metres; stretches in plain view
	near := slices.DeleteFunc(slices.Clone(outlooks), func(o *outlook) bool { return o.along(0, 0).Sub(foot).Norm() > nearby || o.TerrainSD > poorTerrain })
	for direction := range directions {
		azimuth := sphere.FullTurn * sphere.Angle(direction) / directions
		var logs, seen [3]float64 // of each third
		for i := range stretches {
			at := foot.Add(plot.Turn(plot.Point{Y: 0.2 + stretch*float64(i)}, azimuth))
			for _, o := range near {
				log, open := o.logAt(at, azimuth, radius)
				weight := o.voice * min(8/o.along(0, 0).Sub(at).Norm(), 1)
				logs[3*i/stretches], seen[3*i/stretches] = logs[3*i/stretches]+weight*log, seen[3*i/stretches]+weight*open
			}
		}
		butt := (logs[0] + 0.3*doubt) / (seen[0] + doubt)
		if share := math.Sqrt(butt * (logs[0] + logs[1] + logs[2]) / (seen[0] + seen[1] + seen[2] + 2*doubt)); share > shown {
			toward, shown = azimuth, share
		}
	}
	return toward, shown
}

// logAt returns the chance that a station shows a log of some radius and direction at a place, and that it shows the place at all.
func (o *outlook) logAt(at plot.Point, azimuth sphere.Angle, radius float64) (log, open float64) {
	sight := sphere.Vec{X: at.X, Y: at.Y, Z: o.terrain.Elevation(at) + radius}.Sub(o.Eye)
	across := sight.Cross(sphere.Toward(azimuth, 0)).Normalize()
	shows := func(aside float64) [network.Covers]float64 {
		toward := sight.Add(across.Mul(aside))
		return o.cover.across(sphere.Azimuth(toward).Radians(), 0, sphere.Elevation(toward).Radians())
	}
	middle, beside := shows(0), 2*radius+0.1
	log = max(middle[network.Log], shows(0.7 * radius)[network.Log], shows(-0.7 * radius)[network.Log])
	// Another log that crosses the strip, or that it only seems to follow from here, goes on to its sides.
	return max(log-max(shows(beside)[network.Log], shows(-beside)[network.Log]), 0), max(log, middle[network.Ground])
}

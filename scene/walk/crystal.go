package walk

import (
	"math"

	"plotsphere/scene/plot"
	"plotsphere/sphere"
)

// CrystalPlace returns where the crystal sphere stands: as near a wish as it can be clear of the stems of every census.
func CrystalPlace(p *plot.Plot, wish plot.Point) plot.Point {
	const clearance, searched = 1.0, 8.0 // metres
	var near []*plot.Tree
	for _, census := range p.Censuses {
		for i := range census.Trees {
			if census.Trees[i].Position().Sub(wish).Norm() < searched {
				near = append(near, &census.Trees[i])
			}
		}
	}
	best, widest := wish, math.Inf(-1)
	for turn := 0.0; turn < 200 && widest < clearance; turn++ { // a sunflower's spiral
		at, gap := wish.Add(plot.Turn(plot.Point{Y: 0.4 * math.Sqrt(turn)}, sphere.Degrees(137.5*turn))), math.Inf(1)
		for _, tree := range near {
			gap = min(gap, tree.Position().Sub(at).Norm()-tree.DiameterCM/200)
		}
		if gap > widest {
			best, widest = at, gap
		}
	}
	return best
}

package check

import (
	"context"
	"math"

	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/sphere/robust"
)

// goodTerrain is the scatter of the feet, in metres, up to which the plot's terrain is used as it is.
const goodTerrain = 0.12

// footing is the foot of a mapped stem in a photo.
type footing struct {
	at        plot.Point
	above, sd float64 // metres over the plot's terrain
	trust     float64 // from 0 to 1
}

// learnGround corrects the terrain round a station by the feet of the mapped stems, if it is missing or does not fit them.
// A better ground matches more stems, so it takes some rounds.
func (o *outlook) learnGround(ctx context.Context, forest *scene.Forest) error {
	const rounds, leastFeet, extent, step = 3, 12, 1.5 * reach, 2 // the last two in metres
	for round := 0; round < rounds && (o.TerrainSD > goodTerrain || round > 0); round++ {
		feet := o.feet(forest)
		if len(feet) < leastFeet {
			return nil
		}
		scatter := weighFeet(feet, o.TerrainSD)
		if scatter > o.TerrainSD {
			return nil
		}
		around := plot.Bounds([]plot.Point{o.along(0, 0)}).ExpandedByMargin(extent)
		ground, err := plot.SampleTerrain(ctx, around, step, func(at plot.Point) float64 { return forest.Plot.Terrain.Elevation(at) + groundAt(feet, at, -1) })
		if err != nil {
			return err
		}
		o.terrain, o.TerrainSD = ground, scatter
		o.placeStand(forest)
	}
	return nil
}

func (o *outlook) feet(forest *scene.Forest) (feet []footing) {
	for _, p := range o.stand {
		m := o.match(p, o.MapSD)
		if m.ratio < 2 || m.best != m.sight {
			continue
		}
		if d, at := o.miss(m.sight, p), o.along(p.azimuth, p.near); !d.footHidden {
			above := o.Eye.Z + p.ground + d.foot - forest.Plot.Terrain.Elevation(at)
			feet = append(feet, footing{at, above, math.Hypot(0.05, m.FootSD.Radians()*p.near), min(m.ratio/convincing, 1)})
		}
	}
	return feet
}

// weighFeet lowers the trust in feet that the others contradict, and returns how far the others miss a foot on the whole.
func weighFeet(feet []footing, scatter float64) float64 {
	misses, trust := make([]float64, len(feet)), make([]float64, len(feet))
	for i, f := range feet {
		trust[i] = f.trust
	}
	for range 5 {
		for i, f := range feet {
			misses[i] = f.above - groundAt(feet, f.at, i)
		}
		scatter = robust.Scatter(misses, scatter/2)
		for i := range feet {
			feet[i].trust = trust[i] * math.Pow(min(robust.Trust(misses[i]/math.Hypot(scatter, feet[i].sd)), 1), 2)
		}
	}
	return scatter
}

// groundAt fits a plane to the feet near a place, except the one with an index, and returns its height there.
func groundAt(feet []footing, at plot.Point, except int) float64 {
	const span = 3.5 // metres
	var plane robust.Equations
	for i, f := range feet {
		if away := f.at.Sub(at); i != except {
			near := 1 / (1 + away.Dot(away)/(span*span))
			plane.Add(f.above, f.trust*near*near*near/(f.sd*f.sd), 1, away.X, away.Y)
		}
	}
	return plane.Solve()[0]
}

package check

import (
	"cmp"
	"context"
	"slices"

	"plotsphere/photos/stems"
	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// Station is a registered photo.
type Station struct {
	Name          string
	Eye           sphere.Vec
	PlotFromPhoto sphere.Rotation
	Picture       func(context.Context, work.Progress) (*sphere.Picture, error)

	PositionSD       float64 // metres
	HeadingSD        sphere.Angle
	MapSD, TerrainSD float64      // metres by which the stems of its fit scatter sideways, and their feet up and down
	Leans            map[int]Lean // on the trees of its fit, by their index in the census
}

// Lean is how much a pose rests on one tree.
type Lean struct {
	Pull     sphere.Angle // how much farther to the right of its place the tree's stem would be, by the other trees alone
	Leverage float64      // from 0 to 1
}

// mostLeverage is the most that a pose may rest on a tree that it judges.
const mostLeverage = 0.6

// poorTerrain is the scatter of the feet, in metres, beyond which the terrain cannot say where the ground is seen.
const poorTerrain = 0.35

// outlook is what one station sees, without its pixels.
type outlook struct {
	Station
	terrain *plot.Terrain
	within  float64  // the range of the verdicts, in metres
	pixel   float64  // radians
	sights  []*sight // by rising azimuth
	clear   []*sight // those that are the best reading of their bark
	stand   []place  // the mapped stems within reach
	cover   coverMap
	recall  float64 // the share of the stems in plain view that are found
	crowd   crowd
	lost    []int // the mapped trees nearby that may stand elsewhere

	neighbours []*outlook // the nearest stations, one for each place
	voice      float64    // its share of the photos from its place, which are not independent witnesses
}

func look(ctx context.Context, forest *scene.Forest, station Station, settings Settings, progress work.Progress) (*outlook, error) {
	picture, err := station.Picture(ctx, progress)
	if err != nil {
		return nil, err
	}
	survey, err := stems.Find(ctx, picture, station.PlotFromPhoto)
	if err != nil {
		return nil, err
	}
	o := &outlook{Station: station, terrain: forest.Plot.Terrain, within: settings.Range, pixel: survey.Pixel().Radians()}
	if o.cover, err = mapCover(ctx, survey); err != nil {
		return nil, err
	}
	o.gather(survey)
	o.placeStand(forest)
	if err := o.learnGround(ctx, forest); err != nil {
		return nil, err
	}
	o.recall, o.crowd = o.measureRecall(), o.measureCrowd()
	return o, nil
}

// placeStand places the mapped stems round the station.
func (o *outlook) placeStand(forest *scene.Forest) {
	o.stand = nil
	for i := range forest.Near(o.along(0, 0), reach) {
		if tree := &forest.Census.Trees[i]; forest.Stands(i) {
			p := o.place(tree.Position(), tree.BreastDiameterCM()/100)
			p.tree = i
			o.stand = append(o.stand, p)
		}
	}
}

func (o *outlook) measureRecall() float64 {
	found, plain := 2.0, 2.2 // a few stems prove no perfect photo
	for _, p := range o.stand {
		if p.distance <= o.within {
			if v := o.view(p, o.MapSD); v.hidden == "" && v.open > 0.7 {
				if plain++; o.match(p, o.MapSD).ratio > 1 {
					found++
				}
			}
		}
	}
	return found / plain
}

// introduce tells each station of the others.
func introduce(outlooks []*outlook) {
	const samePlace, most = 0.5, 7 // metres; neighbours
	for _, o := range outlooks {
		away := func(a, b *outlook) float64 { return a.along(0, 0).Sub(b.along(0, 0)).Norm() }
		near := slices.DeleteFunc(slices.Clone(outlooks), func(other *outlook) bool { return away(o, other) > reach+nearby })
		slices.SortStableFunc(near, func(a, b *outlook) int { return cmp.Compare(away(o, a), away(o, b)) })
		here := 0.0
		for _, other := range near {
			if away(o, other) < samePlace {
				here++
			} else if len(o.neighbours) < most && !slices.ContainsFunc(o.neighbours, func(n *outlook) bool { return away(n, other) < samePlace }) {
				o.neighbours = append(o.neighbours, other)
			}
		}
		o.voice = 1 / here
	}
}

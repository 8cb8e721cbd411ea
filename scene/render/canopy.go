package render

import (
	"image"
	"math"

	"plotsphere/scene/draw"
	"plotsphere/scene/plot"
	"plotsphere/scene/species"
	"plotsphere/scene/tree"
)

// canopy is the roof over a place, smoothed over some metres. It stands in for the light
// that no shadow shows: the sky's, and the sun's among the crowns and far away.
type canopy struct {
	cover  float32 // from 0 in the open towards 1
	height float32 // of the trees that make it, in metres
}

const (
	canopyCells = 8   // each way in a block
	canopyStep  = 6.0 // metres
	canopySide  = canopyCells * canopyStep
	// skylight is how far a crown darkens the ground beyond its own edge, in metres.
	skylight = 6.0
)

type canopyBlock [canopyCells + 1][canopyCells + 1]canopy

func (s *stand) canopyAt(p plot.Point) canopy {
	key := blockAt(p, canopySide)
	block, within := kept(s.canopies, key, s.measureCanopy), p.Sub(blockCorner(key, canopySide)).Mul(1/canopyStep)
	column, row := min(int(within.X), canopyCells-1), min(int(within.Y), canopyCells-1)
	mix := func(a, b canopy, share float64) canopy {
		return canopy{a.cover + (b.cover-a.cover)*float32(share), a.height + (b.height-a.height)*float32(share)}
	}
	south := mix(block[row][column], block[row][column+1], within.X-float64(column))
	north := mix(block[row+1][column], block[row+1][column+1], within.X-float64(column))
	return mix(south, north, within.Y-float64(row))
}

// measureCanopy spreads each crown's area over the nodes round it.
func (s *stand) measureCanopy(key image.Point) *canopyBlock {
	const widestCrown = 10.0
	var layers, heights [canopyCells + 1][canopyCells + 1]float64
	corner := blockCorner(key, canopySide)
	for i := range s.Near(corner.Add(plot.Point{X: canopySide / 2, Y: canopySide / 2}), canopySide/math.Sqrt2+widestCrown+skylight) {
		if !s.Stands(i) {
			continue
		}
		t := s.Tree(i)
		radius, at := min(t.WidestRadius(), widestCrown), onMap(t.Foot).Sub(corner).Mul(1/canopyStep)
		reach := (radius + skylight) / canopyStep
		peak := 2 * radius * radius / ((radius + skylight) * (radius + skylight))
		for row := max(int(at.Y-reach+1), 0); row <= min(int(at.Y+reach), canopyCells); row++ {
			for column := max(int(at.X-reach+1), 0); column <= min(int(at.X+reach), canopyCells); column++ {
				dx, dy := float64(column)-at.X, float64(row)-at.Y
				if share := peak * (1 - (dx*dx+dy*dy)/(reach*reach)); share > 0 {
					layers[row][column] += share
					heights[row][column] += share * t.Height
				}
			}
		}
	}
	const edge = 8 // metres in which the surrounding forest closes
	block, typical := new(canopyBlock), species.Beech.TypicalHeight(s.surroundingDiameter())
	farOutside := s.surrounded && s.Plot.Outside(corner) > edge+math.Sqrt2*canopySide
	for row := range block {
		for column := range block[row] {
			depth, height := layers[row][column], heights[row][column]
			if s.surrounded {
				beyond := 1.5
				if !farOutside {
					beyond *= float64(draw.Ease(0, edge, s.Plot.Outside(corner.Add(plot.Point{X: float64(column), Y: float64(row)}.Mul(canopyStep)))))
				}
				depth, height = depth+beyond, height+beyond*typical
			}
			block[row][column] = canopy{float32(1 - math.Exp(-1.3*depth)), float32(height / (depth + 1e-6))}
		}
	}
	return block
}

// sunlight returns the share of the sun that reaches the ground.
func (s *stand) sunlight(c canopy) float32 {
	if s.winter && !s.conifers {
		return 1 - 0.55*c.cover
	}
	return 1 - 0.88*c.cover
}

// exposure returns the share of the sun that reaches a tree's crown.
func (c canopy) exposure(t *tree.Shape) float32 {
	return 1 - 0.7*c.cover*draw.Ease(1.1, 0.4, t.Height/float64(c.height+0.1))
}

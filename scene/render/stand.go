package render

import (
	"image"
	"iter"
	"math"

	"plotsphere/scene"
	"plotsphere/scene/draw"
	"plotsphere/scene/plot"
	"plotsphere/scene/tree"
)

// stand is a forest with what has been worked out about it so far. All of that is made
// in square blocks as views come near them, so the cost does not grow with the plot.
type stand struct {
	*scene.Forest
	surrounded, winter bool

	conifers bool    // they hold most of the basal area
	diameter float64 // of the tree of mean basal area, weighted by basal area, in cm

	canopies     map[image.Point]*canopyBlock
	surroundings map[image.Point][]tree.Shape
	plants       map[image.Point][]plant
	ground       map[chunk]*draw.Mesh
	shadows      shadowCache
}

func newStand(forest *scene.Forest, surrounded, winter bool) *stand {
	s := &stand{Forest: forest, surrounded: surrounded, winter: winter, diameter: 35}
	var area, coniferArea, diameters float64
	for i := range forest.Census.Trees {
		t := forest.Tree(i)
		own := t.BreastRadius * t.BreastRadius
		area, diameters = area+own, diameters+own*200*t.BreastRadius
		if t.Form.Conifer() {
			coniferArea += own
		}
	}
	if area > 0 {
		s.conifers, s.diameter = coniferArea > 0.6*area, diameters/area
	}
	return s
}

// forgetIfFull bounds the memory of a long walk.
func (s *stand) forgetIfFull() {
	const mostBlocks = 30_000
	if s.canopies == nil || len(s.canopies)+len(s.surroundings)+len(s.plants)+10*len(s.ground) > mostBlocks {
		s.canopies, s.surroundings = map[image.Point]*canopyBlock{}, map[image.Point][]tree.Shape{}
		s.plants, s.ground = map[image.Point][]plant{}, map[chunk]*draw.Mesh{}
	}
}

// kept returns a map's value, making it first if it is missing.
func kept[K comparable, V any](m map[K]V, key K, build func(K) V) V {
	value, ok := m[key]
	if !ok {
		value = build(key)
		m[key] = value
	}
	return value
}

func blockAt(p plot.Point, side float64) image.Point {
	return image.Pt(int(math.Floor(p.X/side)), int(math.Floor(p.Y/side)))
}

func blockCorner(block image.Point, side float64) plot.Point {
	return plot.Point{X: float64(block.X) * side, Y: float64(block.Y) * side}
}

// blockSeed returns the seed for one purpose in a block.
func blockSeed(block image.Point, purpose uint64) uint64 {
	return uint64(block.X)*0xd1342543de82ef95 + uint64(block.Y)*0x2545f4914f6cdd1d + purpose<<40
}

// blocksNear yields the blocks that reach within a radius of a point.
func blocksNear(p plot.Point, radius, side float64) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		corner := plot.Point{X: radius, Y: radius}
		low, high := blockAt(p.Sub(corner), side), blockAt(p.Add(corner), side)
		for y := low.Y; y <= high.Y; y++ {
			for x := low.X; x <= high.X; x++ {
				middle := plot.Point{X: float64(x) + 0.5, Y: float64(y) + 0.5}.Mul(side)
				if middle.Sub(p).Norm() < radius+side/math.Sqrt2 && !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}

// treesNear yields the index and shape of the trees round a point; those of the surroundings have index -1.
func (s *stand) treesNear(p plot.Point, radius float64) iter.Seq2[int, *tree.Shape] {
	return func(yield func(int, *tree.Shape) bool) {
		for i := range s.Near(p, radius) {
			if !yield(i, s.Tree(i)) {
				return
			}
		}
		if !s.surrounded {
			return
		}
		for block := range blocksNear(p, min(radius, surroundingsReach), surroundingsSide) {
			shapes := kept(s.surroundings, block, s.growSurroundings)
			for i := range shapes {
				if !yield(-1, &shapes[i]) {
					return
				}
			}
		}
	}
}

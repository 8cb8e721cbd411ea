package render

import (
	"image"
	"math"
	"sync"

	"plotsphere/scene/draw"
	"plotsphere/scene/plot"
	"plotsphere/scene/texture"
	"plotsphere/scene/tree"
)

const (
	plantsSide  = 6.0  // of a block, in metres
	plantsReach = 45.0 // metres; the tallest vanish there, and smaller ones sooner
)

// plantKind is a plant that grows in patches.
type plantKind struct {
	material func() *draw.Material
	height   float64 // metres
	perBlock int     // in the thick of a patch
	patch    float64 // metres from one patch to the next
	rarity   float64 // from 0 for everywhere to 1 for nowhere
}

func cutout(picture func() *draw.Texture) func() *draw.Material {
	return sync.OnceValue(func() *draw.Material {
		return &draw.Material{Texture: picture(), Cutout: true, TwoSided: true, Shadowed: true}
	})
}

var plantKinds = []plantKind{
	{cutout(texture.Grass), 0.36, 170, 4.3, 0.5},
	{cutout(texture.Herb), 0.27, 110, 3.1, 0.52},
	{cutout(texture.Fern), 0.9, 14, 7.7, 0.6},
	{cutout(texture.Shrub), 1.15, 5, 11.3, 0.5},
	{cutout(texture.Toadstool), 0.17, 4, 2.3, 0.66},
	{cutout(texture.Bolete), 0.15, 4, 2.9, 0.62},
}

// plant is one billboard on the ground.
type plant struct {
	material       *draw.Material
	foot           draw.Vec
	height, chance float32
	sunlight       float32
}

// patchiness returns smooth noise from 0 to 1 that changes over about one unit.
func patchiness(at plot.Point, purpose uint64) float64 {
	cell := blockAt(at, 1)
	corner := func(x, y int) float64 { return tree.Chance(blockSeed(cell.Add(image.Pt(x, y)), purpose), 0) }
	x, y := float64(draw.Ease(0, 1, at.X-float64(cell.X))), float64(draw.Ease(0, 1, at.Y-float64(cell.Y)))
	return (corner(0, 0)*(1-x)+corner(1, 0)*x)*(1-y) + (corner(0, 1)*(1-x)+corner(1, 1)*x)*y
}

// sow scatters the plants of one block.
func (s *stand) sow(block image.Point) (plants []plant) {
	for k, kind := range plantKinds {
		for i := range uint64(kind.perBlock) {
			chance := func(n uint64) float64 { return tree.Chance(blockSeed(block, uint64(100+k)), 8*i+n) }
			at := blockCorner(block, plantsSide).Add(plot.Point{X: chance(0), Y: chance(1)}.Mul(plantsSide))
			vigour := float64(draw.Ease(kind.rarity-0.15, kind.rarity+0.35, patchiness(at.Mul(1/kind.patch), uint64(200+k))))
			if chance(2) < vigour*vigour {
				height := kind.height * (0.4 + 0.3*vigour + 0.5*chance(3))
				plants = append(plants, plant{
					kind.material(), draw.Single(s.Plot.Above(at, -0.03*height)), float32(height), float32(chance(4)), s.sunlight(s.canopyAt(at)),
				})
			}
		}
	}
	return plants
}

// addPlants adds herbs, mushrooms and shrubs as upright billboards that turn towards the viewer.
func (w *writer) addPlants() {
	for block := range blocksNear(w.under, plantsReach, plantsSide) {
		middle := draw.Single(w.stand.Plot.Above(blockCorner(block, plantsSide).Add(plot.Point{X: plantsSide / 2, Y: plantsSide / 2}), 0))
		if !w.sees(middle, middle, plantsSide) || middle.Sub(w.eye).Norm() > plantsReach+plantsSide {
			continue
		}
		for _, p := range kept(w.stand.plants, block, w.stand.sow) {
			w.addPlant(p)
		}
	}
}

func (w *writer) addPlant(p plant) {
	toEye := w.eye.Sub(p.foot)
	distance, vanishing := float64(toEye.Norm()), math.Min(plantsReach, float64(12+60*p.height))
	// It sinks into the ground with distance, and fades before it would fill the view.
	half := p.height / 2 * draw.Ease(vanishing, 0.7*vanishing, distance)
	shown := draw.Ease(0.9, 1.5, math.Hypot(float64(toEye.X), float64(toEye.Y))/float64(p.height))
	if half == 0 || shown == 0 || !w.sees(p.foot, p.foot, 1.2*p.height) {
		return
	}
	right := draw.Vec{X: -toEye.Y, Y: toEye.X}.Unit().Mul(half)
	if int(p.chance*100)%2 == 0 {
		right = right.Mul(-1)
	}
	sway := w.gust(onMap(p.foot.Double()), float64(p.chance))
	up := draw.Vec{X: 0.1 * sway[0], Y: 0.1 * sway[1], Z: 1}.Mul(half)
	in := w.add(draw.Piece{Mesh: card, Material: p.material}, draw.Transform{X: right, Z: up, Origin: p.foot.Add(up)}, tag(Scenery, -1))
	in.Sky, in.Sun = draw.Ramp{Slope: draw.Vec{Z: 0.22}, Base: 0.92}, draw.Ramp{Slope: draw.Vec{Z: 0.2}, Base: 0.6}
	in.Tint, in.Open, in.Stipple.To = draw.Colour{R: 0.85 + 0.3*p.chance, G: 0.9 + 0.15*p.chance, B: 0.95}, p.sunlight, shown
}

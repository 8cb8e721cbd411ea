package main

import (
	"cmp"
	"math"
	"slices"

	"plotsphere/photos/stems/network"
)

var (
	barks  = []colour{{0.45, 0.45, 0.44}, {0.33, 0.25, 0.2}, {0.5, 0.36, 0.27}, {0.2, 0.18, 0.16}, {0.7, 0.69, 0.66}, {0.38, 0.35, 0.28}, {0.3, 0.33, 0.22}, {0.35, 0.27, 0.24}}
	leaves = []colour{{0.25, 0.42, 0.18}, {0.42, 0.55, 0.18}, {0.16, 0.26, 0.14}, {0.3, 0.36, 0.18}, {0.3, 0.48, 0.25}, {0.5, 0.42, 0.2}}
	floors = []colour{{0.36, 0.26, 0.18}, {0.48, 0.32, 0.2}, {0.28, 0.34, 0.15}, {0.25, 0.21, 0.17}, {0.5, 0.44, 0.34}, {0.33, 0.25, 0.2}}
	skies  = []colour{{0.95, 0.97, 1}, {0.6, 0.75, 0.95}, {0.6, 0.66, 0.66}}
)

// painter paints a forest from back to front, in flat strokes. It is cruder than the renderer, and far more varied.
type painter struct {
	*scene
	dice
	focal, eye     float64 // pixels a radian; metres above the ground
	horizon, slope float64 // its row at the left, and rows a column
	clear          float64 // metres at which the haze hides most
	haze, sun      colour  // the second is the gain of a fleck of sun; 0 on a dull day
	leaf           colour
	barks          []surface // at 1 pixel a centimetre
	lean, crooked  float64
	gnarled        bool
	leafSize       float64 // metres
}

func newPainter(s *scene, d dice) *painter {
	p := &painter{
		scene: s, dice: d, focal: 700 / math.Exp2(d.sometimes(0.55, d.between(0, 3))), eye: d.between(0.9, 2.2), horizon: d.between(-0.3, 0.7) * side, slope: d.spread(0.12),
		clear: d.scale(35, 400), leaf: d.among(leaves), lean: d.scale(0.015, 0.09), crooked: d.sometimes(0.5, d.scale(0.01, 0.1)), leafSize: d.scale(0.04, 0.25),
	}
	if p.gnarled = d.chance(0.2); p.gnarled {
		p.lean, p.crooked = d.between(0.08, 0.3), d.between(0.08, 0.3)
	}
	if p.horizon += d.sometimes(0.14, d.between(-1.2, 1.5)*side); d.chance(0.55) {
		p.sun = colour{1.1, 1, 0.85}.times(d.scale(1.3, 2.6))
	}
	p.haze = d.among(skies).toward(p.leaf, d.between(0.1, 0.9))
	backlight := 1 + d.sometimes(0.25, d.scale(0.2, 2))
	p.leaf, p.haze = p.leaf.times(backlight), p.haze.times(math.Sqrt(backlight))
	for range 1 + d.IntN(4) {
		other := []colour{d.among(leaves), d.among(barks), d.among(barks)}[d.IntN(3)]
		p.barks = append(p.barks, surface{
			base: d.among(barks).times(1 / backlight), other: other, grain: d.texture(d.scale(0.7, 4), d.scale(0.5, 12)), patches: d.texture(d.scale(1.5, 8), d.scale(0.3, 4)),
			contrast: d.scale(0.02, 0.38), patchy: d.sometimes(0.55, d.Float64()), speckle: d.sometimes(0.6, d.between(0, 0.22)),
		})
	}
	return p
}

// groundRow returns the row of the ground at some metres.
func (p *painter) groundRow(x, distance float64) float64 {
	return p.horizon + p.slope*x + p.focal*p.eye/distance
}

func (p *painter) hazy(c colour, distance float64) colour {
	return c.toward(p.haze, distance/(distance+p.clear))
}

// thing is something to paint at some metres.
type thing struct {
	distance float64
	paint    func(x, distance float64)
}

func paintForest(d dice) *scene { return newPainter(&scene{}, d).forest() }

// forest paints a random one round some things.
func (p *painter) forest(things ...thing) *scene {
	d := p.dice
	p.backdrop()
	farthest := min(p.focal/9, d.between(30, 80))
	scatter := func(perSquareMetre, within float64, paint func(x, distance float64)) {
		within = min(within, farthest)
		for range d.count(min(perSquareMetre*within*within*0.7*side/p.focal, 70)) {
			things = append(things, thing{max(within*math.Sqrt(d.Float64()), 1), paint})
		}
	}
	scatter(d.scale(0.015, 0.13), farthest, p.tree)
	scatter(d.sometimes(0.5, d.scale(0.005, 0.08)), 25, p.sapling)
	scatter(d.scale(0.004, 0.07), farthest, p.bough)
	scatter(d.sometimes(0.7, d.scale(0.01, 0.25)), 25, p.shrub)
	scatter(d.sometimes(0.7, d.scale(0.1, 2)), 18, p.tuft)
	scatter(d.sometimes(0.6, d.scale(0.03, 0.6)), 15, p.litter)
	scatter(d.sometimes(0.4, d.scale(0.01, 0.04)), 20, p.log)
	scatter(d.sometimes(0.25, d.scale(0.01, 0.08)), 18, p.boulder)
	scatter(d.sometimes(0.3, d.scale(0.02, 0.2)), 22, p.tangle)
	scatter(d.sometimes(0.45, d.scale(0.01, 0.07)), 22, p.thicket)
	for range d.IntN(4) { // near stems are the ones that matter
		things = append(things, thing{max(0.3*p.focal/d.scale(5, 90), 0.6), p.tree})
	}
	slices.SortFunc(things, func(a, b thing) int { return cmp.Compare(b.distance, a.distance) })
	for _, t := range things {
		t.paint(d.between(-0.2, 1.2)*side, t.distance)
	}
	return p.scene
}

// backdrop paints the ground, and far foliage with the sky in its gaps.
func (p *painter) backdrop() {
	far := surface{
		base: p.hazy(p.leaf, 40), other: p.among(skies), sun: p.sun, grain: p.texture(p.scale(1, 3), p.scale(0.6, 2)), patches: p.texture(p.scale(1, 10), p.scale(0.7, 3)),
		flecks: p.texture(p.scale(1, 6), 1), contrast: p.scale(0.04, 0.4), patchy: p.sometimes(0.7, 1), speckle: p.between(0, 0.3),
	}
	ground := surface{
		base: p.among(floors), other: []colour{p.leaf, p.among(floors)}[p.IntN(2)], sun: p.sun, grain: p.texture(p.scale(0.01, 0.1), p.scale(1, 4)),
		patches: p.texture(p.scale(0.04, 0.5), 1), flecks: p.texture(p.scale(0.04, 1), p.scale(0.4, 5)), contrast: p.scale(0.05, 0.35), patchy: p.between(0.2, 1),
		speckle: p.sometimes(0.75, p.between(0, 0.35)),
	}
	if p.chance(0.04) { // snow
		ground.base = p.among(skies[:1])
	}
	for i := range p.colours {
		x, y := float64(i%side), float64(i/side)
		if below := y - p.horizon - p.slope*x; below > p.focal*p.eye/100 {
			distance := p.focal * p.eye / below
			p.colours[i] = p.hazy(ground.at((x-side/2)*distance/p.focal, distance, x/1.5, y).toward(ground.base, min(distance*distance/(4*p.focal+distance*distance), 0.5)), distance)
		} else {
			p.colours[i], p.labels[i].cover = far.at(x, y, x, y), network.Foliage
		}
	}
}

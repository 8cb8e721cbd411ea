package main

import (
	"math"

	"plotsphere/photos/stems/network"
)

// wood returns the colour of one tree's bark at some metres: by its pixels along the stem, and its place across from -1 to 1.
func (p *painter) wood(distance, radius float64) func(along, across float64) colour {
	bark, centimetres := p.barks[p.IntN(len(p.barks))], 100*distance/p.focal // a pixel
	bark.base, bark.grain.x, bark.patches.y = p.vary(bark.base, 0.16, 0.025), p.between(0, noiseSide), p.between(0, noiseSide)
	bark.contrast /= math.Sqrt(max(1, centimetres*bark.grain.across))
	lit, rim, hard := p.spread(0.18), p.between(-0.05, 0.35), 1.0
	if p.sun[0] > 0 && p.chance(0.65) {
		bark.sun, bark.flecks, lit, hard = p.sun, p.texture(p.scale(3, 25), p.scale(0.5, 4)), p.spread(0.28), p.scale(1, 5)
	}
	turn, warmth := p.spread(0.4), p.sometimes(0.5, p.spread(0.12))
	return func(along, across float64) colour {
		shade := (1 + min(max(lit, -0.55), 0.55)*min(max(hard*(across-turn), -1), 1)) * (1 - rim*across*across)
		return p.hazy(bark.at(radius*centimetres*across*(1+0.4*across*across), along*centimetres, radius*across, along).tinted(colour{shade * (1 + warmth*across), shade, shade * (1 - warmth*across)}), distance)
	}
}

func (p *painter) tree(x, distance float64) {
	p.stem(x, distance, min(0.27*math.Exp(p.spread(0.45)), 0.7*distance))
	for range p.count(p.sometimes(0.3, p.between(1, 14))) { // dead branches
		metre := p.focal / distance
		y := p.groundRow(x, distance) - metre*p.between(0.8, 6)
		centre, _ := p.stems[len(p.stems)-1].at(y)
		p.twig(centre, y, metre*p.between(0.3, 2), math.Copysign(p.between(0.5, 2.2), p.spread(1)), metre*p.scale(0.004, 0.025), p.hazy(p.among(barks), distance))
	}
	for p.gnarled && p.chance(0.5) { // limbs
		metre := p.focal / distance
		y := p.groundRow(x, distance) - metre*p.between(1.5, 5)
		centre, width := p.stems[len(p.stems)-1].at(y)
		p.twig(centre, y, metre*p.between(1, 4), math.Copysign(p.between(0.7, 1.5), p.spread(1)), width*p.between(0.1, 0.3), p.hazy(p.barks[0].base, distance))
	}
}

func (p *painter) sapling(x, distance float64) {
	p.stem(x, distance, p.between(0.02, 0.08))
	for range p.IntN(3) {
		p.clump(x, distance, p.between(1, 4), p.between(0.4, 1))
	}
}

// stem paints a standing stem of some metres' diameter, with its shadow.
func (p *painter) stem(x, distance, diameter float64) {
	metre := p.focal / distance
	foot, width, lean := p.groundRow(x, distance)+metre*p.spread(0.05), diameter*metre, p.spread(p.lean)
	flare, flareHeight, taper := p.between(0, 0.6)+p.sometimes(0.2, p.Float64()), p.scale(0.08, 0.5), p.between(0.01, 0.05)
	bends, bumps, crooked, bumpy := p.texture(p.scale(0.5, 2), 1), p.texture(p.scale(0.05, 0.3), 1), p.crooked*p.Float64(), p.sometimes(0.5, p.between(0, 0.05))
	bends.noise = &noises[len(noises)-1]
	at := func(y float64) (centre, across float64) {
		height := max(foot-y, 0) / metre
		return x + metre*(lean*min(height, 4+height/4)+crooked*bends.at(height, 0)), width * max(1-taper*height, 0.2) * (1 + flare*math.Exp(-height/flareHeight) + bumpy*bumps.at(height, 0))
	}
	p.stems = append(p.stems, stem{at, foot, distance})
	if p.sun[0] > 0 && p.chance(0.3) {
		dark := p.between(0.55, 0.85)
		stroke(x, foot, x+p.spread(3)*metre, foot+p.between(0.1, 1.5)*metre, width*p.between(0.2, 0.5), func(x, y int, share, _, _ float64) {
			if at := y*side + x; p.labels[at].cover == network.Ground {
				p.colours[at] = p.colours[at].times(1 - share*(1-dark))
			}
		})
	}
	shaggy := p.sometimes(0.3, p.between(0, 0.07)*width) + p.sometimes(0.2, 0.6)
	wood, own := p.wood(distance, width/2), label{cover: network.Bark, stem: uint16(len(p.stems))}
	moss, mossy, round := p.hazy(p.vary(p.leaf, 0.25, 0.05), distance), p.sometimes(0.3, p.scale(0.1, 1.5)), 0.6*width*min(p.eye/distance, 1)
	for y := range min(int(foot)+1, side) {
		centre, across := at(float64(y) + 0.5)
		up := foot - float64(y) - 0.5
		centre, across = centre+shaggy/2*noises[0].at(x, up/2), max(across+shaggy*noises[0].at(x+9, up/2), 0.5)
		for column := max(int(centre-across/2), 0); column <= min(int(centre+across/2), side-1); column++ {
			aside := float64(column) + 0.5 - centre
			place := min(max(2*aside/across, -1), 1)
			share := min(across/2-math.Abs(aside)+0.5, across, up+0.5-round*(1-math.Sqrt(1-place*place)), 1)
			if share > 0 {
				c := wood(up, place)
				p.put(column, y, c.toward(moss.times(0.5+c[1]), min(max(2*(mossy-up/metre)/(mossy+0.01), 0), 0.9)), share, own)
			}
		}
	}
}

// log paints a stem that lies on the ground.
func (p *painter) log(x, distance float64) {
	const pieces = 8
	radius, length, way := p.scale(0.06, 0.3), p.between(3, 14), p.between(0, math.Pi)
	wood, right := p.wood(distance, radius*p.focal/distance), (x-side/2)*distance/p.focal
	end := func(piece float64) (x, y, metre float64) {
		along := length * (0.5 - piece/pieces)
		away := max(distance+along*math.Sin(way), 1.5)
		x = side/2 + p.focal*(right+along*math.Cos(way))/away
		return x, p.groundRow(x, away) - 0.7*radius*p.focal/away, p.focal / away
	}
	for piece := range pieces {
		x0, y0, metre := end(float64(piece))
		x1, y1, _ := end(float64(piece + 1))
		stroke(x0, y0, x1, y1, radius*metre, func(x, y int, share, along, across float64) {
			p.put(x, y, wood(along+float64(97*piece), across), share, label{cover: network.Log})
		})
	}
}

func (p *painter) twig(x, y, length, angle, radius float64, c colour) {
	for range 3 {
		x, y = p.line(x, y, length/3, angle, min(radius, 5), c, network.Foliage)
		angle, radius = angle+p.spread(0.25), 0.8*radius
	}
}

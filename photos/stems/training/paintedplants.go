package main

import (
	"math"

	"plotsphere/photos/stems/network"
)

// clump paints leaves or needles round a point at some metres above the ground.
func (p *painter) clump(x, distance, height, radius float64) {
	metre := p.focal / distance
	y, size, slim := p.groundRow(x, distance)-height*metre, max(p.leafSize*p.scale(0.7, 1.4)*metre, 2), p.scale(0.1, 0.4)
	if radius *= metre; y < -2*radius || y > side+2*radius {
		return
	}
	c, shades, hang, loose := p.vary(p.leaf, 0.25, 0.07), p.between(0.1, 0.45), p.spread(1.2), p.between(0.3, 2)
	thick := max(slim*size, 0.6)
	for range min(p.count(p.scale(0.25, 1.5)*radius*radius/(size*thick)), 500) {
		leaf := p.hazy(c.times(max(1+p.spread(shades), 0.2)), distance)
		p.line(x+p.spread(radius/2), y+p.spread(radius/2.3), size*0.7, hang+p.spread(loose), thick, leaf, network.Foliage)
	}
}

func (p *painter) bough(x, distance float64) {
	p.clump(x, distance, p.between(2, 4+distance/4), p.between(0.5, 2))
}

func (p *painter) shrub(x, distance float64) {
	metre, radius := p.focal/distance, p.between(0.2, 0.7)
	for range p.IntN(6) {
		p.twig(x, p.groundRow(x, distance), 2*radius*metre, p.spread(0.4), 0.006*metre, p.among(barks))
	}
	p.clump(x, distance, radius*p.between(0.6, 1.2), radius)
}

// tuft paints grass, which counts as ground while it is short.
func (p *painter) tuft(x, distance float64) {
	metre, height, cover := p.focal/distance, p.scale(0.08, 0.45), network.Ground
	if height > 0.3 {
		cover = network.Foliage
	}
	c, thick := p.hazy(p.vary(p.leaf.times(1.2), 0.2, 0.07), distance), p.scale(0.003, 0.015)*metre
	for range 5 + p.IntN(25) {
		blade := x + p.spread(0.25)*metre
		p.line(blade, p.groundRow(blade, max(distance+p.spread(0.15), 0.5)), height*metre*p.between(0.5, 1), p.spread(0.3), max(thick, 0.3), c.times(p.between(0.7, 1.3)), cover)
	}
}

// litter paints a stick or a stone.
func (p *painter) litter(x, distance float64) {
	metre, length, thick := p.focal/distance, p.scale(0.2, 1.5), p.scale(0.005, 0.025)
	if p.chance(0.3) {
		length, thick = p.between(0, 0.3), p.scale(0.03, 0.12)
	}
	p.line(x, p.groundRow(x, distance), length*metre, math.Pi/2+p.spread(2*p.eye/distance), thick*metre, p.hazy(p.among(barks), distance), network.Ground)
}

// boulder paints something bulky that hides the feet behind it.
func (p *painter) boulder(x, distance float64) {
	metre, radius := p.focal/distance, p.scale(0.15, 0.6)
	y, stone := p.groundRow(x, distance)-0.6*radius*metre, p.barks[p.IntN(len(p.barks))]
	stone.base, stone.grain = p.among([][]colour{barks, leaves, floors}[p.IntN(3)]), p.texture(p.scale(2, 9), p.scale(0.3, 1))
	for range 3 {
		x0, y0, shade := x+p.spread(radius/2)*metre, y+p.spread(radius/3)*metre, p.scale(0.7, 1.3)
		stroke(x0, y0, x0+p.spread(radius/2)*metre, y0+p.spread(radius/3)*metre, radius*metre*p.between(0.5, 1), func(x, y int, share, _, _ float64) {
			c := stone.at(100*float64(x)/metre, 100*float64(y)/metre, float64(x), float64(y))
			p.put(x, y, p.hazy(c.times(shade), distance), share, label{cover: network.Foliage})
		})
	}
}

// tangle paints bare twigs, which hang or go every way.
func (p *painter) tangle(x, distance float64) {
	metre, way, loose := p.focal/distance, math.Pi, 0.3
	if p.chance(0.5) {
		way, loose = p.spread(1), 1.5
	}
	y, c := p.groundRow(x, distance)-p.between(1, 4)*metre, p.hazy(p.among(barks), distance)
	for range 3 + p.IntN(25) {
		p.twig(x+p.spread(0.5)*metre, y+p.spread(0.5)*metre, p.between(0.3, 1.3)*metre, way+p.spread(loose), max(p.scale(0.003, 0.012)*metre, 0.3), p.vary(c, 0.35, 0.03))
	}
}

// thicket paints foliage that is dense down to the ground.
func (p *painter) thicket(x, distance float64) {
	metre, radius := p.focal/distance, p.scale(0.4, 1.5)
	foot, height := p.groundRow(x, distance), radius*p.scale(1, 4)
	foliage := surface{
		base: p.vary(p.leaf.times(0.85), 0.25, 0.06), other: p.leaf.times(p.between(0.2, 0.6)), grain: p.texture(p.scale(0.01, 0.05), p.scale(0.4, 1.2)),
		patches: p.texture(p.scale(0.02, 0.1), p.scale(0.3, 1)), contrast: p.between(0.15, 0.45), patchy: 1, speckle: p.between(0, 0.3),
	}
	outline, ragged := p.texture(p.scale(0.02, 0.08), p.scale(0.4, 1)), p.between(0.1, 0.35)
	for y := max(int(foot-1.3*height*metre), 0); y < min(int(foot), side); y++ {
		for column := max(int(x-1.3*radius*metre), 0); column < min(int(x+1.3*radius*metre), side); column++ {
			right, up := (float64(column)-x)/metre, (foot-float64(y))/metre
			out := math.Hypot(right/radius, 1.5*up/height-0.5)
			if share := min((1-out+ragged*outline.at(right, up))*12, 1); share > 0 {
				p.put(column, y, p.hazy(foliage.at(right, up, float64(column), float64(y)), distance), share, label{cover: network.Foliage})
			}
		}
	}
	p.clump(x, distance, height/3, radius)
}

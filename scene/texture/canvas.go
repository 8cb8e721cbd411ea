package texture

import (
	"math"
	"math/rand/v2"

	"plotsphere/scene/draw"
	"plotsphere/scene/species"
)

// canvas is a square texture being painted, with y upward. Angles are radians clockwise from up.
type canvas struct {
	draw.Level
	random *rand.Rand
	wraps  bool // strokes go on across the edges; otherwise the outermost texels stay clear
}

type point struct{ x, y float32 }

func (p point) step(angle, length float32) point {
	sin, cos := math.Sincos(float64(angle))
	return point{p.x + float32(sin)*length, p.y + float32(cos)*length}
}

func newCanvas(side, seed int) *canvas {
	return &canvas{Level: draw.Level{Width: side, Height: side, Texels: make([]uint32, side*side)}, random: seeded(seed)}
}

func (c *canvas) between(low, high float32) float32 { return spread(c.random, low, high) }

// vary returns a colour lighter or darker by up to a share, the lighter the yellower.
func (c *canvas) vary(colour draw.Colour, share float32) draw.Colour {
	change := c.between(-share, share)
	return colour.Times(draw.Colour{R: 1 + 1.25*change, G: 1 + change, B: 1 + 0.6*change + c.between(-share, share)/3})
}

// holds reports whether p is at least a margin inside the edges.
func (c *canvas) holds(p point, margin float32) bool {
	return p.x > margin && p.y > 0 && p.x < float32(c.Width)-margin && p.y < float32(c.Height)-margin
}

// outline is a blade's width at even steps from its stalk to its tip, as a share of the widest.
type outline []float32

var (
	even     = outline{1, 1}
	tapering = outline{1, 0.9, 0.7, 0.2}
	oval     = outline{0.1, 0.7, 0.97, 1, 0.85, 0.5, 0.05}
	round    = outline{0.2, 0.75, 0.95, 1, 0.95, 0.75, 0.2}
	heart    = outline{0.6, 1, 1, 0.85, 0.6, 0.3, 0.02}
	lobed    = outline{0.1, 0.3, 0.6, 0.3, 0.8, 0.85, 0.4, 1, 1, 0.45, 0.8, 0.6, 0.2}
)

// blade paints a leaf, a needle or a piece of twig. One half is darker, as if folded along the midrib.
func (c *canvas) blade(base point, angle, length, width float32, shape outline, colour draw.Colour) {
	unit, tip, half := point{}.step(angle, 1), base.step(angle, length), width/2
	texels := [2]uint32{draw.Pack(colour.Mul(1.07), 1), draw.Pack(colour.Mul(0.9), 1)}
	steps := float32(len(shape)-1) / length
	for y := int(min(base.y, tip.y) - half - 1); y <= int(max(base.y, tip.y)+half); y++ {
		for x, last := int(min(base.x, tip.x)-half-1), int(max(base.x, tip.x)+half); x <= last; x++ {
			dx, dy := float32(x)+0.5-base.x, float32(y)+0.5-base.y
			along, across := (dx*unit.x+dy*unit.y)*steps, dx*unit.y-dy*unit.x
			i := int(along)
			if across*across > half*half || along < 0 || i >= len(shape)-1 {
				continue
			}
			if limit := half * (shape[i] + (shape[i+1]-shape[i])*(along-float32(i))); across*across <= limit*limit {
				c.set(x, y, texels[math.Float32bits(across)>>31])
			}
		}
	}
}

func (c *canvas) set(x, y int, texel uint32) {
	if c.wraps || x > 0 && y > 0 && x < c.Width-1 && y < c.Height-1 {
		c.Texels[y&(c.Height-1)*c.Width+x&(c.Width-1)] = texel
	}
}

// stalk paints a line that bends evenly and thins, and calls visit, if any, at each step along it.
func (c *canvas) stalk(p point, angle, bend, length, width float32, steps int, colour draw.Colour, visit func(p point, angle, share float32)) {
	for i := range steps {
		share := float32(i+1) / float32(steps)
		c.blade(p, angle, length/float32(steps)+0.7, max(1, width*(1-0.6*share)), even, colour)
		p, angle = p.step(angle, length/float32(steps)), angle+bend/float32(steps)
		if visit != nil {
			visit(p, angle, share)
		}
	}
}

// leaf paints one broad leaf, seen more or less from the side.
func (c *canvas) leaf(shape species.LeafShape, base point, angle, length float32, colour draw.Colour) {
	open := c.between(0.6, 1)
	switch shape {
	case species.Lobed:
		c.blade(base, angle, length, 0.68*length*open, lobed, colour)
	case species.Heart:
		c.blade(base, angle, length, 0.88*length*open, heart, colour)
	case species.Lance:
		c.blade(base, angle, length, 0.26*length*open, oval, colour)
	case species.Palmate:
		for _, lobe := range []float32{-2, 2, -1, 1, 0} {
			c.blade(base, angle+0.62*lobe*open, length*(0.85-0.07*lobe*lobe), 0.36*length, oval, colour)
		}
	case species.Pinnate:
		c.stalk(base, angle, c.between(-0.4, 0.4), length*0.85, 1, 4, colour, func(p point, angle, share float32) {
			c.blade(p, angle-1.6+share*0.9, 0.3*length*open, 0.13*length, oval, colour)
			c.blade(p, angle+1.6-share*0.9, 0.3*length*open, 0.13*length, oval, colour)
		})
	default:
		c.blade(base, angle, length, 0.64*length*open, oval, colour)
	}
}

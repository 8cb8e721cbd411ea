package texture

import (
	"math"
	"sync"

	"plotsphere/scene/draw"
	"plotsphere/scene/species"
)

// GroundSide is the side of the ground that one litter or moss texture covers, in metres.
const GroundSide = 2.6

const groundTexels = 512

// The forest floor.
var (
	// LeafLitter returns the ground under broadleaves.
	LeafLitter = sync.OnceValue(func() *draw.Texture { return paintLitter(5200, 1200) })
	// NeedleLitter returns the ground under conifers.
	NeedleLitter = sync.OnceValue(func() *draw.Texture { return paintLitter(160, 26000) })
	// Moss returns moss and low grass. Its alpha is noise, for use as an overlay.
	Moss = sync.OnceValue(paintMoss)
)

func (c *canvas) anywhere() point {
	return point{c.between(0, float32(c.Width)), c.between(0, float32(c.Height))}
}

func (c *canvas) anyAngle() float32 { return c.between(0, 2*math.Pi) }

func groundCanvas(seed int, colour draw.Colour) *canvas {
	c := newCanvas(groundTexels, seed)
	c.wraps = true
	for i := range c.Texels {
		c.Texels[i] = draw.Pack(colour, 1)
	}
	return c
}

func paintLitter(leaves, needles int) *draw.Texture {
	soil := draw.Colour{R: 0.29, G: 0.23, B: 0.17}
	c := groundCanvas(1, soil.Mul(1.15))
	dry := []draw.Colour{{R: 0.55, G: 0.44, B: 0.32}, {R: 0.51, G: 0.39, B: 0.27}, {R: 0.59, G: 0.52, B: 0.4}, {R: 0.45, G: 0.39, B: 0.3}}
	shapes := []species.LeafShape{species.Oval, species.Oval, species.Oval, species.Lobed}
	all := leaves + needles
	for i := range all {
		// What fell first has rotted darker.
		colour := soil.Mix(c.vary(dry[c.random.IntN(len(dry))], 0.16), 0.3+0.7*float32(i)/float32(all))
		p, angle := c.anywhere(), c.anyAngle()
		switch {
		case i%(all/70) == 0:
			c.stalk(p, angle, c.between(-0.7, 0.7), c.between(30, 120), c.between(1.5, 4.5), 8, c.vary(draw.Colour{R: 0.4, G: 0.35, B: 0.29}, 0.35), nil)
		case c.random.IntN(all) < needles:
			c.blade(p, angle, c.between(6, 13), 1.2, even, colour)
		default:
			length := c.between(12, 21)
			c.blade(point{p.x + 1.5, p.y - 1.5}, angle, length, 0.55*length, oval, soil.Mul(0.85))
			c.leaf(shapes[c.random.IntN(len(shapes))], p, angle, length, colour)
		}
	}
	for i, damp := range noise(c.random, c.Width, c.Height, 6, 6, 0.8) {
		c.Texels[i] = draw.Pack(draw.Unpack(c.Texels[i]).Mul(0.8+0.4*damp), 1)
	}
	return draw.NewTexture(c.Level)
}

func paintMoss() *draw.Texture {
	green := draw.Colour{R: 0.38, G: 0.46, B: 0.2}
	c := groundCanvas(2, green.Mul(0.75))
	for range 16000 {
		c.blade(c.anywhere(), c.anyAngle(), c.between(4, 12), c.between(1.2, 2.4), tapering, c.vary(green, 0.32))
	}
	for range 300 {
		p, colour := c.anywhere(), c.vary(draw.Colour{R: 0.36, G: 0.52, B: 0.22}, 0.2)
		for range 3 {
			c.leaf(species.Heart, p, c.anyAngle(), c.between(5, 9), colour)
		}
	}
	cushions := noise(c.random, c.Width, c.Height, 24, 24, 0.7)
	for i, patch := range noise(c.random, c.Width, c.Height, 4, 4, 0.72) {
		c.Texels[i] = draw.Pack(draw.Unpack(c.Texels[i]).Mul(0.7+0.6*cushions[i]), patch)
	}
	return draw.NewTexture(c.Level)
}

package texture

import (
	"sync"

	"plotsphere/scene/draw"
	"plotsphere/scene/species"
)

// The plants of the forest floor, each standing on the middle of its square's lower edge.
var (
	Grass     = plant(1, 256, paintGrass)
	Fern      = plant(2, 256, paintFern)
	Herb      = plant(3, 128, paintHerb)
	Shrub     = plant(4, 256, paintShrub)
	Toadstool = plant(5, 128, func(c *canvas) { paintMushrooms(c, draw.Colour{R: 0.8, G: 0.16, B: 0.1}, 9) })
	Bolete    = plant(6, 128, func(c *canvas) { paintMushrooms(c, draw.Colour{R: 0.56, G: 0.36, B: 0.2}, 0) })
)

func plant(seed, side int, paint func(*canvas)) func() *draw.Texture {
	return sync.OnceValue(func() *draw.Texture {
		c := newCanvas(side, seed)
		paint(c)
		return draw.NewCutout(c.Level)
	})
}

func paintGrass(c *canvas) {
	for i := range 64 {
		out := c.between(-1, 1)
		colour := c.vary(draw.Colour{R: 0.4, G: 0.53, B: 0.21}.Mul(0.75+float32(i)/180), 0.18)
		if i%9 == 0 {
			colour = draw.Colour{R: 0.62, G: 0.58, B: 0.34}
		}
		c.stalk(point{128 + 40*out, 0}, 0.2*out+c.between(-0.15, 0.15), out*c.between(0, 1.2), c.between(90, 240)*(1-0.35*out*out), 3.6, 9, colour, nil)
	}
}

func paintFern(c *canvas) {
	for i, out := range []float32{0.2, -0.35, 0.45, -0.55, 0.9, -1, 1.15, -0.8, 0.65} {
		colour := c.vary(draw.Colour{R: 0.38, G: 0.52, B: 0.22}.Mul(0.78+0.045*float32(i)), 0.1)
		c.stalk(point{128, 0}, 0.25*out, 2.1*out, c.between(175, 215)/(1+0.25*out*out), 2.4, 24, colour.Mul(0.8), func(p point, angle, share float32) {
			if share > 0.16 {
				length := 29 * (1.08 - share) * draw.Ease(0, 0.4, share)
				c.blade(p, angle-1.25, length, 6.5, tapering, c.vary(colour, 0.08))
				c.blade(p, angle+1.25, length, 6.5, tapering, c.vary(colour, 0.08))
			}
		})
	}
}

func paintHerb(c *canvas) {
	green := draw.Colour{R: 0.37, G: 0.52, B: 0.23}
	for i := range 13 {
		out := c.between(-1, 1)
		c.stalk(point{64 + 28*out, 0}, 0.15*out, 0.3*out, c.between(35, 105), 1.5, 4, green.Mul(0.8), func(p point, angle, share float32) {
			if share == 1 && i%7 == 0 {
				for petal := range 6 {
					c.blade(p, float32(petal)*1.05, 5, 3.5, oval, draw.Colour{R: 0.95, G: 0.95, B: 0.9})
				}
			} else if share > 0.3 {
				c.leaf(species.Oval, p, angle+c.between(0.9, 1.7), 15, c.vary(green.Mul(0.7+0.4*share), 0.15))
				c.leaf(species.Oval, p, angle-c.between(0.9, 1.7), 15, c.vary(green.Mul(0.7+0.4*share), 0.15))
			}
		})
	}
}

func paintShrub(c *canvas) {
	green, wood := draw.Colour{R: 0.35, G: 0.53, B: 0.2}, draw.Colour{R: 0.3, G: 0.24, B: 0.18}
	for i := range 14 {
		out := float32(i%5-2)/2 + c.between(-0.2, 0.2)
		c.stalk(point{128 + 8*out, 0}, 0.4*out, 0.25*out, c.between(140, 215)*(1-0.2*out*out), 2.4, 8, wood, func(p point, angle, share float32) {
			if share < 0.2 {
				return
			}
			c.stalk(p, angle+c.between(-1.5, 1.5), 0, c.between(16, 34), 1, 3, wood, func(p point, angle, _ float32) {
				c.leaf(species.Oval, p, angle+c.between(-1.3, 1.3), c.between(12, 18), c.vary(green.Mul(0.62+0.3*share+0.018*float32(i)), 0.18))
			})
		})
	}
}

func paintMushrooms(c *canvas, top draw.Colour, spots int) {
	pale := draw.Colour{R: 0.9, G: 0.86, B: 0.74}
	for _, m := range []struct{ x, size, angle float32 }{{50, 1, -0.08}, {96, 0.6, 0.2}} {
		foot := point{m.x, 0}
		c.blade(foot, m.angle, 70*m.size, 19*m.size, outline{1, 0.85, 0.7, 0.65}, pale)
		rim := foot.step(m.angle, 62*m.size)
		c.blade(rim, m.angle, 34*m.size, 74*m.size, outline{0.9, 1, 0.95, 0.87, 0.75, 0.56, 0.2}, top)
		for i := range spots {
			c.blade(rim.step(m.angle+float32(i-4)*0.3, c.between(12, 26)*m.size), 0, 4*m.size, 5*m.size, round, pale)
		}
	}
}

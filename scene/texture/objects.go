package texture

import (
	"math"
	"sync"

	"plotsphere/scene/draw"
)

// The surfaces of the things that stand among the trees.
var (
	// Plain returns white, to be tinted.
	Plain = square(4, func(_, _, _ float64) draw.Colour { return draw.White })
	// Stone returns grey, grainy stone.
	Stone = square(128, func(_, _, grain float64) draw.Colour {
		return draw.Colour{R: 0.62, G: 0.61, B: 0.58}.Mul(float32(0.6 + 0.8*grain))
	})
	// EndGrain returns a sawn stem, which fills the circle inside the square.
	EndGrain = square(128, func(x, y, grain float64) draw.Colour {
		r := math.Hypot(x, y)
		wood := draw.Colour{R: 0.86, G: 0.72, B: 0.5}.Mul(float32(0.8 + 0.12*r + 0.06*math.Sin(60*r+5*grain) + 0.15*grain))
		return wood.Mix(draw.Colour{R: 0.3, G: 0.22, B: 0.16}, draw.Ease(0.9, 0.94, float32(r)))
	})
	// Crystal returns a glass ball as it looks from any side, filling the circle inside the square.
	Crystal = square(128, func(x, y, grain float64) draw.Colour {
		glint := func(atX, atY, size float64) float32 { return draw.Ease(1, 0, float32(math.Hypot(x-atX, y-atY)/size)) }
		r := math.Hypot(x, y)
		swirl := float32(0.5 + 0.5*math.Sin(2*math.Atan2(y, x)+7*r+3*grain))
		glass := draw.Colour{R: 0.16, G: 0.26, B: 0.62}.Mix(draw.Colour{R: 0.5, G: 0.5, B: 0.95}, swirl*draw.Ease(1, 0.2, float32(r)))
		glass = glass.Mix(draw.Colour{R: 0.7, G: 0.92, B: 1}, max(0.8*draw.Ease(0.7, 1, float32(r)), 0.8*glint(0.25, -0.55, 0.6)))
		return glass.Mix(draw.White, min(1, 1.6*glint(-0.35, 0.45, 0.26)))
	})
)

// square returns a texture painted from x and y, each from -1 to 1, and a noise from 0 to 1.
func square(side int, paint func(x, y, grain float64) draw.Colour) func() *draw.Texture {
	return sync.OnceValue(func() *draw.Texture {
		c := newCanvas(side, side)
		at := func(i int) float64 { return (float64(i)+0.5)/float64(side)*2 - 1 }
		for i, grain := range noise(c.random, side, side, 4, 4, 0.75) {
			c.Texels[i] = draw.Pack(paint(at(i%side), at(i/side), float64(grain)), 1)
		}
		return draw.NewTexture(c.Level)
	})
}

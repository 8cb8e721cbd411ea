package texture

import (
	"sync"

	"plotsphere/scene/draw"
	"plotsphere/scene/species"
	"plotsphere/scene/tree"
)

// Clouds returns the cloud layer, with its density in alpha.
var Clouds = sync.OnceValue(func() *draw.Texture {
	const side = 512
	c := newCanvas(side, 3)
	density := noise(c.random, side, side, 7, 7, 0.56)
	for i, d := range density {
		lit := d - density[(i+3*side+3)%len(density)]
		c.Texels[i] = draw.Pack(draw.White.Mix(draw.Colour{R: 0.8, G: 0.83, B: 0.88}, draw.Ease(0.55, 1, d-1.5*lit)), d)
	}
	return &draw.Texture{Levels: []draw.Level{c.Level}}
})

const dappleSide = 128

var dappleNoise = sync.OnceValue(func() (n struct{ flecks, edge []float32 }) {
	n.flecks = noise(seeded(4), dappleSide, dappleSide, 5, 7, 0.8)
	n.edge = noise(seeded(5), dappleSide, dappleSide, 5, 7, 0.6)
	return n
})

// Dapple returns the shadow of a form's crown in leaf: its outline, with holes for flecks of sun.
var Dapple = perForm(func(form species.Form) *draw.Texture {
	return paintDapple(form, 0.33+0.15*float32(form.Look().Habit.Density))
})

// BareDapple returns the shadow of a form's crown without leaves.
var BareDapple = perForm(func(form species.Form) *draw.Texture { return paintDapple(form, 0.25) })

func paintDapple(form species.Form, solidBelow float32) *draw.Texture {
	c, n := newCanvas(dappleSide, 0), dappleNoise()
	for y := range dappleSide {
		radius := float32(tree.CrownProfile(form, (float64(y)+0.5)/dappleSide))
		for x := range dappleSide {
			i, out := y*dappleSide+x, (float32(x)+0.5)/dappleSide*2-1
			if edge := radius * (0.6 + 0.6*n.edge[i]); out*out < edge*edge && n.flecks[i] < solidBelow {
				c.set(x, y, draw.Pack(draw.White, 1))
			}
		}
	}
	return draw.NewCutout(c.Level)
}

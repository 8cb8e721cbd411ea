package texture

import (
	"math"
	"math/rand/v2"
	"sync"

	"plotsphere/scene/draw"
	"plotsphere/scene/species"
)

// The piece of a stem that one bark texture covers, in metres.
const (
	BarkWidth  = 0.6
	BarkHeight = 1.6
)

const barkColumns, barkRows = 256, 512

// Bark textures. Their alpha is noise, so that one can be another's overlay.
var (
	// Bark returns the bark of a form's lower stem.
	Bark = perForm(func(form species.Form) *draw.Texture { return paintBark(form.Look().Bark, seeded(int(form))) })
	// UpperBark returns the bark of a form's upper stem and branches.
	UpperBark = perForm(func(form species.Form) *draw.Texture {
		upper := form.Look().Bark.Upper
		if upper.A == 0 {
			return Bark(form)
		}
		return paintBark(species.Bark{Pattern: species.Scaly, Grain: 9, Colour: upper, Mark: form.Look().Bark.Colour}, seeded(int(form)))
	})
)

// barkNoise is the noise that all barks share, each from another starting row.
var barkNoise = sync.OnceValue(func() (n struct{ blotches, fine, streaks, bands []float32 }) {
	random := seeded(0)
	n.blotches = noise(random, barkColumns, barkRows, 3, 5, 0.6)
	n.fine = noise(random, barkColumns, barkRows, 24, 28, 0.8)
	n.streaks = noise(random, barkColumns, barkRows, 20, 5, 0.7)
	n.bands = noise(random, barkColumns, barkRows, 5, 64, 0.6)
	return n
})

func paintBark(bark species.Bark, random *rand.Rand) *draw.Texture {
	const texels = barkColumns * barkRows
	n, start := barkNoise(), random.IntN(barkRows)*barkColumns
	surface, mark := draw.ColourOf(bark.Colour), draw.ColourOf(bark.Mark)
	lichen := draw.Colour{R: 0.6, G: 0.65, B: 0.54}
	// For the cracked kinds: cells down the tile for each one across it, and the cracks' width.
	tall, crack := 2.2, float32(0.14)
	switch bark.Pattern {
	case species.Plated:
		tall, crack = 0.8, 0.24
	case species.Furrowed:
		tall, crack = 0.36, 0.5
	}
	mosaic := newCells(random, bark.Grain, int(math.Ceil(float64(bark.Grain)*tall)))
	level, relief := draw.Level{Width: barkColumns, Height: barkRows, Texels: make([]uint32, texels)}, make([]float32, texels)
	colours := make([]draw.Colour, texels)
	for i := range colours {
		at, far := (i+start)%texels, (i+start+texels/2+97)%texels
		blotch, fine, streak, band := n.blotches[at], n.fine[at], n.streaks[at], n.bands[at]
		var marked float32
		light := 0.72 + 0.3*blotch + 0.26*fine
		switch bark.Pattern {
		case species.Smooth:
			marked = 0.7*draw.Ease(0.5, 0.9, 0.6*n.blotches[far]+0.5*streak) + 0.4*draw.Ease(0.66, 0.9, band)*float32(bark.Grain)/8
			relief[i] = 0.25*band + 0.2*fine
		case species.Banded:
			marked = max(0.8*draw.Ease(0.7, 0.8, band), draw.Ease(0.72, 0.78, 0.38*n.blotches[far]+0.45*band+0.2*streak+0.12*fine-0.012*float32(bark.Grain-5)))
			light, relief[i] = 0.5+light/2, 0.2*band-0.4*marked*fine
		case species.Mottled:
			marked = 0.55*draw.Ease(0.5, 0.52, n.blotches[far]) + 0.45*draw.Ease(0.58, 0.6, 0.7*blotch+0.3*streak)
			relief[i] = 0.4*marked + 0.2*streak
		default:
			u, v := float32(i%barkColumns)/barkColumns, float32(i/barkColumns)/barkRows
			inside, tone := mosaic.at(u+0.035*fine+0.08*blotch, v+0.03*streak+0.02*n.fine[far])
			raised := draw.Ease(0, crack, inside)
			marked, light = (1-raised)*(0.5+0.8*n.fine[far]), light*(0.8+0.22*tone+0.2*streak)
			relief[i] = raised*(0.5+0.5*tone) + 0.5*fine + 0.2*band
		}
		colours[i] = surface.Mix(lichen, 0.45*draw.Ease(0.66, 0.8, 0.7*n.blotches[(far+texels/4)%texels]+0.35*fine)).Mix(mark, min(marked, 1)).Mul(light)
	}
	for i, colour := range colours {
		slope := relief[i] - relief[(i+barkColumns+1)%texels] // lit from above
		level.Texels[i] = draw.Pack(colour.Mul(1+0.55*slope), n.blotches[i])
	}
	return draw.NewTexture(level)
}

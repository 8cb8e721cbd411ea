package main

import "math"

const noiseSide = 128

// noise is a square of random values, with a standard deviation of about 1, that repeats.
type noise [noiseSide * noiseSide]float32

// at reads between the values.
func (n *noise) at(x, y float64) float64 {
	const far = 1 << 20 // a whole number of squares, to keep the coordinates positive
	x, y = x+far, y+far
	column, row := int(x), int(y)
	right, down := float32(x-float64(column)), float32(y-float64(row))
	upper, lower := n[row&(noiseSide-1)*noiseSide:][:noiseSide], n[(row+1)&(noiseSide-1)*noiseSide:][:noiseSide]
	a, b := column&(noiseSide-1), (column+1)&(noiseSide-1)
	return float64((upper[a]+(upper[b]-upper[a])*right)*(1-down) + (lower[a]+(lower[b]-lower[a])*right)*down)
}

// noises run from grainy to cloudy.
var noises = func() (all [4]noise) {
	d := newDice(0, 2)
	for i, growth := range []float64{0.4, 0.8, 1.15, 1.7} {
		var weights []float64
		sum := 0.0
		for octave := range 5 {
			weights = append(weights, math.Pow(growth, float64(octave)))
			sum += weights[octave] * weights[octave] / 2
		}
		for octave, weight := range weights {
			var white noise
			period := noiseSide >> octave
			for at := range white {
				if white[at] = white[at/noiseSide%period*noiseSide+at%period]; at%noiseSide < period && at/noiseSide < period {
					white[at] = float32(d.NormFloat64())
				}
			}
			for at := range white {
				all[i][at] += float32(weight / math.Sqrt(sum) * white.at(float64(at%noiseSide)/float64(int(1)<<octave), float64(at/noiseSide)/float64(int(1)<<octave)))
			}
		}
	}
	return all
}()

// texture is a noise at some scale. It is smooth, or cut into patches.
type texture struct {
	noise          *noise
	across, down   float64 // values a unit
	shear, x, y    float64
	level, sharply float64 // where patches begin, and how fast
}

// texture returns one whose grain has about a size, and is so many times as tall as it is wide.
func (d dice) texture(grain, tall float64) texture {
	return texture{
		&noises[d.IntN(len(noises))], 1 / grain, 1 / grain / tall, d.sometimes(0.3, d.spread(0.7)),
		d.between(0, noiseSide), d.between(0, noiseSide), d.between(-0.3, 1.5), d.scale(0.7, 6),
	}
}

func (t *texture) at(x, y float64) float64 {
	return t.noise.at(t.x+x*t.across, t.y+(y+t.shear*x)*t.down)
}

// patch returns 1 inside a patch and 0 outside.
func (t *texture) patch(x, y float64) float64 { return min(max((t.at(x, y)-t.level)*t.sharply, 0), 1) }

// surface is a colour with a grain, patches of another colour, and flecks of sun.
type surface struct {
	base, other, sun       colour
	grain, patches, flecks texture
	contrast, patchy       float64
	speckle                float64 // the contrast of a grain as fine as the pixels, which real things have at any distance
}

// at returns the colour at a place on the surface, which a pixel shows.
func (s *surface) at(x, y, column, row float64) colour {
	c := s.base
	if s.patchy > 0 {
		c = c.toward(s.other, s.patchy*s.patches.patch(x, y))
	}
	if s.sun[0] > 0 {
		c = c.toward(c.tinted(s.sun), s.flecks.patch(x, y))
	}
	return c.times(max(1+s.contrast*s.grain.at(x, y)+s.speckle*noises[1].at(0.7*column+s.grain.x, 0.8*row), 0.1))
}

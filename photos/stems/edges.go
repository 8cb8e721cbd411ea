package stems

import (
	"context"
	"math"

	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// blockRows is the height of a block. Averaging down it keeps upright edges, and wipes out leaves.
const blockRows = 8

// edgeMap is a band in blocks. Edge (x, j) lies left of column x, and spans blocks j and j+1.
type edgeMap struct {
	*band
	blocks   int
	highest  float64   // the elevation above which no stem is taken to start
	colour   []Colour  // of each block
	texture  []float32 // how much each block changes from row to row
	step     []float32 // of the colour across each edge
	strength []float32 // of each edge against the texture round it and the edges beside it, from 0 to 1
}

func newEdgeMap(ctx context.Context, b *band, highest sphere.Angle) (*edgeMap, error) {
	m := &edgeMap{band: b, blocks: b.h / blockRows, highest: highest.Radians()}
	n := m.blocks * b.w
	m.colour, m.texture, m.step, m.strength = make([]Colour, n), make([]float32, n), make([]float32, n), make([]float32, n)
	if err := work.Each(ctx, m.blocks, m.average); err != nil {
		return nil, err
	}
	return m, work.Each(ctx, m.blocks-1, m.differentiate)
}

func (m *edgeMap) average(j int) {
	colour, texture := m.colour[j*m.w:][:m.w], m.texture[j*m.w:][:m.w]
	above := make([]Colour, m.w)
	for y := j * blockRows; y < (j+1)*blockRows; y += 2 {
		upper, lower := m.pixels.Pix[y*m.pixels.Stride:], m.pixels.Pix[(y+1)*m.pixels.Stride:]
		first := y == j*blockRows
		for x := range colour {
			u, l := upper[4*x:4*x+3], lower[4*x:4*x+3]
			red, green, blue := logLevel[(uint(u[0])+uint(l[0]))/2], logLevel[(uint(u[1])+uint(l[1]))/2], logLevel[(uint(u[2])+uint(l[2]))/2]
			light, warm, yellow := opponents(red, green, blue)
			c, a := &colour[x], &above[x]
			c[0], c[1], c[2] = c[0]+light*(2.0/blockRows), c[1]+warm*(2.0/blockRows), c[2]+yellow*(2.0/blockRows)
			if !first {
				texture[x] += length(light-a[0], warm-a[1], yellow-a[2]) * (1.0 / (blockRows/2 - 1))
			}
			a[0], a[1], a[2] = light, warm, yellow
		}
	}
}

func (m *edgeMap) differentiate(j int) {
	const noise = 0.05 // a step that means nothing, even between flat colours
	upper, lower := m.colour[j*m.w:][:m.w], m.colour[(j+1)*m.w:][:m.w]
	step, strength, texture := m.step[j*m.w:][:m.w], m.strength[j*m.w:][:m.w], m.texture[j*m.w:]
	for x := 2; x < m.w-1; x++ {
		u, l := upper[x-2:x+2], lower[x-2:x+2]
		var across [3]float32
		for c := range across {
			across[c] = (u[2][c]+l[2][c]-u[1][c]-l[1][c])/3 + (u[3][c]+l[3][c]-u[0][c]-l[0][c])/6
		}
		step[x] = length(across[0], across[1], across[2])
	}
	for x := 3; x < m.w-3; x++ {
		rough := (texture[x-2] + texture[x+1] + texture[m.w+x-2] + texture[m.w+x+1]) / 4
		highest := step[x]
		for _, beside := range step[x-2 : x+3] {
			if beside > highest {
				highest = beside
			}
		}
		peak := step[x] / (highest + 1e-6)
		strength[x] = peak * peak * step[x] / (step[x] + 0.8*rough + noise)
	}
}

// edge returns the best edge within some pixels of a column in a block, to a fraction of a pixel, and its strength.
func (m *edgeMap) edge(near float64, j, reach int) (at, strength float64) {
	nearest := int(near + 0.5)
	if nearest < 3+reach || nearest >= m.w-3-reach {
		return near, 0
	}
	best := nearest
	for x := nearest - reach; x <= nearest+reach; x++ {
		away := (float64(x) - near) / (float64(reach) + 0.5)
		if s := float64(m.strength[j*m.w+x]) * (1 - away*away); s > strength {
			best, strength = x, s
		}
	}
	around := m.step[j*m.w+best-1:]
	before, here, after := float64(around[0]), float64(around[1]), float64(around[2])
	if bend := 2*here - before - after; bend > 0 {
		return float64(best) + min(max((after-before)/(2*bend), -1), 1), strength
	}
	return float64(best), strength
}

// inside returns the mean colour and texture of a run of columns in a block.
func (m *edgeMap) inside(from, to float64, j int) (Colour, float64) {
	first := min(max(int(from+0.5), 0), m.w-1)
	last := min(max(int(to-0.5), first), m.w-1)
	var light, warm, yellow, texture float32
	for i := j*m.w + first; i <= j*m.w+last; i++ {
		c := &m.colour[i]
		light, warm, yellow, texture = light+c[0], warm+c[1], yellow+c[2], texture+m.texture[i]
	}
	n := float32(last - first + 1)
	return Colour{light / n, warm / n, yellow / n}, float64(texture / n)
}

func length(a, b, c float32) float32 { return float32(math.Sqrt(float64(a*a + b*b + c*c))) }

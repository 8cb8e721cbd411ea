package network

import "slices"

// grid is some values for each cell of a picture. A border of one cell lies round it, and is 0 for a convolution.
type grid struct {
	w, h, depth int
	values      []float32
}

// resize keeps the memory. The cells are left as they fall, and the border is cleared.
func (g *grid) resize(w, h, depth int) {
	n := (w + 2) * (h + 2) * depth
	*g = grid{w, h, depth, slices.Grow(g.values[:0], n)[:n]}
	clear(g.from(-1, -1)[:(w+2)*depth])
	clear(g.from(-1, h))
	for y := range h {
		clear(g.cell(-1, y))
		clear(g.cell(w, y))
	}
}

func (g *grid) offset(x, y int) int { return ((y+1)*(g.w+2) + x + 1) * g.depth }

func (g *grid) from(x, y int) []float32 { return g.values[g.offset(x, y):] }

func (g *grid) cell(x, y int) []float32 { return g.from(x, y)[:g.depth] }

func (g *grid) row(y int) []float32 { return g.from(0, y)[:g.w*g.depth] }

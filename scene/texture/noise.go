// Package texture paints the forest's textures: bark, foliage, ground, clouds and plants.
// Each is painted once, when it is first asked for, and is the same on every run.
package texture

import (
	"math"
	"math/rand/v2"

	"plotsphere/scene/draw"
)

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 1)) }

// spread returns a random number between low and high.
func spread(random *rand.Rand, low, high float32) float32 { return low + (high-low)*random.Float32() }

// noise returns fractal noise that repeats at the edges, by rows, with mean 0.5 and standard deviation 0.18.
// Its coarsest octave has columns by rows cells, and each finer one is weaker by roughness.
func noise(random *rand.Rand, width, height, columns, rows int, roughness float32) []float32 {
	field := make([]float32, width*height)
	for weight := float32(1); columns <= width && rows <= height; weight *= roughness {
		// The lattice's rows are widened first, which leaves one interpolation for each texel.
		wide, knots := make([]float32, rows*width), make([]float32, columns)
		for row := range rows {
			for i := range knots {
				knots[i] = weight * (random.Float32() - 0.5)
			}
			for x := range width {
				i := x * columns / width
				wide[row*width+x] = knots[i] + (knots[(i+1)%columns]-knots[i])*draw.Ease(0, 1, float32(x*columns)/float32(width)-float32(i))
			}
		}
		for y := range height {
			row := y * rows / height
			share := draw.Ease(0, 1, float32(y*rows)/float32(height)-float32(row))
			below, above, out := wide[row*width:][:width], wide[(row+1)%rows*width:][:width], field[y*width:][:width]
			for x := range out {
				out[x] += below[x] + (above[x]-below[x])*share
			}
		}
		columns, rows = 2*columns, 2*rows
	}
	var sum, squares float64
	for _, v := range field {
		sum, squares = sum+float64(v), squares+float64(v*v)
	}
	mean := sum / float64(len(field))
	scale := float32(0.18 / math.Sqrt(squares/float64(len(field))-mean*mean))
	for i := range field {
		field[i] = 0.5 + (field[i]-float32(mean))*scale
	}
	return field
}

// cells is a repeating mosaic over the unit square, with one cell round a random point in each square of a grid.
type cells struct {
	columns, rows int
	points        [][3]float32 // x and y in its square, and a random tone; with a border of repeats all round
}

func newCells(random *rand.Rand, columns, rows int) *cells {
	own := make([][3]float32, columns*rows)
	for i := range own {
		own[i] = [3]float32{random.Float32(), random.Float32(), random.Float32()}
	}
	c := &cells{columns: columns, rows: rows}
	for y := range rows + 2 {
		for x := range columns + 2 {
			c.points = append(c.points, own[y%rows*columns+x%columns])
		}
	}
	return c
}

// at returns how far inside its cell a place is, from 0 at the edge to about 1, and the cell's tone.
// Both coordinates must be above -1.
func (c *cells) at(u, v float32) (inside, tone float32) {
	x, y := (u+1)*float32(c.columns), (v+1)*float32(c.rows)
	first := int(y)%c.rows*(c.columns+2) + int(x)%c.columns
	x, y = x-float32(int(x))+1, y-float32(int(y))+1
	nearest, second := float32(9), float32(9)
	for row := range 3 {
		for column, p := range c.points[first+row*(c.columns+2):][:3] {
			dx, dy := float32(column)+p[0]-x, float32(row)+p[1]-y
			if d := dx*dx + dy*dy; d < nearest {
				nearest, second, tone = d, nearest, p[2]
			} else if d < second {
				second = d
			}
		}
	}
	return float32(math.Sqrt(float64(second)) - math.Sqrt(float64(nearest))), tone
}

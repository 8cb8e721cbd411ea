package plot

import (
	"context"
	"math"

	"plotsphere/sphere/work"
)

// Terrain is the ground as a regular grid of at least 2 by 2 nodes.
type Terrain struct {
	Corner        Point   // the south-west node
	Step          float64 // metres between nodes
	Columns, Rows int
	Z             []float64 // elevations in metres, by rows from south to north
}

// FlatTerrain returns level ground at an elevation.
func FlatTerrain(z float64) *Terrain {
	return &Terrain{Step: 1, Columns: 2, Rows: 2, Z: []float64{z, z, z, z}}
}

// Elevation interpolates the grid bilinearly. Beyond the grid, the ground keeps the height of its edge.
func (t *Terrain) Elevation(p Point) float64 {
	x := min(max((p.X-t.Corner.X)/t.Step, 0), float64(t.Columns-1))
	y := min(max((p.Y-t.Corner.Y)/t.Step, 0), float64(t.Rows-1))
	column, row := min(int(x), t.Columns-2), min(int(y), t.Rows-2)
	x, y = x-float64(column), y-float64(row)
	south, north := t.Z[row*t.Columns+column:], t.Z[(row+1)*t.Columns+column:]
	return (south[0]*(1-x)+south[1]*x)*(1-y) + (north[0]*(1-x)+north[1]*x)*y
}

// maxNodes bounds the grids that SampleTerrain makes.
const maxNodes = 1 << 20

// SampleTerrain returns a grid over a box, to the millimetre, of a function that may run on any goroutine.
// The step grows if the grid would be too large.
func SampleTerrain(ctx context.Context, box Box, step float64, elevation func(Point) float64) (*Terrain, error) {
	size := box.Size()
	for (size.X/step+2)*(size.Y/step+2) > maxNodes {
		step *= 2
	}
	t := &Terrain{Corner: box.Lo(), Step: step, Columns: max(2, int(math.Ceil(size.X/step-1e-6))+1), Rows: max(2, int(math.Ceil(size.Y/step-1e-6))+1)}
	t.Z = make([]float64, t.Columns*t.Rows)
	return t, work.Each(ctx, t.Rows, func(row int) {
		for column := range t.Columns {
			t.Z[row*t.Columns+column] = math.Round(1000*elevation(t.Node(column, row))) / 1000
		}
	})
}

// Node returns where a node of the grid lies.
func (t *Terrain) Node(column, row int) Point {
	return t.Corner.Add(Point{X: float64(column), Y: float64(row)}.Mul(t.Step))
}

// Bounds returns the box from the grid's first node to its last.
func (t *Terrain) Bounds() Box { return Bounds([]Point{t.Corner, t.Node(t.Columns-1, t.Rows-1)}) }

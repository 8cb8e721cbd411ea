// Package scene places one census on its terrain, as the forest that is drawn, walked and checked.
package scene

import (
	"iter"
	"math"

	"github.com/golang/geo/r2"

	"plotsphere/scene/plot"
	"plotsphere/scene/tree"
)

// Forest is one census placed on its terrain. It never changes, and is safe for concurrent use.
// A tree's index is its index in Census.Trees.
type Forest struct {
	Plot   *plot.Plot
	Census *plot.Census

	shapes []tree.Shape
	bounds r2.Rect
	grid   grid
	marks  map[int]Mark
	felled map[int]bool
}

// New places a census of a plot. Neither may change afterwards.
func New(p *plot.Plot, census *plot.Census) *Forest {
	f := &Forest{Plot: p, Census: census, shapes: make([]tree.Shape, len(census.Trees)), bounds: r2.EmptyRect()}
	for i := range census.Trees {
		f.shapes[i] = tree.Place(&census.Trees[i], p.Terrain)
		f.bounds = f.bounds.AddPoint(f.foot(i))
	}
	f.grid = newGrid(f.bounds, len(f.shapes), f.foot)
	return f
}

func (f *Forest) foot(i int) plot.Point {
	return plot.Point{X: f.shapes[i].Foot.X, Y: f.shapes[i].Foot.Y}
}

// Tree returns the shape of a tree, as it is or was when standing. The caller must not change it.
func (f *Forest) Tree(i int) *tree.Shape { return &f.shapes[i] }

// Bounds returns the rectangle round the feet of all trees; it is empty if there are none.
func (f *Forest) Bounds() r2.Rect { return f.bounds }

// Stands reports whether a tree is upright: standing in the census, and not felled since.
func (f *Forest) Stands(i int) bool { return f.Census.Trees[i].Status.Standing() && !f.felled[i] }

// Near yields the trees, standing or not, whose foot is within a radius of a point.
// Its cost follows the area searched, not the size of the plot.
func (f *Forest) Near(p plot.Point, radius float64) iter.Seq[int] {
	return func(yield func(int) bool) {
		g := &f.grid
		west, south := g.cell(plot.Point{X: p.X - radius, Y: p.Y - radius})
		east, north := g.cell(plot.Point{X: p.X + radius, Y: p.Y + radius})
		for row := south; row <= north; row++ {
			for _, e := range g.entries[g.starts[row*g.columns+west]:g.starts[row*g.columns+east+1]] {
				if d := e.at.Sub(p); d.Dot(d) <= radius*radius && !yield(e.index) {
					return
				}
			}
		}
	}
}

// grid sorts points into square cells, row by row.
type grid struct {
	corner        plot.Point
	side          float64
	columns, rows int
	starts        []int32 // of each cell in entries, and then their end
	entries       []gridEntry
}

type gridEntry struct {
	at    plot.Point
	index int
}

func newGrid(bounds r2.Rect, n int, at func(int) plot.Point) grid {
	const leastSide, mostCellsAcross = 8.0, 1000
	g := grid{side: leastSide, columns: 1, rows: 1, entries: make([]gridEntry, n)}
	if n > 0 {
		size := bounds.Size()
		g.corner, g.side = bounds.Lo(), max(leastSide, max(size.X, size.Y)/mostCellsAcross)
		g.columns, g.rows = int(size.X/g.side)+1, int(size.Y/g.side)+1
	}
	cellOf := func(i int) int {
		column, row := g.cell(at(i))
		return row*g.columns + column
	}
	g.starts = make([]int32, g.columns*g.rows+1)
	for i := range n {
		g.starts[cellOf(i)]++
	}
	for c := range g.starts[1:] {
		g.starts[c+1] += g.starts[c]
	}
	for i := n - 1; i >= 0; i-- { // each cell's end moves down to its start
		c := cellOf(i)
		g.starts[c]--
		g.entries[g.starts[c]] = gridEntry{at(i), i}
	}
	return g
}

// cell returns the cell that holds p, or the nearest one.
func (g *grid) cell(p plot.Point) (column, row int) {
	along := func(offset float64, cells int) int {
		return max(0, int(math.Min(math.Max(offset/g.side, 0), float64(cells-1))))
	}
	return along(p.X-g.corner.X, g.columns), along(p.Y-g.corner.Y, g.rows)
}

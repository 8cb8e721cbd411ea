package stitch

import (
	"image"
	"math"
	"slices"

	"plotsphere/sphere"
)

// findPath returns the closed line round the overlap on which the lenses differ least.
// It goes round whatever moved, or is seen by one lens only.
func (s *seam) findPath() (path field, worst spot) {
	g, cost := s.grid, s.costs
	columns := len(cost)
	// A free path has forgotten its start by half way round, so a closed one can start there.
	free := cheapestPath(cost, -1)
	closed := cheapestPath(slices.Concat(cost[columns/2:], cost[:columns/2+1]), free[columns/2])
	path = newField(columns, 1, 0)
	crossed := make([]float32, columns)
	for i, row := range closed[:columns] {
		column := (i + columns/2) % columns
		crossed[column] = cost[column][row]
		place := g.spot(sphere.Pixel{X: float64(column + rasterPadding*g.scale), Y: float64(row) + 0.5})
		if from, to := s.overlap(place.along); to-from < 2*feather {
			place.across = (from + to) / 2
		}
		path.values[column] = float32(place.across)
	}
	path.values = blurRound(path.values, 1)
	crossed = blurRound(crossed, 3*g.scale)
	along := float64(slices.Index(crossed, slices.Max(crossed))) / float64(g.scale)
	return path, spot{along, path.on(along)}
}

// pathCosts returns the cost of crossing each pixel of one turn, by column.
func (s *seam) pathCosts(g raster, bands [2]*image.RGBA) [][]float32 {
	const (
		unseen  = 200  // the difference, in codes, that a pixel seen by one lens only counts as
		centred = 0.15 // the cost of straying, in codes for each square degree; lenses are softest at the rim
		steady  = 15   // the cost of a degree's change in the flow, which would bend what lies beside the path
	)
	rows, reach := bands[Front].Rect.Dy(), int(math.Ceil(feather*float64(g.scale)))
	cost := make([][]float32, 360*g.scale)
	differences := make([]float32, rows)
	for column := range cost {
		x := column + rasterPadding*g.scale
		for y := range differences {
			f, b := bands[Front].RGBAAt(x, y), bands[Back].RGBAAt(x, y)
			apart := func(a, b uint8) float32 { return float32(max(a, b) - min(a, b)) }
			if differences[y] = (apart(f.R, b.R) + apart(f.G, b.G) + apart(f.B, b.B)) / 3; f.A == 0 || b.A == 0 {
				differences[y] = unseen
			}
		}
		along := float64(column) / float64(g.scale)
		from, to := s.overlap(along)
		cost[column] = make([]float32, rows)
		for y := range rows {
			var sum float32
			for near := y - reach; near <= y+reach; near++ {
				sum += differences[min(max(near, 0), rows-1)]
			}
			at := spot{along, g.spot(sphere.Pixel{Y: float64(y) + 0.5}).across}
			astray := at.across - (from+to)/2
			change := s.flow.at(at.plus(spot{1, 0.5}, -1)).distance(s.flow.at(at.plus(spot{1, 0.5}, 1)))
			cost[column][y] = sum/float32(2*reach+1) + float32(centred*astray*astray+steady*change)
		}
	}
	return cost
}

// cheapestPath returns a row for each column, moving one row a column at most.
// It starts and ends in the given row, or anywhere if that is negative.
func cheapestPath(cost [][]float32, ends int) []int {
	const turning = 2 // the cost of changing row
	rows := len(cost[0])
	total, next := make([]float32, rows), make([]float32, rows)
	for row := range total {
		if ends >= 0 && row != ends {
			total[row] = float32(math.Inf(1))
		}
	}
	came := make([]int, len(cost)*rows)
	for column := 1; column < len(cost); column++ {
		for row := range rows {
			from, least := row, total[row]
			for _, beside := range [2]int{max(row-1, 0), min(row+1, rows-1)} {
				if total[beside]+turning < least {
					from, least = beside, total[beside]+turning
				}
			}
			came[column*rows+row], next[row] = from, least+cost[column][row]
		}
		total, next = next, total
	}
	if ends < 0 {
		ends = slices.Index(total, slices.Min(total))
	}
	path := make([]int, len(cost))
	for column, row := len(cost)-1, ends; column >= 0; column-- {
		path[column], row = row, came[column*rows+row]
	}
	return path
}

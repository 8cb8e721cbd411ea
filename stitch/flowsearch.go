package stitch

import (
	"context"
	"math"

	"plotsphere/sphere/work"
)

// The coarse flow tries every shift within these ranges, in pixels of a raster with searchScale
// pixels a degree. 4 degrees across is the parallax of lenses 4 cm apart at 60 cm.
const (
	searchScale             = 4
	leastAlong, mostAlong   = -3, 3
	leastAcross, mostAcross = -5, 16
	// The shifts form a table with a border, so that each has four neighbours.
	shiftColumns = mostAlong - leastAlong + 2
	shiftCount   = (mostAcross - leastAcross + 3) * shiftColumns
)

// costs holds a cost for each shift, in sixteenths of a doubling of the mismatch.
type costs [shiftCount]int16

const (
	forbidden = 4000 // the cost of the table's border
	stepCost  = 8    // for neighbours whose shifts differ by a pixel
	jumpCost  = 56   // for any greater difference
)

// shiftOf returns the shift at a place in the table, and false on its border.
func shiftOf(i int) (along, across int, ok bool) {
	along, across = i%shiftColumns+leastAlong, i/shiftColumns+leastAcross-1
	return along, across, along <= mostAlong && across >= leastAcross && across <= mostAcross
}

// searchShifts finds the shift at each whole degree of the overlap, to a quarter of a degree, by
// semi-global matching: every shift's mismatch is weighed with that of the neighbours in four directions.
// The result has 360 columns and 2 half + 1 rows.
func searchShifts(ctx context.Context, p pair, half int) ([]spot, error) {
	rows := 2*half + 1
	mismatch := make([]costs, 360*rows)
	const columns = 24 // to a job, which keeps its part of the strips in the cache
	if err := work.Each(ctx, 360/columns, func(i int) { p.weighShifts(mismatch, i*columns, columns, half) }); err != nil {
		return nil, err
	}
	totals := make([]costs, len(mismatch))
	err := work.Each(ctx, rows, func(row int) {
		const runUp = 12 // the ring has no start
		sweep(mismatch, totals, runUp, 360, func(i int) int { return row*360 + (i+360)%360 })
	})
	shifts := make([]spot, len(totals))
	if err == nil {
		err = work.Each(ctx, 360, func(column int) {
			sweep(mismatch, totals, 0, rows, func(i int) int { return i*360 + column })
			for node := column; node < len(totals); node += 360 {
				best := 0
				for i, total := range &totals[node] {
					if total < totals[node][best] {
						best = i
					}
				}
				along, across, _ := shiftOf(best)
				shifts[node] = spot{float64(along) / searchScale, float64(across) / searchScale}
			}
		})
	}
	return shifts, err
}

// weighShifts fills in the mismatch of every shift for some columns of nodes.
// A node is judged by the four square degrees round it.
func (p pair) weighShifts(mismatch []costs, first, columns, half int) {
	const unseen, pixels = math.MaxInt16, 4 * searchScale * searchScale
	rows, g := 2*half+1, p[Front].raster
	cells := make([]struct{ sum, squares float32 }, (columns+1)*(rows+1))
	for i := range shiftCount {
		along, across, ok := shiftOf(i)
		if !ok {
			continue
		}
		x, y := (first-1+rasterPadding)*searchScale, (g.half-half-1)*searchScale
		clear(cells)
		for row := range (rows + 1) * searchScale {
			front, back := p[Front].row(y + row + across/2)[x+along/2:], p[Back].row(y + row + across/2 - across)[x+along/2-along:]
			sums := cells[row/searchScale*(columns+1):][:columns+1]
			for c := range sums {
				f, b := front[searchScale*c:][:searchScale], back[searchScale*c:][:searchScale]
				d0, d1, d2, d3 := f[0]-b[0], f[1]-b[1], f[2]-b[2], f[3]-b[3]
				sums[c].sum += d0 + d1 + (d2 + d3)
				sums[c].squares += d0*d0 + d1*d1 + (d2*d2 + d3*d3)
			}
		}
		for row := range rows {
			above, below := cells[row*(columns+1):], cells[(row+1)*(columns+1):]
			for c := range columns {
				sum := above[c].sum + above[c+1].sum + below[c].sum + below[c+1].sum
				squares := above[c].squares + above[c+1].squares + below[c].squares + below[c+1].squares
				cost := int16(unseen)
				if variance := (squares - sum*sum/pixels) / pixels; !isNaN(variance) {
					// A float's bits are its logarithm, near enough.
					cost = int16(math.Float32bits(variance+4*noiseLevel*noiseLevel) >> 19)
				}
				mismatch[row*360+first+c][i] = cost
			}
		}
	}
	for row := range rows {
		for c := range columns {
			mismatch[row*360+first+c].settle(unseen)
		}
	}
}

// restlessness is each shift's cost where nothing can be seen: slight, and least for none.
var restlessness = func() (c costs) {
	for i := range c {
		c[i] = forbidden
		if along, across, ok := shiftOf(i); ok {
			c[i] = int16(min(along*along+across*across, 1) + max(along, -along)/2 + max(-across, 0)/2)
		}
	}
	return c
}()

// settle counts costs from the least, and caps them at a little under the mean. A shift that
// leaves the overlap, or that merely fits less badly than others, then neither wins nor loses.
func (c *costs) settle(unseen int16) {
	sum, count, least := 0, 0, unseen
	for i, cost := range c {
		if cost != unseen && restlessness[i] != forbidden {
			sum, count, least = sum+int(cost), count+1, min(least, cost)
		}
	}
	limit := max(int16(sum/max(count, 1))-8, least)
	for i, cost := range c {
		c[i] = max(min(cost, limit)-least, 0) + restlessness[i]
	}
}

// sweep adds to each node on a line the least cost of reaching each of its shifts from either end.
// node numbers the line's nodes, from runUp before its start to runUp after its end.
func sweep(mismatch, totals []costs, runUp, length int, node func(i int) int) {
	for _, backward := range []bool{false, true} {
		var paths [2]costs
		least := int32(0)
		for step := -runUp; step < length; step++ {
			at := node(step)
			if backward {
				at = node(length - 1 - step)
			}
			before, now, own := &paths[step&1], &paths[^step&1], &mismatch[at]
			next := int32(forbidden)
			*now = *own
			for i := shiftColumns; i < shiftCount-shiftColumns; i++ {
				beside := min(int32(before[i-1]), int32(before[i+1]), int32(before[i-shiftColumns]), int32(before[i+shiftColumns]))
				cost := int32(own[i]) + min(int32(before[i]), beside+stepCost, least+jumpCost) - least
				now[i], next = int16(cost), min(next, cost)
			}
			if least = next; step >= 0 {
				for i, total := 0, &totals[at]; i < shiftCount; i++ {
					total[i] += now[i]
				}
			}
		}
	}
}

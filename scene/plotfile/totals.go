package plotfile

import (
	"math"
	"slices"
	"strings"

	"plotsphere/scene/plotfile/table"
)

const sumsUp = "left out: it sums up other rows"

// isTotal reports whether a row is labelled as a total. After a tag, such a word in a column
// that is not read is a class of the tree: "Mittel" and "media" also mean the middle storey.
func (r *reading) isTotal(row *table.Row) bool {
	if !row.IsTotal() {
		return false
	}
	tag := r.columns.index(ID)
	if !strings.ContainsAny(row.Cell(tag), "0123456789") {
		return true
	}
	read := table.Row{Cells: slices.Clone(row.Cells)}
	for _, c := range r.unread() {
		if c.index > tag && c.index < len(read.Cells) {
			read.Cells[c.index] = ""
		}
	}
	return read.IsTotal()
}

// dropUnlabelledTotals leaves out the rows that hold the means or sums of the trees above them, and
// the extremes and deviations under those, as a formula dragged across a spreadsheet leaves them.
func (r *reading) dropUnlabelledTotals() {
	measures := r.measuresOfATree()
	if measures == nil {
		return
	}
	const fewest = 3 // rows that a total sums up
	rows, tag, name := r.sheet.Rows, r.columns.index(ID), r.columns.index(Species)
	var run, all [3]tally // of the rows before counted: since the last total or title, and from the top
	var tags tally
	dropped, counted := map[int]bool{}, 0
	for i := range rows {
		if !r.mayBeTotal(i, tag, name) {
			continue
		}
		for ; counted < i; counted++ {
			if dropped[counted] {
				continue
			}
			if counted > 0 && (dropped[counted-1] || r.sectionOf(&rows[counted]) != r.sectionOf(&rows[counted-1])) {
				run, tags = [3]tally{}, tally{}
			}
			for m, index := range measures {
				value := table.Number(rows[counted].Cell(index))
				run[m].add(value)
				all[m].add(value)
			}
			tags.add(table.Number(rows[counted].Cell(tag)))
		}
		statistics := []statistic{tally.mean, tally.total}
		if dropped[i-1] { // a tree in a corner may be the thickest too, so extremes count only here
			statistics = append(statistics, tally.least, tally.most, tally.deviation)
		}
		for _, of := range statistics {
			sums := func(t [3]tally) bool {
				return t[0].count >= fewest && t[0].low < t[0].high &&
					shows(rows[i].Cell(measures[0]), of(t[0])) && shows(rows[i].Cell(measures[1]), of(t[1])) && shows(rows[i].Cell(measures[2]), of(t[2]))
			}
			if own := rows[i].Cell(tag); (sums(run) || sums(all)) && (!strings.ContainsAny(own, "123456789") || shows(own, of(tags))) {
				dropped[i] = true
				r.problem(rows[i].Line, sumsUp)
			}
		}
	}
	if len(dropped) > 0 {
		r.keepRows(func(row int) bool { return !dropped[row] })
	}
}

// measuresOfATree returns the columns of the thickness and the position, or nil.
func (r *reading) measuresOfATree() []int {
	for _, thickness := range []Role{DBH, Girth} {
		for _, at := range [][2]Role{{X, Y}, {OffsetX, OffsetY}, {Easting, Northing}, {Distance, Azimuth}} {
			if c := r.columns; c.has(thickness, at[0], at[1]) {
				return []int{c[thickness][0].index, c[at[0]][0].index, c[at[1]][0].index}
			}
		}
	}
	return nil
}

// index returns the place of a role's best column, or one beyond every row.
func (c columns) index(role Role) int {
	if !c.has(role) {
		return math.MaxInt
	}
	return c[role][0].index
}

// mayBeTotal reports whether a row lacks a tag or a species that those just above it have, or ends a section and names no species.
func (r *reading) mayBeTotal(i, tag, name int) bool {
	const mostTotals = 6
	rows := r.sheet.Rows
	lacks := func(index, i int) bool {
		cell := rows[i].Cell(index)
		return table.IsMissing(cell) || cell[0] == '#' && strings.HasSuffix(cell, "!") // as #DIV/0! does
	}
	for _, index := range [2]int{tag, name} {
		for above := i - 1; above >= max(0, i-mostTotals) && lacks(index, i); above-- {
			if !lacks(index, above) {
				return true
			}
		}
	}
	below := i + mostTotals
	last := below >= len(rows) || len(r.sections) > 1 && r.sectionOf(&rows[below]) != r.sectionOf(&rows[i])
	return last && (lacks(name, i) || table.IsNumber(rows[i].Cell(name)))
}

// shows reports whether a cell is a value, rounded to the digits that the cell has.
func shows(cell string, value float64) bool {
	decimals := 0
	if mark := strings.LastIndexAny(cell, ".,"); mark >= 0 {
		decimals = min(len(cell)-mark-1, 6)
	}
	return math.Abs(table.Number(cell)-value) <= 0.501*math.Pow10(-decimals)
}

// tally sums up the numbers of a column.
type tally struct{ count, sum, squares, low, high float64 }

type statistic func(tally) float64

func (t *tally) add(value float64) {
	if !finite(value) {
		return
	}
	if t.count == 0 {
		t.low, t.high = value, value
	} else { // Welford's sum, which holds for map coordinates too
		t.squares += (value - t.mean()) * (value - (t.sum+value)/(t.count+1))
	}
	t.count, t.sum, t.low, t.high = t.count+1, t.sum+value, min(t.low, value), max(t.high, value)
}

func (t tally) mean() float64      { return t.sum / t.count }
func (t tally) total() float64     { return t.sum }
func (t tally) least() float64     { return t.low }
func (t tally) most() float64      { return t.high }
func (t tally) deviation() float64 { return math.Sqrt(t.squares / (t.count - 1)) }

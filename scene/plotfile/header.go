package plotfile

import (
	"slices"
	"strconv"
	"strings"

	"plotsphere/scene/plotfile/table"
)

// header is a table's row of headings, found among titles, comments and other tables.
type header struct {
	names      []string
	columns    columns
	first, end int // it takes the rows from first to before end
}

// isComment reports whether a row starts with a comment mark. A lone # heads a column of numbers.
func isComment(row *table.Row) bool {
	first := row.Cell(0)
	return strings.HasPrefix(first, "#") && !table.IsMissing(first) || strings.HasPrefix(first, "//") || strings.HasPrefix(first, "```")
}

func filled(cells []string) (count int) {
	for _, cell := range cells {
		if cell != "" {
			count++
		}
	}
	return count
}

// mayBeHeader reports whether a row has several cells, none of them a number but a year.
func mayBeHeader(row *table.Row) bool {
	return !slices.ContainsFunc(row.Cells, isMeasurement) && filled(row.Cells) >= 2
}

// findHeader returns the first header that has all that the table needs; of several in a row, the best.
// Failing that it returns the likeliest, and for a table with no header, the columns' numbers.
func (k *kind) findHeader(sheet *table.Sheet, chosen map[Role]string) header {
	const searched = 2000
	var best header
	rows := sheet.Rows[:min(len(sheet.Rows), searched)]
	for i := 0; i < len(rows); i++ {
		complete := best.names != nil && k.lacks(best.columns) == ""
		if !mayBeHeader(&rows[i]) {
			if complete && table.CountNumbers(rows[i].Cells) > 0 {
				break
			}
			continue
		}
		h := k.headerAt(sheet, i, chosen)
		if now := k.lacks(h.columns) == ""; best.names == nil || now && !complete || now == complete && h.columns.score() >= best.columns.score() {
			if best = h; now { // otherwise its row of units may be the better header
				i = h.end - 1
			}
		}
	}
	data := slices.IndexFunc(rows, func(row table.Row) bool { return table.CountNumbers(row.Cells) >= 3 })
	if data >= 0 && (best.names == nil || best.columns.score() == 0 && len(best.names) != len(rows[data].Cells)) {
		best = header{first: data, end: data}
		for i := range rows[data].Cells {
			best.names = append(best.names, strconv.Itoa(i+1))
		}
		best.columns, _ = k.guess(best.names, chosen)
	}
	return best
}

// headerAt reads a row as a header, with a row of years or group names above it and one of units or years below.
func (k *kind) headerAt(sheet *table.Sheet, i int, chosen map[Role]string) header {
	h := header{first: i, end: i + 1}
	for _, cell := range sheet.Rows[i].Cells {
		h.names = append(h.names, table.Text(cell))
	}
	if isComment(&sheet.Rows[i]) {
		switch h.names[0] = strings.TrimLeft(h.names[0], "#/ "); {
		case h.names[0] != "":
		case sheet.Separator == ' ':
			h.names = h.names[1:]
		default:
			h.names[0] = "no"
		}
	}
	if below := i + 1; below < len(sheet.Rows) && !slices.ContainsFunc(sheet.Rows[below].Cells, isMeasurement) {
		if names, qualified := qualify(h.names, &sheet.Rows[below]); qualified {
			h.names, h.end = names, below+1
		}
	}
	h.columns, _ = k.guess(h.names, chosen) // a column that is not there is reported once the header is chosen
	if i > 0 {
		for _, fill := range []bool{true, false} {
			names := group(&sheet.Rows[i-1], h.names, fill)
			if grouped, _ := k.guess(names, chosen); grouped.score() > h.columns.score() && filled(sheet.Rows[i-1].Cells) >= 2 {
				h.names, h.columns, h.first = names, grouped, i-1
			}
		}
	}
	return h
}

func isMeasurement(cell string) bool {
	first, _, _ := strings.Cut(cell, " ") // "2010 DBH" is a heading
	return table.IsNumber(cell) && !isYear(strings.Trim(first, "()"))
}

// qualify adds to the names the units and years in the row below them.
func qualify(names []string, below *table.Row) (qualified []string, some bool) {
	qualified = slices.Clone(names)
	for len(qualified) < len(below.Cells) {
		qualified = append(qualified, "")
	}
	var spanning string // a merged cell's name stands in its first column only
	for i, name := range qualified {
		if name != "" {
			spanning = name
		}
		if cell := below.Cell(i); isYear(cell) || unitSpelt(cell) != "" {
			qualified[i], some = spanning+" ("+strings.Trim(cell, "()[]")+")", true
		}
	}
	return qualified, some
}

// group puts the row above before the names: where it has a cell, or with fill also to the right of one.
func group(above *table.Row, names []string, fill bool) []string {
	grouped := make([]string, len(names))
	var spanning string
	for i, name := range names {
		if cell := table.Text(above.Cell(i)); cell != "" || !fill {
			spanning = cell
		}
		grouped[i] = strings.TrimSpace(spanning + " " + name)
	}
	return grouped
}

package plotfile

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"plotsphere/scene/plotfile/table"
	"plotsphere/scene/words"
)

// section is a run of rows under one title or repeated header.
type section struct {
	title string
	line  int // where it starts
}

// takeBody keeps the rows below the header that hold data, and notes where sections start.
func (r *reading) takeBody(h header) error {
	all := r.sheet.Rows
	r.above = slices.Clone(all[:h.first])
	r.sections = []section{{title: r.titleAbove(h)}}
	hashed := len(all) > h.end && isComment(&all[h.end]) && isComment(&all[(h.end+len(all))/2]) && isComment(&all[len(all)-1]) // tags such as #12
	body, names := make([]table.Row, 0, len(all)-h.end), h.names
	skipping, misfits, summed := false, 0, -2
	for i := h.end; i < len(all); i++ {
		row := &all[i]
		if !slices.ContainsFunc(row.Cells, isMeasurement) {
			if next, ok := r.laterHeader(i, h); ok {
				names, skipping, i = next.names, next.names == nil, next.end-1
				continue
			}
		}
		switch text, isTitle := title(row); {
		case skipping:
		case isTitle && namesSection(text):
			r.sections = append(r.sections, section{text, row.Line})
		case isComment(row) && !hashed:
			if table.CountNumbers(row.Cells) >= 3 && len(row.Cells) == len(names) {
				r.problem(row.Line, "left out: it is marked as a comment")
			}
		case r.isTotal(row) || summed == i-1 && row.IsStatistic():
			summed = i
			r.problem(row.Line, sumsUp)
		case !isTitle && !r.fit(row, len(names)):
			misfits++
			r.problem(row.Line, "left out: it has %d cells where the header has %d", len(row.Cells), len(names))
		default:
			body = append(body, table.Row{Line: row.Line, Cells: reorder(row.Cells, names, h.names)})
		}
	}
	if r.sheet.Rows = body; misfits > len(body) {
		return fmt.Errorf("most rows do not have the header's %d cells, as when a decimal comma or a space also separates them; save the table with semicolons or tabs", len(h.names))
	}
	r.dropUnlabelledTotals()
	r.takeSamples()
	if len(body) == 0 {
		return fmt.Errorf("the %s has a header but no rows", r.kind.what)
	}
	return nil
}

// laterHeader reports whether a row amid the data is a header, and starts its section.
// The header of a different kind of table comes back with no names.
func (r *reading) laterHeader(i int, first header) (header, bool) {
	row := &r.sheet.Rows[i]
	if !mayBeHeader(row) {
		return header{}, false
	}
	next := r.kind.headerAt(r.sheet, i, r.chosenColumns)
	if r.kind.lacks(next.columns) != "" {
		if next.columns.score() < 2 || next.columns.score()*2 < filled(row.Cells) {
			return header{}, false
		}
		r.problem(row.Line, "left out, with the rows under it: it heads a table of something else")
		return header{end: i + 1}, true
	}
	for role, candidates := range first.columns { // the same role may be headed otherwise, but must mean the same
		if len(candidates) == 1 && len(next.columns[role]) == 1 {
			was, is := candidates[0], next.columns[role][0]
			if was.unit == is.unit && was.census == is.census {
				next.names[is.index] = was.name
			}
		}
	}
	text := r.titleAbove(next)
	r.sections = append(r.sections, section{text, row.Line})
	return next, true
}

func (r *reading) titleAbove(h header) string {
	if h.first == 0 {
		return ""
	}
	text, _ := title(&r.sheet.Rows[h.first-1])
	return text
}

// reorder puts a later section's cells into the first header's order.
func reorder(cells, names, order []string) []string {
	if &names[0] == &order[0] || slices.Equal(names, order) {
		return cells
	}
	moved := make([]string, len(order))
	for i, name := range order {
		if from := slices.Index(names, name); from >= 0 && from < len(cells) {
			moved[i] = cells[from]
		}
	}
	return moved
}

// title returns the text of a row that is one phrase, without a comment mark.
func title(row *table.Row) (string, bool) {
	if count := filled(row.Cells); count > 2 || count == 2 && row.Cell(0) != "" && table.IsNumber(row.Cell(0)) {
		return "", false
	}
	return strings.Trim(table.Text(strings.Join(row.Cells, " ")), "#/[]=-*: "), true
}

// namesSection reports whether a title starts as a plot's or census's name does, or names a state.
func namesSection(text string) bool {
	_, state := statusInTitle(text)
	role, _ := sectionName(text)
	return state || role != ""
}

// sectionName splits a title such as "Plot 2" or "Aufnahme 2015" into its role and its name.
func sectionName(text string) (Role, string) {
	if isYear(text) {
		return Census, text
	}
	word, rest, _ := strings.Cut(strings.NewReplacer(":", " ", "=", " ").Replace(text), " ")
	for _, m := range vocabularies()["trees"][words.Key(word)] {
		if rest = strings.TrimSpace(rest); rest != "" && len(strings.Fields(rest)) <= 3 {
			switch m.role {
			case Plot:
				return Plot, rest
			case Census, year:
				return Census, rest
			}
		}
	}
	return "", text
}

// fit reports whether a row's cells stand under their headings, mending it where that is sure.
func (r *reading) fit(row *table.Row, width int) bool {
	switch r.sheet.Separator {
	case ',': // one comma too many shifts the cells after it, which is harmless only within a last remark
		return len(row.Cells) <= width || filled(row.Cells[width:]) == 0 || table.CountNumbers(row.Cells[width-1:]) == 0
	case ' ':
		if len(row.Cells) == width+1 && r.rowNames {
			row.Cells = row.Cells[1:]
		}
		for i := 1; i < len(row.Cells) && len(row.Cells) > width; i++ { // the two words of Fagus sylvatica
			if isWord(row.Cells[i-1]) && isWord(row.Cells[i]) {
				row.Cells[i-1] += " " + row.Cells[i]
				row.Cells = slices.Delete(row.Cells, i, i+1)
				i--
			}
		}
		return len(row.Cells) == width
	}
	return true
}

func isWord(cell string) bool {
	return !table.IsMissing(cell) && !strings.ContainsFunc(cell, unicode.IsDigit)
}

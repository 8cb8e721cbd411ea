package tabular

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"

	"plotsphere/scene/plotfile/table"
	"plotsphere/scene/words"
	"plotsphere/sphere/safefile"
)

// maxFileBytes is the largest table of results that is read.
const maxFileBytes = 256 << 20

// Sheet is the rows under the header of a user's file. A column is asked for by its name, which
// the header may spell in any way, and with or without its unit.
type Sheet struct {
	table.Sheet
	columns map[string]int
	units   map[string]string // of the columns, as the program has them
	err     error
}

// Read opens a CSV file or a workbook at the row that names the most of some columns.
func Read(ctx context.Context, path string, columns []Column) (*Sheet, error) {
	candidates, err := candidateSheets(ctx, path)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, safefile.Cause(err))
	}
	const titleRows = 30
	best := &Sheet{}
	for _, sheet := range candidates {
		for i, row := range sheet.Rows[:min(len(sheet.Rows), titleRows)] {
			if found := findColumns(row.Cells, columns); len(found) > len(best.columns) {
				best = &Sheet{Sheet: table.Sheet{Separator: sheet.Separator, Rows: sheet.Rows[i+1:]}, columns: found}
			}
		}
	}
	if len(best.columns) < 2 {
		return nil, fmt.Errorf("%s has no header with columns such as %s and %s; export a table first to see its form", path, columns[0].Name, columns[1].Name)
	}
	best.units = map[string]string{}
	for _, column := range columns {
		best.units[column.Name] = column.Unit
	}
	best.dropFrame()
	return best, nil
}

// dropFrame takes away the rows that people set round the data: the units under the header, and totals at the foot.
func (s *Sheet) dropFrame() {
	if len(s.Rows) > 0 && s.onlyUnits(0) {
		s.Rows = s.Rows[1:]
	}
	end := len(s.Rows)
	for end > 0 && s.sumsUp(end-1) {
		end--
	}
	if slices.ContainsFunc(s.Rows[end:], func(r table.Row) bool { return r.IsTotal() }) {
		s.Rows = s.Rows[:end]
	}
}

// sumsUp reports whether a row starts with a word such as Total. Further on, the word may be a note or a label.
func (s *Sheet) sumsUp(row int) bool {
	cells := s.Rows[row].Cells
	first := table.Row{Cells: cells[slices.IndexFunc(cells, func(cell string) bool { return cell != "" }):][:1]}
	return table.CountNumbers(cells) > 0 && (first.IsTotal() || first.IsStatistic())
}

// onlyUnits reports whether a row has nothing but units and dashes in the columns that are read.
func (s *Sheet) onlyUnits(row int) bool {
	for name := range s.columns {
		if cell := s.Text(row, name); !s.isUnit(name, cell) && strings.Trim(cell, "()[]-") != "" {
			return false
		}
	}
	return true
}

var unitSpellings = map[string][]string{"deg": {"°", "degrees"}, "m": {"metres", "meters"}, "%": {"pct", "percent"}, "": {"px", "pixel", "pixels"}}

// isUnit reports whether a text spells a column's own unit.
func (s *Sheet) isUnit(name, text string) bool {
	text, unit := strings.ToLower(strings.Trim(text, "()[] ")), s.units[name]
	return text != "" && (text == unit || slices.Contains(unitSpellings[unit], text))
}

func findColumns(header []string, columns []Column) map[string]int {
	found := map[string]int{}
	for _, column := range columns {
		spellings := []string{words.Key(column.Name)}
		if unit := strings.LastIndexByte(column.Name, '_'); column.Unit != "" && unit > 0 {
			spellings = append(spellings, words.Key(column.Name[:unit]))
		}
		if at := slices.IndexFunc(header, func(cell string) bool { return slices.Contains(spellings, words.Key(cell)) }); at >= 0 {
			found[column.Name] = at
		}
	}
	return found
}

// candidateSheets returns a workbook's sheets, or a text as each separator cuts it. Only the header can
// tell which is right, since notes and lists of vertices hold separators and numbers of their own.
func candidateSheets(ctx context.Context, path string) (sheets []*table.Sheet, err error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxFileBytes {
		return nil, fmt.Errorf("it is larger than %d MB, which is the limit; split it", maxFileBytes>>20)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if !table.IsWorkbook(content) {
		text, _, err := table.Decode(content, "")
		if err != nil {
			return nil, errors.New("it is not a table; save it as CSV or xlsx")
		}
		for _, separator := range ",;\t" {
			sheets = append(sheets, cut(text, separator))
		}
		return sheets, nil
	}
	book, err := table.OpenWorkbook(content)
	if err != nil {
		return nil, err
	}
	for _, name := range book.Names() {
		sheet, err := book.Sheet(ctx, name, math.MaxInt)
		if err != nil {
			return nil, err
		}
		sheets = append(sheets, sheet)
	}
	return sheets, nil
}

func cut(text string, separator rune) *table.Sheet {
	sheet, in := &table.Sheet{Separator: separator}, csv.NewReader(strings.NewReader(text))
	in.Comma, in.FieldsPerRecord, in.LazyQuotes = separator, -1, true
	for {
		cells, err := in.Read() // with lazy quotes, the end is the only error
		if errors.Is(err, io.EOF) {
			return sheet
		}
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		if strings.Join(cells, "") != "" {
			line, _ := in.FieldPos(0)
			sheet.Rows = append(sheet.Rows, table.Row{Line: line, Cells: cells})
		}
	}
}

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
	"time"

	"plotsphere/scene/plotfile"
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
	return best, nil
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
		for _, separator := range ",;\t" {
			sheets = append(sheets, cut(text, separator))
		}
		return sheets, err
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

// Has reports whether the header names a column.
func (s *Sheet) Has(name string) bool {
	_, found := s.columns[name]
	return found
}

func (s *Sheet) index(name string) int {
	if !s.Has(name) {
		return math.MaxInt
	}
	return s.columns[name]
}

// Text returns a row's cell as it was typed; it is empty if there is no such column.
func (s *Sheet) Text(row int, name string) string {
	cell := s.Rows[row].Cell(s.index(name))
	if bare := strings.TrimPrefix(cell, "'"); plotfile.Inert(bare) == cell {
		return bare
	}
	return cell
}

// Numbers returns a column's numbers, with NaN for empty cells. See Err.
func (s *Sheet) Numbers(name string) []float64 {
	decimal := "."
	if slices.ContainsFunc(s.Rows, func(r table.Row) bool { return strings.Contains(r.Cell(s.index(name)), ",") }) {
		decimal = "," // nothing in these tables runs to thousands
	}
	numbers, err := s.Column(s.index(name), decimal)
	if err != nil {
		s.err = err
		return make([]float64, len(s.Rows))
	}
	s.refuse(name, "number", func(row int) bool { return math.IsNaN(numbers.Values[row]) || numbers.Units[row] != "" })
	return numbers.Values
}

// Times returns a column's dates, with the zero time for empty cells. See Err.
func (s *Sheet) Times(name string) []time.Time {
	times, err := s.Dates(s.index(name), "")
	if err != nil {
		s.err = fmt.Errorf("the column %s: %w", name, err)
		return make([]time.Time, len(s.Rows))
	}
	s.refuse(name, "date", func(row int) bool { return times[row].IsZero() })
	return times
}

func (s *Sheet) refuse(name, kind string, unread func(row int) bool) {
	for row := range s.Rows {
		if cell := s.Text(row, name); s.err == nil && !table.IsMissing(cell) && unread(row) {
			s.err = fmt.Errorf("line %d has %q as its %s; write a plain %s", s.Rows[row].Line, cell, name, kind)
		}
	}
}

// Err returns the fault, if any, that Numbers or Times has met.
func (s *Sheet) Err() error { return s.err }

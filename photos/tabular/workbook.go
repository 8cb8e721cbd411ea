package tabular

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/xuri/excelize/v2"
)

// Dictionary returns the table that explains the columns of others.
func Dictionary(tables ...Table) Table {
	dictionary := Table{Name: "columns", Columns: []Column{
		{"table", "", "the table that has the column"},
		{"column", "", "the column's name"},
		{"unit", "", "its unit, if it has one"},
		{"meaning", "", "what it holds; an empty cell is unknown, never zero"},
	}}
	for _, t := range tables {
		for _, c := range t.Columns {
			dictionary.Rows = append(dictionary.Rows, []Cell{Text(t.Name), Text(c.Name), Text(c.Unit), Text(c.Meaning)})
		}
	}
	return dictionary
}

// Value returns the cell's number, or false if it is a text or empty.
func (c Cell) Value() (float64, bool) {
	value, err := strconv.ParseFloat(c.Text, 64)
	return value, c.Numeric && err == nil
}

// Numeric reports whether a column holds numbers.
func (t Table) Numeric(column int) bool {
	filled := slices.IndexFunc(t.Rows, func(row []Cell) bool { return row[column].Text != "" })
	return filled < 0 && t.Columns[column].Unit != "" || filled >= 0 && t.Rows[filled][column].Numeric
}

// WriteWorkbook writes an xlsx file with a sheet for each table. Texts are stored as texts, so none is a formula.
func WriteWorkbook(ctx context.Context, w io.Writer, tables ...Table) (err error) {
	book := excelize.NewFile()
	defer func() { err = errors.Join(err, book.Close()) }()
	bold, err := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	if err = errors.Join(err, book.SetSheetName(book.GetSheetName(0), tables[0].Name)); err != nil {
		return err
	}
	for _, t := range tables {
		if len(t.Rows) >= excelize.TotalRows {
			return fmt.Errorf("the %d rows of %s are more than a sheet holds; export them as .csv or .zip", len(t.Rows), t.Name)
		}
		if err := t.writeSheet(ctx, book, bold); err != nil {
			return err
		}
	}
	return book.Write(w)
}

func (t Table) writeSheet(ctx context.Context, book *excelize.File, headerStyle int) error {
	if _, err := book.NewSheet(t.Name); err != nil {
		return err
	}
	sheet, err := book.NewStreamWriter(t.Name)
	if err != nil {
		return err
	}
	values := make([]any, len(t.Columns))
	for i, column := range t.Columns {
		values[i], err = column.Name, errors.Join(err, sheet.SetColWidth(i+1, i+1, float64(t.width(i))))
	}
	err = errors.Join(err, sheet.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}),
		sheet.SetRow("A1", values, excelize.RowOpts{StyleID: headerStyle}))
	for r := 0; r < len(t.Rows) && err == nil; r++ {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		err = sheet.SetRow("A"+strconv.Itoa(r+2), Values(values[:0], t.Rows[r]))
	}
	return errors.Join(err, sheet.Flush())
}

// Values appends a row as spreadsheets and databases take it: a float64, a string, or nil for an empty cell.
func Values(values []any, row []Cell) []any {
	for _, cell := range row {
		switch number, numeric := cell.Value(); {
		case numeric:
			values = append(values, number)
		case cell.Text != "":
			values = append(values, cell.Text)
		default:
			values = append(values, nil)
		}
	}
	return values
}

// width returns the characters that a column needs, judging by its first rows.
func (t Table) width(column int) int {
	longest := len(t.Columns[column].Name)
	for _, row := range t.Rows[:min(len(t.Rows), 200)] {
		longest = max(longest, len(row[column].Text))
	}
	return min(longest, 80) + 2
}

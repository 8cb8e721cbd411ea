// Package tabular holds a table of results apart from its encoding: its columns with their
// units and meanings, and its rows.
package tabular

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strconv"
	"strings"
	"text/tabwriter"

	"plotsphere/scene/plotfile"
	"plotsphere/sphere/safefile"
)

// Column describes one column. Its name ends in its unit, as in range_m.
type Column struct{ Name, Unit, Meaning string }

// Cell is a text or a number. The zero value is empty, which is not zero.
type Cell struct {
	Text    string
	Numeric bool // Text is a number, with a decimal point
}

// Text returns a cell that stays text whatever it holds.
func Text(text string) Cell { return Cell{Text: text} }

// Number returns a cell rounded to some decimals. It is empty if the value is not finite.
func Number(value float64, decimals int) Cell {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return Cell{}
	}
	scale := math.Pow10(decimals)
	return Cell{strconv.FormatFloat(math.Round(value*scale)/scale+0, 'f', decimals, 64), true} // adding 0 clears a negative zero
}

// Count returns a cell with a whole number.
func Count(n int) Cell { return Number(float64(n), 0) }

// MarshalJSON writes a number, a string, or null for an empty cell.
func (c Cell) MarshalJSON() ([]byte, error) {
	switch {
	case c.Text == "":
		return []byte("null"), nil
	case c.Numeric:
		return []byte(c.Text), nil
	}
	return json.Marshal(c.Text)
}

// Table is rows that each have a cell for every column.
type Table struct {
	Name    string
	Columns []Column
	Rows    [][]Cell
}

// Field is a column, and how its cell is read from a record.
type Field[Record any] struct {
	Name, Unit, Meaning string
	Cell                func(Record) Cell
}

// Cells returns a field of any kind.
func Cells[Record any](name, unit, meaning string, cell func(Record) Cell) Field[Record] {
	return Field[Record]{name, unit, meaning, cell}
}

// Words returns a field of text.
func Words[Record any](name, meaning string, text func(Record) string) Field[Record] {
	return Cells(name, "", meaning, func(r Record) Cell { return Text(text(r)) })
}

// Numbers returns a field of numbers, in which NaN is empty.
func Numbers[Record any](name, unit, meaning string, decimals int, value func(Record) float64) Field[Record] {
	return Cells(name, unit, meaning, func(r Record) Cell { return Number(value(r), decimals) })
}

// Of returns the table with a row for each record.
func Of[Record any](name string, fields []Field[Record], records []Record) Table {
	t := Table{Name: name, Rows: make([][]Cell, len(records))}
	for _, field := range fields {
		t.Columns = append(t.Columns, Column{field.Name, field.Unit, field.Meaning})
		for i, record := range records {
			t.Rows[i] = append(t.Rows[i], field.Cell(record))
		}
	}
	return t
}

// Only returns the table with the named columns alone, in that order.
func (t Table) Only(names ...string) Table {
	var fields []Field[[]Cell]
	for _, name := range names {
		for i, c := range t.Columns {
			if c.Name == name {
				fields = append(fields, Field[[]Cell]{c.Name, c.Unit, c.Meaning, func(row []Cell) Cell { return row[i] }})
			}
		}
	}
	return Of(t.Name, fields, t.Rows)
}

// lines returns the header and the rows, with each text passed through a function.
func (t Table) lines(text func(string) string) [][]string {
	lines := make([][]string, len(t.Rows)+1)
	for i, column := range t.Columns {
		lines[0] = append(lines[0], column.Name)
		for r, row := range t.Rows {
			cell := row[i]
			if !cell.Numeric {
				cell.Text = text(cell.Text)
			}
			lines[r+1] = append(lines[r+1], cell.Text)
		}
	}
	return lines
}

// String lines the columns up, for a terminal.
func (t Table) String() string {
	var text strings.Builder
	aligned := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, line := range t.lines(func(cell string) string { return strings.Join(strings.Fields(cell), " ") }) {
		fmt.Fprintln(aligned, strings.Join(line, "\t"))
	}
	_ = aligned.Flush() // a strings.Builder cannot fail
	return strings.TrimRight(text.String(), " \n")
}

// MarshalJSON writes a list of objects, whose keys are the columns' names in their order.
func (t Table) MarshalJSON() ([]byte, error) {
	objects := make([][]byte, len(t.Rows))
	for r, row := range t.Rows {
		pairs := make([][]byte, len(row))
		for i, cell := range row {
			value, err := cell.MarshalJSON()
			if err != nil {
				return nil, err
			}
			pairs[i] = fmt.Appendf(nil, "%q:%s", t.Columns[i].Name, value)
		}
		objects[r] = fmt.Appendf(nil, "{%s}", bytes.Join(pairs, []byte(",")))
	}
	return fmt.Appendf(nil, "[%s]", bytes.Join(objects, []byte(","))), nil
}

// CheckOutput refuses a path that Save could not write, or that is an input.
func CheckOutput(path string, inputs ...string) error {
	if !strings.EqualFold(filepath.Ext(path), ".csv") {
		return fmt.Errorf("cannot write a table as %s; end its name in .csv", path)
	}
	return safefile.CheckOutput(path, inputs...)
}

// WriteCSV writes the table as CSV, in which no text is taken for a formula.
func (t Table) WriteCSV(w io.Writer) error { return csv.NewWriter(w).WriteAll(t.lines(plotfile.Inert)) }

// Save writes the table to a file that CheckOutput accepts.
func (t Table) Save(path string) error { return safefile.Write(path, t.WriteCSV) }

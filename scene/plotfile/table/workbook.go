package table

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// MaxBytes is the largest file that is read, and the most that a workbook may unpack to.
const MaxBytes = 1 << 30

// Workbook is an open xlsx file.
type Workbook struct{ file *excelize.File }

// IsWorkbook reports whether a file's bytes start as a spreadsheet's do, of any age.
func IsWorkbook(content []byte) bool {
	return bytes.HasPrefix(content, []byte("PK\x03\x04")) || bytes.HasPrefix(content, []byte("\xd0\xcf\x11\xe0"))
}

// OpenWorkbook opens an xlsx file in memory.
func OpenWorkbook(content []byte) (*Workbook, error) {
	file, err := excelize.OpenReader(bytes.NewReader(content),
		excelize.Options{UnzipSizeLimit: MaxBytes, UnzipXMLSizeLimit: MaxBytes})
	if err != nil || len(file.GetSheetList()) == 0 {
		return nil, errors.New("this workbook is damaged, protected, too large, or not xlsx; save the sheet as xlsx or CSV")
	}
	return &Workbook{file}, nil
}

// Names returns the names of the sheets.
func (w *Workbook) Names() []string { return w.file.GetSheetList() }

// Sheet returns at most that many of a sheet's rows. Cells are as stored, since a format may show
// fewer digits than they hold; but a 7 that is formatted as the tag 007 is that.
func (w *Workbook) Sheet(ctx context.Context, name string, limit int) (*Sheet, error) {
	sheet, err := w.read(ctx, name, limit, true)
	if err != nil || !w.padsNumbers() {
		return sheet, err
	}
	shown, err := w.read(ctx, name, limit, false)
	if err != nil {
		return nil, err
	}
	for i, row := range sheet.Rows[:min(len(sheet.Rows), len(shown.Rows))] {
		for column, cell := range row.Cells {
			if padded := shown.Rows[i].Cell(column); cell != "" && strings.TrimLeft(padded, "0") == cell {
				row.Cells[column] = padded
			}
		}
	}
	return sheet, nil
}

func (w *Workbook) padsNumbers() bool {
	if styles := w.file.Styles; styles != nil && styles.NumFmts != nil {
		for _, format := range styles.NumFmts.NumFmt {
			if strings.HasPrefix(format.FormatCode, "00") {
				return true
			}
		}
	}
	return false
}

func (w *Workbook) read(ctx context.Context, name string, limit int, raw bool) (*Sheet, error) {
	const widest = 1000 // a stray cell far to the right must not cost its width in every row
	sheet := &Sheet{Name: name}
	rows, err := w.file.Rows(name)
	if err != nil {
		return nil, fmt.Errorf("sheet %s is damaged: %w", name, err)
	}
	defer rows.Close()
	for line := 1; len(sheet.Rows) < limit && ctx.Err() == nil && rows.Next(); line++ {
		cells, err := rows.Columns(excelize.Options{RawCellValue: raw})
		if err != nil {
			return nil, fmt.Errorf("sheet %s is damaged in row %d: %w", name, line, err)
		}
		if len(cells) > widest {
			cells = slices.Clone(cells[:widest])
		}
		sheet.add(line, cells)
	}
	return sheet, errors.Join(rows.Error(), ctx.Err())
}

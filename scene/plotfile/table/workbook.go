package table

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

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
	// Raw values, since a cell's format may show fewer digits than it holds.
	file, err := excelize.OpenReader(bytes.NewReader(content),
		excelize.Options{RawCellValue: true, UnzipSizeLimit: MaxBytes, UnzipXMLSizeLimit: MaxBytes})
	if err != nil || len(file.GetSheetList()) == 0 {
		return nil, errors.New("this workbook is damaged, protected, too large, or not xlsx; save the sheet as xlsx or CSV")
	}
	return &Workbook{file}, nil
}

// Names returns the names of the sheets.
func (w *Workbook) Names() []string { return w.file.GetSheetList() }

// Sheet returns at most that many of a sheet's rows.
func (w *Workbook) Sheet(ctx context.Context, name string, limit int) (*Sheet, error) {
	const widest = 1000 // a stray cell far to the right must not cost its width in every row
	sheet := &Sheet{Name: name}
	rows, err := w.file.Rows(name)
	if err != nil {
		return nil, fmt.Errorf("sheet %s is damaged: %w", name, err)
	}
	defer rows.Close()
	for line := 1; len(sheet.Rows) < limit && ctx.Err() == nil && rows.Next(); line++ {
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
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

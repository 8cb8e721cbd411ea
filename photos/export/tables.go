package export

import (
	"archive/zip"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"plotsphere/photos/results"
	"plotsphere/photos/tabular"
	"plotsphere/sphere/work"
)

// TableNames lists the tables that a CSV file can hold, the default first.
var TableNames = slices.Concat(results.TableNames, []string{tabular.Dictionary().Name})

// tables returns every table, and last their dictionary.
func (s source) tables(ctx context.Context, progress work.Progress) ([]tabular.Table, error) {
	tables, err := s.Tables(ctx, results.TableNames...)
	progress.Report("Writing the tables", 0.3)
	return append(tables, tabular.Dictionary(tables...)), err
}

func (s source) planWorkbook(path string) (*Job, error) {
	return oneFile(path, func(ctx context.Context, w io.Writer, progress work.Progress) error {
		tables, err := s.tables(ctx, progress)
		if err != nil {
			return err
		}
		return tabular.WriteWorkbook(ctx, w, tables...)
	}), nil
}

func (s source) planArchive(path string) (*Job, error) {
	return oneFile(path, func(ctx context.Context, w io.Writer, progress work.Progress) error {
		tables, err := s.tables(ctx, progress)
		if err != nil {
			return err
		}
		archive := zip.NewWriter(w)
		for _, table := range tables {
			file, err := archive.CreateHeader(&zip.FileHeader{Name: table.Name + ".csv", Method: zip.Deflate, Modified: time.Now()})
			if err == nil {
				err = table.WriteCSV(file)
			}
			if err != nil {
				return err
			}
		}
		return archive.Close()
	}), nil
}

func (s source) planCSV(path string) (*Job, error) {
	index := slices.Index(TableNames, strings.ToLower(s.Table))
	if s.Table == "" {
		index = 0
	} else if index < 0 {
		return nil, fmt.Errorf("there is no table %q; choose one of %s", s.Table, strings.Join(TableNames, ", "))
	}
	return oneFile(path, func(ctx context.Context, w io.Writer, progress work.Progress) (err error) {
		var tables []tabular.Table
		if index == len(TableNames)-1 {
			tables, err = s.tables(ctx, progress)
		} else {
			tables, err = s.Tables(ctx, TableNames[index])
		}
		if err != nil {
			return err
		}
		return tables[len(tables)-1].WriteCSV(w)
	}), nil
}

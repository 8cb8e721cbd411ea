// Package table turns text files and workbooks into rows of cells, and cells into text, numbers
// and dates. It knows how spreadsheets and people write, and nothing about trees.
package table

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/unicode/norm"
)

// Row is a line of a file that is not empty.
type Row struct {
	Line  int      // from 1
	Cells []string // without the spaces around them
}

// Cell returns a cell, which is empty beyond the end of the row.
func (r *Row) Cell(column int) string {
	if column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// Sheet is the rows of a text file, or of one sheet of a workbook.
type Sheet struct {
	Name      string
	Separator rune // 0 in a workbook; a space for any run of white space
	Rows      []Row
}

// Decode turns a file's bytes into text with Unix line ends, and names the encoding that it used.
// With no encoding given, that is Unicode or else windows-1252.
func Decode(content []byte, encoding string) (text, used string, err error) {
	contentType := "text/plain"
	if encoding != "" {
		if known, _ := charset.Lookup(encoding); known == nil {
			return "", "", fmt.Errorf("%q is no known encoding; try utf-8, windows-1252 or windows-1250", encoding)
		}
		contentType += "; charset=" + encoding
	}
	used = "utf-8"
	// The library looks at 1,024 bytes only, so show it those from the first that is not ASCII.
	if first := slices.IndexFunc(content, func(b byte) bool { return b >= utf8.RuneSelf || b == 0 }); first >= 0 {
		codec, name, _ := charset.DetermineEncoding(content[first:], contentType)
		if content, err = codec.NewDecoder().Bytes(content); err != nil {
			return "", "", err
		}
		used = name
	}
	if start := content[:min(len(content), 1024)]; bytes.Count(start, []byte{0}) > len(start)/10 || bytes.HasPrefix(start, []byte("ÿØÿ")) {
		return "", "", errors.New("this is not a table; save it as CSV or xlsx, or name its encoding with --encoding")
	}
	text = strings.TrimPrefix(string(content), "\ufeff")
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), used, nil
}

func (s *Sheet) add(line int, cells []string) {
	empty := true
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
		empty = empty && cells[i] == ""
	}
	if !empty {
		s.Rows = append(s.Rows, Row{line, cells})
	}
}

// Text returns a cell as one line of printable text, or nothing if it marks a missing value.
func Text(cell string) string {
	if IsMissing(cell) {
		return ""
	}
	if !strings.ContainsFunc(cell, func(r rune) bool { return r < ' ' || r > '~' }) {
		return cell
	}
	blank := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) || r == '\ufeff' || r == '\u200b' }
	return norm.NFC.String(strings.Join(strings.FieldsFunc(cell, blank), " "))
}

// IsMissing reports whether a cell is empty, or says in a usual way that it has no value.
func IsMissing(cell string) bool {
	switch cell {
	case "", "NA", "na", "N/A", "n/a", "n.a.", "NaN", "nan", "NULL", "null", "None", "-", "--", "–", "—", ".", "?",
		"#N/A", "#NV", "k.A.", "ND", "nd", "n.d.":
		return true
	}
	return false
}

package plotfile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"plotsphere/scene/plotfile/table"
	"plotsphere/scene/words"
)

// load returns a file's bytes, unless it is beyond the limit.
func load(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err == nil && info.Size() > table.MaxBytes {
		return nil, fmt.Errorf("the file is larger than %d MB, which is the limit; split it by plot or census", table.MaxBytes>>20)
	}
	content, err := os.ReadFile(path)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, pathError.Err
	}
	return content, err
}

// inFile puts a file's name before an error about it.
func inFile(path string, err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	return fmt.Errorf("%s: %w", path, err)
}

// decode returns a file's text, and notes an encoding that was assumed.
func (r *reading) decode(content []byte) (string, error) {
	text, used, err := table.Decode(content, r.options.Encoding)
	if err == nil && r.options.Encoding == "" && !strings.HasPrefix(used, "utf") {
		r.note("the text is not Unicode and was read as %s; Czech and Slovak need --encoding windows-1250", used)
	}
	return text, err
}

// open finds the table in a file, its header and its rows.
func (r *reading) open(ctx context.Context, path string) error {
	content, err := load(path)
	if err != nil {
		return err
	}
	if table.IsWorkbook(content) {
		err = r.openWorkbook(ctx, content)
	} else if text, undecoded := r.decode(content); undecoded != nil {
		return undecoded
	} else {
		err = r.openText(ctx, text, strings.ToLower(filepath.Ext(path)))
	}
	if err != nil {
		return err
	}
	return r.findTable()
}

func (r *reading) openText(ctx context.Context, text, extension string) (err error) {
	const titleLines = 1000
	start := strings.TrimSpace(text[:min(len(text), 4096)])
	switch trees := r.kind.name == treeTable.name; {
	case trees && strings.HasPrefix(start, "<"):
		return r.openTreeGrOSS(text)
	case strings.Count(text, "\n") > MaxTrees+titleLines:
		return errTooManyTrees
	case trees && (extension == ".svs" || strings.Contains(start, "#PLOTSIZE")):
		return r.openSVS(text)
	case trees && extension == ".slv":
		return r.openSILVA(text)
	}
	r.rowNames = strings.HasPrefix(start, `"`) && strings.Contains(start, "\n\"")
	r.sheet, err = table.Split(ctx, text)
	return err
}

// openWorkbook opens the chosen sheet, or the only one that holds the right kind of table.
func (r *reading) openWorkbook(ctx context.Context, content []byte) error {
	const headerRows = 100
	book, err := table.OpenWorkbook(content)
	if err != nil {
		return err
	}
	names := book.Names()
	for _, name := range names {
		start, err := book.Sheet(ctx, name, headerRows)
		if err != nil {
			return err
		}
		if r.kind.lacks(r.kind.findHeader(start, r.withRemembered(start)).columns) == "" {
			r.Sheets = append(r.Sheets, name)
		}
	}
	if len(r.Sheets) == 0 {
		r.Sheets = names
	}
	name := r.Sheets[0]
	if r.chosenSheet != "" {
		i := indexOfName(names, r.chosenSheet)
		if i < 0 {
			return fmt.Errorf("there is no sheet %q; choose one with %ssheet: %s", r.chosenSheet, r.kind.prefix, join(names))
		}
		name = names[i]
	} else if len(r.Sheets) > 1 {
		return fmt.Errorf("the workbook has several sheets; choose one with %ssheet: %s", r.kind.prefix, join(r.Sheets))
	}
	r.sheet, err = book.Sheet(ctx, name, math.MaxInt)
	return err
}

// indexOfName finds a name as it was typed, or else in any case and spelling.
func indexOfName(names []string, typed string) int {
	if i := slices.Index(names, typed); i >= 0 {
		return i
	}
	return slices.IndexFunc(names, func(name string) bool { return words.Key(name) == words.Key(typed) })
}

// findTable finds the header and the rows under it.
func (r *reading) findTable() (err error) {
	if len(r.sheet.Rows) == 0 {
		return fmt.Errorf("the %s is empty", r.kind.what)
	}
	r.chosenColumns = r.withRemembered(r.sheet)
	h := r.kind.findHeader(r.sheet, r.chosenColumns)
	if r.Header = h.names; h.names == nil {
		return fmt.Errorf("this is no %s: it has no row of column names, and no rows of numbers", r.kind.what)
	}
	if r.kind == &terrainTable && h.first == h.end && len(h.names) == 3 {
		r.chosenColumns = map[Role]string{X: "1", Y: "2", Z: "3"}
	}
	if r.columns, err = r.kind.guess(h.names, r.chosenColumns); err != nil {
		return err
	}
	for role, candidates := range r.columns {
		if len(candidates) > 1 && candidates[0].name == candidates[1].name && slices.Contains([]Role{X, Y, DBH, Girth, Height}, role) {
			return fmt.Errorf("two columns are called %s; choose one by its number, as in %scolumn %s=%d", candidates[0].name, r.kind.prefix, role, candidates[0].index+1)
		}
	}
	if role := r.kind.lacks(r.columns); role != "" {
		return r.missingColumn(role)
	}
	h.columns = r.columns
	return r.takeBody(h)
}

func (r *reading) missingColumn(role Role) error {
	for found, candidates := range r.columns {
		if len(candidates) > 0 {
			r.use(found, candidates[0])
		}
	}
	remedy := fmt.Sprintf("name it with %scolumn %s=NAME", r.kind.prefix, role)
	if r.kind == &terrainTable {
		remedy = "give an ESRI ASCII grid, or a table with the columns x, y and z"
	}
	if len(r.Notes) > 0 { // so far only the encoding can have left one
		remedy += ", or give the right --encoding"
	}
	return fmt.Errorf("no column is recognised as %s; %s (the columns are %s)", role, remedy, join(r.Header))
}

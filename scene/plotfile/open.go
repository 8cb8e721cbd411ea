package plotfile

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"plotsphere/scene/plotfile/table"
	"plotsphere/scene/words"
	"plotsphere/sphere/safefile"
)

// load returns a file's bytes, unless it is beyond the limit.
func load(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err == nil && info.Size() > table.MaxBytes {
		return nil, fmt.Errorf("the file is larger than %d MB, which is the limit; split it by plot or census", table.MaxBytes>>20)
	}
	content, err := os.ReadFile(path)
	return content, safefile.Cause(err)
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
	case strings.TrimSpace(text) == "":
		return fmt.Errorf("the %s is empty", r.kind.what)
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

package plotfile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"plotsphere/scene/plotfile/table"
)

// Problem is something wrong on one line of a file.
type Problem struct {
	Line    int    `json:"line"`
	Message string `json:"message"`
}

// Report tells how a table was read, and what its owner should look at.
type Report struct {
	Sheets   []string          // of a workbook, those that hold such a table
	Header   []string          // the names of all columns
	Groups   []string          // names that take several columns at once: dbh* for each census's, D1+D2 for a mean
	Samples  map[string]string // the first values of each
	Columns  map[Role]string   // the columns that were used; one for each census in a wide table, with commas between
	Units    map[Role]Unit     // their units
	Assumed  map[Role]bool     // the units that neither the file nor the user gave
	Notes    []string          // what was assumed
	Problems []Problem         // by line
}

// Warnings returns the notes and the first problems, as lines of text.
func (r *Report) Warnings() []string {
	const most = 15
	lines := slices.Clone(r.Notes)
	for i, p := range r.Problems {
		if i == most {
			return append(lines, fmt.Sprintf("and %d more problems", len(r.Problems)-most))
		}
		lines = append(lines, fmt.Sprintf("line %d: %s", p.Line, p.Message))
	}
	return lines
}

// reading is a table in the course of being read.
type reading struct {
	*Report
	kind          *kind
	options       *Options
	chosenSheet   string
	chosenColumns map[Role]string
	chosenUnits   map[Role]Unit
	remembered    Options // from an earlier table; they hold where this one does not say otherwise

	sheet    *table.Sheet // once the header is found, only the rows with data
	rowNames bool         // R writes a first column that has no heading
	above    []table.Row  // the rows above the header
	sections []section
	columns  columns
	stated   stated

	err error // the first column that could not be read
}

func newReading(k *kind, report *Report, options *Options) *reading {
	report.Columns, report.Units, report.Assumed = map[Role]string{}, map[Role]Unit{}, map[Role]bool{}
	r := &reading{Report: report, kind: k, options: options}
	switch k.name {
	case treeTable.name:
		r.chosenSheet, r.chosenColumns, r.chosenUnits = options.Sheet, options.Columns, options.Units
	case pointTable.name:
		r.chosenSheet, r.chosenColumns, r.chosenUnits = options.PointSheet, options.PointColumns, options.PointUnits
	}
	return r
}

func (r *Report) note(format string, values ...any) {
	if text := fmt.Sprintf(format, values...); !slices.Contains(r.Notes, text) {
		r.Notes = append(r.Notes, text)
	}
}

func (r *Report) problem(line int, format string, values ...any) {
	r.Problems = append(r.Problems, Problem{line, fmt.Sprintf(format, values...)})
}

// finish orders the problems, and notes the units that were assumed.
func (r *reading) finish() {
	slices.SortFunc(r.Problems, func(a, b Problem) int { return cmp.Or(a.Line-b.Line, cmp.Compare(a.Message, b.Message)) })
	r.Problems = slices.Compact(r.Problems)
	var assumed []string
	for _, role := range slices.Sorted(maps.Keys(r.Assumed)) {
		unit, used := r.Units[role]
		if role.follows() == Position {
			role = Position
		} else if kin := cmp.Or(role.follows().follows(), role.follows()); r.Assumed[kin] && r.Units[kin] == unit {
			continue // it changes with its kin
		}
		if text := fmt.Sprintf("%s=%s", role, unit); used && !slices.Contains(assumed, text) {
			assumed = append(assumed, text)
		}
	}
	if len(assumed) > 0 {
		r.Notes = slices.Insert(r.Notes, 0, fmt.Sprintf("units assumed: %s (%sunit changes them)", join(assumed), r.kind.prefix))
	}
}

// use records that a column was read in a role.
func (r *reading) use(role Role, c column) {
	if slices.Contains(statusRoles, role) {
		role = Status
	}
	if names := r.Columns[role]; names == "" {
		r.Columns[role] = c.name
	} else if !slices.Contains(strings.Split(names, ", "), c.name) && names != c.name {
		r.Columns[role] += ", " + c.name
	}
}

// texts returns a column's cells as text.
func (r *reading) texts(c column) []string {
	texts := make([]string, len(r.sheet.Rows))
	floats := true
	for i := range texts {
		texts[i] = fromInert(table.Text(r.sheet.Rows[i].Cell(c.index)))
		floats = floats && (texts[i] == "" || strings.HasSuffix(texts[i], ".0") && table.IsNumber(texts[i]))
	}
	for i := 0; floats && i < len(texts); i++ { // some programs write every whole number as 12.0
		texts[i] = strings.TrimSuffix(texts[i], ".0")
	}
	return texts
}

// labels returns the text of a role's best column, or nil.
func (r *reading) labels(role Role) []string {
	if !r.columns.has(role) {
		return nil
	}
	r.use(role, r.columns[role][0])
	return r.texts(r.columns[role][0])
}

func (r *reading) line(row int) int { return r.sheet.Rows[row].Line }

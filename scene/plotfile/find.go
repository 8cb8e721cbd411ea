package plotfile

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile/table"
	"plotsphere/scene/species"
)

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
	for _, group := range r.kind.groups(h.names) {
		if r.Groups = append(r.Groups, group[0].key+"*"); group[0].reading != "" {
			r.Groups = append(r.Groups, group[0].name+"+"+group[1].name)
		}
	}
	if r.kind == &terrainTable && h.first == h.end && len(h.names) == 3 {
		r.chosenColumns = map[Role]string{X: "1", Y: "2", Z: "3"}
	}
	r.chooseCrossReadings(h)
	if r.columns, err = r.kind.guess(h.names, r.chosenColumns); err != nil {
		return err
	}
	for role, candidates := range r.columns {
		if len(candidates) > 1 && candidates[0].name == candidates[1].name && slices.Contains([]Role{X, Y, DBH, Girth, Height}, role) {
			return fmt.Errorf("two columns are called %s; choose one by its number, as in %scolumn %s=%d", candidates[0].name, r.kind.prefix, role, candidates[0].index+1)
		}
	}
	if role := r.kind.lacks(r.columns); role != "" {
		r.sheet.Rows = r.sheet.Rows[h.end:]
		r.takeSamples()
		return r.missingColumn(role)
	}
	h.columns = r.columns
	return r.takeBody(h)
}

// chooseCrossReadings takes the mean of D1 and D2 if the second is often a little smaller, as no later census is.
func (r *reading) chooseCrossReadings(h header) {
	for _, group := range r.kind.groups(h.names) {
		if r.kind.lacks(h.columns) != DBH || len(group) != 2 || !r.kind.mayNumber(&group[0], DBH) {
			continue
		}
		var both, smaller int
		rows := thin(r.sheet.Rows[h.end:])
		for i := range rows {
			ratio := table.Number(rows[i].Cell(group[1].index)) / table.Number(rows[i].Cell(group[0].index))
			both, smaller = both+boolToInt(ratio > 0), smaller+boolToInt(ratio > 0.8 && ratio < 1)
		}
		if smaller*3 > both && both*2 > len(rows) { // a column for second stems is mostly empty
			r.note("the diameter is the mean of %s and %s; --column dbh=%s takes them as censuses", group[0].name, group[1].name, group[0].key)
			chosen := map[Role]string{DBH: group[0].name + "+" + group[1].name}
			maps.Copy(chosen, r.chosenColumns)
			r.chosenColumns = chosen
		}
	}
}

// mayNumber reports whether a column is a numbered reading of a role, as D1 is of the diameter.
func (k *kind) mayNumber(c *column, role Role) bool {
	return c.reading != "" && slices.ContainsFunc(vocabularies()[k.name][c.key], func(m meaning) bool { return m.role == role })
}

func (r *reading) missingColumn(role Role) error {
	remedy := fmt.Sprintf("name it with %scolumn %s=NAME", r.kind.prefix, role)
	if r.kind == &terrainTable {
		remedy = "give an ESRI ASCII grid, or a table with the columns x, y and z"
	}
	for _, group := range r.kind.groups(r.Header) {
		if first := &group[0]; r.kind.mayNumber(first, role) {
			remedy += fmt.Sprintf(", --column %s=%s+%s for the mean of two readings, or --column %[1]s=%[4]s for censuses", role, first.name, group[1].name, first.key)
		}
	}
	if slices.ContainsFunc(r.Notes, func(note string) bool { return strings.Contains(note, "--encoding") }) {
		remedy += ", or give the right --encoding"
	}
	return fmt.Errorf("no column is recognised as %s; %s (the columns are %s)", role, remedy, join(r.Header))
}

// takeSamples keeps the first values of each column, by which a user can tell what it holds.
func (r *reading) takeSamples() {
	r.Samples = map[string]string{}
	for index, name := range r.Header {
		var cells []string
		for _, row := range r.sheet.Rows[:min(len(r.sheet.Rows), 50)] {
			if cell := table.Text(row.Cell(index)); cell != "" && len(cells) < 3 {
				if number := table.Number(cell); len(cell) > 12 && finite(number) {
					cell = formatNumber(tidy(number))
				}
				cells = append(cells, cell)
			}
		}
		r.Samples[name] = strings.Join(cells, "; ")
	}
}

// reportGuesses completes the report of a reading that has failed with the columns that it would have used.
func (r *reading) reportGuesses() {
	for role, candidates := range r.columns {
		if len(candidates) > 0 && r.Columns[role] == "" && slices.Contains(slices.Concat(TreeRoles, PointRoles), role) {
			r.use(role, candidates[0])
			if role.measure() != label {
				r.Units[role] = r.unit(role, candidates[0])
			}
		}
	}
}

// unread returns the columns that have no role.
func (r *reading) unread() (unread []column) {
	taken := map[int]bool{}
	for _, candidates := range r.columns {
		for _, c := range candidates {
			taken[c.index] = true
			for _, index := range c.mean {
				taken[index] = true
			}
		}
	}
	for index, name := range r.Header {
		if !taken[index] && name != "" {
			unread = append(unread, column{index: index, name: name})
		}
	}
	return unread
}

func (r *reading) noteUnread() {
	var names []string
	for _, c := range r.unread() {
		names = append(names, c.name)
	}
	if len(names) > 0 {
		r.note("columns that were not read: %s", join(names))
	}
}

// guessByContent finds species and states under headings that it does not know, by what most cells say.
func (r *reading) guessByContent() {
	rows := thin(r.sheet.Rows)
	for _, c := range r.unread() {
		counts := map[string]int{}
		for i := range rows {
			if cell := table.Text(rows[i].Cell(c.index)); cell != "" && len(counts) < 200 {
				counts[cell]++
			}
		}
		var cells, names, states, living int
		for cell, count := range counts {
			cells += count
			if status, ok := statusInTitle(cell); ok {
				states, living = states+count, living+count*boolToInt(status == plot.Living)
			} else if _, known := species.Lookup(cell, species.Usual); known && !table.IsNumber(cell) {
				names += count
			}
		}
		_, speciesDecided := r.chosenColumns[Species]
		_, statusDecided := r.chosenColumns[Status]
		switch {
		case names*3 > len(rows)*2 && !speciesDecided && !r.columns.has(Species):
			r.columns[Species] = []column{c}
		case states == living || statusDecided || slices.ContainsFunc(statusRoles, func(role Role) bool { return r.columns.has(role) }):
		case states*10 >= cells*9:
			r.columns[Status] = []column{c}
		default:
			r.note("%s calls some trees dead or down, but was not read as their status; --column status=%[1]s reads it", c.name)
		}
	}
}

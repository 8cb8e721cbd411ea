package plotfile

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"slices"
	"strconv"
	"strings"

	"plotsphere/scene/plotfile/table"
)

const maxCensuses = 1000

// visit is one census as the table holds it.
type visit struct {
	label string
	year  string // in a wide table, the year in the headings of its columns
	rows  []int
}

// splitCensuses finds the censuses: by the years in the headings, by a column, or by sections.
func (r *treeReading) splitCensuses() error {
	all := make([]int, len(r.sheet.Rows))
	for i := range all {
		all[i] = i
	}
	var years []string
	thickness := r.columns[DBH]
	if len(thickness) == 0 {
		thickness = r.columns[Girth]
	}
	for _, c := range thickness {
		if c.census != "" {
			years = append(years, c.census)
		}
	}
	if len(years) > 0 {
		for _, year := range sortedDistinct(years) {
			r.visits = append(r.visits, visit{year, year, all})
		}
		if i := slices.IndexFunc(thickness, func(c column) bool { return c.census == "" }); i >= 0 {
			r.note("%s has no year, and was taken as a census after the others", thickness[i].name)
			thickness[i].census, r.visits = "latest", append(r.visits, visit{"latest", "latest", all})
		}
		return nil
	}
	labels, err := r.censusLabels()
	if labels == nil {
		if r.stated.census == "" && r.options.Census != "" {
			r.note("the table names no census, and was taken as that of %s", r.options.Census)
		}
		r.visits = []visit{{label: cmp.Or(r.stated.census, r.options.Census), rows: all}}
		return err
	}
	index := map[string]int{}
	order := distinct(labels)
	if len(order) > maxCensuses {
		return fmt.Errorf("%s gives %d censuses, and the limit is %d; name the right column with --column census=NAME", r.Columns[Census], len(order), maxCensuses)
	}
	if !slices.ContainsFunc(order, func(label string) bool { return !strings.ContainsAny(label, "0123456789") }) { // "before" and "after" do not sort
		order = sortedDistinct(order)
	}
	for i, label := range order {
		r.visits, index[label] = append(r.visits, visit{label: label}), i
	}
	for row, label := range labels {
		r.visits[index[label]].rows = append(r.visits[index[label]].rows, row)
	}
	return nil
}

// censusLabels returns each row's census, or nil if the table does not tell.
func (r *treeReading) censusLabels() ([]string, error) {
	if r.columns.has(Census) {
		labels := fillDown(r.labels(Census))
		if labels[len(labels)-1] == "" {
			return nil, nil
		}
		if first := labels[0]; table.Year(first) > 0 && !isYear(first) { // dates, which must sort by their year
			dates, err := r.sheet.Dates(r.columns[Census][0].index, r.options.Dates)
			for i, date := range dates {
				if !date.IsZero() {
					labels[i] = date.Format("2006-01-02")
				}
			}
			if err != nil {
				return nil, err
			}
		}
		return labels, nil
	}
	if name, chosen := r.chosenColumns[Census]; chosen && name == "" {
		return nil, nil
	}
	if titled := r.sectionLabels(Census); titled != nil || !r.columns.has(year) {
		return titled, nil
	}
	return r.censusesFromDates(r.columns[year][0])
}

// censusesFromDates labels rows by their year. Fieldwork may run over several years, so a year
// opens a new census only if it measures trees again.
func (r *treeReading) censusesFromDates(c column) ([]string, error) {
	years, parsed := r.texts(c), map[string]string{}
	for i, cell := range years {
		if _, seen := parsed[cell]; !seen {
			parsed[cell] = ""
			if year := table.Year(cell); year > 0 {
				parsed[cell] = strconv.Itoa(year)
			}
		}
		years[i] = parsed[cell]
	}
	order := slices.DeleteFunc(sortedDistinct(fillDown(years)), func(year string) bool { return year == "" })
	if len(order) == 0 {
		return nil, nil
	}
	r.use(Census, c)
	opens := map[string]string{"": order[0], order[0]: order[0]}
	if len(order) > 1 {
		r.groupYears(years, order, opens)
	}
	const longestFieldwork = 4
	for _, year := range order {
		if table.Year(year)-table.Year(opens[year]) > longestFieldwork && occurrences(years, year)*20 > len(years) {
			return nil, fmt.Errorf("%s has both %s and %s, but no tree is in both; if these are censuses say so with --column census=%[1]s, and if not, with --column census=", c.name, opens[year], year)
		}
	}
	for i, year := range years {
		years[i] = opens[year]
	}
	return years, nil
}

func occurrences(labels []string, wanted string) (count int) {
	for _, label := range labels {
		count += boolToInt(label == wanted)
	}
	return count
}

// groupYears records in opens the first year of the census that each year belongs to.
func (r *treeReading) groupYears(years, order []string, opens map[string]string) {
	rowsIn := map[string][]int{}
	for row, year := range years {
		rowsIn[year] = append(rowsIn[year], row)
	}
	keys := r.treeKeys()
	current, seen := order[0], make(map[uint64]bool, len(years))
	for _, year := range order {
		again := 0
		for _, row := range rowsIn[year] {
			again += boolToInt(seen[keys[row]])
		}
		if again*5 > len(rowsIn[year]) {
			current = year
			clear(seen)
		}
		opens[year] = current
		for _, row := range rowsIn[year] {
			seen[keys[row]] = true
		}
	}
}

// treeKeys returns for each row a hash of what tells its tree from others: its tag, stem and subplot, or else its position.
func (r *treeReading) treeKeys() []uint64 {
	keys, seed := make([]uint64, len(r.sheet.Rows)), maphash.MakeSeed()
	if !r.columns.has(ID) {
		for i, p := range r.placing.points {
			keys[i] = maphash.Comparable(seed, p)
		}
		return keys
	}
	for _, role := range []Role{ID, Stem, Subplot, Quadrat} {
		for i := 0; i < len(keys) && r.columns.has(role); i++ {
			keys[i] = 31*keys[i] + maphash.String(seed, r.sheet.Rows[i].Cell(r.columns[role][0].index))
		}
	}
	return keys
}

package plotfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile/table"
	"plotsphere/scene/words"
)

// distinct returns the different labels in the order met.
func distinct(labels []string) (order []string) {
	met := map[string]bool{}
	for i, label := range labels {
		if (i == 0 || label != labels[i-1]) && !met[label] {
			order, met[label] = append(order, label), true
		}
	}
	return order
}

// sortedDistinct returns them in their natural order.
func sortedDistinct(labels []string) []string {
	return slices.SortedFunc(slices.Values(distinct(labels)), words.Compare)
}

// fillDown gives empty labels the one above, as under a merged cell.
func fillDown(labels []string) []string {
	for i := 1; i < len(labels); i++ {
		labels[i] = cmp.Or(labels[i], labels[i-1])
	}
	return labels
}

// choosePlot keeps the rows of one plot.
func (r *treeReading) choosePlot() error {
	var names []string
	count := 1
	for _, next := range r.plotLabels() {
		if names == nil || count == 1 && len(distinct(next)) > 1 {
			names, count = next, len(distinct(next))
			continue
		}
		joined := make([]string, len(names)) // plot 1 of one site is not plot 1 of another
		for i := range joined {
			joined[i] = next[i] + "/" + names[i]
		}
		if finer := len(distinct(joined)); finer > count {
			names, count = joined, finer
		}
	}
	if names == nil {
		r.plot.Name = cmp.Or(r.stated.name, r.options.Plot)
		if r.plot.Name != "" {
			r.result.Plots = []string{r.plot.Name}
		}
		return nil
	}
	r.result.Plots = sortedDistinct(names)
	wanted := r.options.Plot
	if wanted == "" && r.earlier != nil && len(r.result.Plots) > 1 {
		wanted = r.earlier.Name
	}
	i := 0
	if wanted != "" {
		if i = indexOfName(r.result.Plots, wanted); i < 0 {
			return fmt.Errorf("there is no plot %q; choose one with --plot: %s", wanted, join(r.result.Plots))
		}
	} else if len(r.result.Plots) > 1 {
		return fmt.Errorf("the table holds %d plots; choose one with --plot: %s", len(r.result.Plots), join(r.result.Plots))
	}
	r.plot.Name = r.result.Plots[i]
	r.keepRows(func(row int) bool { return names[row] == r.plot.Name })
	return nil
}

func (r *reading) keepRows(keep func(row int) bool) {
	kept := r.sheet.Rows[:0]
	for i, row := range r.sheet.Rows {
		if keep(i) {
			kept = append(kept, row)
		}
	}
	r.sheet.Rows = kept
}

// plotLabels returns each way in which the table tells plots apart, as a label for every row.
func (r *treeReading) plotLabels() (ways [][]string) {
	if name, chosen := r.chosenColumns[Plot]; chosen && name == "" {
		return nil
	}
	for i, c := range r.columns[Plot] {
		if i == 0 || c.key != "pltcn" { // FIA gives each visit to a plot a number of its own
			r.use(Plot, c)
			ways = append(ways, fillDown(r.texts(c)))
		}
	}
	if titled := r.sectionLabels(Plot); titled != nil {
		ways = append(ways, titled)
	}
	if r.columns.has(Subplot) && r.subplotsOverlap() {
		r.note("the subplots have positions of their own and no known centres, so each counts as a plot; --centre NAME=X,Y joins them")
		ways = append(ways, fillDown(r.texts(r.columns[Subplot][0])))
	}
	return ways
}

// sectionLabels returns each row's plot or census as the titles of the sections give it, or nil.
// Sections with any other titles, or none, are plots if their trees' ids start again.
func (r *treeReading) sectionLabels(role Role) []string {
	if len(r.sections) == 1 {
		return nil
	}
	names, told := make([]string, len(r.sections)), false
	for i, s := range r.sections {
		titled, name := sectionName(s.title)
		if _, state := statusInTitle(s.title); titled == "" && !state && s.title != "" {
			titled = Plot
			if at := slices.IndexFunc(strings.Fields(name), isYear); at >= 0 && r.titlesDifferInYearOnly() {
				titled, name = Census, strings.Fields(name)[at]
			}
		}
		if titled == role {
			names[i], told = name, true
		}
	}
	if !told && role == Plot && !slices.ContainsFunc(r.sections[1:], func(s section) bool { return s.title != "" }) && !r.columns.has(Census) && !r.columns.has(year) && !r.columns.has(Plot) {
		for i := range names {
			names[i] = fmt.Sprint(i + 1)
		}
		told = r.columns.has(ID) && repeats(r.texts(r.columns[ID][0])) > len(r.sheet.Rows)/10
	}
	if !told {
		return nil
	}
	names[0] = cmp.Or(names[0], r.stated.name, "first")
	fillDown(names)
	labels := make([]string, len(r.sheet.Rows))
	for i := range labels {
		labels[i] = names[r.sectionOf(&r.sheet.Rows[i])]
	}
	return labels
}

func (r *reading) titlesDifferInYearOnly() bool {
	var rest []string
	for _, s := range r.sections {
		rest = append(rest, strings.Join(slices.DeleteFunc(strings.Fields(s.title), isYear), " "))
	}
	return len(distinct(rest)) == 1
}

func (r *reading) sectionOf(row *table.Row) int {
	after, _ := slices.BinarySearchFunc(r.sections, row.Line+1, func(s section, line int) int { return s.line - line })
	return after - 1
}

// subplotsOverlap reports whether each subplot measures from its own corner or centre, which nothing locates.
func (r *treeReading) subplotsOverlap() bool {
	c := r.columns
	if r.stated.fia || len(r.options.Centres) > 0 || c.has(CentreX, CentreY) || c.has(Quadrat) || c.has(Plot) && c[Plot][0].index == c[Subplot][0].index {
		return false
	}
	subplots := fillDown(r.texts(c[Subplot][0]))
	if !c.has(X, Y) {
		return c.has(Distance, Azimuth) && !c.has(Easting, Northing) && len(distinct(subplots)) > 1
	}
	for _, c := range c[Plot] { // judge within one plot, since plots overlap anyway
		for i, name := range fillDown(r.texts(c)) {
			if name != table.Text(r.sheet.Rows[0].Cell(c.index)) {
				subplots[i] = ""
			}
		}
	}
	return overlap(r.pairs(X, Y).points, subplots)
}

// overlap reports whether groups of points lie on top of each other, not side by side.
func overlap(points []plot.Point, groups []string) bool {
	boxes, whole := map[string]plot.Box{}, plot.Bounds(nil)
	for i, p := range points {
		if placed(p) && groups[i] != "" {
			box, seen := boxes[groups[i]]
			if !seen {
				box = plot.Bounds(nil)
			}
			boxes[groups[i]], whole = box.AddPoint(p), whole.AddPoint(p)
		}
	}
	var covered float64
	for _, box := range boxes {
		covered += boxArea(box)
	}
	return covered > 1.5*boxArea(whole) && len(boxes) > 1
}

func boxArea(box plot.Box) float64 { return box.Size().X * box.Size().Y }

package plotfile

import (
	"cmp"

	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile/table"
	"plotsphere/scene/species"
)

// buildCensuses turns the rows into trees. Their positions are still in the table's coordinates.
func (r *treeReading) buildCensuses() error {
	names, forms := r.speciesNames(), r.labels(Form)
	if names == nil {
		if r.earlier == nil {
			r.note("no column gives the species, so all trees are drawn as beech; --column species=NAME names one")
		}
		names = make([]string, len(r.sheet.Rows))
	}
	r.inherit(names)
	kinds := r.speciesKinds(names)
	drawnAs := map[string]species.Form{}
	for form := species.NorwaySpruce; int(form) <= species.FormCount; form++ {
		drawnAs[form.String()] = form
	}
	var s *sizes
	measured, total := make([]bool, len(r.sheet.Rows)), 0
	for i := range r.visits {
		v := &r.visits[i]
		if s == nil || v.year != "" {
			s = r.readSizes(v)
		}
		statuses := r.statuses(v)
		census, rows := plot.Census{Label: v.label, Trees: make([]plot.Tree, 0, len(v.rows))}, make([]int, 0, len(v.rows))
		for _, row := range v.rows {
			diameter, at := s.diameter(row), r.placing.points[row]
			if !r.usable(s, v, row, diameter, measured[row] || i < len(r.visits)-1) {
				continue
			}
			kind := kinds[names[row]]
			t := plot.Tree{ID: r.ids[row], Species: kind.name, Form: kind.form, Status: max(statuses[row], kind.status), X: at.X, Y: at.Y, DiameterCM: diameter}
			if forms != nil && !kind.chosen {
				t.Form = cmp.Or(drawnAs[forms[row]], t.Form)
			}
			s.fill(&t, row)
			census.Trees, rows, measured[row] = append(census.Trees, t), append(rows, row), true
		}
		if total += len(rows); total > MaxTrees {
			return errTooManyTrees
		}
		if len(rows) == 0 {
			r.note("census %s has no tree with a position and a diameter, and was left out", v.label)
			continue
		}
		r.plot.Censuses, r.rowsOf = append(r.plot.Censuses, census), append(r.rowsOf, rows)
	}
	if total == 0 {
		return r.noTrees()
	}
	r.noteCodes()
	r.compareCensuses()
	return nil
}

// usable reports whether a row gives a tree, and lists it as a problem if it should have.
// In a wide table, a tree may well lack a diameter in one census if it can have one in another.
func (r *treeReading) usable(s *sizes, v *visit, row int, diameter float64, elsewhere bool) bool {
	const remarkable = 400 // cm
	thickness := s.thickness(row)
	switch cell := r.sheet.Rows[row].Cell(thickness.index); {
	case !placed(r.placing.points[row]):
		r.problem(r.line(row), "left out: %s", r.whyUnplaced(r.placing, row))
	case diameter > s.thickest:
		r.problem(r.line(row), "left out: %s, more than any tree", r.describe(thickness, row))
	case diameter > 0:
		if diameter > remarkable {
			r.problem(r.line(row), "%s, which is %.0f cm thick; check it", r.describe(thickness, row), diameter)
		}
		return true
	case v.year == "" || !elsewhere || !table.IsMissing(cell) && !table.IsNumber(cell):
		r.problem(r.line(row), "left out: %s", r.describe(thickness, row))
	}
	return false
}

// inherit gives a row of a long table the position and species that its tree has in another census.
func (r *treeReading) inherit(names []string) {
	if r.earlier == nil && (len(r.visits) == 1 || r.visits[0].year != "") {
		return
	}
	points := r.placing.points
	at, named := map[string]plot.Point{}, map[string]string{}
	for id, t := range r.earlierTrees() {
		at[id], named[id] = r.earlier.Table(t.Position()), t.Species
	}
	for range 2 { // the second round serves the censuses before the first that has one
		for _, v := range r.visits {
			for _, row := range v.rows {
				id := r.ids[row]
				if known, ok := at[id]; ok && !placed(points[row]) {
					points[row] = known
				} else if placed(points[row]) {
					at[id] = points[row]
				}
				names[row] = cmp.Or(names[row], named[id])
				named[id] = names[row]
			}
		}
	}
}

// compareCensuses lists the trees that change between censuses as no tree can.
func (r *treeReading) compareCensuses() {
	if len(r.plot.Censuses) == 1 || r.earlier != nil { // joining the earlier plot compares them
		return
	}
	var history plot.History
	for c := range r.plot.Censuses {
		for tree, finding := range history.Follow(&r.plot.Censuses[c]) {
			r.problem(r.line(r.rowsOf[c][tree]), "%s", finding)
		}
	}
}

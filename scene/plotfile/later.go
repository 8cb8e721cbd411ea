package plotfile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile/table"
	"plotsphere/scene/words"
	"plotsphere/sphere/work"
)

// FirstLabel is what a plot's one unnamed census is called once a second joins it.
const FirstLabel = "first"

// ReadCensus returns a copy of a plot with a table's new censuses added; or, if the options name
// one, with that census alone added or replaced. Trees that the plot has need only an id and a diameter.
func ReadCensus(ctx context.Context, path string, p *plot.Plot, options Options, progress work.Progress) (*Import, error) {
	result := &Import{}
	r := newTreeReading(&laterTable, result, options)
	r.earlier = p
	defer r.finish()
	if _, err := r.readTrees(ctx, path, progress); err != nil {
		return result, err
	}
	joined, added, err := r.join()
	if err != nil {
		return result, inFile(path, err)
	}
	result.Plot, result.Census = joined, &joined.Censuses[slices.Index(joined.Labels(), added)]
	return result, nil
}

// withRemembered returns the user's columns, and the remembered ones whose names the sheet has too.
func (r *reading) withRemembered(sheet *table.Sheet) map[Role]string {
	remembered := maps.Clone(r.remembered.Columns)
	maps.DeleteFunc(remembered, func(_ Role, name string) bool {
		return table.IsNumber(name) || !slices.ContainsFunc(sheet.Rows[:min(len(sheet.Rows), 100)], func(row table.Row) bool {
			return mayBeHeader(&row) && indexOfName(row.Cells, name) >= 0
		})
	})
	return overlay(remembered, r.chosenColumns)
}

// earlierTrees returns each tree of the earlier plot as it was last seen, by id.
func (r *treeReading) earlierTrees() map[string]*plot.Tree {
	if r.earlier == nil {
		return nil
	}
	trees := map[string]*plot.Tree{}
	for _, census := range r.earlier.Censuses {
		for i := range census.Trees {
			trees[census.Trees[i].ID] = &census.Trees[i]
		}
	}
	return trees
}

// restoreZeros turns tag 7 back into the earlier plot's 007, whose zeros a spreadsheet has dropped.
func (r *treeReading) restoreZeros() {
	earlier, padded := r.earlierTrees(), map[string]string{}
	for id := range earlier {
		if short := strings.TrimLeft(id, "0"); earlier[short] == nil && short != "" {
			padded[short] = id
		}
	}
	for i := 0; i < len(r.ids) && len(padded) > 0; i++ {
		if earlier[r.ids[i]] == nil {
			r.ids[i] = cmp.Or(padded[strings.TrimLeft(r.ids[i], "0")], r.ids[i])
		}
	}
}

// join returns the earlier plot with the table's censuses in their places, and the label of the latest added.
func (r *treeReading) join() (joined *plot.Plot, added string, err error) {
	joined = new(*r.earlier)
	joined.Censuses, joined.Chosen = slices.Clone(joined.Censuses), ""
	rowsOf := map[string][]int{}
	for c, census := range r.plot.Censuses {
		had := slices.Index(joined.Labels(), census.Label)
		switch {
		case census.Label == "":
			return nil, "", errors.New("the table does not say which census it holds; name it with --census, as in --census 2025")
		case r.options.Census == "" && had >= 0, r.options.Census != "" && !strings.EqualFold(census.Label, r.options.Census):
			continue
		case had >= 0:
			r.note("the table replaces the plot's census %s", census.Label)
			joined.Censuses = slices.Delete(joined.Censuses, had, had+1)
		}
		if err := r.align(&census); err != nil {
			return nil, "", err
		}
		at := len(joined.Censuses) // after all but the later years
		for at > 0 && table.Year(joined.Censuses[at-1].Label) > 0 && words.Compare(joined.Censuses[at-1].Label, census.Label) > 0 {
			at--
		}
		joined.Censuses, added, rowsOf[census.Label] = slices.Insert(joined.Censuses, at, census), census.Label, r.rowsOf[c]
	}
	if added == "" {
		return nil, "", fmt.Errorf("the plot already has %s; to replace a census, name it with --census", join(r.plot.Labels()))
	}
	joined.Censuses[0].Label = cmp.Or(joined.Censuses[0].Label, FirstLabel)
	r.follow(joined, rowsOf)
	return joined, added, nil
}

// follow completes the added censuses, whose rows are given, from those before them, and lists what cannot be.
func (r *treeReading) follow(joined *plot.Plot, rowsOf map[string][]int) {
	var history plot.History
	for c := range joined.Censuses {
		census := &joined.Censuses[c]
		rows, added := rowsOf[census.Label]
		if added && c > 0 {
			r.carryOn(&joined.Censuses[c-1], census)
		}
		if added {
			joined.EstimateSizes(c)
		}
		for tree, finding := range history.Follow(census) {
			if added {
				r.problem(r.line(rows[tree]), "%s", finding)
			}
		}
	}
}

// carryOn keeps the dead dead, if the table tells no status, and counts the standing trees that it no longer lists.
func (r *treeReading) carryOn(before, census *plot.Census) {
	statusOf := make(map[string]plot.Status, len(before.Trees))
	for i := range before.Trees {
		statusOf[before.Trees[i].ID] = before.Trees[i].Status
	}
	for i := range census.Trees {
		t := &census.Trees[i]
		if was := statusOf[t.ID]; was > t.Status && r.Columns[Status] == "" {
			t.Status = was
			r.note("the table tells no status, so trees that were dead or down stay so")
		}
		delete(statusOf, t.ID)
	}
	if maps.DeleteFunc(statusOf, func(_ string, s plot.Status) bool { return !s.Standing() }); len(statusOf) > 0 {
		r.note("census %s leaves out %d of the trees that stood in census %s, and is drawn without them", census.Label, len(statusOf), before.Label)
	}
}

// align moves a census into the earlier plot's frame, and refuses one that is not of the same trees.
func (r *treeReading) align(census *plot.Census) error {
	was, is := r.earlier, r.plot
	toEarlier := func(at plot.Point) plot.Point { return was.Local(is.Table(at)) }
	centre := plot.Bounds(is.Boundary).Center()
	if was.MapOrigin != nil && is.MapOrigin != nil && was.Outside(was.FromMap(is.ToMap(centre))) < was.Outside(toEarlier(centre)) {
		toEarlier = func(at plot.Point) plot.Point { return was.FromMap(is.ToMap(at)) }
	}
	earlier := r.earlierTrees()
	var outside, moved, grown []float64
	for i := range census.Trees {
		t := &census.Trees[i]
		at := tidyPoint(toEarlier(t.Position()))
		t.X, t.Y, outside = at.X, at.Y, append(outside, was.Outside(at))
		if before := earlier[t.ID]; before != nil {
			moved, grown = append(moved, at.Sub(before.Position()).Norm()), append(grown, t.DiameterCM/before.DiameterCM)
		}
	}
	switch growth := quantile(grown, 0.5); {
	case quantile(outside, 0.25) > 10:
		return errors.New("its trees stand outside the plot; give them in the same coordinates as the first table, or their unit with --unit position=UNIT")
	case quantile(moved, 0.5) > 2:
		return fmt.Errorf("its trees stand %.0f m from the plot's trees with the same ids; check that it is the same plot, and the columns of ids and positions", quantile(moved, 0.5))
	case (growth < 0.5 || growth > 2.4) && r.chosenUnits[DBH] == "" && r.chosenUnits[Girth] == "":
		return fmt.Errorf("its trees are %.2g times as thick as in the plot; give or confirm their unit with --unit dbh=UNIT", growth)
	case len(moved) == 0:
		r.note("no tree has an id that the plot knows, so none can be followed from census to census")
	}
	return nil
}

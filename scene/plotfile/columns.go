package plotfile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"plotsphere/scene/words"
)

// kind is a kind of table: what its headings mean, and which it cannot do without.
type kind struct {
	name   string // of its vocabulary
	what   string // for messages
	prefix string // of its options on the command line
	needs  [][]Role
}

var (
	treeTable    = kind{"trees", "tree table", "--", [][]Role{{DBH, Girth}, {X, Easting, OffsetX, Distance, longitude}, {Y, Northing, OffsetY, Azimuth, latitude}}}
	laterTable   = kind{"trees", "tree table", "--", [][]Role{{DBH, Girth}, {X, Easting, OffsetX, Distance, ID}}} // known trees need no position
	pointTable   = kind{"points", "field sheet", "--point-", [][]Role{{X, Easting, longitude}, {Y, Northing, latitude}}}
	terrainTable = kind{"terrain", "terrain table", "", [][]Role{{X, Easting}, {Y, Northing}, {Z}}}
)

// column is a column in one role.
type column struct {
	heading
	index int
	name  string
	rank  int
	mean  []int // further columns, whose values are averaged with this one's
}

// columns holds each role's candidates, best first.
type columns map[Role][]column

// guess gives the headings their roles. The user's choices overrule it; the error names one that is not there.
func (k *kind) guess(header []string, chosen map[Role]string) (columns, error) {
	known := vocabularies()[k.name]
	all := make([]column, len(header))
	found := columns{}
	for i, name := range header {
		all[i] = column{heading: known.parse(name), index: i, name: name}
		for _, m := range all[i].meanings {
			if c := all[i]; c.unit == "" || c.unit.facts().measure == m.role.measure() {
				c.rank = m.rank
				found[m.role] = append(found[m.role], c)
			}
		}
	}
	for _, candidates := range found {
		slices.SortStableFunc(candidates, func(a, b column) int { return cmp.Compare(a.rank, b.rank) })
	}
	found.settleShortYears(all)
	found.joinReadings()
	var err error
	for _, role := range slices.Sorted(maps.Keys(chosen)) {
		named := columnsNamed(all, chosen[role])
		if named == nil && chosen[role] != "" {
			err = fmt.Errorf("there is no column %q for %s; the columns are %s", chosen[role], role, join(header))
		}
		found.choose(role, named, chosen)
	}
	found.followNumberedCensuses(all, known, chosen)
	return found, err
}

// followNumberedCensuses gives status1 and height2 to the censuses that DBH1 and DBH2 were chosen as.
func (c columns) followNumberedCensuses(all []column, known vocabulary, chosen map[Role]string) {
	for _, thickness := range slices.Concat(c[DBH], c[Girth]) {
		for _, other := range all {
			if other.reading == "" || other.reading != thickness.census || other.meanings != nil {
				continue
			}
			for _, m := range known[other.key] {
				if _, decided := chosen[m.role]; !decided && slices.Contains(slices.Concat(statusRoles, []Role{Height, CrownBase, DBHHeight}), m.role) {
					other.census = other.reading
					c[m.role] = append(c[m.role], other)
				}
			}
		}
	}
}

// groups returns the sets of columns whose headings differ only in a year, or in the number of a reading.
func (k *kind) groups(header []string) (groups [][]column) {
	for i, name := range header {
		c := column{heading: vocabularies()[k.name].parse(name), index: i, name: name}
		switch at := slices.IndexFunc(groups, func(group []column) bool { return group[0].key == c.key }); {
		case c.census+c.reading == "":
		case at >= 0:
			groups[at] = append(groups[at], c)
		default:
			groups = append(groups, []column{c})
		}
	}
	return slices.DeleteFunc(groups, func(group []column) bool { return len(group) < 2 })
}

// settleShortYears reads DBH13 as the census of 2013 if it stands beside DBH08, and as 1.3 m if alone.
func (c columns) settleShortYears(all []column) {
	for i, candidate := range c[DBH] {
		key, ok := strings.CutSuffix(candidate.key, "13")
		if ok && candidate.census == "" && slices.ContainsFunc(all, func(other column) bool { return other.key == key && other.census != "" }) {
			c[DBH][i].key, c[DBH][i].census = key, "2013"
		}
	}
}

// joinReadings makes one column of a crown's several widths or radii.
func (c columns) joinReadings() {
	for _, role := range []Role{CrownDiameter, CrownRadius} {
		for i := range c[role] {
			for _, other := range c[role][i+1:] {
				if first := &c[role][i]; first.reading != "" && other.key == first.key && other.census == first.census {
					first.average(other)
				}
			}
		}
	}
}

func (c *column) average(other column) {
	c.name, c.mean = c.name+"+"+other.name, append(c.mean, other.index)
}

// columnsNamed finds a column by its name or number, the mean of "D1+D2", or the columns
// of all censuses by what their names share.
func columnsNamed(all []column, name string) []column {
	key := words.Key(name)
	for _, matches := range []func(column) bool{
		func(c column) bool { return c.name == name },
		func(c column) bool { return key != "" && words.Key(c.name) == key },
		func(c column) bool { return key != "" && c.key == key },
		func(c column) bool { return fmt.Sprint(c.index+1) == name },
	} {
		if named := slices.DeleteFunc(slices.Clone(all), func(c column) bool { return !matches(c) }); len(named) > 0 && name != "" {
			for i := 0; i < len(named) && len(named) > 1; i++ {
				named[i].census = cmp.Or(named[i].census, named[i].reading)
			}
			return named
		}
	}
	if first, rest, ok := strings.Cut(name, "+"); ok {
		if named, others := columnsNamed(all, first), columnsNamed(all, rest); len(named) == 1 && len(others) == 1 {
			named[0].average(others[0])
			named[0].mean = append(named[0].mean, others[0].mean...)
			return named
		}
	}
	return nil
}

// choose gives a role to the named columns, and takes from them, and from the role's rivals, what was guessed.
func (c columns) choose(role Role, named []column, chosen map[Role]string) {
	rivals := []Role{role}
	switch {
	case role == Status:
		rivals = statusRoles
		for _, flag := range statusRoles { // a column called "dead" keeps its sense
			if len(named) > 0 && slices.ContainsFunc(named[0].meanings, func(m meaning) bool { return m.role == flag }) {
				role = flag
			}
		}
	case role == Census:
		rivals = append(rivals, year)
	case role == Girth && named != nil && chosen[DBH] == "":
		rivals = append(rivals, DBH)
	}
	for other := range c {
		if chosen[other] == "" {
			c[other] = slices.DeleteFunc(c[other], func(guessed column) bool {
				return slices.ContainsFunc(named, func(n column) bool { return n.index == guessed.index })
			})
		}
	}
	for _, rival := range rivals {
		delete(c, rival)
	}
	c[role] = named
}

func (c columns) has(roles ...Role) bool {
	return !slices.ContainsFunc(roles, func(role Role) bool { return len(c[role]) == 0 })
}

// called reports whether a role's best column has one of the keys.
func (c columns) called(role Role, keys ...string) bool {
	return c.has(role) && slices.Contains(keys, c[role][0].key)
}

// in returns a role's column for a census: one with the census's year, else one with no year.
func (c columns) in(role Role, census string) (column, bool) {
	for _, year := range []string{census, ""} {
		if i := slices.IndexFunc(c[role], func(candidate column) bool { return candidate.census == year }); i >= 0 {
			return c[role][i], true
		}
	}
	return column{}, false
}

// score grows with all that a header tells.
func (c columns) score() int {
	told := map[string]bool{}
	for role, candidates := range c {
		for _, candidate := range candidates {
			told[string(role)+candidate.census] = true
		}
	}
	return len(told)
}

// lacks returns the first role that the table needs and the columns do not have, or "".
func (k *kind) lacks(c columns) Role {
	for _, alternatives := range k.needs {
		if !slices.ContainsFunc(alternatives, func(role Role) bool { return c.has(role) }) {
			return alternatives[0]
		}
	}
	return ""
}

package plotfile

import (
	"fmt"
	"hash/maphash"
	"slices"
	"strconv"
	"strings"

	"plotsphere/scene/plot"
)

// repeats counts the labels that an earlier one equals. Empty ones do not count.
func repeats(labels []string) (count int) {
	seen, seed := make(map[uint64]struct{}, len(labels)), maphash.MakeSeed() // hashes are far quicker to keep
	for _, label := range labels {
		if label != "" {
			seen[maphash.String(seed, label)] = struct{}{}
			count++
		}
	}
	return count - len(seen)
}

// repeatsWithin counts the ids that repeat within a census.
func (r *treeReading) repeatsWithin(ids []string) (count int) {
	for _, v := range r.visits {
		if len(v.rows) == len(ids) {
			return repeats(ids)
		}
		within := make([]string, len(v.rows))
		for i, row := range v.rows {
			within[i] = ids[row]
		}
		count += repeats(within)
	}
	return count
}

// identify gives each row an id that is unique in its census and the same in every census.
func (r *treeReading) identify() error {
	r.ids = r.tags()
	r.restoreZeros()
	repeated := r.repeatsWithin(r.ids)
	for _, role := range []Role{Stem, Subplot, Quadrat} {
		if repeated == 0 || !r.columns.has(role) || r.columns[role][0].name == r.Columns[ID] {
			continue
		}
		longer := qualifyTags(r.ids, r.texts(r.columns[role][0]), role)
		// A few mistyped tags are no reason to rename every tree after its quadrat.
		if fewer := r.repeatsWithin(longer); fewer < repeated && (role == Stem || (repeated-fewer)*20 > len(r.ids) || r.stated.fia) {
			r.ids, repeated = longer, fewer
			r.use(role, r.columns[role][0])
		}
	}
	if repeated*4 > len(r.ids) && !r.stated.idsRepeat {
		if err := r.findUnreadDivision(); err != nil {
			return err
		}
	}
	if repeated > 0 || slices.Contains(r.ids, "") {
		r.addSuffixes()
	}
	return nil
}

// tags reads the best of the columns that name trees; an empty column does not count, nor one that places them.
func (r *treeReading) tags() []string {
	var best []string
	var used column
	bestGaps := len(r.sheet.Rows)
	candidates := r.columns[ID]
	// ForestGEO's treeID is the database's number; the tag is what stands on the tree.
	if i := slices.IndexFunc(candidates, func(c column) bool { return c.key == "tag" }); i > 0 && r.stated.forestGEO {
		candidates = slices.Concat(candidates[i:i+1], candidates)
	}
	for _, c := range candidates {
		tags := r.texts(c)
		gaps := occurrences(tags, "")
		if c.name != r.placing.second.name && (best == nil && gaps < bestGaps || gaps*2 < bestGaps && bestGaps*10 > len(tags)) {
			best, bestGaps, used = tags, gaps, c
		}
		if bestGaps == 0 {
			break
		}
	}
	if best == nil {
		r.note("no column names the trees, so they were numbered; --column id=NAME names one")
		return make([]string, len(r.sheet.Rows))
	}
	r.use(ID, used)
	return best
}

// qualifyTags returns tag_stem or subplot_tag. A first stem keeps the bare tag, so that
// its id does not change when a second stem grows.
func qualifyTags(tags, parts []string, role Role) []string {
	ids := slices.Clone(tags)
	for i, part := range parts {
		switch {
		case part == "" || tags[i] == "" || role == Stem && part == "1":
		case role == Stem:
			ids[i] += "_" + part
		default:
			ids[i] = part + "_" + ids[i]
		}
	}
	return ids
}

// findUnreadDivision looks for a column under whose values the ids start again: plots or censuses
// that would otherwise be drawn on top of each other.
func (r *treeReading) findUnreadDivision() error {
	for _, role := range []Role{Plot, Census, Stem} {
		if _, decided := r.chosenColumns[role]; decided {
			return nil
		}
	}
	for index, name := range r.Header {
		if slices.ContainsFunc([]Role{Species, DBH, Girth, Height, X, Y}, func(role Role) bool { return r.columns.has(role) && r.columns[role][0].index == index }) {
			continue
		}
		parts := r.texts(column{index: index})
		if len(distinct(parts))*3 <= len(parts) && r.repeatsWithin(qualifyTags(r.ids, parts, Subplot))*50 <= len(parts) {
			return fmt.Errorf("the trees' ids start again with each value of %s; say what it is with --column plot=%[1]s, census=%[1]s, subplot=%[1]s or stem=%[1]s", name)
		}
	}
	return nil
}

// spot is a tag at a place.
type spot struct {
	tag string
	at  plot.Point
}

// addSuffixes tells apart the rows that share a tag, and numbers those with none.
// A tree that stands at the same place in a later census gets the same id again.
func (r *treeReading) addSuffixes() {
	tags := slices.Clone(r.ids)
	taken, count := make(map[string]bool, len(tags)), map[string]int{}
	for _, tag := range tags {
		taken[tag] = true
	}
	known := map[spot][]string{}
	for id, t := range r.earlierTrees() {
		tag, _, _ := strings.Cut(id, "~")
		if r.Columns[ID] == "" || tag == "untagged" {
			tag = ""
		}
		here := spot{tag, tidyPoint(r.earlier.Table(t.Position()))}
		known[here], taken[id] = append(known[here], id), true
	}
	for _, v := range r.visits {
		lineOf, claimed := make(map[string]int, len(v.rows)), map[spot]int{}
		var unknown []int
		for _, row := range v.rows {
			here := spot{tags[row], tidyPoint(r.placing.points[row])}
			if n := claimed[here]; n < len(known[here]) && lineOf[known[here][n]] == 0 {
				r.ids[row], claimed[here] = known[here][n], n+1
				lineOf[r.ids[row]] = r.line(row)
			} else {
				unknown = append(unknown, row)
			}
		}
		for _, row := range unknown {
			tag := tags[row]
			id := tag
			for tag == "" && id == "" || lineOf[id] > 0 || id != tag && taken[id] {
				count[tag]++
				if id = strconv.Itoa(count[tag]); tag != "" {
					id = tag + "~" + strconv.Itoa(count[tag]+1)
				} else if r.Columns[ID] != "" {
					id = "untagged~" + id
				}
			}
			if here := (spot{tag, tidyPoint(r.placing.points[row])}); placed(here.at) {
				known[here] = append(known[here], id)
				if tag != "" && id != tag && !r.stated.idsRepeat {
					r.problem(r.line(row), "the tag %s is repeated from line %d; this tree is called %s", tag, lineOf[tag], id)
				}
			}
			r.ids[row], taken[id], lineOf[id] = id, true, r.line(row)
		}
		if v.year != "" { // a wide table has the same rows in every census
			break
		}
	}
}

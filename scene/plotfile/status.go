package plotfile

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile/table"
	"plotsphere/scene/words"
)

// statusWords holds the words for each state. Those after the bar are codes, which count only in a column of states.
var statusWords = map[plot.Status]string{
	plot.Living: "living alive live healthy recruit ingrowth lebend lebende lebendig vital gesund vivant vivants vif sain vivo viva vivos " +
		"živý živá živé zdravý | a l li v ok prior",
	plot.Dead: "dead snag snags tot tote totholz abgestorben dürr dürrständer mort morte morts sec chandelle muerto muerta muertos seco " +
		"mrtvý mrtvé suchý souše souš suchár odumřelý odumretý | d ds sn sd",
	plot.Fallen: "fallen down downed log logs lying uprooted windthrow windthrown liegend liegende liegendes umgefallen geworfen windwurf " +
		"chablis couché tombé sol caído caída caídos derribado ležící ležiaci ležák ležanina vývrat padlý | lo sh dc dd cwd",
	plot.Stump: "stump stumps stumpf stubben baumstumpf souche souches tocón tocones pařez peň | st stock",
	plot.Removed: "removed harvested cut felled thinned logged gone missing lost entnommen gefällt ausgeschieden genutzt fehlt " +
		"coupé récolté exploité abattu disparu cortado talado apeado extraído desaparecido vytěžený vytěžen pokácený těžba vyťažený ťažba | dn notfound nichtgefunden nonretrouve noencontrado nenalezen nenajdeny",
}

// hedges are the words with which a state is denied, or holds for a part only: "not dead", "dead top".
var hedges = words.Split("not nicht non pas almost nearly half partly fast teilweise presque casi top tip branch branches limb Wipfel Spitze Äste cime copa punta vrchol")

type statusWord struct {
	status plot.Status
	code   bool
}

var statusByWord = sync.OnceValue(func() map[string]statusWord {
	index := map[string]statusWord{}
	for status, list := range statusWords {
		names, codes, _ := strings.Cut(list, "|")
		for _, word := range words.Split(names + codes) {
			index[word] = statusWord{status, slices.Contains(strings.Fields(codes), word)}
		}
	}
	return index
})

// statusInTitle returns the gravest state that a phrase names, so that "dead, lying" is fallen.
func statusInTitle(text string) (status plot.Status, found bool) {
	parts := words.Split(text)
	living, stump := false, false
	for _, word := range parts {
		if w, ok := statusByWord()[word]; ok && !w.code {
			status, found = max(status, w.status), true
			living, stump = living || w.status == plot.Living, stump || w.status == plot.Stump
		}
	}
	hedged := slices.ContainsFunc(parts, func(word string) bool { return slices.Contains(hedges, word) })
	if living && status != plot.Living || hedged || len(parts) > 4 { // "live and dead trees", or a whole sentence
		return plot.Living, false
	}
	if stump { // "cut stump" is still there
		return plot.Stump, true
	}
	return status, found
}

// statusOfCell reads a cell of a column that tells the status in the way of its role.
func (r *treeReading) statusOfCell(role Role, cell string) (plot.Status, bool) {
	for code, status := range r.options.Statuses {
		if strings.EqualFold(code, cell) {
			return status, true
		}
	}
	key := words.Key(cell)
	yes, answered := r.yesOrNo(cell)
	switch {
	case cell == "":
		return plot.Living, true
	case role == codes: // ForestGEO's list of remarks, in which most letters are not about death
		var status plot.Status
		for _, code := range words.Split(cell) {
			if slices.Contains([]string{"d", "ds", "dc", "dn", "dead"}, code) {
				status = max(status, statusByWord()[code].status)
			}
		}
		return status, true
	case role != Status && answered:
		ifYes := map[Role]plot.Status{deadFlag: plot.Dead, removedFlag: plot.Removed}
		ifNo := map[Role]plot.Status{aliveFlag: plot.Dead, standingFlag: plot.Fallen}
		if yes {
			return ifYes[role], true
		}
		return ifNo[role], true
	case r.columns.called(Status, "statuscd") && table.IsNumber(cell): // FIA; 0 is a tree no longer in the sample
		status, ok := map[float64]plot.Status{0: plot.Removed, 1: plot.Living, 2: plot.Dead, 3: plot.Removed}[table.Number(cell)]
		return status, ok
	case (key == "m" || key == "g") && r.stated.forestGEO: // missing, gone
		return plot.Removed, true
	case key == "p" && r.stated.forestGEO: // prior to its first measurement
		return plot.Living, true
	}
	if w, ok := statusByWord()[key]; ok {
		return w.status, true
	}
	return statusInTitle(cell)
}

// yesOrNo reads a flag. A year, of death or felling, is a yes in a table of one census.
func (r *treeReading) yesOrNo(cell string) (yes, answered bool) {
	among := func(list string) bool { return slices.Contains(words.Split(list), words.Key(cell)) }
	yes = among("true t yes y x ja j wahr oui o vrai sí verdadero ano pravda") || table.Number(cell) == 1 || isYear(cell) && len(r.visits) == 1
	return yes, yes || among("false f no n nein falsch non faux falso ne nie nepravda") || table.Number(cell) == 0
}

// statuses returns every row's status in a census: the gravest that its columns, section or sheet tell.
func (r *treeReading) statuses(v *visit) []plot.Status {
	statuses := make([]plot.Status, len(r.sheet.Rows))
	for _, role := range statusRoles {
		c, ok := r.columnOfState(role, v)
		if !ok || role == codes && r.columns.has(Status) {
			continue
		}
		r.use(role, c)
		read := map[string]plot.Status{}
		for _, row := range v.rows {
			cell := r.sheet.Rows[row].Cell(c.index)
			status, seen := read[cell]
			if !seen {
				status = r.readStatus(role, c, row)
				read[cell] = status
			}
			statuses[row] = max(statuses[row], status)
		}
	}
	r.addTitledStatuses(statuses)
	return statuses
}

// readStatus reads one cell, and records a code that it had to interpret or could not.
func (r *treeReading) readStatus(role Role, c column, row int) plot.Status {
	cell := table.Text(r.sheet.Rows[row].Cell(c.index))
	status, understood := r.statusOfCell(role, cell)
	_, chosen := r.options.Statuses[cell]
	if _, recorded := r.result.Codes[cell]; recorded || chosen || understood && (role != Status || !statusByWord()[words.Key(cell)].code) {
		return status
	}
	if r.result.Codes[cell] = status; !understood {
		r.problem(r.line(row), "%s %.40q is not understood, and was taken as living wherever it stands; say what it means with --status %[2]q=STATE", c.name, cell)
	}
	return status
}

// noteCodes says which codes were taken to mean that a tree is not alive.
func (r *treeReading) noteCodes() {
	var meanings []string
	for _, code := range slices.Sorted(maps.Keys(r.result.Codes)) {
		if status := r.result.Codes[code]; status != plot.Living {
			meanings = append(meanings, code+" "+status.String())
		}
	}
	if meanings != nil {
		r.note("status codes were read as: %s (--status CODE=STATE changes one)", join(meanings))
	}
}

// columnOfState returns a census's column for something that changes. In a wide table,
// one with no year is taken to hold the latest state.
func (r *treeReading) columnOfState(role Role, v *visit) (column, bool) {
	c, ok := r.columns.in(role, v.year)
	if latest := r.visits[len(r.visits)-1].year; ok && c.census == "" && v.year != latest {
		r.note("%s has no year, and was taken to be of %s", c.name, latest)
		return c, false
	}
	return c, ok
}

func (r *treeReading) addTitledStatuses(statuses []plot.Status) {
	titled := make([]plot.Status, len(r.sections))
	for i, s := range r.sections {
		for _, title := range []string{r.sheet.Name, s.title} {
			if status, ok := statusInTitle(title); ok && status != plot.Living && r.Columns[Status] == "" {
				titled[i] = status
				r.note("the trees under %q were taken as %s", title, status)
			}
		}
	}
	if slices.Max(titled) > plot.Living {
		for row := range statuses {
			statuses[row] = max(statuses[row], titled[r.sectionOf(&r.sheet.Rows[row])])
		}
	}
}

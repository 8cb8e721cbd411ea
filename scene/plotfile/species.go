package plotfile

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile/table"
	"plotsphere/scene/species"
)

// speciesKind is what one text in the column of species stands for.
type speciesKind struct {
	name   string
	form   species.Form
	status plot.Status // for "snag", or SIBYLA's two dead forms
	chosen bool        // by the user
}

// speciesNames returns each row's species, or nil. Beside a column of genera, "species" holds only the second word.
func (r *treeReading) speciesNames() []string {
	names := r.labels(Species)
	at := slices.IndexFunc(r.columns[Species], func(c column) bool {
		return slices.Contains([]string{"genus", "gattung", "genre", "genero", "rod"}, c.key)
	})
	if at < 1 {
		return names
	}
	genera, epithets := r.texts(r.columns[Species][at]), 0
	for i, name := range names { // a full name starts as its genus does, and so does a code
		epithets += boolToInt(name != "" && genera[i] != "" && name[0] >= 'a' && name[0] != genera[i][0]|0x20 && !strings.Contains(name, " "))
	}
	for i := 0; i < len(names) && epithets*2 > len(names); i++ {
		names[i] = strings.TrimSpace(genera[i] + " " + names[i])
	}
	return names
}

func (r *treeReading) speciesKinds(cells []string) map[string]speciesKind {
	kinds, guessed := map[string]speciesKind{}, map[string]bool{}
	earlierForms := map[string]species.Form{}
	for _, t := range r.earlierTrees() {
		earlierForms[t.Species] = t.Form
	}
	for _, cell := range distinct(cells) {
		kind := speciesKind{name: cmp.Or(r.stated.legend[cell], cell)}
		var known bool
		if kind.form, known = species.Lookup(kind.name, r.stated.numbering); !known && kind.name != cell {
			kind.form, known = species.Lookup(cell, r.stated.numbering)
		}
		if kind.status, _ = statusInTitle(kind.name); kind.form == kind.form.Dead() {
			kind.status = plot.Dead
		}
		if form, ok := earlierForms[kind.name]; ok {
			kind.form, kind.chosen = form, true
		}
		for name, form := range r.options.Forms {
			if strings.EqualFold(name, kind.name) || name == cell {
				kind.form, kind.chosen = form, true
			}
		}
		switch {
		case kind.chosen || cell == "" || r.columns.has(Form):
		case !known:
			guessed[kind.name+" as "+strings.ToLower(kind.form.String())] = true
		case table.IsNumber(kind.name) && r.stated.numbering == species.Usual:
			r.note("species numbers were read as SIBYLA's (1 to 30) and TreeGrOSS's; --form NUMBER=FORM changes one")
		}
		kinds[cell] = kind
	}
	if len(guessed) > 0 {
		r.note("unknown species are drawn with a guessed form (--form SPECIES=FORM changes one): %s", join(slices.Sorted(maps.Keys(guessed))))
	}
	return kinds
}

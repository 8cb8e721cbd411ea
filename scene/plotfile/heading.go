package plotfile

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"plotsphere/scene/words"
)

//go:embed headings.txt
var headingList string

// meaning is a role that a heading may have; the lower its rank, the likelier.
type meaning struct {
	role Role
	rank int
}

// vocabulary holds the meanings of the headings of one kind of table, by their key.
type vocabulary map[string][]meaning

var vocabularies = sync.OnceValue(func() map[string]vocabulary {
	all := map[string]vocabulary{"trees": {}, "points": {}, "terrain": {}}
	var kind string
	for line := range strings.Lines(headingList) {
		if line[0] == '[' {
			kind = strings.Trim(line, "[]\r\n")
		}
		name, list, ok := strings.Cut(line, ": ")
		if !ok || line[0] == '#' {
			continue
		}
		role := Role(name)
		kinds := []string{kind}
		if kind == "trees" && slices.Contains([]Role{X, Y, Z, Easting, Northing, longitude, latitude}, role) {
			kinds = append(kinds, "points", "terrain")
		}
		for rank, heading := range strings.Split(list, ", ") {
			key := keyOf(words.Split(heading))
			if kind == "terrain" {
				rank += 100 // after the headings that it shares with a tree table
			}
			for _, kind := range kinds {
				all[kind][key] = append(all[kind][key], meaning{role, rank})
			}
		}
	}
	return all
})

// keyOf joins a heading's words, without the small ones in "hauteur du houppier" and "Höhe in m".
func keyOf(parts []string) string {
	var key strings.Builder
	for i, part := range parts {
		if i == 0 || !slices.Contains([]string{"de", "du", "del", "la", "of", "the", "at", "in", "en", "v"}, part) &&
			(i == len(parts)-1 || part != "d" && part != "l" && part != "a") {
			key.WriteString(part)
		}
	}
	return key.String()
}

// heading is a column's name, taken apart.
type heading struct {
	key      string // without its unit and census
	unit     Unit
	census   string
	reading  string // the 2 of "crown width 2"
	meanings []meaning
}

func isYear(word string) bool {
	return len(word) == 4 && word >= "1800" && word < "2300" && strings.Trim(word, "0123456789") == ""
}

// parse takes a column's name apart. A name that it does not know has no meanings.
func (v vocabulary) parse(name string) heading {
	h := v.parseWhole(name)
	if open := strings.IndexAny(name, "(["); h.meanings == nil && open > 0 { // "Height (total)"
		if short := v.parseWhole(name[:open]); short.meanings != nil {
			h.key = short.key
			for _, m := range short.meanings {
				h.meanings = append(h.meanings, meaning{m.role, m.rank + 100})
			}
		}
	}
	return h
}

var unitSigns = strings.NewReplacer("(°)", " deg", "[°]", " deg", "%", " percent")

func (v vocabulary) parseWhole(name string) (h heading) {
	parts := words.Split(unitSigns.Replace(name))
	if i := slices.IndexFunc(parts, isYear); i >= 0 && len(parts) > 1 {
		h.census = parts[i]
		parts = slices.Delete(parts, i, i+1)
	}
	last := len(parts) - 1
	breastHeight := func() bool {
		return last > 2 && slices.Equal(parts[last-2:], []string{"1", "3", "m"}) || last > 2 && slices.Equal(parts[last-2:], []string{"1", "30", "m"})
	}
	if last > 0 && !breastHeight() {
		if h.unit = unitsBySpelling[parts[last]]; h.unit != "" {
			parts, last = parts[:last], last-1
		}
	}
	if breastHeight() { // the m of "diameter at 1.3 m" is no unit
		parts, last = parts[:last], last-1
	}
	h.key = keyOf(parts)
	if h.meanings = v[h.key]; h.meanings != nil || last < 0 {
		return h
	}
	if h = v.withoutSuffix(h, parts); h.meanings == nil && h.reading == "" {
		return v.withoutPadding(h)
	}
	return h
}

// paddings are what may stand before or after a key without changing its meaning, for some roles.
var paddings = []struct {
	roles   []Role
	pattern *regexp.Regexp
}{
	{[]Role{DBH, Girth}, regexp.MustCompile(`^(tree|stem|mean)|(130?|137|breastheight)$`)},
	{[]Role{Height}, regexp.MustCompile(`^(total|tot|tree)|(total|tot)$`)},
	{[]Role{Heading}, regexp.MustCompile(`^(compass|camera|front|magnetic|mag|tru|grid|plot)|(magnetic|mag|magnetisch|magnetiqu|magnetico|magneticky|tru|grid|plot)$`)},
	{[]Role{X, Y, Z, Easting, Northing}, regexp.MustCompile(
		`^(coordinates?|coordonnees?|coordenadas?|koordinaten?|souradnice|suradnice|s?jtsk|gps|loc|tree)|(coor|coords|loc|gps|etrs(89)?|s?jtsk|gk|lv95|lv03|lambert93|utm\d+n|nad83)$`)},
	{[]Role{Plot, Subplot, Quadrat, Census, ID, Species, Point}, regexp.MustCompile(
		`^(numero|num|nb|no|nr|id|code|cod|codigo|cislo|nom)|(number|nummer|num|nb|no|nr|id|code|name|key)$`)},
}

// withoutPadding tries an unknown heading again, as "plot" for "Plot_Nb" or "x" for "X_ETRS89". It ranks after all exact ones.
func (v vocabulary) withoutPadding(h heading) heading {
	for _, padding := range paddings {
		key := padding.pattern.ReplaceAllString(h.key, "")
		for _, m := range v[key] {
			if slices.Contains(padding.roles, m.role) && (len(key) > 2 || m.role.measure() != label) {
				h.meanings = append(h.meanings, meaning{m.role, m.rank + 100})
			}
		}
	}
	return h
}

// withoutSuffix tries an unknown heading again, without what may be a unit, a short year or the number of a reading.
func (v vocabulary) withoutSuffix(h heading, parts []string) heading {
	for _, glued := range []Unit{"cm", "mm", "ft", "m"} { // "DBHcm"
		if key, ok := strings.CutSuffix(h.key, string(glued)); ok && h.unit == "" && v[key] != nil && (len(key) > 1 || glued != "m" || key >= "x") {
			return heading{key: key, unit: glued, census: h.census, meanings: v[key]}
		}
	}
	key, suffix := keyOf(parts[:len(parts)-1]), parts[len(parts)-1]
	switch {
	case v[key] == nil:
	case len(suffix) == 2 && suffix <= "99" && h.census == "": // "DBH_08"
		return heading{key: key, unit: h.unit, census: fullYear(suffix), meanings: v[key]}
	case len(suffix) == 1 && suffix <= "9" || slices.Contains([]string{"ns", "ew", "we", "ow", "eo"}, suffix):
		// Crowns are measured several ways round. DBH1 and DBH2 may be that or two censuses, and get no meaning.
		h.key, h.reading = key, suffix
		for _, m := range v[key] {
			if m.role == CrownDiameter || m.role == CrownRadius {
				h.meanings = append(h.meanings, m)
			}
		}
	}
	return h
}

func fullYear(twoDigits string) string {
	if twoDigits < "50" {
		return "20" + twoDigits
	}
	return "19" + twoDigits
}

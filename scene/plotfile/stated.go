package plotfile

import (
	"math"
	"slices"
	"strings"

	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile/table"
	"plotsphere/scene/species"
	"plotsphere/scene/words"
)

// stated is what a file says about its plot outside the rows of trees, or implies by its format.
type stated struct {
	name, census        string
	boundary            [][2]float64 // metres, in the table's coordinates
	area                float64      // square metres
	slopeDeg, aspectDeg float64
	axisBearingDeg      float64
	mapOrigin           *plot.Point // of the table's (0, 0)

	legend    map[string]string // the names of species, by their code
	numbering species.Numbering
	units     map[Role]Unit

	forestGEO bool
	fia       bool
	idsRepeat bool // by design, so that it is no problem
}

const foot = 0.3048

// recogniseLayout takes the conventions of ForestGEO and the US Forest Inventory from their headings.
func (r *reading) recogniseLayout() {
	s, c := &r.stated, r.columns
	s.units = map[Role]Unit{Expansion: "ha"}
	r.readPreamble()
	r.guessByContent()
	if s.numbering == "" {
		s.numbering = species.Usual
	}
	s.forestGEO = c.called(DBH, "dbh") && (c.called(X, "gx", "px") || c.has(Quadrat, OffsetX))
	s.fia = c.called(DBH, "dia") && (c.called(Species, "spcd") || c.called(Subplot, "subp") || c.called(Status, "statuscd"))
	if c.called(Expansion, "tpa", "tpaunadj", "treesperacre") {
		s.units[Expansion] = "acre"
	}
	if c.called(Species, "spcd") {
		s.numbering = species.FIA
	}
	if s.fia {
		r.note("read as the US Forest Inventory's layout, in inches and feet")
		for _, role := range []Role{Distance, Height, BrokenHeight, DBHHeight} {
			s.units[role] = "ft"
		}
		s.units[DBH], s.units[Azimuth], s.units[CrownRatio] = "in", "deg", "percent"
	}
	// A bare CR is a crown ratio to some and a crown radius to others.
	for _, role := range []Role{CrownRatio, CrownRadius} {
		if r.chosenColumns[role] == "" && (role == CrownRadius || !s.fia) {
			c[role] = slices.DeleteFunc(c[role], func(c column) bool { return c.key == "cr" && c.unit == "" })
		}
	}
	// CBH is a girth, or beside a diameter the crown base's height.
	if c.has(DBH) && c.called(Girth, "cbh") && r.chosenColumns[Girth] == "" {
		if !c.has(CrownBase) && c[Girth][0].unit == "m" {
			c[CrownBase] = c[Girth]
		}
		delete(c, Girth)
	}
}

// readPreamble takes the settings, species list and boundary that stand above the table, as Capsis writes them.
func (r *reading) readPreamble() {
	var corners [][2]float64
	var within func(row *table.Row)
	for i := range r.above {
		row := &r.above[i]
		heading := words.Key(strings.Join(row.Cells, " "))
		switch {
		case heading == "xy":
			within = func(row *table.Row) {
				if x, y := table.Number(row.Cell(0)), table.Number(row.Cell(1)); finite(x + y) {
					corners = append(corners, [2]float64{x, y})
				}
			}
		case strings.HasPrefix(heading, "speciesid") || strings.HasPrefix(heading, "codespecies"):
			r.stated.legend = map[string]string{}
			within = func(row *table.Row) { r.stated.legend[row.Cell(0)] = table.Text(row.Cell(1)) }
		case within != nil && !isComment(row):
			within(row)
		default:
			within = nil
			r.readSetting(strings.Join(row.Cells, " "))
			r.readUnits(strings.Join(row.Cells, " "))
		}
	}
	if len(corners) >= 3 {
		r.stated.boundary = corners
	}
}

// readSetting reads a line such as "plotSlope = 12" or "Aspect: 270".
func (r *reading) readSetting(line string) {
	name, text, _ := strings.Cut(strings.Replace(line, ":", "=", 1), "=")
	text = table.Text(strings.TrimSpace(text))
	key, number := strings.TrimPrefix(words.Key(name), "plot"), table.Number(text)
	switch {
	case key == "name" || words.Key(name) == "plot":
		r.stated.name = text
	case slices.Contains([]string{"date", "year", "census"}, key) && isYear(text):
		r.stated.census = text
	case math.IsNaN(number):
	case slices.Contains([]string{"slope", "hangneigung", "pente", "pendiente", "sklon"}, key):
		if strings.Contains(line, "%") {
			number = slopeOfPercent(number)
		}
		if number < 80 {
			r.stated.slopeDeg = number
		}
	case slices.Contains([]string{"aspect", "exposition", "exposicion", "expozice", "expozicia"}, key):
		if strings.HasSuffix(text, "gon") {
			number *= 0.9
		}
		r.stated.aspectDeg = number
	case key == "northtoxangle":
		r.stated.axisBearingDeg = number - 90
	}
}

var positionWords = words.Split("coordinates position positions locations distances Koordinaten coordonnées coordenadas souřadnice súradnice")

// readUnits reads a title such as "coordinates and height in feet; DBH in inches".
func (r *reading) readUnits(line string) {
	var roles []Role
	parts := words.Split(line)
	for i, word := range parts {
		unit := unitsBySpelling[word]
		switch {
		case unit != "" && i > 0 && slices.Contains([]string{"in", "en", "v"}, parts[i-1]):
			for _, role := range roles {
				if role.measure() == unit.facts().measure {
					r.stated.units[role] = unit
					r.note("the lines above the table give %s in %s", role, unit)
				}
			}
			roles = nil
		case slices.Contains(positionWords, word):
			roles = append(roles, Position)
		case slices.Contains(words.Split("in en v are is and und et y"), word) && len(roles) > 0:
		default: // any other word, as in "crown diameter" or "trees over 5 cm", ends the list
			meanings := vocabularies()[treeTable.name][strings.TrimSuffix(word, "s")]
			if len(meanings) == 0 || i > 0 && slices.Contains([]string{"crown", "base", "breast"}, parts[i-1]) {
				roles = nil
			} else if role := meanings[0].role; role.follows() == Position {
				roles = append(roles, Position)
			} else {
				roles = append(roles, role)
			}
		}
	}
}

func slopeOfPercent(percent float64) float64 { return math.Atan(percent/100) * 180 / math.Pi }

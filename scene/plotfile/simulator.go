package plotfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile/table"
	"plotsphere/scene/species"
)

// The files of stand simulators become tables with headings that state their units,
// and are then read as any other table is.

func (r *reading) startTable(header string) {
	r.sheet = &table.Sheet{Separator: '\t', Rows: []table.Row{{Cells: strings.Fields(header)}}}
}

func (r *reading) addRow(line int, cells ...string) {
	r.sheet.Rows = append(r.sheet.Rows, table.Row{Line: line, Cells: cells})
}

// openSILVA reads a SILVA stand: the plot's name and sides, a line on the site, then the trees.
func (r *reading) openSILVA(text string) error {
	r.startTable("id species dbh_cm height_m crown_base_m crown_diameter_m x_m y_m removed")
	r.stated.numbering, r.stated.legend = species.SILVA, map[string]string{"8": "Other hardwood", "9": "Other soft broadleaf"}
	for number := range 7 {
		form, _ := species.Lookup(fmt.Sprint(number+1), species.SILVA)
		r.stated.legend[fmt.Sprint(number+1)] = form.String()
	}
	line, seen := 0, 0
	for content := range strings.Lines(text) {
		line++
		fields := strings.Fields(content)
		if len(fields) == 0 {
			continue
		}
		switch seen++; {
		case seen == 1:
			if len(fields) < 3 || !(table.Number(fields[1]) > 0 && table.Number(fields[2]) > 0) {
				return errors.New("this is no SILVA stand: its first line should hold the plot's name and the lengths of its two sides")
			}
			r.stated.name, r.stated.boundary = fields[0], [][2]float64{{0, 0}, {table.Number(fields[1]), table.Number(fields[2])}}
		case seen == 2:
			if i := slices.IndexFunc(fields, isYear); i >= 0 {
				r.stated.census = fields[i]
			}
		case len(fields) < 8:
			r.problem(line, "left out: a SILVA tree has at least 8 values, and this has %d", len(fields))
		default:
			removed := len(fields) > 8 && table.Number(fields[8]) > 0
			r.addRow(line, append(fields[:8], fmt.Sprint(removed))...)
		}
	}
	return nil
}

// svsObjects are what SVS draws from its tree list besides plants.
var svsObjects = strings.Fields("RANGEPOLE MARKER ROCK CUBE TETRAHEDRON CAR TRUCK CRANEBOOM CRANETOWER")

// svsStatus reads a plant's class and status. The status tells only whether it stands;
// the Forest Vegetation Simulator marks its snags with the classes 90 to 98.
func svsStatus(class, code string) string {
	status := map[string]string{"0": "fallen", "10": "fallen", "1": "living", "11": "living", "2": "stump", "12": "stump", "3": "fallen", "13": "fallen"}[code]
	if number := table.Number(class); status == "living" && number >= 90 && number <= 98 {
		return "dead"
	}
	return cmp.Or(status, code)
}

// openSVS reads a tree list of SVS, the US Forest Service's stand viewer.
func (r *reading) openSVS(text string) error {
	const fieldCount = 23
	r.startTable("")
	r.stated.idsRepeat = true // an id names a record of the inventory, which may stand for many trees
	settings, line := map[string][]string{}, 0
	for content := range strings.Lines(text) {
		line++
		f := strings.Fields(content)
		if len(f) == fieldCount-2 && slices.Equal(settings["#FORMAT"], []string{"1"}) { // the first format has no id and no lean
			f = slices.Insert(slices.Insert(f, 1, ""), 7, "0")
		} else if len(f) == fieldCount-1 && table.IsNumber(f[0]) { // no species
			f = slices.Insert(f, 0, "")
		}
		switch {
		case len(f) == 0 || strings.HasPrefix(f[0], ";") || slices.Contains(svsObjects, strings.ToUpper(f[0])):
		case strings.HasPrefix(f[0], "#"):
			settings[strings.ToUpper(f[0])] = f[1:]
		case len(f) < fieldCount:
			r.problem(line, "left out: an SVS tree has %d values, and this has %d", fieldCount, len(f))
		default:
			ratio := (table.Number(f[11]) + table.Number(f[13]) + table.Number(f[15]) + table.Number(f[17])) / 4
			r.addRow(line, f[1], f[0], svsStatus(f[2], f[4]), f[5], f[6], f[7], f[8], f[10], f[12], f[14], f[16], formatNumber(tidy(ratio)), f[20], f[21], f[22])
		}
	}
	diameter, length := Unit("in"), Unit("ft")
	if system := settings["#UNITS"]; len(system) == 0 {
		r.note("there is no #UNITS line, so inches and feet were assumed, as SVS does")
	} else if strings.EqualFold(system[0], "METRIC") {
		diameter, length = "cm", "m"
	}
	r.sheet.Rows[0].Cells = strings.Fields(fmt.Sprintf("id species status dbh_%s height_%[2]s lean_deg lean_azimuth_deg "+
		"crown_n_%[2]s crown_e_%[2]s crown_s_%[2]s crown_w_%[2]s crown_ratio_fraction x_%[2]s y_%[2]s z_%[2]s", diameter, length))
	metres := func(setting string) (p plot.Point) {
		if f := settings[setting]; len(f) >= 2 {
			p = plot.Point{X: table.Number(f[0]), Y: table.Number(f[1])}.Mul(length.facts().size)
		}
		return p
	}
	if origin, size := metres("#PLOTORIGIN"), metres("#PLOTSIZE"); size.X > 0 && size.Y > 0 && finite(origin.X+origin.Y) {
		r.stated.boundary = [][2]float64{pair(origin), pair(origin.Add(size))}
	}
	return nil
}

package results

import (
	"bytes"
	"encoding/csv"
	"strings"

	"plotsphere/photos/tabular"
	"plotsphere/scene/plotfile"
)

// tidyColumns gives the unit and the meaning of each column of the tidy table. Those with a unit hold numbers.
var tidyColumns = map[string][2]string{
	"id":               {"", "the tree's tag, the same in every census"},
	"species":          {"", "as the tree table names it"},
	"form":             {"", "which of the 30 forms it is drawn as"},
	"status":           {"", "living, dead, fallen, stump or removed"},
	"x_m":              {"m", "the stem's centre at breast height, in the tree table's coordinates"},
	"y_m":              {"m", "as x_m"},
	"z_m":              {"m", "the ground's elevation there"},
	"dbh_cm":           {"cm", "the stem's diameter"},
	"dbh_height_m":     {"m", "the height at which the diameter was measured"},
	"height_m":         {"m", "of the top above the foot"},
	"crown_base_m":     {"m", "above the foot"},
	"crown_radius_n_m": {"m", "towards +y"},
	"crown_radius_e_m": {"m", "towards +x"},
	"crown_radius_s_m": {"m", "towards -y"},
	"crown_radius_w_m": {"m", "towards -x"},
	"lean_deg":         {"deg", "from the vertical; 0 also where none was measured"},
	"lean_azimuth_deg": {"deg", "the way it leans, clockwise from +y"},
	"stems_per_ha":     {"1/ha", "the stems that this tree stands for; empty if that follows from the plot's area"},
	"estimated":        {"", "the sizes that come from a curve, not from the tree table"},
	"census":           {"", "the census's label"},
}

// treeTable returns the tidy table, exactly as the trees command writes it.
func (s Source) treeTable() (table tabular.Table, err error) {
	var text bytes.Buffer
	if err := plotfile.WriteTidy(&text, s.Forest.Plot, s.Forest.Census); err != nil {
		return table, err
	}
	lines, err := csv.NewReader(&text).ReadAll()
	if err != nil {
		return table, err
	}
	var fields []tabular.Field[[]string]
	for i, name := range lines[0] {
		unit, meaning := tidyColumns[name][0], tidyColumns[name][1]
		fields = append(fields, tabular.Cells(name, unit, meaning, func(line []string) tabular.Cell {
			return tabular.Cell{Text: strings.TrimPrefix(line[i], "'"), Numeric: unit != "" && line[i] != ""} // the prefix is plotfile.Inert's
		}))
	}
	return tabular.Of("trees", fields, lines[1:]), nil
}

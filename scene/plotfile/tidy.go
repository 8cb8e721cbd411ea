package plotfile

import (
	"encoding/csv"
	"io"
	"math"
	"strconv"
	"strings"

	"plotsphere/scene/plot"
)

// tidyHeader names the columns of the tidy table. Projects store it, so its order is fixed.
var tidyHeader = []string{
	"id", "species", "form", "status", "x_m", "y_m", "dbh_cm", "dbh_height_m", "height_m", "crown_base_m",
	"crown_radius_n_m", "crown_radius_e_m", "crown_radius_s_m", "crown_radius_w_m",
	"lean_deg", "lean_azimuth_deg", "stems_per_ha", "estimated", "census",
}

// WriteTidy writes one census as CSV, a row for each tree in the census's order. Positions are
// in the tree table's coordinates, and a last column gives the ground's elevation.
func WriteTidy(w io.Writer, p *plot.Plot, census *plot.Census) error {
	out := csv.NewWriter(w) // it keeps its first error for the end
	row := append(append([]string{}, tidyHeader...), "z_m")
	_ = out.Write(row)
	for _, t := range census.Trees {
		ground := math.Round(p.Terrain.Elevation(t.Position())*1000) / 1000
		at := p.Table(t.Position())
		t.X, t.Y = tidy(at.X), tidy(at.Y)
		_ = out.Write(append(tidyRow(row[:0], &t, census.Label), formatNumber(ground)))
	}
	out.Flush()
	return out.Error()
}

func tidyRow(row []string, t *plot.Tree, census string) []string {
	row = append(row, Inert(t.ID), Inert(t.Species), t.Form.String(), t.Status.String())
	for _, value := range [...]float64{t.X, t.Y, t.DiameterCM, t.DiameterHeight, t.Height, t.CrownBase,
		t.CrownRadii[0], t.CrownRadii[1], t.CrownRadii[2], t.CrownRadii[3], tidy(t.Lean.Degrees()), tidy(t.LeanAzimuth.Degrees())} {
		row = append(row, formatNumber(value))
	}
	expansion := ""
	if t.Expansion > 0 {
		expansion = formatNumber(t.Expansion)
	}
	return append(row, expansion, formatEstimated(t.Estimated), Inert(census))
}

// tidy rounds to a millionth, which drops the noise that a change of unit or origin leaves.
func tidy(value float64) float64 { return math.Round(value*1e6)/1e6 + 0 }

func formatNumber(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

func formatEstimated(e plot.Estimated) string {
	var names []string
	if e.Height {
		names = append(names, string(Height))
	}
	if e.CrownBase {
		names = append(names, string(CrownBase))
	}
	if e.CrownRadii {
		names = append(names, string(CrownRadius))
	}
	return strings.Join(names, "+")
}

func parseEstimated(cell string) plot.Estimated {
	return plot.Estimated{
		Height:     strings.Contains(cell, string(Height)),
		CrownBase:  strings.Contains(cell, string(CrownBase)),
		CrownRadii: strings.Contains(cell, string(CrownRadius)),
	}
}

// formulaStarts are the characters that make a spreadsheet run a cell, and the mark that stops it.
const formulaStarts = "=+-@\t\r'"

// Inert returns a user's text as a CSV cell that no spreadsheet takes for a formula.
func Inert(text string) string {
	if text != "" && strings.IndexByte(formulaStarts, text[0]) >= 0 {
		return "'" + text
	}
	return text
}

// fromInert undoes Inert.
func fromInert(cell string) string {
	if len(cell) > 1 && cell[0] == '\'' && strings.IndexByte(formulaStarts, cell[1]) >= 0 {
		return cell[1:]
	}
	return cell
}

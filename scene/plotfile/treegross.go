package plotfile

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile/table"
)

// treeGrOSSElement holds what Plotsphere needs of a tree, a corner or a species.
type treeGrOSSElement struct {
	Number        string `xml:"Nr"`
	Tag           string `xml:"Kennung"`
	Species       string `xml:"BaumartcodeLokal"`
	Diameter      string `xml:"BHD_mR_cm"`
	Height        string `xml:"Hoehe_m"`
	CrownBase     string `xml:"Kronenansatz_m"`
	CrownDiameter string `xml:"MittlererKronenDurchmesser_m"`
	X             string `xml:"RelativeXKoordinate_m"`
	Y             string `xml:"RelativeYKoordinate_m"`
	Z             string `xml:"RelativeBodenhoehe_m"`
	Living        string `xml:"Lebend"`
	Cause         string `xml:"AusscheideGrund"`
	Factor        string `xml:"Flaechenfaktor"`
	Code          string `xml:"Code"`
	LatinName     string `xml:"lateinischerName"`
	Text          string `xml:",chardata"`
}

// openTreeGrOSS reads a TreeGrOSS stand, in which -99 means unknown.
func (r *reading) openTreeGrOSS(text string) error {
	r.startTable("id species status dbh_cm height_m crown_base_m crown_diameter_m x_m y_m z_m stems_per_ha")
	r.stated.legend = map[string]string{}
	in := xml.NewDecoder(strings.NewReader(text))
	in.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	stand, stands := map[string]string{}, 0
	for len(r.sheet.Rows) <= MaxTrees {
		token, err := in.Token()
		if errors.Is(err, io.EOF) {
			if stands != 1 {
				return fmt.Errorf("a TreeGrOSS file holds one stand (Bestand), and this XML holds %d; export one stand at a time", stands)
			}
			r.takeTreeGrOSSStand(stand)
			return nil
		}
		var e treeGrOSSElement
		start, _ := token.(xml.StartElement)
		line, _ := in.InputPos()
		if start.Name.Local == "Bestand" {
			stands++
		} else if start.Name.Local != "" && stands > 0 {
			err = in.DecodeElement(&e, &start)
		}
		if err != nil {
			return fmt.Errorf("the file is damaged or cut short; export it again: %w", err)
		}
		switch start.Name.Local {
		case "Baum":
			r.addRow(line, e.cells(table.Number(stand["Flaechengroesse_m2"]))...)
		case "Eckpunkt":
			// A circular plot lists its centre, a "circle", before the corners.
			if corner := [2]float64{table.Number(e.X), table.Number(e.Y)}; finite(corner[0]+corner[1]) && !strings.Contains(e.Number, "circle") && !strings.Contains(e.Number, "polygon") {
				r.stated.boundary = append(r.stated.boundary, corner)
			}
		case "Baumartencode":
			r.stated.legend[strings.TrimSpace(e.Code)] = table.Text(strings.TrimSpace(e.LatinName))
		default:
			stand[start.Name.Local] = strings.TrimSpace(e.Text)
		}
	}
	return errTooManyTrees
}

func (e *treeGrOSSElement) cells(area float64) []string {
	status := plot.Living
	if strings.TrimSpace(e.Living) == "false" { // Entnommen is no guide: it is often true of living trees
		if status = plot.Dead; strings.Contains(e.Cause, "Durchforstung") || strings.Contains(e.Cause, "Ernte") {
			status = plot.Removed
		}
	}
	expansion := ""
	if factor := table.Number(e.Factor); factor > 0 && area > 0 {
		expansion = formatNumber(factor * 10_000 / area)
	}
	cells := []string{cmp.Or(strings.TrimSpace(e.Tag), e.Number), e.Species, status.String(), e.Diameter, e.Height, e.CrownBase, e.CrownDiameter, e.X, e.Y, e.Z, expansion}
	for i, cell := range cells {
		if cells[i] = strings.TrimSpace(cell); i > 0 && math.Trunc(table.Number(cell)) == -99 {
			cells[i] = ""
		}
	}
	return cells
}

func (r *reading) takeTreeGrOSSStand(stand map[string]string) {
	number := func(name string) float64 { return table.Number(stand[name]) }
	r.stated.name = table.Text(stand["Kennung"])
	if isYear(stand["AufnahmeJahr"]) {
		r.stated.census = stand["AufnahmeJahr"]
	}
	if area := number("Flaechengroesse_m2"); area > 0 {
		r.stated.area = area
	}
	if slope, aspect := number("Hangneigung_Prozent"), number("Exposition_Gon"); slope > 0 && aspect >= 0 {
		r.stated.slopeDeg, r.stated.aspectDeg = slopeOfPercent(slope), aspect*0.9
	}
	if origin := (plot.Point{X: number("Rechtswert_m"), Y: number("Hochwert_m")}); origin.X > 0 && origin.Y > 0 {
		r.stated.mapOrigin = &origin
	}
	if len(r.stated.boundary) < 3 {
		r.stated.boundary = nil
	}
}

package export

import (
	_ "embed" // for the style
	"strings"
	"text/template"

	"plotsphere/photos/check"
	"plotsphere/photos/view"
	"plotsphere/scene/sketch"
)

//go:embed style.qml
var styleText string

var styleTemplate = template.Must(template.New("style").Parse(styleText))

// marker is how QGIS draws a point, with its size in millimetres. Value and Label are those of its class, if it has one.
type marker struct {
	Shape, Colour string
	Size          float64
	Value, Label  string
}

var markers = map[string]marker{
	"trees":        {Shape: "circle", Colour: "#8a928e", Size: 1.2},
	"poses":        {Shape: "triangle", Colour: "#e2201c", Size: 4},
	"proposals":    {Shape: "diamond", Colour: "#ffffff", Size: 2},
	"measurements": {Shape: "square", Colour: "#50dcff", Size: 1.6},
}

// verdictShapes stand in for the letters of the program's own map.
var verdictShapes = map[check.Verdict]string{
	check.Confirmed: "circle", check.Displaced: "arrow", check.WrongSize: "diamond", check.Dead: "square", check.Fallen: "semi_circle",
	check.Absent: "star", check.Unmapped: "cross_fill", check.Unsure: "pentagon", check.Hidden: "equilateral_triangle", check.OutOfRange: "quarter_square",
}

// styleOf returns the style that QGIS gives a layer as it opens it: arrows for displacements, and the window's colours for verdicts.
func styleOf(layer string) (string, error) {
	style := struct {
		Layer   string
		Marker  marker
		Classes []marker
	}{Layer: layer, Marker: markers[layer]}
	if layer == "verdicts" {
		for _, verdict := range check.Verdicts {
			style.Classes = append(style.Classes, marker{verdictShapes[verdict], sketch.Hex(view.VerdictSymbol(verdict).Colour), 2.6, string(verdict), verdict.Words()})
		}
	}
	var text strings.Builder
	err := styleTemplate.Execute(&text, style)
	return text.String(), err
}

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
	Hollow        bool
	Letter        string
	Value, Label  string
}

var markers = map[string]marker{
	"trees":        {Shape: "circle", Colour: "#8a928e", Size: 1.2},
	"poses":        {Shape: "triangle", Colour: "#e2201c", Size: 4.5},
	"proposals":    {Shape: "diamond", Colour: "#ffffff", Size: 2},
	"measurements": {Shape: "square", Colour: "#50dcff", Size: 1.6},
}

// styleOf returns the style that QGIS gives a layer as it opens it. Verdicts look as they do on the program's own map.
func styleOf(layer string) (string, error) {
	style := struct {
		Layer   string
		Marker  marker
		Classes []marker
		Name    string // the expression that labels a point; empty for none
	}{Layer: layer, Marker: markers[layer]}
	switch layer {
	case "poses":
		style.Name = "point"
	case "verdicts":
		var lettered []string
		for _, verdict := range check.Verdicts {
			symbol := view.VerdictSymbol(verdict)
			class := marker{"circle", sketch.Hex(symbol.Colour), 2.2, symbol.Hollow, symbol.Letter, string(verdict), symbol.Name}
			if symbol.Letter != "" {
				class.Size, lettered = 4.2, append(lettered, "'"+class.Value+"'")
			}
			style.Classes = append(style.Classes, class)
		}
		style.Name = "if(verdict IN (" + strings.Join(lettered, ", ") + "), id, NULL)"
	}
	var text strings.Builder
	err := styleTemplate.Execute(&text, style)
	return text.String(), err
}

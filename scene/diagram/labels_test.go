package diagram

import (
	"fmt"
	"testing"

	"github.com/golang/geo/r2"
	"pgregory.net/rapid"

	"plotsphere/scene/plot"
	"plotsphere/scene/sketch"
)

// lettering is a canvas that notes where each text stands.
type lettering map[string]sketch.Point

func (lettering) Size() sketch.Point                                 { return canvasSize }
func (lettering) Polygon([]sketch.Point, sketch.Style)               {}
func (lettering) Polyline([]sketch.Point, sketch.Style)              {}
func (lettering) Disc(sketch.Point, float64, sketch.Style)           {}
func (l lettering) Text(at sketch.Point, text string, _ sketch.Type) { l[text] = at }

func TestLabelsCoverNeitherEachOtherNorAFaultOrATarget(t *testing.T) {
	view := MapView{Scale: 10, Size: canvasSize}
	rapid.Check(t, func(t *rapid.T) {
		var m Verdicts
		symbols, written := map[string]sketch.Point{}, lettering{}
		for i := range rapid.IntRange(1, 40).Draw(t, "symbols") {
			name, at := fmt.Sprint("no. ", i), plot.Point{X: rapid.Float64Range(-9, 9).Draw(t, "x"), Y: rapid.Float64Range(-9, 9).Draw(t, "y")}
			if symbols[name] = view.Canvas(at); i%3 == 0 {
				m.Targets = append(m.Targets, Target{Name: name, At: at})
			} else {
				m.Trees = append(m.Trees, Judged{Symbol: Symbol{Letter: "A"}, ID: name, At: at})
			}
		}
		m.Draw(written, view, Light).draw(written, Light)
		if delete(written, "A"); len(symbols) <= 3 && len(written) < len(symbols) {
			t.Fatalf("of %v, only %v are named", symbols, written)
		}
		plate := func(name string) r2.Rect {
			return r2.RectFromCenterSize(written[name], sketch.TagSize(name, labelSize))
		}
		for name := range written {
			for other, at := range symbols {
				if _, named := written[other]; plate(name).Intersects(around(at, TargetRadius)) || named && other != name && plate(name).Intersects(plate(other)) {
					t.Fatalf("the label of %s covers %s or its label", name, other)
				}
			}
		}
	})
}

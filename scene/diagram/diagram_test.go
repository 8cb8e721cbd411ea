package diagram

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/scene/sketch"
	"plotsphere/scene/species"
	"plotsphere/sphere"
)

func tree(form species.Form, x, y, height, radius float64) plot.Tree {
	return plot.Tree{
		ID: form.String(), Form: form, X: x, Y: y, DiameterCM: 40, DiameterHeight: plot.BreastHeight,
		Height: height, CrownBase: height / 2, CrownRadii: [4]float64{radius, radius / 2, radius, radius / 2},
	}
}

func standOf(trees ...plot.Tree) Stand {
	p := &plot.Plot{Terrain: plot.FlatTerrain(300), Boundary: plot.Corners(plot.Bounds([]plot.Point{{}, {X: 50, Y: 50}})), Censuses: []plot.Census{{Trees: trees}}}
	return Stand{Forest: scene.New(p, p.Latest()), Palette: Light}
}

var canvasSize = sketch.At(referenceWidth, referenceHeight)

// drawn returns the colour at each place of a drawing.
func drawn(t *testing.T, draw func(sketch.Canvas) error) func(sketch.Point) color.NRGBA {
	t.Helper()
	pixels := image.NewRGBA(image.Rect(0, 0, referenceWidth, referenceHeight))
	if err := draw(sketch.NewRaster(pixels, 1)); err != nil {
		t.Fatal(err)
	}
	return func(at sketch.Point) color.NRGBA { return color.NRGBA(pixels.RGBAAt(int(at.X), int(at.Y))) }
}

func TestCrownMapPutsTheTallestOnTopWithNorthUp(t *testing.T) {
	removed := tree(species.Larch, 40, 10, 30, 5)
	removed.Status = plot.Removed
	stand := standOf(tree(species.Oak, 30, 35, 30, 5), tree(species.Beech, 24, 35, 20, 5), removed)
	view := MapView{Centre: plot.Point{X: 25, Y: 25}, Scale: 8, Size: canvasSize}
	colour := drawn(t, func(canvas sketch.Canvas) error { return stand.DrawMap(t.Context(), canvas, view, nil) })
	// The oak is 5 m east and 10 m north of the middle, at (300, 220), and 40 pixels in radius.
	for at, want := range map[sketch.Point]color.NRGBA{
		{X: 316, Y: 140}: colourOf(species.Oak), {X: 377, Y: 140}: colourOf(species.Oak), {X: 383, Y: 140}: Light.Ground,
		{X: 280, Y: 140}: colourOf(species.Beech), {X: 430, Y: 340}: Light.Ground,
	} {
		if got := colour(at); got != want {
			t.Errorf("at %v: %v, want %v", at, got, want)
		}
	}
	overlap, _ := stand.TreeAt(view, sketch.At(316, 140))
	if _, found := stand.TreeAt(view, sketch.At(420, 340)); overlap != 0 || found {
		t.Errorf("the overlap picks tree %d; the removed tree is found: %v", overlap, found)
	}
}

func TestZoomingAMapKeepsThePlaceUnderThePointer(t *testing.T) {
	fitted := FitMap(standOf().Forest.Plot, canvasSize, nil)
	rapid.Check(t, func(t *rapid.T) {
		at := sketch.At(rapid.Float64Range(0, 600).Draw(t, "x"), rapid.Float64Range(0, 440).Draw(t, "y"))
		if zoomed := fitted.Zoomed(at, rapid.Float64Range(0.001, 1000).Draw(t, "factor")); zoomed.Plot(at).Sub(fitted.Plot(at)).Norm() > 1e-9 {
			t.Fatalf("%v moved to %v", fitted.Plot(at), zoomed.Plot(at))
		}
	})
}

func TestSchematicIsSibylasCentralProjection(t *testing.T) {
	stand := standOf(tree(species.Oak, 25, 25, 25, 4)) // the centre is 10 m up this tree
	// x = 1500 x / z and y = 1500 y / z, from 200 m away and 50 m above; the centre is at (300, 220).
	for name, c := range map[string]struct {
		stance Stance
		point  sphere.Vec
		want   sketch.Point
	}{
		"east is right": {Stance{}, sphere.Vec{X: 45, Y: 25, Z: 310}, sketch.At(450, 220)},
		"north is far":  {Stance{}, sphere.Vec{X: 45, Y: 75, Z: 310}, sketch.At(420, 145)},
		"up":            {Stance{}, sphere.Vec{X: 25, Y: 25, Z: 320}, sketch.At(300, 145)},
		"shifted":       {Stance{Shift: sphere.Vec{X: 10, Y: -50, Z: 20}}, sphere.Vec{X: 25, Y: 25, Z: 310}, sketch.At(400, 145)},
		"turned":        {Stance{Rotation: 90 * sphere.Degree}, sphere.Vec{X: 25, Y: 45, Z: 310}, sketch.At(150, 220)},
	} {
		if got, _ := stand.Schematic(c.stance, canvasSize).Project(c.point); got.Sub(c.want).Norm() > 1e-6 {
			t.Errorf("%s: at %v, want %v", name, got, c.want)
		}
	}
}

func TestSchematicPaintsFarToNear(t *testing.T) {
	stand := standOf(tree(species.Beech, 25, 24, 25, 6), tree(species.Oak, 25, 26, 25, 6))
	for degrees, nearest := range map[float64]int{0: 0, 180: 1} {
		view := stand.Schematic(Stance{Rotation: sphere.Degrees(degrees)}, canvasSize)
		colour := drawn(t, func(canvas sketch.Canvas) error { return view.Draw(t.Context(), canvas, nil) })
		crown, stem := sketch.At(305, 160), sketch.At(300, 260)
		picked, _ := view.TreeAt(crown)
		if colour(crown) != colourOf(stand.Forest.Tree(nearest).Form) || picked != nearest || colour(stem).G > 60 {
			t.Errorf("turned by %g: the crown is %v, the stem %v, and tree %d is picked", degrees, colour(crown), colour(stem), picked)
		}
	}
}

func TestSVGHasLegendScaleAndNamesAsText(t *testing.T) {
	const name = `</text><script>&"`
	stand := standOf(tree(species.Oak, 30, 35, 30, 5))
	stand.Legend = true
	var out bytes.Buffer
	err := sketch.WriteSVG(&out, image.Pt(referenceWidth, referenceHeight), 1, func(canvas sketch.Canvas) error {
		return stand.DrawMap(t.Context(), canvas, MapView{Centre: plot.Point{X: 25, Y: 25}, Scale: 8, Size: canvas.Size()}, []Target{{Name: name}})
	})
	var document struct {
		Texts   []string `xml:"g>text"`
		Circles []struct {
			X float64 `xml:"cx,attr"`
			R float64 `xml:"r,attr"`
		} `xml:"g>circle"`
	}
	if err != nil || xml.Unmarshal(out.Bytes(), &document) != nil {
		t.Fatalf("%v: %s", err, &out)
	}
	for _, want := range []string{name, "Oak", "10 m", "N"} {
		if !slices.Contains(document.Texts, want) {
			t.Errorf("%q is missing from %q", want, document.Texts)
		}
	}
	if crown := document.Circles[0]; math.Abs(crown.X-340)+math.Abs(crown.R-40) > 0.01 {
		t.Errorf("the crown is %+v", crown)
	}
}

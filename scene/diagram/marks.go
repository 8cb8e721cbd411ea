package diagram

import (
	"strconv"

	"plotsphere/scene/plot"
	"plotsphere/scene/sketch"
	"plotsphere/sphere"
)

// Observer is where the panes look from, and how.
type Observer struct {
	At           plot.Point
	Heading, FOV sphere.Angle
}

// Marks is what is drawn over a map, and changes more often than it.
type Marks struct {
	Targets  []Target
	Names    *Names       // as Verdicts.Draw placed them; nil for a map that names only the targets
	Observer *Observer    // or nil
	Selected *plot.Tree   // or nil
	Paired   []plot.Point // what the observer has paired with the photo, in order
}

// Draw draws the view wedge, a ring round the selected tree, the targets and the names.
func (m Marks) Draw(canvas sketch.Canvas, view MapView, palette Palette) {
	if o := m.Observer; o != nil {
		const steps = 12
		eye := view.Canvas(o.At)
		wedge := []sketch.Point{eye}
		for i := range steps + 1 {
			d := sphere.Toward(o.Heading+o.FOV*(sphere.Angle(i)/steps-0.5), 0)
			wedge = append(wedge, eye.Add(sketch.At(d.X, -d.Y).Mul(min(max(15*view.Scale, 36), 220))))
		}
		canvas.Polygon(wedge, sketch.Style{Fill: sketch.Faded(palette.Accent, 0.35), Line: palette.Accent, Width: 1.5})
		canvas.Disc(eye, 3.5, sketch.Style{Fill: palette.Accent, Line: palette.Paper, Width: 1})
	}
	if tree := m.Selected; tree != nil {
		const stemRing = 9 // clear of a verdict's letter
		at, radius := view.Canvas(tree.Position()), max(widestRadius(tree)*view.Scale, stemRing)
		sketch.Highlight(func(style sketch.Style) { canvas.Disc(at, radius, style) })
		sketch.Highlight(func(style sketch.Style) { canvas.Disc(at, stemRing, style) })
	}
	for i, place := range m.Paired {
		at := view.Canvas(place)
		canvas.Polyline([]sketch.Point{view.Canvas(m.Observer.At), at}, sketch.Style{Line: palette.Accent, Width: 1})
		sketch.Tag(canvas, at, strconv.Itoa(i+1), sketch.Type{Size: 10, Colour: palette.Paper, Align: sketch.Middle}, palette.Accent)
	}
	for _, target := range m.Targets {
		target.draw(canvas, view.TargetAt(target), palette)
	}
	if m.Names == nil {
		nameTargets(canvas, m.Targets, view.TargetAt, palette)
	} else {
		m.Names.draw(canvas, palette)
	}
}

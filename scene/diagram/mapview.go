package diagram

import (
	"plotsphere/scene/plot"
	"plotsphere/scene/sketch"
)

// MapView is the part of the plot that a map shows, north up.
type MapView struct {
	Centre plot.Point
	Scale  float64      // logical pixels to a metre
	Size   sketch.Point // of the canvas
}

// FitMap returns the view that shows a whole plot and its photo points, with room for the crowns at its edge.
func FitMap(p *plot.Plot, size sketch.Point, targets []Target) MapView {
	box := extent(p)
	for _, target := range targets {
		box = box.AddPoint(target.At)
	}
	box = box.ExpandedByMargin(4)
	return MapView{Centre: box.Center(), Scale: 0.96 * min(size.X/box.Size().X, size.Y/box.Size().Y), Size: size}
}

// FitMapBesideKey is FitMap for a map with a key or a legend on its left, which the plot keeps clear of.
func FitMapBesideKey(p *plot.Plot, size sketch.Point, targets []Target) MapView {
	key := sketch.At(min(margin+keyWidth, size.X/2), 0)
	view := FitMap(p, size.Sub(key), targets)
	view.Size = size
	return view.Panned(sketch.Point{}, key.Mul(0.5))
}

// Canvas returns where a point of the plot is drawn.
func (v MapView) Canvas(p plot.Point) sketch.Point {
	return sketch.At(v.Size.X/2+(p.X-v.Centre.X)*v.Scale, v.Size.Y/2-(p.Y-v.Centre.Y)*v.Scale)
}

// TargetAt returns where a photo point's target is drawn.
func (v MapView) TargetAt(target Target) sketch.Point { return v.Canvas(target.At) }

// Plot returns the point of the plot that is drawn at p.
func (v MapView) Plot(p sketch.Point) plot.Point {
	return plot.Point{X: v.Centre.X + (p.X-v.Size.X/2)/v.Scale, Y: v.Centre.Y - (p.Y-v.Size.Y/2)/v.Scale}
}

// Resized returns the view that shows at least as much on a canvas of another size.
func (v MapView) Resized(size sketch.Point) MapView {
	return MapView{v.Centre, v.Scale * min(size.X/v.Size.X, size.Y/v.Size.Y), size}
}

// Panned returns the view after the map was dragged from one place on the canvas to another.
func (v MapView) Panned(from, to sketch.Point) MapView {
	v.Centre = v.Centre.Add(v.Plot(from).Sub(v.Plot(to)))
	return v
}

// Zoomed returns the view enlarged by factor about a place on the canvas.
func (v MapView) Zoomed(about sketch.Point, factor float64) MapView {
	fixed := v.Plot(about)
	v.Scale = min(max(v.Scale*factor, 0.01), 200)
	return v.Panned(v.Canvas(fixed), about)
}

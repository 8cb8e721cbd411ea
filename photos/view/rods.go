package view

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/golang/geo/r2"

	"plotsphere/scene/render"
	"plotsphere/scene/sketch"
	"plotsphere/sphere"
)

const thinnestRod = 3 // logical pixels; a far rod is drawn wider than it is, so that it can be seen and clicked

// drawRods draws the range rods and their names, and returns their handles, nearest first.
// In the virtual forest the renderer has drawn the rods that are near enough to see.
func (o Overlay) drawRods(canvas sketch.Canvas) (handles []rodHandle) {
	foot := func(rod int) sphere.Vec { return o.Forest.Plot.Above(o.Rods[rod].At, 0) }
	order := make([]int, len(o.Rods))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(foot(a).Distance(o.Eye), foot(b).Distance(o.Eye)) })
	var names []r2.Rect
	for _, rod := range order {
		body, seen := o.drawRod(canvas, foot(rod))
		if !seen {
			continue
		}
		handles = append(handles, rodHandle{body.ExpandedByMargin(5), rod})
		above := sketch.At(body.Center().X, max(body.Y.Lo-13, compassHeight+13))
		if !slices.ContainsFunc(names, r2.RectFromCenterSize(above, sketch.At(sketch.TextWidth(o.Rods[rod].Name, 12)+12, 19)).Intersects) {
			name := sketch.Tag(canvas, above, o.Rods[rod].Name, sketch.Type{Size: 12, Colour: white, Align: sketch.Middle}, sketch.Faded(color.NRGBA(render.RodRed), 0.92))
			names, handles = append(names, name), append(handles, rodHandle{name, rod})
		}
	}
	return handles
}

// drawRod draws one rod's bands, faint where the virtual forest has something in front, and returns its box in the pane.
func (o Overlay) drawRod(canvas sketch.Canvas, foot sphere.Vec) (body r2.Rect, seen bool) {
	body, pane := r2.EmptyRect(), r2.RectFromPoints(sketch.Point{}, canvas.Size())
	for band := 0; float64(band)*render.RodBand < render.RodHeight-1e-6; band++ {
		bottom := foot.Add(sphere.Vec{Z: float64(band) * render.RodBand})
		edge, _, outside := o.Edges(bottom, render.RodRadius)
		low, lowSeen := o.Project(bottom)
		high, highSeen := o.Project(bottom.Add(sphere.Vec{Z: render.RodBand}))
		side, sideSeen := o.Project(edge)
		half := max(side.Sub(low).Norm(), thinnestRod/2.0)
		box := r2.RectFromPoints(low, high).Expanded(sketch.At(half, 0))
		if !outside || !lowSeen || !highSeen || !sideSeen || !box.Intersects(pane) {
			continue
		}
		body = body.Union(box)
		if o.Virtual && half > thinnestRod/2.0 {
			continue
		}
		paint := color.NRGBA([...]color.RGBA{render.RodRed, render.RodWhite}[band%2])
		if hit := o.picture.inForest(low.Add(high).Mul(0.5)); hit.Part != render.Sky && hit.Part != render.Rod && hit.Distance < bottom.Distance(o.Eye)-0.5 {
			paint = sketch.Faded(paint, 0.4)
		}
		across := high.Sub(low).Ortho().Normalize().Mul(half)
		canvas.Polygon([]sketch.Point{low.Sub(across), low.Add(across), high.Add(across), high.Sub(across)}, sketch.Style{Fill: paint})
	}
	return body, !body.IsEmpty()
}

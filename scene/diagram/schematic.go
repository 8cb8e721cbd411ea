package diagram

import (
	"cmp"
	"context"
	"image/color"
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"plotsphere/scene/plot"
	"plotsphere/scene/sketch"
	"plotsphere/sphere"
)

// SIBYLA's observer, for a plot of 50 by 50 m. For other plots the two distances grow with the plot.
const (
	standOff         = 200.0 // metres in front of the centre
	eyeHeight        = 50.0  // metres above it
	projectionFactor = 1500  // pixels, on a canvas of referenceHeight
	referenceHeight  = 440
	referenceWidth   = 600
	referenceSize    = 50 * math.Sqrt2
)

// Stance is how the stand has been moved in front of the schematic view's fixed observer.
type Stance struct {
	Shift    sphere.Vec   // metres to the observer's right, away from them, and up
	Rotation sphere.Angle // about the vertical through the stand's centre, anticlockwise seen from above
}

// DefaultStance shows two sides of the plot.
var DefaultStance = Stance{Rotation: -25 * sphere.Degree}

// Schematic is the central projection of a stand onto an upright canvas, on which stems stay vertical.
type Schematic struct {
	Stand
	centre, shift sphere.Vec // shift includes the way from the observer to the centre
	turn          sphere.Rotation
	focal         float64
	principal     sketch.Point // where the observer's level line of sight meets the canvas
}

// Schematic returns the view of the stand in a stance, on a canvas of that size.
func (s Stand) Schematic(stance Stance, size sketch.Point) Schematic {
	box, tallest := extent(s.Forest.Plot), 0.0
	for i := range s.Forest.Census.Trees {
		tallest = max(tallest, s.Forest.Census.Trees[i].Height)
	}
	growth := max(box.Size().Norm()/referenceSize, tallest/35)
	var left float64 // of the room for the stand
	if s.Legend {
		left = min(legendWidth, size.X/4)
	}
	focal := projectionFactor * min((size.X-left)/referenceWidth, size.Y/referenceHeight)
	return Schematic{
		Stand:     s,
		centre:    s.Forest.Plot.Above(box.Center(), tallest*0.4),
		shift:     stance.Shift.Add(sphere.Vec{Y: standOff, Z: -eyeHeight}.Mul(growth)),
		turn:      sphere.About(sphere.Vec{Z: 1}, stance.Rotation),
		focal:     focal,
		principal: sketch.At((left+size.X)/2, size.Y/2-focal*eyeHeight/standOff),
	}
}

// Project returns where a point of the plot is drawn, and the pixels to a metre there: 0 behind the observer.
func (v Schematic) Project(point sphere.Vec) (at sketch.Point, scale float64) {
	const nearest = 2 // metres
	p := v.turn.Apply(point.Sub(v.centre)).Add(v.shift)
	if p.Y < nearest {
		return sketch.Point{}, 0
	}
	scale = v.focal / p.Y
	return v.principal.Add(sketch.At(p.X, -p.Z).Mul(scale)), scale
}

// CentreScale returns the pixels to a metre at the depth of the stand's centre.
func (v Schematic) CentreScale() float64 { return v.focal / v.shift.Y }

// Nearer returns the shift that takes the observer a share of the way to the centre's depth, along their line of sight.
func (v Schematic) Nearer(share float64) sphere.Vec {
	step := min(share*v.shift.Y, v.shift.Y-10)
	return sphere.Vec{Y: -1, Z: eyeHeight / standOff}.Mul(step)
}

// figure is a tree, with the scale that orders it in depth.
type figure struct {
	tree  int
	scale float64
}

// figures returns the trees that may reach into a part of the canvas, from the farthest.
func (v Schematic) figures(part r2.Rect) []figure {
	var figures []figure
	for _, i := range v.byHeight(func(tree *plot.Tree) bool {
		at, scale := v.Project(v.Forest.Plot.Above(tree.Position(), 0))
		aside := max(tree.Height, widestRadius(tree)) * scale
		return scale > 0 && part.Intersects(r2.RectFromPoints(at.Add(sketch.At(-aside, 0)), at.Add(sketch.At(aside, -tree.Height*scale))))
	}) {
		_, scale := v.Project(v.Forest.Tree(i).Foot)
		figures = append(figures, figure{tree: i, scale: scale})
	}
	slices.SortStableFunc(figures, func(a, b figure) int { return cmp.Compare(a.scale, b.scale) })
	return figures
}

// Draw paints the terrain's lattice, the trees from the farthest to the nearest, and the targets over them all.
func (v Schematic) Draw(ctx context.Context, canvas sketch.Canvas, targets []Target) error {
	sketch.Box(canvas, whole(canvas), 0, sketch.Style{Fill: v.Palette.Paper})
	v.drawLattice(canvas)
	for _, f := range v.figures(whole(canvas)) {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		shape := v.Forest.Tree(f.tree)
		width, stem := max(1.3*shape.BreastRadius*f.scale, min(f.scale/4, 1)), v.stem(f.tree)
		stem[1].Y += min(4*width, (stem[0].Y-stem[1].Y)/4) // or its round end would stick out of a pointed crown
		canvas.Polyline(stem, sketch.Style{Line: color.NRGBA{A: 255}, Width: width})
		canvas.Polygon(v.crown(f.tree), crownStyle(colourOf(shape.Form), shape.WidestRadius()*f.scale))
	}
	targets = slices.DeleteFunc(slices.Clone(targets), func(t Target) bool { _, scale := v.targetAt(t); return scale == 0 })
	for _, target := range targets {
		target.draw(canvas, v.TargetAt(target), v.Palette)
	}
	nameTargets(canvas, targets, v.TargetAt, v.Palette)
	v.drawLegend(canvas)
	v.Palette.drawScale(canvas, v.CentreScale(), " at the centre")
	north := v.turn.Apply(sphere.Vec{Y: 1})
	v.Palette.drawNorth(canvas, sketch.At(north.X, -north.Y))
	return nil
}

// TargetAt returns where a photo point's target is drawn: at the height of a lens.
func (v Schematic) TargetAt(target Target) sketch.Point {
	at, _ := v.targetAt(target)
	return at
}

func (v Schematic) targetAt(target Target) (sketch.Point, float64) {
	return v.Project(v.Forest.Plot.Above(target.At, 1.5))
}

// Highlight outlines one tree over a drawn view.
func (v Schematic) Highlight(canvas sketch.Canvas, tree int) {
	if _, scale := v.Project(v.Forest.Tree(tree).Foot); scale > 0 {
		sketch.Highlight(func(style sketch.Style) {
			canvas.Polyline(v.stem(tree), style)
			canvas.Polygon(v.crown(tree), style)
		})
	}
}

// TreeAt returns the index of the nearest tree whose crown or stem is drawn at a place.
func (v Schematic) TreeAt(at sketch.Point) (index int, found bool) {
	const grasp = 2 // logical pixels
	for _, f := range slices.Backward(v.figures(around(at, grasp))) {
		shape := v.Forest.Tree(f.tree)
		foot, _ := v.Project(shape.Foot)
		height := (foot.Y - at.Y) / f.scale
		centre, _ := v.Project(shape.Centre(height))
		if height >= 0 && height <= shape.Height && math.Abs(at.X-centre.X) <= max(shape.CrownRadius(height)*f.scale, grasp) {
			return f.tree, true
		}
	}
	return 0, false
}

func (v Schematic) stem(tree int) []sketch.Point {
	shape := v.Forest.Tree(tree)
	foot, scale := v.Project(shape.Foot)
	lean := v.turn.Apply(shape.Axis).Mul(shape.Height * scale)
	return []sketch.Point{foot, foot.Add(sketch.At(lean.X, -lean.Z))}
}

// crown is the form's profile as a flat picture on the stem, with fewer corners when it is small.
func (v Schematic) crown(tree int) []sketch.Point {
	shape, stem := v.Forest.Tree(tree), v.stem(tree)
	_, scale := v.Project(shape.Foot)
	length := shape.Height - shape.CrownBase
	steps := min(max(int(2*math.Sqrt(length*scale)), 3), 28)
	outline := make([]sketch.Point, 2*steps+1)
	for i := range steps + 1 {
		height := shape.CrownBase + length*(1-math.Cos(math.Pi*float64(i)/float64(steps)))/2
		centre, half := stem[0].Add(stem[1].Sub(stem[0]).Mul(height/shape.Height)), sketch.At(shape.CrownRadius(height)*scale, 0)
		outline[i], outline[2*steps-i] = centre.Sub(half), centre.Add(half)
	}
	return outline
}

// drawLattice draws the terrain as a regular grid, with its nodes marked.
func (v Schematic) drawLattice(canvas sketch.Canvas) {
	box := extent(v.Forest.Plot)
	step := roundLength(max(box.Size().X, box.Size().Y) / 9)
	corner := plot.Point{X: math.Floor(box.X.Lo/step) * step, Y: math.Floor(box.Y.Lo/step) * step}
	for y := corner.Y; y < box.Y.Hi; y += step {
		for x := corner.X; x < box.X.Hi; x += step {
			var cell []sketch.Point
			for _, node := range plot.Corners(plot.Bounds([]plot.Point{{X: x, Y: y}, {X: x + step, Y: y + step}})) {
				if at, scale := v.Project(v.Forest.Plot.Above(node, 0)); scale > 0 {
					cell = append(cell, at)
				}
			}
			if len(cell) == 4 {
				canvas.Polygon(cell, sketch.Style{Fill: v.Palette.Ground, Line: v.Palette.Grid, Width: 0.8})
				for _, node := range cell {
					canvas.Disc(node, 1.5, sketch.Style{Fill: v.Palette.Grid})
				}
			}
		}
	}
}

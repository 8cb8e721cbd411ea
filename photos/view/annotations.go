package view

import (
	"image/color"
	"math"

	"plotsphere/photos"
	"plotsphere/scene/sketch"
	"plotsphere/sphere"
)

// labelColours stand out against bark and leaves, and from the selection's yellow.
var labelColours = []color.NRGBA{
	{80, 220, 255, 255}, {255, 150, 60, 255}, {255, 110, 110, 255}, {200, 150, 255, 255}, {245, 245, 245, 255},
	{255, 120, 245, 255}, {140, 255, 150, 255}, {130, 165, 255, 255}, {40, 235, 200, 255},
}

// LabelColour returns the colour of what has a label of a vocabulary.
func LabelColour(in *photos.Annotations, label string) color.NRGBA {
	return labelColours[max(0, in.LabelIndex(label))%len(labelColours)]
}

// figure is an annotation, ready to be drawn.
type figure struct {
	*photos.Placed
	paint           color.NRGBA
	isPoint, isStem bool // so that drawing thousands need not fetch each annotation from memory
	lines           [][2]sphere.Vec
	bound
}

// bound is a circle on the sphere that holds a figure.
type bound struct {
	centre   sphere.Vec
	cos, sin float64 // of its radius
}

// Strokes returns the great circles that an annotation is drawn with. A point is one from itself
// to itself. A stem's first runs from edge to edge, and the others from its middle to its parts.
func Strokes(p *photos.Placed) (lines [][2]sphere.Vec) {
	corners := p.Directions()
	for i, corner := range corners {
		switch {
		case p.Vertices[i].Part != "":
			lines = append(lines, [2]sphere.Vec{p.Centre(), corner})
		case i > 0 || len(corners) == 1:
			lines = append(lines, [2]sphere.Vec{corners[max(0, i-1)], corner})
		}
	}
	if p.Shape == photos.AreaShape && len(corners) > 2 {
		lines = append(lines, [2]sphere.Vec{corners[len(corners)-1], corners[0]})
	}
	return lines
}

func newFigure(p *photos.Placed, paint color.NRGBA) figure {
	f := figure{p, paint, len(p.Vertices) == 1, p.Shape == photos.StemShape, Strokes(p), bound{centre: p.Centre(), cos: 1}}
	for _, vertex := range p.Vertices {
		f.cos = min(f.cos, vertex.Toward.Dot(f.centre))
	}
	f.sin = math.Sqrt(1 - min(1, f.cos*f.cos))
	return f
}

// Drawing is the annotations of one visit, ready to be drawn and picked. It never changes.
type Drawing struct {
	figures []figure
	bounds  []bound // the figures' own, packed for culling
	tags    *tagCache
}

// NewDrawing prepares annotations that are not detached. before, which may be nil, passes its lettering on.
func NewDrawing(in *photos.Annotations, shown []*photos.Placed, before *Drawing) *Drawing {
	d := &Drawing{tags: new(tagCache)}
	if before != nil {
		d.tags = before.tags
	}
	for _, p := range shown {
		f := newFigure(p, LabelColour(in, p.Label))
		d.figures, d.bounds = append(d.figures, f), append(d.bounds, f.bound)
	}
	return d
}

// inView returns the figures that may show in a pane.
func (d *Drawing) inView(aim Aim) (seen []*figure) {
	const margin = 12 // logical pixels that a mark reaches beyond its vertices
	size, forward := aim.pinhole.Size, aim.viewFromPlot[1]
	var inward [4]sphere.Vec // the normals of the pane's sides
	for i, side := range [4]sphere.Vec{aim.viewFromPlot[0], aim.viewFromPlot[0].Mul(-1), aim.viewFromPlot[2], aim.viewFromPlot[2].Mul(-1)} {
		half := float64([2]int{size.X, size.Y}[i/2])/2 + margin*aim.scale
		inward[i] = side.Mul(aim.pinhole.Focal).Add(forward.Mul(half)).Normalize()
	}
	for i := range d.bounds {
		c := &d.bounds[i]
		if c.cos <= 0 || c.centre.Dot(inward[0]) >= -c.sin && c.centre.Dot(inward[1]) >= -c.sin && c.centre.Dot(inward[2]) >= -c.sin && c.centre.Dot(inward[3]) >= -c.sin {
			seen = append(seen, &d.figures[i])
		}
	}
	return seen
}

// WholeFigure is the vertex of a hold on an annotation's line.
const WholeFigure = -1

// Pick returns the annotation at a place in a pane, and the vertex there or WholeFigure; or nil.
// Vertices come before lines, and the annotation with the id favoured before others.
func (d *Drawing) Pick(aim Aim, at sketch.Point, favoured string) (picked *photos.Placed, vertex int) {
	const reach, lineLater, othersLater = 8, 6, 2 // logical pixels
	best := math.Inf(1)
	offer := func(f *figure, part int, distance, handicap float64) {
		if f.ID != favoured {
			handicap += othersLater
		}
		if distance <= reach && distance+handicap < best {
			picked, vertex, best = f.Placed, part, distance+handicap
		}
	}
	for _, f := range d.inView(aim) {
		for i, v := range f.Vertices {
			if place, ahead := aim.Place(v.Toward); ahead {
				offer(f, i, place.Sub(at).Norm(), 0)
			}
		}
		for _, line := range f.lines {
			if from, to, ahead := aim.between(line[0], line[1]); ahead {
				off, step := at.Mul(aim.scale).Sub(from), to.Sub(from)
				along := min(max(off.Dot(step)/max(step.Dot(step), 1e-9), 0), 1)
				offer(f, WholeFigure, off.Sub(step.Mul(along)).Norm()/aim.scale, lineLater)
			}
		}
	}
	return picked, vertex
}

package view

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strings"
	"sync"

	"github.com/golang/geo/r2"

	"plotsphere/photos"
	"plotsphere/scene/sketch"
)

// Beyond these numbers of annotations in view, they lose their names, and then become hairlines.
const mostNamed, mostBold = 40, 120

var halo = color.NRGBA{A: 140}

// Focus is the annotation that is being worked on, if any.
type Focus struct {
	*photos.Placed // selected, or still being drawn
	Card           MeasurementCard
}

// Layer returns the layer that draws the annotations in both panes.
func (d *Drawing) Layer(focus Focus) Layer {
	return func(canvas sketch.Canvas, o Overlay) {
		pane, whole := image.Rectangle{Max: o.camera.Projection.Bounds()}, o.picture.Image
		if o.Virtual {
			pane = pane.Add(image.Pt(whole.Rect.Dx()-pane.Dx(), 0))
		}
		p := pen{ink{cutOut(whole, pane)}, aimOf(o.Look, pane.Size(), o.scale)}
		seen := d.inView(p.aim)
		for _, f := range seen {
			if len(seen) > mostBold {
				p.trace(f, 0.4, func(a, b sketch.Point, _ float64) { p.hairline(a, b, f.paint) })
			} else {
				p.bold(f, f.paint)
			}
		}
		var names []image.Rectangle
		if focus.Placed != nil && len(focus.Vertices) > 0 {
			f := newFigure(focus.Placed, sketch.Selection)
			p.bold(&f, f.paint)
			p.drawHandles(canvas, &f)
			names = p.name(&f, d.tags, names)
		}
		for _, f := range seen {
			if len(seen) <= mostNamed && (focus.Placed == nil || f.ID != focus.ID) {
				names = p.name(f, d.tags, names)
			}
		}
		if len(focus.Card) > 0 && o.Virtual == (o.Layout != PhotoOnly) { // out of the photo's way if there is room
			focus.Card.draw(canvas, focus.Card.place(canvas.Size(), p.aim, focus.Placed))
		}
	}
}

// pen draws figures into one pane.
type pen struct {
	ink
	aim Aim
}

// trace hands each stroke of a figure to line, in device pixels, with its weight. size scales the ticks and crosses.
func (p *pen) trace(f *figure, size float64, line func(a, b sketch.Point, weight float64)) {
	unit := size * p.aim.scale
	for i := range f.lines {
		from, to, ahead := p.aim.between(f.lines[i][0], f.lines[i][1])
		switch {
		case !ahead:
		case f.isPoint:
			line(from.Sub(sketch.At(6*unit, 0)), from.Add(sketch.At(6*unit, 0)), 1)
			line(from.Sub(sketch.At(0, 6*unit)), from.Add(sketch.At(0, 6*unit)), 1)
		case !f.isStem:
			line(from, to, 1)
		case i == 0:
			tick := to.Sub(from).Ortho().Normalize().Mul(9 * unit)
			line(from, to, 0.7)
			line(from.Sub(tick), from.Add(tick), 1)
			line(to.Sub(tick), to.Add(tick), 1)
		case size == 1:
			line(from, to, 0.5)
			fallthrough
		default:
			line(to.Sub(sketch.At(6*unit, 0)), to.Add(sketch.At(6*unit, 0)), 1)
		}
	}
}

func (p *pen) bold(f *figure, paint color.NRGBA) {
	p.trace(f, 1, func(a, b sketch.Point, weight float64) { p.stroke(a, b, (0.8*weight+0.8)*p.aim.scale, halo) })
	p.trace(f, 1, func(a, b sketch.Point, weight float64) { p.stroke(a, b, 0.8*weight*p.aim.scale, paint) })
}

// drawHandles rings the vertices, and leaves what they mark in sight.
func (p *pen) drawHandles(canvas sketch.Canvas, f *figure) {
	for _, vertex := range f.Vertices {
		at, ahead := p.aim.Place(vertex.Toward)
		if !ahead || !r2.RectFromPoints(sketch.Point{}, canvas.Size()).ContainsPoint(at) {
			continue
		}
		sketch.Highlight(func(style sketch.Style) { canvas.Disc(at, 4.5, style) })
		if vertex.Part != "" {
			sketch.Tag(canvas, at.Add(sketch.At(10, 0)), strings.ReplaceAll(string(vertex.Part), "_", " "), sketch.Type{Size: 10, Colour: white}, shade)
		}
	}
}

// name writes a figure's title over it, unless another is in the way, and returns the boxes that are then taken.
func (p *pen) name(f *figure, tags *tagCache, taken []image.Rectangle) []image.Rectangle {
	anchor := f.Vertices[(len(f.Vertices)-1)/2].Toward
	if len(f.Vertices) == 2 || f.isStem && len(f.Vertices) > 2 {
		anchor = f.centre
	}
	at, ahead := p.aim.Place(anchor)
	if !ahead || f.Label == "" {
		return taken
	}
	tag := tags.of(tagKey{f.Title(), f.paint, p.aim.scale})
	box := tag.Rect.Add(image.Pt(int(at.X*p.aim.scale)-tag.Rect.Dx()/2, int((at.Y-12)*p.aim.scale)-tag.Rect.Dy()))
	if x := int(at.X * p.aim.scale); x >= 0 && x < p.Rect.Max.X { // keep it whole while what it names is in view
		box = box.Add(image.Pt(max(0, -box.Min.X)-max(0, box.Max.X-p.Rect.Max.X), 0))
	}
	if slices.ContainsFunc(taken, box.Overlaps) {
		return taken
	}
	draw.Draw(p.RGBA, box, tag, image.Point{}, draw.Over)
	return append(taken, box)
}

type tagKey struct {
	text  string
	paint color.NRGBA
	scale float64
}

// tagCache keeps titles as pixels, since lettering them takes longer than drawing all else.
type tagCache struct{ drawn sync.Map }

func (c *tagCache) of(key tagKey) *image.RGBA {
	const size, longest = 11, 32
	if tag, known := c.drawn.Load(key); known {
		return tag.(*image.RGBA)
	}
	text := key.text
	if letters := []rune(text); len(letters) > longest {
		text = string(letters[:longest-1]) + "…"
	}
	tag := image.NewRGBA(image.Rect(0, 0, int((sketch.TextWidth(text, size)+size+1)*key.scale), int((1.6*size+1)*key.scale)))
	canvas := sketch.NewRaster(tag, key.scale)
	sketch.Tag(canvas, canvas.Size().Mul(0.5), text, sketch.Type{Size: size, Colour: key.paint, Align: sketch.Middle}, shade)
	c.drawn.Store(key, tag)
	return tag
}

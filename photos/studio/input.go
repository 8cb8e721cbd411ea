package studio

import (
	"image"
	"math"
	"slices"

	"plotsphere/scene/sketch"
	"plotsphere/sphere"
)

// Places in a picture are given here as shares of its width and height.

// under returns the top panel at a place, and the place in that panel's pixels.
func (p *Picture) under(at sketch.Point) (panel, sphere.Pixel) {
	x, y := at.X*float64(p.Image.Rect.Dx()), at.Y*float64(p.Image.Rect.Dy())
	for _, found := range slices.Backward(p.panels) {
		if image.Pt(int(x), int(y)).In(found.area) {
			return found, sphere.Pixel{X: x - float64(found.area.Min.X), Y: y - float64(found.area.Min.Y)}
		}
	}
	return panel{}, sphere.Pixel{}
}

// Clickable reports whether a click at a place does something.
func (p *Picture) Clickable(at sketch.Point) bool {
	found, _ := p.under(at)
	return found.point != nil
}

// Clicked returns the state after a click.
func (p *Picture) Clicked(s State, at sketch.Point) State {
	if found, pixel := p.under(at); found.point != nil {
		return found.point(s, pixel)
	}
	return s
}

// Dragged returns the state after one step of a drag that began at start.
func (p *Picture) Dragged(s State, start, from, to sketch.Point) State {
	grabbed, _ := p.under(start)
	if grabbed.turn == nil {
		return p.Clicked(s, to)
	}
	step := sketch.At((to.X-from.X)*float64(p.Image.Rect.Dx()), (to.Y-from.Y)*float64(p.Image.Rect.Dy()))
	return s.looking(grabbed.turn(s.look(), step, sketch.At(float64(grabbed.size().X), float64(grabbed.size().Y))))
}

// Scrolled returns the state after some notches of the wheel, which are positive to zoom in.
func (p *Picture) Scrolled(s State, at sketch.Point, notches float64) State {
	if found, _ := p.under(at); found.zoom != Shown {
		return s.With(found.zoom, s[found.zoom]*math.Pow(0.88, notches))
	}
	return s
}

package ui

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"plotsphere/scene/sketch"
	"plotsphere/sphere"
	"plotsphere/stitch"
	"plotsphere/ui/viewport"
)

// circlePane shows one fish-eye photo with its circle, which can be dragged.
type circlePane struct {
	v       *stitchView
	side    stitch.Side
	pane    *viewport.Pane
	content fyne.CanvasObject
	frame   photoFrame
	drag    func(from, to sketch.Point) // in the photo's pixels
}

// photoFrame is the part of a photo that a pane shows.
type photoFrame struct {
	region image.Rectangle // fills the pane at a zoom of 1
	centre sketch.Point
	zoom   float64
}

// scale returns the photo's pixels to a logical one, in a pane of that extent.
func (f photoFrame) scale(extent sketch.Point) float64 {
	const margin = 1.1 // a clipped circle reaches past the photo
	return margin * max(float64(f.region.Dx())/extent.X, float64(f.region.Dy())/extent.Y) / f.zoom
}

func (f photoFrame) inPhoto(at, extent sketch.Point) sketch.Point {
	return f.centre.Add(at.Sub(extent.Mul(0.5)).Mul(f.scale(extent)))
}

func wholePhoto(region image.Rectangle) photoFrame {
	return photoFrame{region, sketch.At(float64(region.Min.X+region.Max.X)/2, float64(region.Min.Y+region.Max.Y)/2), 1}
}

func newCirclePane(ctx context.Context, v *stitchView, side stitch.Side) *circlePane {
	_, region := v.fisheyes.Capture.Picture(side)
	p := &circlePane{v: v, side: side, pane: viewport.New(ctx, v.w.post, leastStitchPane), frame: wholePhoto(region)}
	hint := [2]string{"drag the rim to resize the circle, or its cross to move it", "scroll to zoom, and drag to pan"}
	p.content = captioned([2]string{"Front", "Back"}[side], hint[side], nil, p.pane)
	p.pane.OnHover = func(at sketch.Point) bool { return p.grip(at) != nil }
	p.pane.OnDragStart = func(at sketch.Point) { p.drag = p.grip(at) }
	p.pane.OnDrag = func(from, to sketch.Point) {
		from, to = p.frame.inPhoto(from, p.pane.Extent()), p.frame.inPhoto(to, p.pane.Extent())
		if p.drag != nil {
			p.drag(from, to)
		} else if p.frame.zoom > 1 {
			p.frame.centre = p.frame.centre.Sub(to.Sub(from))
			p.redraw()
		}
	}
	p.pane.OnScroll = func(at sketch.Point, notches float64) {
		before := p.frame.inPhoto(at, p.pane.Extent())
		p.frame.zoom = min(p.frame.zoom*math.Pow(1.4, notches), 60)
		if p.frame.centre = p.frame.centre.Add(before.Sub(p.frame.inPhoto(at, p.pane.Extent()))); p.frame.zoom <= 1 {
			p.frame = wholePhoto(region)
		}
		p.redraw()
	}
	return p
}

func (p *circlePane) circle() (centre sketch.Point, radius float64) {
	rig := p.v.joined.Rig()
	eye := rig.Eye(p.side)
	return sketch.At(eye.X, eye.Y), eye.Radius
}

// grip returns what dragging from a place does to the circle; nil for nothing.
func (p *circlePane) grip(at sketch.Point) func(from, to sketch.Point) {
	const reach = 9 // logical pixels
	centre, radius := p.circle()
	distance, scale := p.frame.inPhoto(at, p.pane.Extent()).Sub(centre).Norm(), p.frame.scale(p.pane.Extent())
	switch {
	case math.Abs(distance-radius) < reach*scale:
		return func(from, to sketch.Point) {
			p.v.holdCircle(p.side, func(c *stitch.Circle) { c.Radius += to.Sub(centre).Norm() - from.Sub(centre).Norm() })
		}
	case distance < 2*reach*scale, distance < radius && p.frame.zoom == 1:
		return func(from, to sketch.Point) {
			p.v.holdCircle(p.side, func(c *stitch.Circle) { c.X, c.Y = c.X+to.X-from.X, c.Y+to.Y-from.Y })
		}
	}
	return nil
}

func (p *circlePane) redraw() {
	picture, _ := p.v.fisheyes.Capture.Picture(p.side)
	centre, radius := p.circle()
	frame := p.frame
	p.pane.Paint(func(ctx context.Context, request viewport.Request) (viewport.Frame, error) {
		pixels := image.NewRGBA(image.Rectangle{Max: request.Size})
		canvas := sketch.NewRaster(pixels, request.Scale)
		extent := canvas.Size()
		err := picture.Resample(ctx, pixels, func(out sphere.Pixel) (sphere.Pixel, bool) {
			return sphere.Pixel(frame.inPhoto(sketch.Point(out).Mul(1/request.Scale), extent)), true
		})
		fillEmpty(pixels)
		scale := frame.scale(extent)
		middle, rim := centre.Sub(frame.centre).Mul(1/scale).Add(extent.Mul(0.5)), make([]sketch.Point, 720)
		for i := range rim {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(rim)))
			rim[i] = middle.Add(sketch.At(cos, sin).Mul(radius / scale))
		}
		sketch.Highlight(func(style sketch.Style) {
			canvas.Polygon(rim, style)
			for _, arm := range []sketch.Point{{X: 9}, {Y: 9}} {
				canvas.Polyline([]sketch.Point{middle.Sub(arm), middle.Add(arm)}, style)
			}
		})
		return viewport.Frame{Image: pixels}, err
	})
}

var leastStitchPane = fyne.NewSize(200, 120)

// fillEmpty gives a picture a dark grey behind it, on which a gap can be told from a shadow.
func fillEmpty(pixels *image.RGBA) {
	drawn := &image.RGBA{Pix: append([]byte(nil), pixels.Pix...), Stride: pixels.Stride, Rect: pixels.Rect}
	draw.Draw(pixels, pixels.Rect, image.NewUniform(color.Gray{Y: 52}), image.Point{}, draw.Src)
	draw.Draw(pixels, pixels.Rect, drawn, image.Point{}, draw.Over)
}

// captioned puts a title, a hint and perhaps some controls above a pane.
func captioned(title, hint string, controls, pane fyne.CanvasObject) fyne.CanvasObject {
	quiet := quietLabel(hint)
	quiet.Truncation = fyne.TextTruncateEllipsis
	heading := container.NewBorder(nil, nil, boldLabel(title), controls, quiet)
	return container.NewBorder(heading, nil, nil, nil, pane)
}

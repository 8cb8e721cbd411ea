package view

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"reflect"

	"github.com/golang/geo/r2"

	"plotsphere/scene"
	backend "plotsphere/scene/draw"
	"plotsphere/scene/render"
	"plotsphere/scene/sketch"
	"plotsphere/sphere"
)

const gutter = 2 // logical pixels between the panes

var backdrop = color.RGBA{20, 23, 24, 255}

// Painter paints panes. It keeps the last forest, so that a change to the overlays or the photo alone is cheap.
// One goroutine uses it at a time.
type Painter struct {
	frame  render.Frame
	forest *scene.Forest // in the frame; nil while that is incomplete
	view   render.View
	sheets [2]sheet // the last Picture reads the one while the next is painted
	next   int
	photo  *image.RGBA // before it is mixed with the forest
}

type sheet struct {
	image *image.RGBA
	hits  render.Hits
}

// Picture is painted panes. It stays valid until the second Paint after it has begun.
type Picture struct {
	Image *image.RGBA
	Rough bool // the forest was drawn in a hurry

	layout Layout
	size   sketch.Point // logical
	forest *render.Hits
	rods   []rodHandle
}

// PaneSize returns the logical size of one pane in a picture of that logical size.
func (l Layout) PaneSize(picture sketch.Point) sketch.Point {
	if l == SideBySide {
		picture.X = (picture.X - gutter) / 2
	}
	return picture
}

// InPane returns a place in the picture as a place in the pane that holds it.
func (l Layout) InPane(at, picture sketch.Point) sketch.Point {
	if l == SideBySide && at.X > picture.X/2 {
		at.X -= picture.X - l.PaneSize(picture).X
	}
	return at
}

// Paint paints the panes at a size in device pixels, scale of them to a logical one.
// In a hurry, a forest that is not drawn already is drawn at half size.
func (p *Painter) Paint(ctx context.Context, panes Panes, size image.Point, scale float64, hurry bool) (*Picture, error) {
	next := &p.sheets[p.next]
	if next.image == nil || next.image.Rect.Size() != size {
		next.image = image.NewRGBA(image.Rectangle{Max: size})
	}
	picture := &Picture{Image: next.image, layout: panes.Layout, size: sketch.At(float64(size.X), float64(size.Y)).Mul(1 / scale), forest: new(render.Hits)}
	width := max(1, int(panes.Layout.PaneSize(picture.size).X*scale+0.01))
	left, right := cutOut(next.image, image.Rect(0, 0, width, size.Y)), cutOut(next.image, image.Rect(size.X-width, 0, size.X, size.Y))
	o := Overlay{Panes: panes, camera: panes.camera(left.Rect.Size()), scale: scale, picture: picture}
	if panes.Layout != PhotoOnly {
		if err := p.drawForest(ctx, right, panes, hurry); err != nil {
			return nil, err
		}
		next.hits.Keep(&p.frame)
		picture.forest, picture.Rough = &next.hits, p.frame.Image.Rect != right.Rect
	}
	switch o.Virtual = true; panes.Layout {
	case Swipe, Blend:
		if err := p.mix(ctx, next.image, o); err != nil {
			return nil, err
		}
	case SideBySide, ForestOnly:
		o.draw(sketch.NewRaster(right, scale), panes.ForestCaption)
	}
	if panes.Layout == SideBySide || panes.Layout == PhotoOnly {
		draw.Draw(next.image, image.Rect(0, 0, max(width, size.X-width), size.Y), image.NewUniform(backdrop), image.Point{}, draw.Src)
		if err := panes.drawPhoto(ctx, left, o.camera, scale); err != nil {
			return nil, err
		}
		o.Virtual = false
		o.draw(sketch.NewRaster(left, scale), panes.PhotoCaption)
	}
	p.next = 1 - p.next
	return picture, nil
}

// cutOut returns a part of an image that shares its pixels but starts at (0, 0).
func cutOut(whole *image.RGBA, part image.Rectangle) *image.RGBA {
	return &image.RGBA{Pix: whole.Pix[whole.PixOffset(part.Min.X, part.Min.Y):], Stride: whole.Stride, Rect: image.Rectangle{Max: part.Size()}}
}

func (p Panes) drawPhoto(ctx context.Context, dst *image.RGBA, camera sphere.Camera, scale float64) error {
	if p.Photo.Picture == nil {
		canvas := sketch.NewRaster(dst, scale)
		letters := sketch.Type{Size: 14, Colour: sketch.Faded(white, 0.7), Align: sketch.Middle}
		for i, line := range linesOf(canvas, p.Notice, letters.Size) {
			canvas.Text(canvas.Size().Mul(0.5).Add(sketch.At(0, float64(i*lineHeight))), line, letters)
		}
		return nil
	}
	err := p.Photo.draw(ctx, dst, camera)
	for y := range dst.Rect.Dy() { // a gap in the sphere is transparent, and shows as black
		row := dst.Pix[y*dst.Stride:][:4*dst.Rect.Dx()]
		for alpha := 3; alpha < len(row); alpha += 4 {
			row[alpha] = 255
		}
	}
	if p.Develop != nil {
		p.Develop(dst)
	}
	return err
}

func (p *Painter) drawForest(ctx context.Context, dst *image.RGBA, panes Panes, hurry bool) error {
	view := panes.Style
	view.Camera, view.Rods = panes.camera(dst.Rect.Size()), panes.RodPlaces()
	drawn := func() bool { return p.forest == panes.Forest && reflect.DeepEqual(p.view, view) }
	if hurry && !drawn() {
		view.Camera = panes.camera(drawnSize(dst.Rect.Size(), true))
	}
	if !drawn() {
		p.forest = nil
		if err := render.Render(ctx, panes.Forest, view, &p.frame); err != nil {
			return err
		}
		p.forest, p.view = panes.Forest, view
	}
	return fill(ctx, dst, p.frame.Image, view.Camera.Projection)
}

// drawnSize returns the size at which a forest is rendered for a pane: in a hurry, half each way.
func drawnSize(pane image.Point, hurry bool) image.Point {
	if hurry {
		return pane.Add(image.Pt(1, 1)).Div(2)
	}
	return pane
}

// fill copies a frame into a pane, enlarging it if it is smaller.
func fill(ctx context.Context, dst, small *image.RGBA, projection sphere.Projection) error {
	if small.Rect == dst.Rect {
		draw.Draw(dst, dst.Rect, small, image.Point{}, draw.Src)
		return nil
	}
	across, down := float64(small.Rect.Dx())/float64(dst.Rect.Dx()), float64(small.Rect.Dy())/float64(dst.Rect.Dy())
	return sphere.NewPicture(small, projection).Resample(ctx, dst, func(p sphere.Pixel) (sphere.Pixel, bool) {
		return sphere.Pixel{X: p.X * across, Y: p.Y * down}, true
	})
}

// rodHandle is where, in either pane, a click takes hold of a rod.
type rodHandle struct {
	box r2.Rect
	rod int
}

// At returns what either pane shows at a place in the picture, in logical pixels.
// In the photo, that is what the virtual forest has there.
func (p *Picture) At(at sketch.Point) render.Hit {
	at = p.layout.InPane(at, p.size)
	for _, handle := range p.rods {
		if handle.box.ContainsPoint(at) {
			return render.Hit{Part: render.Rod, Index: handle.rod}
		}
	}
	return p.inForest(at)
}

func (p *Picture) inForest(at sketch.Point) render.Hit {
	pane := p.layout.PaneSize(p.size)
	return p.forest.At(at.X/pane.X, at.Y/pane.Y)
}

// DrawWith has a graphics card draw the forest from now on, as render.Frame.Card describes.
func (p *Painter) DrawWith(card backend.Backend) { p.frame.Card = card }

package view

import (
	"context"
	"fmt"
	"image"
	"image/draw"

	"plotsphere/scene/sketch"
	"plotsphere/sphere/work"
)

// mix lays the photo over the forest, which is already in the picture, and draws the marks over both.
func (p *Painter) mix(ctx context.Context, dst *image.RGBA, o Overlay) error {
	if p.photo == nil || p.photo.Rect != dst.Rect {
		p.photo = image.NewRGBA(dst.Rect)
	}
	draw.Draw(p.photo, dst.Rect, image.NewUniform(backdrop), image.Point{}, draw.Src)
	if err := o.drawPhoto(ctx, p.photo, o.camera, o.scale); err != nil {
		return err
	}
	share, canvas, caption := min(max(o.Share, 0), 1), sketch.NewRaster(dst, o.scale), o.PhotoCaption
	switch {
	case o.Layout == Swipe:
		draw.Draw(dst, image.Rect(0, 0, int(share*float64(dst.Rect.Dx())), dst.Rect.Dy()), p.photo, image.Point{}, draw.Src)
		drawDivider(canvas, share*canvas.Size().X)
		sketch.Tag(canvas, canvas.Size().Sub(sketch.At(8, 18)), o.ForestCaption, sketch.Type{Size: 12, Colour: white, Align: sketch.Right}, shade)
	case share == 0:
		caption = o.ForestCaption
	default:
		weight := int(share * 256)
		if err := work.Each(ctx, dst.Rect.Dy(), func(y int) {
			row := dst.Pix[y*dst.Stride:][:dst.Stride]
			for i, level := range p.photo.Pix[y*dst.Stride:][:len(row)] {
				row[i] = uint8((int(level)*weight + int(row[i])*(256-weight)) >> 8)
			}
		}); err != nil {
			return err
		}
		if share < 1 {
			caption = fmt.Sprintf("%s, %.0f%%  ·  %s", o.PhotoCaption, 100*share, o.ForestCaption)
		}
	}
	o.Virtual = false
	o.draw(canvas, caption)
	return nil
}

// Refitted returns the look that keeps things the same size when the panes change from one layout to another.
func (l Look) Refitted(from, to Layout) Look {
	picture := sketch.At(1000, 1000)
	return l.Zoomed(to.PaneSize(picture).Mul(0.5), to.PaneSize(picture), from.PaneSize(picture).X/to.PaneSize(picture).X)
}

// drawDivider draws the line of a swipe, with a grip.
func drawDivider(canvas sketch.Canvas, x float64) {
	grip := sketch.At(x, canvas.Size().Y/2)
	canvas.Polyline([]sketch.Point{sketch.At(x, 0), sketch.At(x, canvas.Size().Y)}, sketch.Style{Line: white, Width: 1.5})
	canvas.Disc(grip, 14, sketch.Style{Fill: shade, Line: white, Width: 1.5})
	for _, way := range []float64{-1, 1} {
		canvas.Polygon([]sketch.Point{grip.Add(sketch.At(9*way, 0)), grip.Add(sketch.At(3*way, -5)), grip.Add(sketch.At(3*way, 5))}, sketch.Style{Fill: white})
	}
}

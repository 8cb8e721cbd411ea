package studio

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/golang/geo/r2"

	"plotsphere/photos/view"
	"plotsphere/scene/sketch"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// Figures are laid out on a sheet of at least this size, so that a line of text is a thirtieth of a slide's height.
const (
	leastWidth, leastHeight = 960, 480
	textSize                = 18
	line                    = 27 // from one line of text to the next
	gap                     = 12
)

var (
	white = color.NRGBA{255, 255, 255, 255}
	dark  = color.NRGBA{A: 150} // under a bright line, so that it shows on any picture
	pink  = color.NRGBA{255, 90, 200, 255}
	blue  = color.NRGBA{90, 200, 255, 255}
)

// sheet is one figure as it is being painted.
type sheet struct {
	*Painter
	Request
	*Picture
	ctx      context.Context
	hurry    bool
	progress work.Progress
	canvas   sketch.Canvas
}

// panel is one picture on the sheet.
type panel struct {
	area  image.Rectangle // in the figure's pixels
	scale float64
	view  sphere.Camera                                           // its plot is the sphere; it has no projection on a map
	point func(State, sphere.Pixel) State                         // what a click does; nil for nothing
	turn  func(look view.Look, step, size sketch.Point) view.Look // what a drag does; if nil, the same as a click
	zoom  Key                                                     // what the wheel changes; Shown for nothing
}

func (s *sheet) text(at sketch.Point, text string, align sketch.Align) {
	s.canvas.Text(at, text, sketch.Type{Size: textSize, Colour: s.Palette.Ink, Align: align})
}

// body returns the room above the footer.
func (s *sheet) body() r2.Rect {
	return r2.RectFromPoints(sketch.At(gap, gap/3), s.canvas.Size().Sub(sketch.At(gap, line+gap/2)))
}

// footer writes the line under the figure, a little smaller if it would not fit.
func (s *sheet) footer(text string) {
	size := s.canvas.Size()
	fitting := min(textSize, math.Floor(textSize*(size.X-2*gap)/sketch.TextWidth(text, textSize)))
	s.canvas.Text(sketch.At(size.X/2, size.Y-(line+gap/2)/2), text, sketch.Type{Size: fitting, Colour: s.Palette.Ink, Align: sketch.Middle})
}

// rows lays panels out in the middle of a box, each with room for a caption above it.
// A panel is given by its width over its height. All rows are equally wide.
func rows(within r2.Rect, shapes ...[]float64) (boxes []r2.Rect) {
	// A row's height is linear in its width: (width - gaps) / total.
	totals, perWidth, fixed := make([]float64, len(shapes)), 0.0, 0.0
	for i, row := range shapes {
		for _, shape := range row {
			totals[i] += shape
		}
		perWidth, fixed = perWidth+1/totals[i], fixed+line-gap*float64(len(row)-1)/totals[i]
	}
	width := min(within.Size().X, (within.Size().Y-fixed)/perWidth)
	y := within.Center().Y - (width*perWidth+fixed)/2
	for i, row := range shapes {
		x, height := within.Center().X-width/2, (width-gap*float64(len(row)-1))/totals[i]
		for _, shape := range row {
			boxes = append(boxes, r2.RectFromPoints(sketch.At(x, y+line), sketch.At(x+shape*height, y+line+height)))
			x += shape*height + gap
		}
		y += line + height
	}
	return boxes
}

// open captions a box, and returns its panel for the caller to give a view.
func (s *sheet) open(box r2.Rect, caption string) panel {
	s.text(sketch.At(box.X.Lo, box.Y.Lo-line/2+1), caption, sketch.Left)
	pixel := func(p sketch.Point) image.Point {
		return image.Pt(int(math.Round(p.X*s.scale)), int(math.Round(p.Y*s.scale)))
	}
	return panel{area: image.Rectangle{pixel(box.Lo()), pixel(box.Hi())}, scale: s.scale}
}

func (p panel) size() image.Point { return p.area.Size() }

// box returns the panel's outline for its own pen.
func (p panel) box() r2.Rect {
	return r2.RectFromPoints(sketch.Point{}, sketch.At(float64(p.size().X), float64(p.size().Y)).Mul(1/p.scale))
}

func (p panel) blank() *image.RGBA { return image.NewRGBA(image.Rectangle{Max: p.size()}) }

// place lays a panel's pixels on the sheet.
func (s *sheet) place(p panel, pixels *image.RGBA) {
	draw.Draw(s.Image, p.area, pixels, image.Point{}, draw.Over)
	s.panels = append(s.panels, p)
}

// pen returns what draws over a panel that has been placed, and not beyond it.
func (s *sheet) pen(p panel) pen {
	part := &image.RGBA{Pix: s.Image.Pix[s.Image.PixOffset(p.area.Min.X, p.area.Min.Y):], Stride: s.Image.Stride, Rect: image.Rectangle{Max: p.size()}}
	return pen{sketch.NewRaster(part, p.scale), p}
}

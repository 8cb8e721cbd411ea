// Package sketch draws flat shapes and text, as pixels or as SVG, for diagrams and overlays.
package sketch

import (
	"image/color"
	"math"

	"github.com/golang/geo/r2"
)

// Point is a place on a canvas: x to the right, y down. Lengths are in logical pixels.
type Point = r2.Point

// Style says how a shape is painted. A transparent colour paints nothing.
type Style struct {
	Fill, Line color.NRGBA
	Width      float64 // of the line
}

// Align says which point of a line of text stands at its position.
type Align float64

// The alignments. Text is always centred vertically.
const (
	Left   Align = 0
	Middle Align = 0.5
	Right  Align = 1
)

// Type says how text is set.
type Type struct {
	Size   float64
	Colour color.NRGBA
	Align  Align
}

// Canvas is something to draw on.
type Canvas interface {
	Size() Point
	Polygon(corners []Point, style Style)
	Polyline(points []Point, style Style)
	Disc(centre Point, radius float64, style Style)
	Text(at Point, text string, typ Type)
}

// At returns the point (x, y).
func At(x, y float64) Point { return Point{X: x, Y: y} }

// Box draws a rectangle, with corners rounded by radius.
func Box(canvas Canvas, box r2.Rect, radius float64, style Style) {
	const steps = 4
	var outline []Point
	for corner, centre := range box.ExpandedByMargin(-radius).Vertices() {
		for step := range steps + 1 {
			sin, cos := math.Sincos((float64(corner+2) + float64(step)/steps) * math.Pi / 2)
			outline = append(outline, centre.Add(At(cos, sin).Mul(radius)))
		}
	}
	canvas.Polygon(outline, style)
}

// Tag draws a line of text on a rounded plate, and returns the plate's box.
// The alignment places the plate.
func Tag(canvas Canvas, at Point, text string, typ Type, plate color.NRGBA) r2.Rect {
	size := TagSize(text, typ.Size)
	at.X += size.X * float64(Middle-typ.Align)
	box := r2.RectFromCenterSize(at, size)
	Box(canvas, box, typ.Size/3, Style{Fill: plate})
	typ.Align = Middle
	canvas.Text(at, text, typ)
	return box
}

// TagSize returns the size of the plate under a text of that size.
func TagSize(text string, size float64) Point { return At(TextWidth(text, size)+size, size*1.6) }

// Faded returns a colour with its opacity, from 0 to 1, replaced.
func Faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(opacity * 255)
	return c
}

// Selection is the colour of whatever is selected.
var Selection = color.NRGBA{255, 214, 64, 255}

// Highlight draws a selection's outline twice, bright over dark, so that it shows on any picture.
func Highlight(draw func(Style)) {
	draw(Style{Line: color.NRGBA{A: 130}, Width: 3.2})
	draw(Style{Line: Selection, Width: 1.5})
}

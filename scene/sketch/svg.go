package sketch

import (
	"fmt"
	"image"
	"image/color"
	"io"

	svg "github.com/ajstarks/svgo/float"
)

// WriteSVG writes what draw draws as an SVG document of that size, with scale of its pixels to a logical one.
func WriteSVG(w io.Writer, size image.Point, scale float64, draw func(Canvas) error) error {
	document, logical := svg.New(w), At(float64(size.X), float64(size.Y)).Mul(1/scale)
	document.Startview(float64(size.X), float64(size.Y), 0, 0, logical.X, logical.Y)
	document.Gstyle("font-family:'Go Medium',sans-serif;stroke-linejoin:round;stroke-linecap:round")
	err := draw(vector{document, logical})
	document.Gend()
	document.End()
	return err
}

type vector struct {
	document *svg.SVG
	size     Point
}

func (v vector) Size() Point { return v.size }

func (v vector) Polygon(corners []Point, style Style) {
	if len(corners) == 0 {
		return
	}
	x, y := columns(corners)
	v.document.Polygon(x, y, css(style))
}

func (v vector) Polyline(points []Point, style Style) {
	if len(points) == 0 { // svgo panics on none
		return
	}
	x, y := columns(points)
	v.document.Polyline(x, y, css(Style{Line: style.Line, Width: style.Width}))
}

func (v vector) Disc(centre Point, radius float64, style Style) {
	v.document.Circle(centre.X, centre.Y, radius, css(style))
}

func (v vector) Text(at Point, text string, typ Type) {
	anchor := map[Align]string{Left: "start", Middle: "middle", Right: "end"}[typ.Align]
	v.document.Text(at.X, at.Y+typ.Size*baselineDrop, text, fmt.Sprintf("%s;font-size:%gpx;text-anchor:%s", paint("fill", typ.Colour), typ.Size, anchor))
}

func columns(points []Point) (x, y []float64) {
	for _, p := range points {
		x, y = append(x, p.X), append(y, p.Y)
	}
	return x, y
}

func css(style Style) string {
	if style.Line.A == 0 {
		return paint("fill", style.Fill)
	}
	return fmt.Sprintf("%s;%s;stroke-width:%.2f", paint("fill", style.Fill), paint("stroke", style.Line), style.Width)
}

// Hex returns a colour as the web writes it, without its opacity.
func Hex(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func paint(property string, c color.NRGBA) string {
	switch opaque := property + ":" + Hex(c); c.A {
	case 0:
		return property + ":none"
	case 255:
		return opaque
	default:
		return fmt.Sprintf("%s;%s-opacity:%.2f", opaque, property, float64(c.A)/255)
	}
}

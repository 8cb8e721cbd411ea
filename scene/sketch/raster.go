package sketch

import (
	"image"
	"math"
	"sync"

	"git.sr.ht/~sbinet/gg"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
)

var typeface = sync.OnceValue(func() *opentype.Font {
	parsed, err := opentype.Parse(gomedium.TTF)
	if err != nil {
		panic(err) // the font is compiled in
	}
	return parsed
})

func newFace(size float64) font.Face {
	face, err := opentype.NewFace(typeface(), &opentype.FaceOptions{Size: size, DPI: 72})
	if err != nil {
		panic(err) // any size is valid
	}
	return face
}

// TextWidth returns the length of a line of text of that size.
func TextWidth(text string, size float64) float64 {
	return float64(font.MeasureString(newFace(size), text)) / 64
}

// Raster is a Canvas over pixels.
type Raster struct {
	context *gg.Context
	scale   float64
	faces   map[float64]font.Face
}

// NewRaster draws into pixels, which start at (0, 0), with scale of them to a logical pixel.
func NewRaster(pixels *image.RGBA, scale float64) *Raster {
	return &Raster{gg.NewContextForRGBA(pixels), scale, map[float64]font.Face{}}
}

// Size implements Canvas.
func (r *Raster) Size() Point {
	return At(float64(r.context.Width()), float64(r.context.Height())).Mul(1 / r.scale)
}

// Polygon implements Canvas.
func (r *Raster) Polygon(corners []Point, style Style) {
	r.trace(corners)
	r.context.ClosePath()
	r.paint(style)
}

// Polyline implements Canvas.
func (r *Raster) Polyline(points []Point, style Style) {
	r.trace(points)
	r.paint(Style{Line: style.Line, Width: style.Width})
}

// Disc implements Canvas.
func (r *Raster) Disc(centre Point, radius float64, style Style) {
	// This many sides keep within a tenth of a pixel, and are far quicker than curves for a map of small crowns.
	sides := min(max(int(7*math.Sqrt(radius*r.scale)), 6), 360)
	corners := make([]Point, sides)
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
		corners[i] = centre.Add(At(cos, sin).Mul(radius))
	}
	r.Polygon(corners, style)
}

// Text implements Canvas.
func (r *Raster) Text(at Point, text string, typ Type) {
	if r.faces[typ.Size] == nil {
		r.faces[typ.Size] = newFace(typ.Size * r.scale)
	}
	r.context.SetFontFace(r.faces[typ.Size])
	r.context.SetColor(typ.Colour)
	left := at.X - float64(typ.Align)*TextWidth(text, typ.Size)
	r.context.DrawString(text, math.Round(left*r.scale), math.Round((at.Y+typ.Size*baselineDrop)*r.scale))
}

// baselineDrop centres capitals and digits on a text's position, in ems.
const baselineDrop = 0.36

func (r *Raster) trace(points []Point) {
	const reach = 1 << 15 // the rasteriser walks every row up to a point, on the canvas or not
	for _, p := range points {
		r.context.LineTo(min(max(p.X*r.scale, -reach), reach), min(max(p.Y*r.scale, -reach), reach))
	}
}

func (r *Raster) paint(style Style) {
	if style.Fill.A > 0 {
		r.context.SetColor(style.Fill)
		r.context.FillPreserve()
	}
	if style.Line.A > 0 {
		r.context.SetColor(style.Line)
		r.context.SetLineWidth(style.Width * r.scale)
		r.context.StrokePreserve()
	}
	r.context.ClearPath()
}

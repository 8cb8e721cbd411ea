package calliper

import (
	"context"
	"image"
	"math"

	"plotsphere/sphere"
)

// tone is a colour: red, green and blue, or what surface makes of them.
type tone = sphere.Vec

const darkness = 14 // codes that are added before a logarithm, to keep the noise in the shadows small

// surface returns lightness, red against green, and yellow against blue, in logarithms: a fleck of sun moves mainly the first.
func surface(rgb tone) tone {
	r, g, b := math.Log(rgb.X+darkness), math.Log(rgb.Y+darkness), math.Log(rgb.Z+darkness)
	return tone{X: 0.7 * (0.3*r + 0.55*g + 0.15*b), Y: 2.2 * (r - g), Z: 0.9 * ((r+g)/2 - b)}
}

// site is the place in a sphere that was clicked.
type site struct {
	picture       *sphere.Picture
	photoFromPlot sphere.Rotation
	azimuth, rise float64 // radians, and the elevation's tangent
	metre         float64 // the rise that a metre of the stem takes up
	finest        float64 // radians in a pixel of the sphere
	// strict takes any line for the end of the bark. That finds a stem in front of another, but would
	// cut one with a sunlit side at the shadow, so what it finds needs the proof of a notch.
	strict bool
}

// inPicture returns the pixel at some radians to the right of the click, and some fall below it. A leaning stem is straight in those.
func (s *site) inPicture(from sphere.Pixel) (sphere.Pixel, bool) {
	sin, cos := math.Sincos(s.azimuth + from.X)
	return s.picture.Projection().Pixel(s.photoFromPlot.Apply(sphere.Vec{X: sin, Y: cos, Z: s.rise - from.Y}))
}

// row is one level of a strip: the picture along a stem, straightened so that both its edges are columns.
type row struct {
	level
	middle, pixel float64 // the azimuth from the click's at its middle, and the width of a column
	rgb           []tone
	grain         []float64 // the mean change from each line of pixels to the next, in codes
}

func (r *row) column(azimuth float64) float64 {
	return (azimuth-r.middle)/r.pixel + float64(len(r.rgb))/2
}

// crossing returns the column in which a curve crosses the row.
func (r *row) crossing(c curve) float64 { return r.column(c.at(r.level)) }

// stretch is a part of a stem and the height of its rows, in metres from the click.
type stretch struct{ low, high, step float64 }

// strip cuts a stretch out along a guide, from the bottom up. It reaches some pixels to either side of the guide's axis.
func (s *site) strip(ctx context.Context, guide outline, part stretch, pixel, reach float64) ([]row, error) {
	columns, rows := 2*int(reach), make([]row, int(math.Round((part.high-part.low)/part.step)))
	lines, axis := min(max(int(part.step*s.metre/pixel+0.5), 1), 40), guide.axis()
	rowAt := func(y float64) row {
		l := levelAt(part.low + part.step*y)
		return row{level: l, middle: axis.at(l), pixel: pixel * max(0.5, (guide[1].at(l)-guide[0].at(l))/guide.width())}
	}
	pixels := image.NewRGBA(image.Rect(0, 0, columns, len(rows)*lines))
	if err := s.picture.Resample(ctx, pixels, func(at sphere.Pixel) (sphere.Pixel, bool) {
		r := rowAt(at.Y / float64(lines))
		return s.inPicture(sphere.Pixel{X: r.middle + (at.X-float64(columns)/2)*r.pixel, Y: -r.height * s.metre})
	}); err != nil {
		return nil, err
	}
	for i := range rows {
		r := rowAt(float64(i) + 0.5)
		r.rgb, r.grain = make([]tone, columns), make([]float64, columns)
		for y := i * lines; y < (i+1)*lines; y++ {
			for x := range columns {
				c, before := pixels.RGBAAt(x, y), pixels.RGBAAt(x, max(y-1, 0))
				r.rgb[x] = r.rgb[x].Add(tone{X: float64(c.R), Y: float64(c.G), Z: float64(c.B)}.Mul(1 / float64(lines)))
				r.grain[x] += math.Abs(float64(c.G)-float64(before.G)) / float64(lines)
			}
		}
		rows[i] = r
	}
	return rows, nil
}

// at returns an element, or the one at the nearer end.
func at[T any](values []T, i int) T { return values[min(max(i, 0), len(values)-1)] }

package stems

import (
	"context"
	"image"
	"math"

	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// Colour is lightness, red against green, and yellow against blue. All are logarithmic, so that
// a fleck of sun moves only the first, and scaled so that a step of 0.1 is about as telling in each.
type Colour [3]float32

var logLevel = func() (table [256]float32) {
	for level := range table {
		table[level] = float32(math.Log(float64(level) + 14)) // the offset keeps noise in the shadows small
	}
	return table
}()

func colourOf(r, g, b uint8) Colour {
	light, warm, yellow := opponents(logLevel[r], logLevel[g], logLevel[b])
	return Colour{light, warm, yellow}
}

func opponents(red, green, blue float32) (light, warm, yellow float32) {
	return 0.3*red + 0.55*green + 0.15*blue, 2.2 * (red - green), 0.9 * (0.5*(red+green) - blue)
}

// Plus returns the sum of two colours.
func (c Colour) Plus(o Colour) Colour { return Colour{c[0] + o[0], c[1] + o[1], c[2] + o[2]} }

// Times returns a share of a colour.
func (c Colour) Times(share float32) Colour { return Colour{c[0] * share, c[1] * share, c[2] * share} }

// Distance says how unlike two colours are as surfaces: lightness counts for half, since light varies.
func (c Colour) Distance(o Colour) float64 {
	return float64(length((c[0]-o[0])/2, c[1]-o[1], c[2]-o[2]))
}

// band is a levelled strip of the sphere, azimuth across and elevation down.
type band struct {
	pixels    *image.RGBA
	w, h      int
	left, top float64 // radians, of its corner
	pixel     float64 // radians
}

// newBand resamples the part of a sphere between two azimuths and two elevations. The azimuths may span more than a turn.
func newBand(ctx context.Context, picture *sphere.Picture, plotFromPhoto sphere.Rotation, left, right, low, high, pixel sphere.Angle) (*band, error) {
	b := &band{w: int((right - left) / pixel), h: int((high - low) / pixel), left: left.Radians(), top: high.Radians(), pixel: pixel.Radians()}
	b.pixels = image.NewRGBA(image.Rect(0, 0, b.w, b.h))
	view := sphere.Equirect{
		Size: b.pixels.Rect.Size(), Full: sphere.Pixel{X: 2 * math.Pi / b.pixel, Y: math.Pi / b.pixel},
		Offset: sphere.Pixel{X: (math.Pi + b.left) / b.pixel, Y: (math.Pi/2 - b.top) / b.pixel},
	}
	return b, picture.View(ctx, b.pixels, view, plotFromPhoto.Inverse())
}

// pixelOf returns the angle of a pixel at a picture's horizon.
func pixelOf(picture *sphere.Picture) sphere.Angle {
	centre := sphere.Centre(picture.Projection().Bounds())
	here, _ := picture.Projection().Direction(centre)
	beside, _ := picture.Projection().Direction(sphere.Pixel{X: centre.X + 1, Y: centre.Y})
	return here.Angle(beside)
}

func (b *band) azimuth(x float64) float64   { return b.left + x*b.pixel }
func (b *band) elevation(y float64) float64 { return b.top - y*b.pixel }
func (b *band) column(azimuth float64) float64 {
	return (azimuth - b.left) / b.pixel
}
func (b *band) row(elevation float64) float64 { return (b.top - elevation) / b.pixel }

// mean returns the colour of a run of pixels in a row. Beyond the band, its border goes on.
func (b *band) mean(from, to float64, y int) Colour {
	first := min(max(int(from), 0), b.w-1)
	last := min(max(int(to), first), b.w-1)
	row := b.pixels.Pix[min(max(y, 0), b.h-1)*b.pixels.Stride:]
	var red, green, blue, n int
	for x := first; x <= last; x += 1 + (last-first)/8 {
		red, green, blue, n = red+int(row[4*x]), green+int(row[4*x+1]), blue+int(row[4*x+2]), n+1
	}
	return colourOf(uint8(red/n), uint8(green/n), uint8(blue/n))
}

// halved returns the band at half its size.
func (b *band) halved(ctx context.Context) (*band, error) {
	half := &band{w: b.w / 2, h: b.h / 2, left: b.left, top: b.top, pixel: 2 * b.pixel}
	half.pixels = image.NewRGBA(image.Rect(0, 0, half.w, half.h))
	return half, work.Each(ctx, half.h, func(y int) {
		upper, lower := b.pixels.Pix[2*y*b.pixels.Stride:], b.pixels.Pix[(2*y+1)*b.pixels.Stride:]
		out := half.pixels.Pix[y*half.pixels.Stride:][:4*half.w]
		for i := 0; i < len(out); i += 4 {
			u, l := upper[2*i:2*i+8], lower[2*i:2*i+8]
			for c := range 3 {
				out[i+c] = uint8((int(u[c]) + int(u[c+4]) + int(l[c]) + int(l[c+4]) + 2) / 4)
			}
		}
	})
}

package stems

import (
	"context"
	"image"
	"math"

	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// band is a levelled strip of the sphere, azimuth across and elevation down.
type band struct {
	pixels    *image.RGBA
	w, h      int
	left, top float64 // radians, of its corner
	pixel     float64 // radians
}

// newBand resamples the part of a sphere between two azimuths and two elevations. The azimuths may span more than a turn.
func newBand(ctx context.Context, picture *sphere.Picture, plotFromPhoto sphere.Rotation, left, right, low, high, pixel sphere.Angle) (*band, error) {
	b := &band{w: max(int((right-left)/pixel), 1), h: max(int((high-low)/pixel), 1), left: left.Radians(), top: high.Radians(), pixel: pixel.Radians()}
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

// black reports whether a pixel shows nothing, as those beyond a cropped sphere do.
func (b *band) black(x, y int) bool {
	c := b.pixels.RGBAAt(x, y)
	return max(c.R, c.G, c.B) < 3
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
			for c := range 4 {
				out[i+c] = uint8((int(u[c]) + int(u[c+4]) + int(l[c]) + int(l[c+4]) + 2) / 4)
			}
		}
	})
}

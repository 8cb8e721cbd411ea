package calliper

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/disintegration/imaging"

	"plotsphere/sphere"
)

// A close-up is a picture of a clicked stem, stretched until it is upright and of a standard size. These are its pixels.
const (
	Columns = 64
	Rows    = 160 // the click is in the middle
	Across  = 24  // the stem's width
	ToFoot  = 50  // from the click down
)

// CloseUp says where a close-up lies on a plane whose x is to the right and whose y is down.
type CloseUp struct {
	Click, Step sphere.Pixel // Step is the size of a pixel; a negative X mirrors the picture
	Shear       float64      // the x that its middle moves for each y
}

// Place returns the place on the plane of one in the close-up.
func (c CloseUp) Place(x, y float64) sphere.Pixel {
	down := (y - Rows/2) * c.Step.Y
	return sphere.Pixel{X: c.Click.X + (x-Columns/2)*c.Step.X + down*c.Shear, Y: c.Click.Y + down}
}

// Cut resamples the close-up from a picture, one of whose pixels takes up some of the plane.
func (c CloseUp) Cut(ctx context.Context, picture *sphere.Picture, pixel float64, inPicture func(sphere.Pixel) (sphere.Pixel, bool)) (*image.RGBA, error) {
	// Samples are about square, or the longer side of a pixel would blur the shorter.
	sample := max(pixel, min(math.Abs(c.Step.X), c.Step.Y)/2)
	across, down := math.Ceil(min(math.Abs(c.Step.X)/sample, 8)), math.Ceil(min(c.Step.Y/sample, 8))
	fine := image.NewRGBA(image.Rect(0, 0, Columns*int(across), Rows*int(down)))
	err := picture.Resample(ctx, fine, func(at sphere.Pixel) (sphere.Pixel, bool) { return inPicture(c.Place(at.X/across, at.Y/down)) })
	return (*image.RGBA)(imaging.Resize(fine, Columns, Rows, imaging.Box)), err
}

// MarkClick shows the network which stem of a close-up is meant, in a colour that no forest has.
func MarkClick(closeUp *image.RGBA) {
	dot := image.Rect(Columns/2-1, Rows/2-1, Columns/2+1, Rows/2+1).Add(closeUp.Rect.Min)
	draw.Draw(closeUp, dot, image.NewUniform(color.RGBA{255, 0, 255, 255}), image.Point{}, draw.Src)
}

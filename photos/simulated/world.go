package simulated

import (
	"context"
	"image"
	"math"
	"slices"

	"plotsphere/scene"
	"plotsphere/scene/render"
	"plotsphere/sphere"
)

// World is something to photograph.
type World interface {
	// See returns a new picture of what a camera sees.
	See(ctx context.Context, camera sphere.Camera) (*image.RGBA, error)
}

// Forest is a virtual forest with its undergrowth and surroundings. It keeps its shadows from one
// picture to the next, so one goroutine uses it at a time.
type Forest struct {
	*scene.Forest
	Style render.View // its light and season
	frame render.Frame
}

// See implements World.
func (f *Forest) See(ctx context.Context, camera sphere.Camera) (*image.RGBA, error) {
	view := f.Style
	view.Camera, view.Plants, view.Surroundings, view.ColourOnly = camera, true, true, true
	if err := render.Render(ctx, f.Forest, view, &f.frame); err != nil {
		return nil, err
	}
	picture := *f.frame.Image
	picture.Pix = slices.Clone(picture.Pix)
	return &picture, nil
}

// Backdrop is a photo on the inside of a ball. Everything in it has the parallax of the ball's wall.
type Backdrop struct {
	Picture         *sphere.Picture
	PictureFromPlot sphere.Rotation
	Centre          sphere.Vec
	Radius          float64 // metres; the camera must be inside
}

// See implements World.
func (b Backdrop) See(ctx context.Context, camera sphere.Camera) (*image.RGBA, error) {
	picture, from := image.NewRGBA(image.Rectangle{Max: camera.Projection.Bounds()}), camera.Position.Sub(b.Centre)
	return picture, b.Picture.Resample(ctx, picture, func(p sphere.Pixel) (sphere.Pixel, bool) {
		ray, seen := camera.Ray(p)
		if !seen {
			return sphere.Pixel{}, false
		}
		along := from.Dot(ray)
		wall := from.Add(ray.Mul(math.Sqrt(along*along+b.Radius*b.Radius-from.Norm2()) - along))
		return b.Picture.Projection().Pixel(b.PictureFromPlot.Apply(wall))
	})
}

package render

import (
	"context"
	"errors"
	"fmt"

	"plotsphere/scene"
	"plotsphere/scene/draw"
	"plotsphere/sphere"
)

// MaxPixels is the size of the largest picture.
const MaxPixels = 250_000_000

// Render draws a view of a forest into a frame, at the size of the view's projection.
// After an error the frame's picture is incomplete, but the frame can be used again.
func Render(ctx context.Context, forest *scene.Forest, view View, frame *Frame) error {
	return frame.render(ctx, forest, &planner{View: view})
}

func (f *Frame) render(ctx context.Context, forest *scene.Forest, p *planner) error {
	size := p.Camera.Projection.Bounds()
	if size.X < 1 || size.Y < 1 || float64(size.X)*float64(size.Y) > MaxPixels {
		return fmt.Errorf("cannot render %dx%d pixels; choose a size from 1 pixel to %d Mpixel", size.X, size.Y, MaxPixels/1_000_000)
	}
	// Single precision holds a millimetre for some kilometres, and nothing at all much farther out.
	if !(p.Camera.Position.Norm() < 1e6) {
		return errors.New("the camera is more than 1000 km from the plot; check its position and unit")
	}
	f.prepare(forest, &p.View)
	err := p.begin(ctx, f)
	if err != nil {
		return err
	}
	if pinhole, ok := p.Camera.Projection.(sphere.Perspective); ok {
		camera := draw.Camera{
			Position: p.Camera.Position, PlotFromCamera: p.Camera.PlotFromCamera,
			Size: size, Focal: pinhole.Focal, Axis: sphere.Centre(size),
		}
		err = f.draw(ctx, p, camera, draw.Target{Colour: f.Image.Pix, Distance: f.Distance, Tags: f.tags})
	} else {
		err = f.drawThroughCube(ctx, p)
	}
	if err != nil {
		return err
	}
	return f.listTrees(ctx)
}

// draw writes the list for one pinhole camera and draws it.
func (f *Frame) draw(ctx context.Context, p *planner, camera draw.Camera, target draw.Target) error {
	if err := p.write(ctx, camera, &f.list); err != nil {
		return err
	}
	samples := 2
	if p.Quality == Fast {
		samples = 1
	}
	if f.Card != nil && f.Card.Draw(ctx, &f.list, samples, target) == nil {
		return nil
	}
	return f.drawer.Draw(ctx, &f.list, samples, target)
}

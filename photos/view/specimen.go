package view

import (
	"context"
	"fmt"
	"image"

	"plotsphere/photos/imagefile"
	"plotsphere/scene/render"
	"plotsphere/scene/sketch"
	"plotsphere/sphere"
)

// Orbit is where a single tree is seen from: always facing it, from a bearing and a distance.
type Orbit struct {
	Heading, Pitch sphere.Angle // of the gaze
	Distance       float64      // metres from the middle of the tree
}

// DefaultOrbit shows the whole tree, with the sun behind the observer.
var DefaultOrbit = Orbit{Heading: 20 * sphere.Degree, Pitch: 4 * sphere.Degree, Distance: 1.55 * render.SpecimenHeight}

// Moved returns the orbit after turns of the gaze, and with its distance multiplied.
func (o Orbit) Moved(right, up sphere.Angle, factor float64) Orbit {
	return Orbit{o.Heading + right, min(max(o.Pitch+up, -85*sphere.Degree), 85*sphere.Degree), min(max(o.Distance*factor, 1), 120)}
}

// Camera returns the camera, which stays above the ground.
func (o Orbit) Camera(size image.Point) sphere.Camera {
	middle := sphere.Vec{Z: render.SpecimenHeight / 2}
	eye := middle.Sub(sphere.Toward(o.Heading, o.Pitch).Mul(o.Distance))
	eye.Z = max(eye.Z, 0.5)
	return sphere.Camera{
		Position: eye, PlotFromCamera: sphere.Facing(middle.Sub(eye)).WorldFromCamera(),
		Projection: sphere.Perspective{Size: size, Focal: 1.25 * float64(min(size.X, size.Y))},
	}
}

// PaintSpecimen paints a single tree with its caption, in a hurry at half size. frame keeps the grown tree.
func PaintSpecimen(ctx context.Context, frame *render.Frame, specimen render.Specimen, style render.View, orbit Orbit, size image.Point, scale float64, hurry bool) (*image.RGBA, error) {
	style.Camera, style.ColourOnly = orbit.Camera(drawnSize(size, hurry)), true
	if err := specimen.Render(ctx, style, frame); err != nil {
		return nil, err
	}
	pixels := image.NewRGBA(image.Rectangle{Max: size})
	if err := fill(ctx, pixels, frame.Image, style.Camera.Projection); err != nil {
		return nil, err
	}
	drawCaption(sketch.NewRaster(pixels, scale), fmt.Sprintf("%s · %d generations", specimen.Form, specimen.Generations))
	return pixels, nil
}

// SaveSpecimen writes a picture of a single tree.
func SaveSpecimen(ctx context.Context, path string, specimen render.Specimen, style render.View, orbit Orbit, size image.Point) error {
	if err := CheckSize(size); err != nil {
		return err
	}
	pixels, err := PaintSpecimen(ctx, new(render.Frame), specimen, style, orbit, size, pageScale(size), false)
	if err != nil {
		return err
	}
	return imagefile.Save(path, pixels, imagefile.Metadata{})
}

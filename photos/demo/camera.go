package demo

import (
	"context"
	"image"
	"math"
	"time"

	"plotsphere/photos"
	"plotsphere/photos/imagefile"
	"plotsphere/scene"
	"plotsphere/scene/render"
	"plotsphere/sphere"
)

// The simulated lens.
const (
	circleDiameter = 1760 // pixels
	fieldOfView    = 190 * sphere.Degree
)

// frontFromBack is the turn between the two photos, which is a little off.
var frontFromBack = sphere.Pose{Heading: 180.7 * sphere.Degree, Pitch: -0.4 * sphere.Degree, Roll: 0.5 * sphere.Degree}.WorldFromCamera()

// camera is one fish-eye camera that is turned by hand for the second photo, the iPIX way.
type camera struct {
	forest *scene.Forest
	frame  render.Frame
}

// shoot writes the front and the back photo. The second is exposed a little longer.
func (c *camera) shoot(ctx context.Context, eye sphere.Vec, plotFromFront sphere.Rotation, taken time.Time, paths []string) error {
	size := image.Pt(circleDiameter+160, circleDiameter+40)
	lens := sphere.NewFisheye(size, sphere.Circle{Centre: sphere.Centre(size), Radius: circleDiameter / 2}, sphere.Equidistant, fieldOfView)
	for side, plotFromCamera := range []sphere.Rotation{plotFromFront, plotFromFront.Mul(frontFromBack)} {
		view := render.View{
			Camera: sphere.Camera{Position: eye, PlotFromCamera: plotFromCamera, Projection: lens},
			Plants: true, Surroundings: true, ColourOnly: true,
		}
		if err := render.Render(ctx, c.forest, view, &c.frame); err != nil {
			return err
		}
		expose(c.frame.Image, 0.25*float64(side))
		tags := imagefile.Metadata{Taken: taken.Add(time.Duration(side) * 20 * time.Second), Make: "Plotsphere", Model: photos.SimulatedCamera}
		if err := imagefile.Save(paths[side], c.frame.Image, tags); err != nil {
			return err
		}
	}
	return nil
}

// expose brightens a picture by that many stops.
func expose(pixels *image.RGBA, stops float64) {
	var curve [256]uint8
	for level := range curve {
		curve[level] = uint8(min(255, math.Round(float64(level)*math.Exp2(stops/2.2))))
	}
	for i, level := range pixels.Pix {
		pixels.Pix[i] = curve[level]
	}
}

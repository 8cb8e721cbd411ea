package demo

import (
	"context"
	"image"

	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/scene/render"
	"plotsphere/sphere"
)

// Poster returns a picture of the demo's stand, for the start page.
func Poster(ctx context.Context, size image.Point) (*image.RGBA, error) {
	stand, from := Plot(), stations[0]
	gaze := sphere.Pose{Heading: sphere.Degrees(from.pose.Heading), Pitch: 14 * sphere.Degree}
	var frame render.Frame
	err := render.Render(ctx, scene.New(stand, stand.Latest()), render.View{
		Camera: sphere.Camera{
			Position: stand.Above(from.at, from.lensHeight), PlotFromCamera: gaze.WorldFromCamera(),
			Projection: sphere.Perspective{Size: size, Focal: 0.8 * float64(size.Y)},
		},
		Light: render.Light{Mist: 0.2}, Plants: true, Surroundings: true, ColourOnly: true,
		Rods: []plot.Point{stations[1].at, stations[2].at},
	}, &frame)
	return frame.Image, err
}

package export

import (
	"bytes"
	"context"
	"encoding/base64"
	"image"
	"image/jpeg"

	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/scene/render"
	"plotsphere/sphere"
)

// skyFaces returns the clouded sky as data addresses, by the names of a VRML97 background's faces.
func skyFaces(ctx context.Context) (map[string]string, error) {
	const side, aboveTheMist = 512, 100_000 // from that many metres up, no ground shows
	bare := &plot.Plot{Terrain: plot.FlatTerrain(0), Censuses: []plot.Census{{}}}
	forest, faces := scene.New(bare, bare.Latest()), map[string]string{}
	var frame render.Frame
	for _, face := range CubeFaces {
		camera := sphere.Camera{
			Position: up.Mul(aboveTheMist), PlotFromCamera: face.Pose.WorldFromCamera(), Projection: sphere.NewPerspective(image.Pt(side, side), 90*sphere.Degree),
		}
		if err := render.Render(ctx, forest, render.View{Camera: camera, Quality: render.Fast}, &frame); err != nil {
			return nil, err
		}
		var file bytes.Buffer
		if err := jpeg.Encode(&file, frame.Image, &jpeg.Options{Quality: 88}); err != nil {
			return nil, err
		}
		// view3dscene tells data addresses apart only by what comes before the data, and knows no other parameter.
		faces[face.Name] = "data:image/jpeg;charset=" + face.Name + ";base64," + base64.StdEncoding.EncodeToString(file.Bytes())
	}
	return faces, nil
}

// CubeFaces are the six views of a cube map, with the front to the plot's north.
// The top's lower edge and the bottom's upper edge meet the front.
var CubeFaces = []struct {
	Name string
	Pose sphere.Pose
}{
	{"front", sphere.Pose{}},
	{"right", sphere.Pose{Heading: 90 * sphere.Degree}},
	{"back", sphere.Pose{Heading: 180 * sphere.Degree}},
	{"left", sphere.Pose{Heading: 270 * sphere.Degree}},
	{"top", sphere.Pose{Pitch: 90 * sphere.Degree}},
	{"bottom", sphere.Pose{Pitch: -90 * sphere.Degree}},
}

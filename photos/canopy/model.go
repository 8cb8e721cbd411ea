package canopy

import (
	"context"
	"image"
	"image/color"
	"math"
	"sync"

	"plotsphere/scene"
	"plotsphere/scene/render"
	"plotsphere/sphere"
)

// The tones of the virtual forest's sky. Only the first is sky at any threshold that Otsu finds.
var (
	openSky  = color.RGBA{255, 255, 255, 255}
	mapped   = color.RGBA{24, 58, 36, 255}
	invented = color.RGBA{104, 98, 60, 255}
)

// frames are used again from point to point, since each keeps the ground that it has laid.
var frames = sync.Pool{New: func() any { return new(render.Frame) }}

// ModelSky returns the sky over a place in the virtual forest, as a mask. A plot is seldom as wide as the view
// at 70 degrees, so unless it stands alone an invented forest goes on beyond its boundary, in another tone.
// style gives the level of detail, the season and the user's models.
func ModelSky(ctx context.Context, forest *scene.Forest, eye sphere.Vec, style render.View, alone bool) (Sky, error) {
	size := image.Pt(1000, 1000) // a pixel is one sample, and the smallest default cell has about a thousand
	projection := sphere.NewFisheye(size, sphere.Inscribed(size), sphere.Equidistant, 180*sphere.Degree)
	view := render.View{
		Camera:  sphere.Camera{Position: eye, PlotFromCamera: LookingUp(0), Projection: projection},
		Quality: render.Fast, Detail: style.Detail, LeafOff: style.LeafOff, Models: style.Models, Surroundings: !alone, NoColour: true,
	}
	frame := frames.Get().(*render.Frame)
	defer frames.Put(frame)
	if err := render.Render(ctx, forest, view, frame); err != nil {
		return Sky{}, err
	}
	mask := frame.Image
	frame.Image = nil // the sky keeps it
	for i, distance := range frame.Distance {
		tone := invented
		if math.IsInf(float64(distance), 1) {
			tone = openSky
		} else if frame.Trees[i] != 0 {
			tone = mapped
		}
		mask.SetRGBA(i%size.X, i/size.X, tone)
	}
	return Sky{sphere.NewPicture(mask, projection), view.Camera.PlotFromCamera}, nil
}

// Unmapped returns, for the tally of a ModelSky, the percentage of the grid that is closed by
// what is not in the census: the invented forest, or the ground.
func (t *Tally) Unmapped() float64 {
	var unmapped, all float64
	for cell := range len(t.cells) - 1 {
		counts := &t.cells[cell]
		unmapped, all = unmapped+counts[invented.B], all+counts[invented.B]+counts[mapped.B]+counts[openSky.B]
	}
	return 100 * unmapped / all
}

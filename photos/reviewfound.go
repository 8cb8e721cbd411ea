package photos

import (
	"context"
	"errors"

	"plotsphere/photos/stems"
	"plotsphere/scene/plot"
	"plotsphere/sphere"
)

// FoundAt returns the case of a stem that the census lacks, whose foot a person points at from a visit.
// Its diameter is 0 unless its edges can be found.
func (d *Document) FoundAt(ctx context.Context, picture *sphere.Picture, visit *Visit, foot sphere.Vec) (*Case, error) {
	in, eye := d.Plot(), visit.Pose.Eye(d.Plot())
	near, met := stems.Range(in.Terrain, eye, foot, 2*d.CheckSettings().Range)
	if !met {
		return nil, errors.New("that is not on the ground within range; click where the stem meets the ground")
	}
	way := sphere.Toward(sphere.Azimuth(foot), 0)
	at := func(distance float64) plot.Point {
		return plot.Point{X: eye.X + distance*way.X, Y: eye.Y + distance*way.Y}
	}
	breast, diameter := in.Above(at(near), plot.BreastHeight).Sub(eye), 0.0
	if stem, err := stems.Snap(ctx, picture, visit.Pose.Rotation(), breast); err == nil {
		section := stem.At(sphere.Elevation(breast))
		way, near = sphere.Toward(section.Centre(), 0), section.Behind(near)
		diameter = section.Diameter(near)
	}
	return &Case{Index: -1, Stem: stemAt(in, at(near), 100*diameter)}, ctx.Err()
}

package studio

import (
	"fmt"
	"image"
	"math"

	"plotsphere/scene/plot"
	"plotsphere/scene/render"
	"plotsphere/scene/sketch"
	"plotsphere/scene/tree"
	"plotsphere/sphere"
)

// offCentre is how far to the right of the view's middle the suspect really stands, so that its place gives nothing away.
const offCentre = 9 * sphere.Degree

func (s *sheet) drawStand() error {
	c := s.suspect()
	room := s.whole().Size()
	shape := max((room.X-gap)/2/room.Y, 0.8)
	plotFromView := sphere.Pose{Heading: sphere.Azimuth(c.sight(c.X, c.Y)) - offCentre}.WorldFromCamera()
	gaze := sphere.Pose{Pitch: sphere.Elevation(s.day.mapped.Plot.Above(plot.Point{X: c.X, Y: c.Y}, 1).Sub(c.eye))}.WorldFromCamera()
	for i, box := range rows(s.body(), []float64{shape, shape}) {
		p := s.open(box, [...]string{"Simulated photo", "The model, drawn from the stem map"}[i])
		p.view = sphere.Camera{PlotFromCamera: gaze, Projection: sphere.NewPerspective(p.size(), standFOV)}
		size := p.size()
		if s.Rough = s.hurry; s.hurry {
			size = size.Add(image.Pt(2, 2)).Div(3)
		}
		camera := sphere.Camera{Position: c.eye, PlotFromCamera: plotFromView.Mul(gaze), Projection: sphere.NewPerspective(size, standFOV)}
		seen, err := s.day.see(s, camera, i == 1)
		if err != nil {
			return err
		}
		pixels := p.blank()
		if err := sphere.NewPicture(seen, camera.Projection).View(s.ctx, pixels, p.view.Projection, sphere.Identity()); err != nil {
			return err
		}
		if s.place(pointing(p), pixels); c.mapped != nil {
			s.pen(p).outline(c.mapped, c.eye, plotFromView.Inverse())
		}
	}
	return nil
}

func (d *fieldDay) see(s *sheet, camera sphere.Camera, model bool) (*image.RGBA, error) {
	if !model {
		return d.standing.See(s.ctx, camera)
	}
	err := render.Render(s.ctx, d.mapped, render.View{Camera: camera, ColourOnly: true}, &d.frame)
	return d.frame.Image, err
}

// outline draws the lowest metres of a stem, with a bar at breast height.
func (p pen) outline(shape *tree.Shape, eye sphere.Vec, viewFromPlot sphere.Rotation) {
	const top = 3.5 // metres
	edge := func(height, side float64) sphere.Vec {
		toward := shape.Centre(height).Sub(eye)
		return viewFromPlot.Apply(toward.Add(toward.Cross(zenith).Normalize().Mul(side * shape.StemRadius(height))))
	}
	for _, side := range []float64{-1, 1} {
		p.bold(sampled(24, func(t float64) sphere.Vec { return edge(top*t*t, side) }), sketch.Selection)
	}
	p.bold([]sphere.Vec{edge(plot.BreastHeight, -1), edge(plot.BreastHeight, 1)}, sketch.Selection)
}

func (s *sheet) describeStand() error {
	c := s.suspect()
	s.Readings[unmappedFound] = 0
	if c.mapped != nil {
		toward := c.mapped.Foot.Sub(c.eye)
		s.footer(fmt.Sprintf("The map has tree %s as %.0f cm thick and %.1f m away.", c.ID, 200*c.mapped.BreastRadius, math.Hypot(toward.X, toward.Y)))
		return nil
	}
	for _, p := range s.panels {
		s.pen(p).dot(s.State.cursor())
	}
	reach := stem{c.DiameterCM / 100, standDistance}.halfWidth() + sphere.Degree
	if (s.State.angle(Azimuth) - offCentre).Abs() > reach {
		s.footer("One stem in the photo is not on the map. Click it.")
		return nil
	}
	s.Readings[unmappedFound] = 1
	s.footer(fmt.Sprintf("This stem is %.0f cm thick, and the map lacks it.", c.DiameterCM))
	return nil
}

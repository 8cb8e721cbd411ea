package studio

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"plotsphere/photos/demo"
	"plotsphere/photos/simulated"
	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/scene/render"
	"plotsphere/scene/sketch"
	"plotsphere/scene/tree"
	"plotsphere/sphere"
)

// cases lists what is true of the tree in each case of the stand figure.
var cases = []string{"present", "absent", "wrong_size", "displaced", "unmapped"}

const (
	standDay = 1 // the simulated field day that the cases are taken from
	standFOV = 46 * sphere.Degree
)

// fieldDay is a forest as it stands, and a faulty map of it.
type fieldDay struct {
	standing simulated.Forest
	mapped   *scene.Forest
	truth    demo.Truth
	frame    render.Frame // of the map
}

// suspect is one tree as a photo point sees it.
type suspect struct {
	demo.TrueTree
	from    demo.TruePoint
	mapped  *tree.Shape // nil if the map lacks it
	clarity float64
}

func (c suspect) eye() sphere.Vec { return sphere.Vec{X: c.from.X, Y: c.from.Y, Z: c.from.Z} }

func (c suspect) sight() sphere.Vec { return sphere.Vec{X: c.X - c.from.X, Y: c.Y - c.from.Y} }

// clearest returns the tree in a state that some point sees best: large, yet whole, and if displaced then sideways.
func (d *fieldDay) clearest(state string) (best suspect, found bool) {
	const bestDistance = 5 // metres
	for _, truth := range d.truth.Trees {
		for _, point := range d.truth.Points {
			if truth.State != state || !slices.Contains(truth.InViewFrom, point.Name) {
				continue
			}
			c := suspect{TrueTree: truth, from: point}
			c.clarity = min(truth.DiameterCM, 45) / (bestDistance + 2*math.Abs(c.sight().Norm()-bestDistance))
			if i := slices.IndexFunc(d.mapped.Census.Trees, func(t plot.Tree) bool { return t.ID == truth.ID }); i >= 0 {
				c.mapped = d.mapped.Tree(i)
				toMapped := c.mapped.Centre(plot.BreastHeight).Sub(c.eye())
				aside := (sphere.Azimuth(toMapped) - sphere.Azimuth(c.sight())).Normalized().Abs().Degrees()
				if state == "displaced" {
					c.clarity *= min(aside, 10)
				} else {
					c.clarity /= 1 + aside
				}
			}
			if c.clarity /= float64(1 + 2*d.distractions(c)); c.clarity > best.clarity {
				best, found = c, true
			}
		}
	}
	return best, found
}

// distractions counts the other faults that would be plain in the same view.
func (d *fieldDay) distractions(c suspect) (count int) {
	for _, other := range d.truth.Trees {
		sight := suspect{TrueTree: other, from: c.from}.sight()
		if other.ID != c.ID && other.State != cases[0] && sight.Norm() < 14 && sight.Angle(c.sight()) < 0.7*standFOV {
			count++
		}
	}
	return count
}

func (s *sheet) suspect() (*fieldDay, suspect, error) {
	if s.day == nil {
		standing, mapped, truth := demo.FieldDay(standDay)
		s.day = &fieldDay{standing: simulated.Forest{Forest: standing}, mapped: mapped, truth: truth}
	}
	c, found := s.day.clearest(cases[int(math.Round(s.State[Case]))-1])
	if !found {
		return nil, c, errors.New("the simulated field day has no tree for this case")
	}
	return s.day, c, nil
}

// offCentre is how far to the right of the view's middle the suspect really stands, so that its place gives nothing away.
const offCentre = 9 * sphere.Degree

func (s *sheet) drawStand() error {
	day, c, err := s.suspect()
	if err != nil {
		return err
	}
	room := s.whole().Size()
	shape := max((room.X-gap)/2/room.Y, 0.8)
	plotFromView := sphere.Pose{Heading: sphere.Azimuth(c.sight()) - offCentre}.WorldFromCamera()
	gaze := sphere.Pose{Pitch: sphere.Elevation(day.mapped.Plot.Above(plot.Point{X: c.X, Y: c.Y}, 1).Sub(c.eye()))}.WorldFromCamera()
	for i, box := range rows(s.body(), []float64{shape, shape}) {
		p := s.open(box, [...]string{"Simulated photo from " + c.from.Name, "The model, drawn from the stem map"}[i])
		p.view = sphere.Camera{PlotFromCamera: gaze, Projection: sphere.NewPerspective(p.size(), standFOV)}
		size := p.size()
		if s.Rough = s.hurry; s.hurry {
			size = size.Add(image.Pt(2, 2)).Div(3)
		}
		camera := sphere.Camera{Position: c.eye(), PlotFromCamera: plotFromView.Mul(gaze), Projection: sphere.NewPerspective(size, standFOV)}
		seen, err := day.see(s, camera, i == 1)
		if err != nil {
			return err
		}
		pixels := p.blank()
		if err := sphere.NewPicture(seen, camera.Projection).View(s.ctx, pixels, p.view.Projection, sphere.Identity()); err != nil {
			return err
		}
		if s.place(pointing(p), pixels); c.mapped != nil {
			s.pen(p).outline(c.mapped, c.eye(), plotFromView.Inverse())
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
	_, c, err := s.suspect()
	if err != nil {
		return err
	}
	s.Readings[unmappedFound] = 0
	if c.mapped != nil {
		toward := c.mapped.Foot.Sub(c.eye())
		s.footer(fmt.Sprintf("The map has tree %s as %.0f cm thick and %.1f m away.", c.ID, 200*c.mapped.BreastRadius, math.Hypot(toward.X, toward.Y)))
		return nil
	}
	for _, p := range s.panels {
		s.pen(p).dot(s.State.cursor())
	}
	reach := stem{c.DiameterCM / 100, c.sight().Norm()}.halfWidth() + sphere.Degree
	if (s.State.angle(Azimuth) - offCentre).Abs() > reach {
		s.footer("One stem in the photo is not on the map. Click it.")
		return nil
	}
	s.Readings[unmappedFound] = 1
	s.footer(fmt.Sprintf("This stem is %.0f cm thick and %.1f m away, and the map lacks it.", c.DiameterCM, c.sight().Norm()))
	return nil
}

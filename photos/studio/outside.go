package studio

import (
	"image"
	"image/color"
	"math"

	"plotsphere/photos/view"
	"plotsphere/scene/sketch"
	"plotsphere/sphere"
)

// wall is the photo on a ball of radius 1, seen from an eye that may be outside it. Its directions are
// from the ball's centre. The near wall has a round opening, through which the far one shows.
type wall struct {
	eye     sphere.Camera
	near    bool
	opening sphere.Vec
}

const openingRadius = 43 * sphere.Degree

func (w wall) Bounds() image.Point { return w.eye.Projection.Bounds() }

func (w wall) Direction(p sphere.Pixel) (sphere.Vec, bool) {
	ray, _ := w.eye.Ray(p)
	middle := -w.eye.Position.Dot(ray)
	half := math.Sqrt(middle*middle + 1 - w.eye.Position.Norm2()) // NaN beside the ball
	if w.near {
		half = -half
	}
	d := w.eye.Position.Add(ray.Mul(middle + half))
	return d, middle+half > 0 && !w.open(d)
}

func (w wall) open(d sphere.Vec) bool {
	return w.near && d.Dot(w.opening) > math.Cos(openingRadius.Radians())+1e-9
}

func (w wall) Pixel(d sphere.Vec) (sphere.Pixel, bool) {
	d = d.Normalize()
	p, ok := w.eye.Project(d)
	return p, ok && (d.Dot(w.eye.Position) > 1) == w.near && !w.open(d)
}

// flyingEye returns the far wall as it is seen on the way from behind the observer's shoulder into their head.
func (s State) flyingEye(size image.Point) wall {
	const farthest = 3.2
	out, look := 1-s[Flight]/100, s.look()
	pose := sphere.Pose{
		Heading: look.Heading + sphere.Angle(out)*24*sphere.Degree,
		Pitch:   look.Pitch + sphere.Angle(out)*(-14*sphere.Degree-look.Pitch),
	}
	fitting, inside := 0.48*float64(min(size.X, size.Y))*math.Sqrt(farthest*farthest-1), sphere.NewPerspective(size, look.FOV).Focal
	eye := sphere.Camera{PlotFromCamera: pose.WorldFromCamera(), Projection: sphere.Perspective{Size: size, Focal: inside * math.Pow(fitting/inside, out)}}
	eye.Position = eye.PlotFromCamera.Apply(sphere.Vec{Y: -farthest * out})
	return wall{eye: eye, opening: eye.PlotFromCamera.Apply(sphere.Vec{X: -0.16, Y: -1, Z: 0.14}.Normalize())}
}

func (s *sheet) drawOutside() error {
	caption := "The photo on its sphere, cut open, with the observer and the frame of their view"
	if s.State[Flight] == 100 {
		caption = "At the centre: the view from inside"
	}
	p := s.open(s.whole(), caption)
	if p.turn, p.zoom = view.Look.Dragged, Zoom; s.State[Flight] < 50 {
		p.turn = func(look view.Look, step, size sketch.Point) view.Look { // spins the ball, and pulls the frame up or down
			return look.Turned(sphere.Angle(-2.5*step.X/size.Y), sphere.Angle(-2.5*step.Y/size.Y))
		}
	}
	far := s.State.flyingEye(p.size())
	if err := s.show(p, far, sphere.Pose{}); err != nil {
		return err
	}
	within := s.pen(s.panels[0])
	within.cursor(s.State.cursor())
	within.observer(s.State, far.eye)
	if far.eye.Position.Norm() > 1 {
		if err := s.drawNearWall(p, far); err != nil {
			return err
		}
	}
	return s.describeCursor()
}

func (s *sheet) drawNearWall(p panel, near wall) error {
	pair, err := s.stitched()
	if err != nil {
		return err
	}
	near.near = true
	p.view = sphere.Camera{PlotFromCamera: sphere.Identity(), Projection: near}
	pixels := p.blank()
	if err := pair.sphere.Picture.View(s.ctx, pixels, near, pair.sphere.PlotFromPhoto.Inverse()); err != nil {
		return err
	}
	for row := pixels.Pix; len(row) >= 4; row = row[4:] { // its back is in the shade
		row[0], row[1], row[2] = row[0]/2, row[1]/2, row[2]/2
	}
	s.place(p, pixels)
	s.panels = s.panels[:1] // clicks go through to the far wall
	shell := s.pen(p)
	shell.graticule(0.45)
	shell.trace(circle(near.opening, openingRadius), white, 3)
	radius := near.eye.Projection.(sphere.Perspective).Focal / math.Sqrt(near.eye.Position.Norm2()-1) / p.scale
	if radius < shell.Size().Norm() {
		shell.Disc(shell.Size().Mul(0.5), radius, sketch.Style{Line: s.Palette.Grid, Width: 2})
	}
	return nil
}

// observer draws a figure whose head is the ball's centre, and the frame of what they see. Both fade as the eye arrives.
func (p pen) observer(s State, eye sphere.Camera) {
	distance := eye.Position.Norm()
	opacity := min((distance-0.5)/0.6, 1)
	if opacity <= 0 {
		return
	}
	stroke := func(width float64, colour color.NRGBA, points ...sphere.Vec) {
		var line []sketch.Point
		for _, point := range points {
			pixel, inFront := eye.Project(point)
			if !inFront {
				return
			}
			line = append(line, sketch.Point(pixel).Mul(1/p.scale))
		}
		p.Polyline(line, sketch.Style{Line: sketch.Faded(colour, opacity), Width: width})
	}
	size := p.size()
	sight := sphere.Camera{PlotFromCamera: s.look().Pose().WorldFromCamera(), Projection: sphere.NewPerspective(size, s.angle(Zoom))}
	w, h := float64(size.X), float64(size.Y)
	corners := []sketch.Point{{}, {X: w}, {X: w, Y: h}, {Y: h}}
	for i, corner := range corners {
		edge := sampled(16, func(t float64) sphere.Vec {
			d, _ := sight.Ray(sphere.Pixel(corner.Add(corners[(i+1)%4].Sub(corner).Mul(t))))
			return d
		})
		stroke(3, blue, edge...)
		stroke(1.3, blue, sphere.Vec{}, edge[0])
	}
	body := func(right, up float64) sphere.Vec {
		return sphere.Toward(s.angle(Heading)+90*sphere.Degree, 0).Mul(right).Add(sphere.Vec{Z: up})
	}
	unit := eye.Projection.(sphere.Perspective).Focal / distance / p.scale // a length of 1 at the centre
	for i, colour := range []color.NRGBA{dark, white} {
		rim := 3 * float64(1-i)
		stroke(0.075*unit+rim, colour, body(0, -0.105), body(0, -0.24))
		stroke(0.028*unit+rim, colour, body(-0.085, -0.25), body(-0.06, -0.09), body(0.06, -0.09), body(0.085, -0.25))
		stroke(0.036*unit+rim, colour, body(-0.04, -0.47), body(-0.02, -0.25), body(0.02, -0.25), body(0.04, -0.47))
		p.Disc(p.Size().Mul(0.5), 0.045*unit+rim/2, sketch.Style{Fill: sketch.Faded(colour, opacity)})
	}
}

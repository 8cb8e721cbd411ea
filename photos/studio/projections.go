package studio

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"github.com/golang/geo/r2"

	"plotsphere/photos/view"
	"plotsphere/scene/sketch"
	"plotsphere/sphere"
	"plotsphere/stitch"
)

func (s *sheet) stitched() (*stitched, error) {
	return s.bench.stitch(s.ctx, s.State, s.hurry, s.progress)
}

// pointing returns a panel in which a click places the cursor, and turns the inside view to it unless it is that view.
func pointing(p panel) panel {
	p.point = func(s State, at sphere.Pixel) State {
		d, ok := p.view.Ray(at)
		if !ok {
			return s
		}
		if s[Azimuth], s[Elevation] = sphere.Azimuth(d).Degrees(), sphere.Elevation(d).Degrees(); p.turn != nil {
			return s
		}
		return s.looking(s.look().Toward(d))
	}
	return p
}

// show draws the stitched sphere in a panel, with the guides.
func (s *sheet) show(p panel, projection sphere.Projection, pose sphere.Pose) error {
	pair, err := s.stitched()
	if err != nil {
		return err
	}
	p.view = sphere.Camera{PlotFromCamera: pose.WorldFromCamera(), Projection: projection}
	pixels := p.blank()
	err = pair.sphere.Picture.View(s.ctx, pixels, projection, pair.sphere.PlotFromPhoto.Inverse().Mul(p.view.PlotFromCamera))
	s.place(pointing(p), pixels)
	s.pen(p).guides(s.State)
	return err
}

// crop is the square of a photo round one lens's circle. Its directions are the sphere's.
type crop struct {
	optics *stitch.Optics
	side   stitch.Side
	size   image.Point
	circle stitch.Circle
}

func (c crop) Bounds() image.Point { return c.size }

// step returns the photo's pixels to one of the crop.
func (c crop) step() float64 { return 2.06 * c.circle.Radius / float64(c.size.Y) }

func (c crop) inPhoto(p sphere.Pixel) (sphere.Pixel, bool) {
	centre := sphere.Centre(c.size)
	return sphere.Pixel{X: c.circle.X + (p.X-centre.X)*c.step(), Y: c.circle.Y + (p.Y-centre.Y)*c.step()}, true
}

func (c crop) Direction(p sphere.Pixel) (sphere.Vec, bool) {
	p, _ = c.inPhoto(p)
	return c.optics.Direction(c.side, p)
}

func (c crop) Pixel(d sphere.Vec) (sphere.Pixel, bool) {
	p, ok := c.optics.Pixel(c.side, d)
	centre := sphere.Centre(c.size)
	return sphere.Pixel{X: centre.X + (p.X-c.circle.X)/c.step(), Y: centre.Y + (p.Y-c.circle.Y)/c.step()}, ok
}

var sideNames = [2]string{"Front", "Back"}

// photo draws the part of a photo that a rig has one circle in.
func (s *sheet) photo(p panel, pair *stitched, rig stitch.Rig, side stitch.Side) (panel, *image.RGBA, error) {
	square, pixels := crop{rig.Optics(), side, p.size(), rig.Eye(side).Circle}, p.blank()
	p.view = sphere.Camera{PlotFromCamera: sphere.Identity(), Projection: square}
	picture, _ := pair.capture.Picture(side)
	return p, pixels, picture.Resample(s.ctx, pixels, square.inPhoto)
}

func (s *sheet) fisheyes(boxes []r2.Rect) error {
	pair, err := s.stitched()
	if err != nil {
		return err
	}
	for _, side := range sides {
		p, pixels, err := s.photo(s.open(boxes[side], s.photoName(side)), pair, pair.rig, side)
		if err != nil {
			return err
		}
		s.place(pointing(p), pixels)
		s.pen(p).guides(s.State)
	}
	return nil
}

func (s *sheet) photoName(side stitch.Side) string {
	if s.Source.pair == nil {
		return sideNames[side] + ", simulated"
	}
	return sideNames[side] + " photo"
}

func (s *sheet) equirect(box r2.Rect) error {
	p := s.open(box, "Equirectangular")
	return s.show(p, sphere.NewEquirect(p.size()), sphere.Pose{})
}

func (s *sheet) inside(box r2.Rect) error {
	p := s.open(box, "From inside")
	p.turn, p.zoom = view.Look.Dragged, Zoom
	return s.show(p, sphere.NewPerspective(p.size(), s.State.angle(Zoom)), s.State.look().Pose())
}

func (s *sheet) planet(box r2.Rect) error {
	p := s.open(box, "Little planet")
	corners := sphere.Circle{Centre: sphere.Centre(p.size()), Radius: math.Hypot(float64(p.size().X), float64(p.size().Y))/2 + 1}
	return s.show(p, sphere.NewFisheye(p.size(), corners, sphere.Stereographic, 295*sphere.Degree), sphere.Pose{Pitch: -90 * sphere.Degree})
}

func (s *sheet) cube(box r2.Rect) (err error) {
	whole := s.open(box, "Cube faces")
	side := whole.size().Y / 3
	for _, cell := range []image.Point{{0, 1}, {1, 1}, {2, 1}, {3, 1}, {1, 0}, {1, 2}} {
		face := whole
		face.area = image.Rect(0, 0, side, side).Add(whole.area.Min.Add(cell.Mul(side)))
		pose := sphere.Pose{Heading: sphere.Degrees(90 * float64(cell.X-1)), Pitch: sphere.Degrees(90 * float64(1-cell.Y))}
		err = cmp.Or(err, s.show(face, sphere.NewPerspective(face.size(), 90*sphere.Degree), pose))
		sketch.Box(s.pen(face), face.box(), 0, sketch.Style{Line: s.Palette.Paper, Width: 1.5})
	}
	return err
}

// alone makes a figure of one panel, whose width is some times its height.
func alone(shape float64, draw func(*sheet, r2.Rect) error) func(*sheet) error {
	return func(s *sheet) error { return draw(s, rows(s.body(), []float64{shape})[0]) }
}

func (s *sheet) drawFisheyes() error { return s.fisheyes(rows(s.body(), []float64{1, 1})) }

// whole returns the box of a panel that fills the sheet.
func (s *sheet) whole() r2.Rect {
	box := s.body()
	box.Y.Lo += line
	return box
}

func (s *sheet) drawInside() error { return cmp.Or(s.inside(s.whole()), s.drawCursor()) }

func (s *sheet) overview() []r2.Rect {
	return rows(s.body(), []float64{1, 1, 2}, []float64{5.0 / 3, 4.0 / 3, 1})
}

func (s *sheet) drawOverview() error {
	boxes := s.overview()
	return cmp.Or(s.fisheyes(boxes), s.equirect(boxes[2]), s.cube(boxes[4]), s.planet(boxes[5]))
}

func (s *sheet) drawOverviewInside() error { return cmp.Or(s.inside(s.overview()[3]), s.drawCursor()) }

// drawCursor draws the cursor in every panel.
func (s *sheet) drawCursor() error {
	for _, p := range s.panels {
		s.pen(p).cursor(s.State.cursor())
	}
	return s.describeCursor()
}

func (s *sheet) describeCursor() error {
	pair, err := s.stitched()
	if err != nil {
		return err
	}
	d, optics, seeing := s.State.cursor(), pair.rig.Optics(), 0
	for _, side := range sides {
		if _, seen := optics.Pixel(side, d); seen {
			seeing++
		}
	}
	s.Readings[lensesSeeing] = float64(seeing)
	s.Readings[offAxis] = d.Angle(pair.rig.FrontPose.Rotation().Apply(sphere.Vec{Y: 1})).Degrees()
	s.Readings[stretch] = 1 / max(math.Cos(s.State.angle(Elevation).Radians()), 0.01)
	text := fmt.Sprintf("Azimuth %s°  ·  elevation %s°  ·  %.0f° off the front axis  ·  in %s", FormatNumber(s.State[Azimuth], 0),
		FormatNumber(s.State[Elevation], 0), s.Readings[offAxis], [...]string{"neither photo", "one photo", "both photos"}[seeing])
	if _, alone := s.panels[0].view.Projection.(sphere.Equirect); alone {
		text += fmt.Sprintf("  ·  stretch %.1f", s.Readings[stretch])
	}
	s.footer(text)
	return nil
}

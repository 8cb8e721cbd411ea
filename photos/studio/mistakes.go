package studio

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"github.com/golang/geo/r2"

	"plotsphere/scene/diagram"
	"plotsphere/scene/plot"
	"plotsphere/scene/sketch"
	"plotsphere/sphere"
	"plotsphere/stitch"
)

// onTrust is the simulated photos, joined as if the camera were what its owner believes.
type onTrust struct {
	pictures [2]*sphere.Picture
	optics   *stitch.Optics
}

func (s *sheet) drawCamera() error {
	t := s.State.setUp(s.Source.forest)
	if _, err := s.bench.backdrop(s.ctx, t, s.hurry); err != nil { // at rest, ready for the next move of a slider
		return err
	}
	camera, pair, err := s.bench.shoot(s.ctx, s.State, s.hurry)
	if err != nil {
		return err
	}
	s.Rough = s.hurry
	left, right := s.body(), s.body()
	left.X.Hi = left.Center().X - 3*gap
	right.X.Lo = left.X.Hi + 1.5*gap
	boxes, joined := rows(left, []float64{1, 1, 1}, []float64{2}), onTrust{optics: assumedOptics(camera)}
	for _, side := range sides {
		joined.pictures[side] = sphere.NewPicture(pair[side], camera.Fisheye())
		p, centre := s.open(boxes[side], sideNames[side]), sphere.Centre(pair[side].Rect.Size())
		square, pixels := crop{size: p.size(), circle: stitch.Circle{X: centre.X, Y: centre.Y, Radius: float64(camera.Diameter) / 2.03}}, p.blank()
		err = cmp.Or(err, joined.pictures[side].Resample(s.ctx, pixels, square.inPhoto))
		s.place(p, pixels)
	}
	whole := s.open(boxes[3], "Joined on trust, with the true horizon")
	caption := "The right-hand seam"
	if t.tree != nil {
		caption = "The seam, with the stem's true edges"
	}
	closeUp := s.open(r2.RectFromPoints(sketch.At(right.X.Lo, boxes[0].Y.Lo), sketch.At(right.X.Hi, boxes[0].Y.Hi+line/2)), caption)
	err = cmp.Or(err, s.drawMap(boxes[2], t),
		s.join(whole, joined, sphere.NewEquirect(whole.size()), sphere.Pose{}, t),
		s.join(closeUp, joined, sphere.NewPerspective(closeUp.size(), max(30*sphere.Degree, 6*t.stem.halfWidth())), sphere.Pose{Heading: 90 * sphere.Degree, Pitch: t.breast}, t))
	right.Y = boxes[3].Y
	s.drawCosts(right, t.stem)
	verdict, doubled := "Seam fits", s.Readings[seamDoubled]
	if math.Abs(doubled) >= 0.15 {
		verdict = fmt.Sprintf("%.1f° %s", math.Abs(doubled), map[bool]string{true: "doubled", false: "lost"}[doubled > 0])
	}
	s.pen(closeUp).tag(sketch.At(gap/2, line/1.6), verdict, sketch.Selection, sketch.Left)
	s.footer(fmt.Sprintf("A simulated camera, believed to be %s, %d°, level and exactly turned. Costs are for a %.0f cm stem at %.1f m.",
		assumedLens, assumedFOV, 100*t.stem.diameter, t.stem.distance))
	return err
}

// join draws a view of the photos, cut straight at the seam, and the truth over it.
func (s *sheet) join(p panel, joined onTrust, projection sphere.Projection, pose sphere.Pose, t tripod) error {
	p.view = sphere.Camera{PlotFromCamera: pose.WorldFromCamera(), Projection: projection}
	sideOf := func(x int) stitch.Side { // the seam is two meridians, so a column belongs to one lens
		d, _ := p.view.Ray(sphere.Pixel{X: float64(x) + 0.5, Y: float64(p.size().Y) / 2})
		side, _, _ := joined.optics.Source(d)
		return side
	}
	pixels := p.blank()
	for first, end := 0, 0; first < p.size().X; first = end {
		side := sideOf(first)
		for end < p.size().X && sideOf(end) == side {
			end++
		}
		columns := pixels.SubImage(image.Rect(first, 0, end, p.size().Y)).(*image.RGBA)
		if err := joined.pictures[side].Resample(s.ctx, columns, func(at sphere.Pixel) (sphere.Pixel, bool) {
			d, _ := p.view.Ray(at)
			in, _ := joined.optics.Pixel(side, d)
			return in, true
		}); err != nil {
			return err
		}
	}
	s.place(p, pixels)
	truth, horizon := s.pen(p), circle(s.State.levelFromFront().Inverse().Apply(zenith), 90*sphere.Degree)
	if _, whole := projection.(sphere.Equirect); whole {
		truth.trace(circle(zenith, 90*sphere.Degree), sketch.Faded(white, 0.6), 1)
		truth.trace(horizon, blue, 2)
		return nil
	}
	if t.tree != nil {
		for _, edge := range []sphere.Angle{-t.stem.halfWidth(), t.stem.halfWidth()} {
			truth.bold(meridian(90*sphere.Degree+s.State.angle(Facing)+edge, t.breast-2*sphere.Degree, t.breast+2*sphere.Degree), sketch.Selection)
		}
	}
	bottom := truth.Size().Y - line/1.6
	truth.tag(sketch.At(gap/2, bottom), sideNames[stitch.Front], white, sketch.Left)
	truth.tag(sketch.At(truth.Size().X-gap/2, bottom), sideNames[stitch.Back], white, sketch.Right)
	return nil
}

// drawMap shows the stems round the tripod. A click moves it.
func (s *sheet) drawMap(box r2.Rect, t tripod) error {
	forest := s.Source.forest
	if forest == nil {
		p := s.open(box, "Your sphere")
		pixels, down := p.blank(), sphere.Pose{Heading: t.heading, Pitch: -90 * sphere.Degree}.WorldFromCamera()
		planet := sphere.NewFisheye(p.size(), sphere.Inscribed(p.size()), sphere.Stereographic, 260*sphere.Degree)
		err := s.Source.photo.Picture.View(s.ctx, pixels, planet, s.Source.photo.PlotFromPhoto.Inverse().Mul(down))
		s.place(p, pixels)
		return err
	}
	p, bounds := s.open(box, "Place"), plot.Bounds(forest.Plot.Boundary)
	shown := diagram.MapView{Centre: bounds.Center(), Scale: 0.94 * box.Size().X / max(bounds.Size().X, bounds.Size().Y, 1), Size: box.Size()}
	p.point = func(s State, at sphere.Pixel) State {
		from := shown.Plot(sketch.Point(at).Mul(1 / p.scale)).Sub(bounds.Lo())
		return s.With(East, 100*from.X/max(bounds.Size().X, 1)).With(North, 100*from.Y/max(bounds.Size().Y, 1))
	}
	s.panels = append(s.panels, p)
	canvas, trees := s.pen(p), forest.Census.Trees
	sketch.Box(canvas, p.box(), 0, sketch.Style{Fill: s.Palette.Ground})
	const mostDots = 600 // of a larger plot, an even sample
	for i := 0; i < len(trees); i += 1 + len(trees)/mostDots {
		if forest.Stands(i) {
			canvas.Disc(shown.Canvas(trees[i].Position()), min(0.6+trees[i].DiameterCM/35, 3), sketch.Style{Fill: sketch.Faded(s.Palette.Ink, 0.6)})
		}
	}
	if t.tree != nil {
		canvas.Disc(shown.Canvas(t.tree.Position()), 3.5, sketch.Style{Fill: sketch.Selection, Line: dark, Width: 1})
	}
	diagram.Marks{Observer: &diagram.Observer{At: t.at, Heading: t.heading, FOV: 30 * sphere.Degree}}.Draw(canvas, shown, s.Palette)
	return nil
}

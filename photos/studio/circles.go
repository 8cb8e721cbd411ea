package studio

import (
	"cmp"
	"fmt"

	"plotsphere/scene/sketch"
	"plotsphere/sphere"
)

// drawCircles shows the circles as they were found, before the overlap moved them.
func (s *sheet) drawCircles() error {
	pair, err := s.stitched()
	if err != nil {
		return err
	}
	boxes, rig := rows(s.body(), []float64{1, 1}), pair.stages.Nominal
	for _, side := range sides {
		eye := rig.Eye(side)
		caption := fmt.Sprintf("%s: centre %.1f, %.1f; radius %.1f", sideNames[side], eye.X, eye.Y, eye.Radius)
		p, pixels, err := s.photo(s.open(boxes[side], caption), pair, rig, side)
		if err != nil {
			return err
		}
		s.place(p, pixels)
		marks := s.pen(p)
		centre, perPixel := marks.Size().Mul(0.5), 1/p.view.Projection.(crop).step()/p.scale
		marks.Disc(centre, (eye.Radius-eye.Rim)*perPixel, sketch.Style{Line: blue, Width: 1.5})
		marks.Disc(centre, eye.Radius*perPixel, sketch.Style{Line: sketch.Selection, Width: 2.5})
		for _, arm := range []sketch.Point{{X: gap}, {Y: gap}} {
			sketch.Highlight(func(style sketch.Style) { marks.Polyline([]sketch.Point{centre.Sub(arm), centre.Add(arm)}, style) })
		}
	}
	s.Readings[circleRadius] = rig.Front.Radius
	s.footer("Yellow: the circle that was found, in the photo's pixels. Blue: where a dark or blurred rim begins, if it has one.")
	return nil
}

// drawUnwarped shows what each lens gives to the sphere, and the band that is matched.
func (s *sheet) drawUnwarped() error {
	pair, err := s.stitched()
	if err != nil {
		return err
	}
	boxes := rows(s.body(), []float64{2, 2}, []float64{stripShape}, []float64{stripShape})
	for _, side := range sides {
		whole := s.open(boxes[side], sideNames[side]+" photo, unwarped")
		whole.view = sphere.Camera{PlotFromCamera: sphere.Identity(), Projection: sphere.NewEquirect(whole.size())}
		strip := pair.strip(s.open(boxes[2+side], sideNames[side]+" rim, unrolled: "+stripOrder))
		for _, p := range []panel{whole, strip} {
			pixels, failure := pair.stages.Layer(s.ctx, side, fitted, p.view)
			err = cmp.Or(err, failure)
			p.point = nil
			sketch.Box(s.pen(p), p.box(), 0, sketch.Style{Fill: s.Palette.Ground})
			s.place(p, pixels)
			s.pen(p).guides(s.State.without(Circles))
			s.pen(p).trace(pair.straightSeam(), sketch.Selection, 1.5)
		}
	}
	s.footer(fmt.Sprintf("Yellow: half way between the lenses. Each sees %.1f°, so both see a band %.1f° wide.", pair.rig.FOV, max(0, pair.rig.FOV-180)))
	return err
}

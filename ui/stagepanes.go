package ui

import (
	"context"
	"math"

	"plotsphere/photos/view"
	"plotsphere/scene/render"
	"plotsphere/scene/sketch"
	"plotsphere/sphere"
	"plotsphere/ui/viewport"
)

// zoomStep is the magnification of one notch of the wheel, or one key press.
const zoomStep = 1.2

// ticking makes a painter's frames drive the stage's motion.
func (s *stage) ticking(paint viewport.Painter) viewport.Painter {
	return func(ctx context.Context, request viewport.Request) (viewport.Frame, error) {
		frame, err := paint(ctx, request)
		shown := frame.Shown
		frame.Shown = func() {
			if shown != nil {
				shown()
			}
			s.tick()
		}
		return frame, err
	}
}

// paintPanes returns the painter of the compare and walk modes.
func (s *stage) paintPanes(panes view.Panes) viewport.Painter {
	painted := s.w.previewed(panes)
	return func(ctx context.Context, request viewport.Request) (viewport.Frame, error) {
		picture, err := s.painter.Paint(ctx, painted, request.Size, request.Scale, request.Hurry)
		if err != nil {
			return viewport.Frame{}, err
		}
		return viewport.Frame{Image: picture.Image, Rough: picture.Rough, Shown: func() { s.picture, s.pictured = picture, panes }}, nil
	}
}

// hit returns what the panes on show have at a place. Its index is of s.pictured's rods, or of the current census.
func (s *stage) hit(at sketch.Point) render.Hit {
	if s.picture == nil || s.pictured.Forest == nil || s.w.placed == nil || s.pictured.Forest.Census != s.w.placed.Census {
		return render.Hit{Part: render.Sky, Index: view.NoTree}
	}
	return s.picture.At(at)
}

func (s *stage) dragLook(layout view.Layout, from, to sketch.Point) {
	s.setLook(s.look.Dragged(to.Sub(from), layout.PaneSize(s.pane.Extent())))
}

func (s *stage) zoomLook(layout view.Layout, at sketch.Point, notches float64) {
	size := s.pane.Extent()
	s.turnTo(s.goal.Zoomed(layout.InPane(at, size), layout.PaneSize(size), math.Pow(zoomStep, notches)))
}

func (s *stage) steerLook(right, up, in float64) {
	size, step := s.pane.Extent(), s.goal.FOV/15
	s.turnTo(s.goal.Turned(step*sphere.Angle(right), step*sphere.Angle(up)).Zoomed(size.Mul(0.5), size, math.Pow(zoomStep, in)))
}

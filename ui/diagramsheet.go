package ui

import (
	"image"

	"plotsphere/scene/diagram"
	"plotsphere/scene/sketch"
	"plotsphere/ui/viewport"
)

func logicalSize(request viewport.Request) sketch.Point {
	return sketch.At(float64(request.Size.X), float64(request.Size.Y)).Mul(1 / request.Scale)
}

// targetNear returns the target that is drawn nearest to a place, if it is near enough to be meant.
func targetNear(targets []diagram.Target, at sketch.Point, drawnAt func(diagram.Target) sketch.Point) (nearest diagram.Target, found bool) {
	reach := diagram.TargetRadius + 4
	for _, target := range targets {
		if distance := drawnAt(target).Sub(at).Norm(); distance < reach {
			nearest, reach, found = target, distance, true
		}
	}
	return nearest, found
}

// diagramSheet keeps a diagram's slow layer while only the marks over it change. One pane's worker uses it.
type diagramSheet[Content comparable] struct {
	base    *image.RGBA
	content Content
	rough   bool
}

// paint draws the slow layer if its content has changed, in a hurry with only the tallest trees, and the marks over a copy.
func (s *diagramSheet[Content]) paint(request viewport.Request, content Content, stand diagram.Stand,
	drawBase func(sketch.Canvas, diagram.Stand) error, drawMarks func(sketch.Canvas)) (viewport.Frame, error) {
	const treesInHurry = 1200
	if s.base == nil || s.base.Rect.Size() != request.Size || s.content != content || s.rough && !request.Hurry {
		rough := request.Hurry && len(stand.Forest.Census.Trees) > treesInHurry
		if rough {
			stand.Most = treesInHurry
		}
		base := image.NewRGBA(image.Rectangle{Max: request.Size})
		if err := drawBase(sketch.NewRaster(base, request.Scale), stand); err != nil {
			return viewport.Frame{}, err
		}
		s.base, s.content, s.rough = base, content, rough
	}
	marked := image.NewRGBA(s.base.Rect)
	copy(marked.Pix, s.base.Pix)
	drawMarks(sketch.NewRaster(marked, request.Scale))
	return viewport.Frame{Image: marked, Rough: s.rough}, nil
}

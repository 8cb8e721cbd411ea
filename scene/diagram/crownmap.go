package diagram

import (
	"cmp"
	"context"
	"math"
	"slices"

	"plotsphere/scene/plot"
	"plotsphere/scene/sketch"
)

func widestRadius(tree *plot.Tree) float64 {
	r := tree.CrownRadii
	return max(r[0]+r[2], r[1]+r[3]) / 2
}

// DrawCrowns draws the crown projection map: a circle of each crown's widest diameter, from the
// smallest tree to the tallest, and then every stem. fade, from 0 to 1, calms the crowns' colours.
func (s Stand) DrawCrowns(ctx context.Context, canvas sketch.Canvas, view MapView, fade float64) error {
	sketch.Box(canvas, whole(canvas), 0, sketch.Style{Fill: s.Palette.Paper})
	var boundary []sketch.Point
	for _, corner := range s.Forest.Plot.Boundary {
		boundary = append(boundary, view.Canvas(corner))
	}
	canvas.Polygon(boundary, sketch.Style{Fill: s.Palette.Ground})
	trees := s.Forest.Census.Trees
	order := s.byHeight(func(tree *plot.Tree) bool {
		return whole(canvas).ExpandedByMargin(widestRadius(tree) * view.Scale).ContainsPoint(view.Canvas(tree.Position()))
	})
	for _, i := range order {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		radius := widestRadius(&trees[i]) * view.Scale
		fill := blend(colourOf(s.Forest.Tree(i).Form), s.Palette.Ground, fade)
		canvas.Disc(view.Canvas(trees[i].Position()), radius, crownStyle(fill, radius))
	}
	if view.Scale >= 2 { // any smaller, and the stems would only grey the map
		for _, i := range order {
			canvas.Disc(view.Canvas(trees[i].Position()), max(trees[i].DiameterCM/200*view.Scale, 1), sketch.Style{Fill: sketch.Faded(s.Palette.Ink, 0.85)})
		}
	}
	canvas.Polygon(boundary, sketch.Style{Line: sketch.Faded(s.Palette.Ink, 0.5), Width: 1})
	s.drawLegend(canvas)
	s.Palette.drawScale(canvas, view.Scale, "")
	s.Palette.drawNorth(canvas, sketch.At(0, -1))
	return nil
}

// DrawMap draws the crown projection map with the photo points, as it is exported.
func (s Stand) DrawMap(ctx context.Context, canvas sketch.Canvas, view MapView, targets []Target) error {
	err := s.DrawCrowns(ctx, canvas, view, 0)
	Marks{Targets: targets}.Draw(canvas, view, s.Palette)
	return err
}

// TreeAt returns the index of the tree that a map shows at a place: a stem close by, or else the top crown.
func (s Stand) TreeAt(view MapView, at sketch.Point) (index int, found bool) {
	const grasp = 5 // logical pixels
	point, trees := view.Plot(at), s.Forest.Census.Trees
	distance := func(tree *plot.Tree) float64 { return tree.Position().Sub(point).Norm() }
	s.Most = 0
	over := s.byHeight(func(tree *plot.Tree) bool {
		reach := max(widestRadius(tree), grasp/view.Scale)
		return math.Abs(tree.X-point.X) <= reach && distance(tree) <= reach
	})
	if len(over) == 0 {
		return 0, false
	}
	nearest := slices.MinFunc(over, func(a, b int) int { return cmp.Compare(distance(&trees[a]), distance(&trees[b])) })
	if distance(&trees[nearest])*view.Scale <= grasp {
		return nearest, true
	}
	return over[len(over)-1], true
}

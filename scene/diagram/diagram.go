// Package diagram draws SIBYLA's two drawings of a stand: the schematic view and the crown projection map.
package diagram

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/golang/geo/r2"

	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/scene/sketch"
	"plotsphere/scene/species"
)

// Palette is the colours of everything but the crowns.
type Palette struct{ Paper, Ground, Grid, Ink, Accent color.NRGBA }

// The palettes for paper and light screens, and for dark ones.
var (
	Light = Palette{
		Paper: color.NRGBA{250, 250, 247, 255}, Ground: color.NRGBA{238, 236, 226, 255}, Grid: color.NRGBA{176, 172, 156, 255},
		Ink: color.NRGBA{32, 36, 34, 255}, Accent: color.NRGBA{0, 105, 200, 255},
	}
	Dark = Palette{
		Paper: color.NRGBA{24, 27, 28, 255}, Ground: color.NRGBA{37, 42, 42, 255}, Grid: color.NRGBA{82, 90, 90, 255},
		Ink: color.NRGBA{226, 230, 227, 255}, Accent: color.NRGBA{110, 200, 255, 255},
	}
)

// Stand is what a diagram shows.
type Stand struct {
	Forest  *scene.Forest
	Palette Palette
	Legend  bool
	Most    int // if above 0, only that many of the tallest trees in view are drawn
}

// extent returns the box round a plot's boundary, at least 10 m each way.
func extent(p *plot.Plot) r2.Rect {
	box := r2.RectFromPoints(p.Boundary...)
	return box.AddRect(r2.RectFromCenterSize(box.Center(), plot.Point{X: 10, Y: 10}))
}

// byHeight returns the standing trees that are in view, from the smallest to the tallest.
func (s Stand) byHeight(inView func(*plot.Tree) bool) []int {
	trees := s.Forest.Census.Trees
	var order []int
	for i := range trees {
		if s.Forest.Stands(i) && inView(&trees[i]) {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(trees[a].Height, trees[b].Height), a-b) })
	if s.Most > 0 {
		return order[max(0, len(order)-s.Most):]
	}
	return order
}

func colourOf(form species.Form) color.NRGBA { return color.NRGBA(form.Look().Colour) }

// crownStyle fills a crown, and rims it once it is large enough for a rim to help.
func crownStyle(fill color.NRGBA, radius float64) sketch.Style {
	if radius < 3 {
		return sketch.Style{Fill: fill}
	}
	return sketch.Style{Fill: fill, Line: blend(fill, color.NRGBA{A: 255}, 0.35), Width: 0.7}
}

func blend(from, to color.NRGBA, share float64) color.NRGBA {
	at := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*share) }
	return color.NRGBA{at(from.R, to.R), at(from.G, to.G), at(from.B, to.B), 255}
}

func whole(canvas sketch.Canvas) r2.Rect { return r2.RectFromPoints(sketch.Point{}, canvas.Size()) }

package diagram

import (
	"context"
	"fmt"
	"image/color"

	"github.com/golang/geo/r2"

	"plotsphere/scene/plot"
	"plotsphere/scene/sketch"
)

// Symbol is how a verdict is drawn. Its shape says as much as its colour, for those who cannot tell colours apart.
type Symbol struct {
	Name   string
	Colour color.NRGBA
	Hollow bool   // the tree could not be checked
	Letter string // in a larger disc, for a fault
}

// Judged is a tree on the verdict map.
type Judged struct {
	Symbol
	ID    string
	At    plot.Point
	Moved *plot.Point // where it really stands, if that is elsewhere
}

// Verdicts is a map of how a census has stood up to the photos.
type Verdicts struct {
	Trees   []Judged
	Targets []Target
	Points  []plot.Point // that are registered
	Range   float64      // of each, in metres
	Sights  [][2]plot.Point
	Key     []Symbol // the legend, if any
	Counts  []int    // beside it
	Compact bool     // for a small map: no ids and no key
}

// DrawMap draws the verdicts over the plot's ground, with a scale and the photo points.
func (v Verdicts) DrawMap(ctx context.Context, canvas sketch.Canvas, stand Stand, view MapView) error {
	stand.Legend = false
	err := stand.DrawCrowns(ctx, canvas, view, VerdictFade)
	Marks{Targets: v.Targets, Names: v.Draw(canvas, view, stand.Palette)}.Draw(canvas, view, stand.Palette)
	return err
}

// VerdictFade calms the crowns under the verdicts.
const VerdictFade = 0.9

// Draw draws what the points cover, their lines of sight and each tree's symbol.
// It returns the names of the targets and the faults, for Marks to draw.
func (v Verdicts) Draw(canvas sketch.Canvas, view MapView, palette Palette) *Names {
	for _, point := range v.Points {
		canvas.Disc(view.Canvas(point), v.Range*view.Scale, sketch.Style{Fill: sketch.Faded(palette.Accent, 0.05), Line: sketch.Faded(palette.Accent, 0.25), Width: 0.7})
	}
	for _, sight := range v.Sights {
		canvas.Polyline([]sketch.Point{view.Canvas(sight[0]), view.Canvas(sight[1])}, sketch.Style{Line: sketch.Faded(palette.Accent, 0.45), Width: 0.8})
	}
	room := newRoom(canvas)
	labels := room.keepTargets(v.Targets, view.TargetAt, palette)
	if ids := v.drawTrees(room, view, palette); !v.Compact {
		labels = append(labels, ids...)
	}
	room.cover(v.drawKey(canvas, palette), taken)
	return room.place(labels)
}

// drawTrees draws the symbols, with the faults on top, and returns the faults' labels.
func (v Verdicts) drawTrees(room *room, view MapView, palette Palette) (labels []label) {
	canvas, size := room.canvas, min(max(view.Scale/2.2, 2.2), 5)
	for _, faults := range []bool{false, true} {
		for _, tree := range v.Trees {
			at := view.Canvas(tree.At)
			if faults != (tree.Letter != "") || !whole(canvas).ExpandedByMargin(40).ContainsPoint(at) {
				continue
			}
			if tree.Moved != nil {
				canvas.Polyline([]sketch.Point{at, view.Canvas(*tree.Moved)}, sketch.Style{Line: tree.Colour, Width: 2})
				canvas.Disc(view.Canvas(*tree.Moved), 0.7*size, sketch.Style{Fill: tree.Colour})
				room.cover(around(view.Canvas(*tree.Moved), 0.7*size), taken)
			}
			if radius := tree.draw(canvas, at, size, palette); faults {
				room.keep(at, radius)
				labels = append(labels, label{text: tree.ID, at: at, radius: radius, ink: palette.Ink, plate: sketch.Faded(palette.Paper, 0.85)})
			} else {
				room.cover(around(at, radius), onDot)
			}
		}
	}
	return labels
}

// draw returns the radius that the symbol took.
func (s Symbol) draw(canvas sketch.Canvas, at sketch.Point, size float64, palette Palette) float64 {
	switch {
	case s.Letter != "":
		size += 3.2
		canvas.Disc(at, size, sketch.Style{Fill: s.Colour, Line: palette.Paper, Width: 1})
		canvas.Text(at, s.Letter, sketch.Type{Size: 1.4 * size, Colour: color.NRGBA{A: 255}, Align: sketch.Middle})
	case s.Hollow:
		canvas.Disc(at, 0.85*size, sketch.Style{Fill: palette.Paper, Line: s.Colour, Width: 0.35 * size})
	default:
		canvas.Disc(at, size, sketch.Style{Fill: s.Colour})
	}
	return size
}

const keyWidth = 140

// drawKey returns the box that it took.
func (v Verdicts) drawKey(canvas sketch.Canvas, palette Palette) r2.Rect {
	const line, pad = 19, 6
	if len(v.Key) == 0 || v.Compact {
		return r2.EmptyRect()
	}
	box := r2.RectFromPoints(sketch.At(margin, margin), sketch.At(margin+keyWidth, margin+float64(len(v.Key)*line+2*pad)))
	sketch.Box(canvas, box, 5, sketch.Style{Fill: sketch.Faded(palette.Paper, 0.9), Line: palette.Grid, Width: 0.5})
	for i, symbol := range v.Key {
		at := sketch.At(margin, margin+pad+(float64(i)+0.5)*line)
		symbol.draw(canvas, at.Add(sketch.At(15, 0)), 4.5, palette)
		canvas.Text(at.Add(sketch.At(29, 0)), symbol.Name, sketch.Type{Size: 12, Colour: palette.Ink})
		canvas.Text(at.Add(sketch.At(keyWidth-10, 0)), fmt.Sprint(v.Counts[i]), sketch.Type{Size: 11, Colour: sketch.Faded(palette.Ink, 0.65), Align: sketch.Right})
	}
	return box
}

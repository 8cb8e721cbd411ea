package diagram

import (
	"image/color"
	"slices"

	"plotsphere/scene/plot"
	"plotsphere/scene/sketch"
)

// Target is a photo point.
type Target struct {
	Name    string
	At      plot.Point
	Current bool
}

// TargetRadius is the size of a photo point's target, in logical pixels.
const TargetRadius = 6.5

const currentRim = 2.5

func (t Target) draw(canvas sketch.Canvas, at sketch.Point, palette Palette) {
	red, white := color.NRGBA{214, 40, 40, 255}, color.NRGBA{255, 255, 255, 255}
	if t.Current {
		canvas.Disc(at, TargetRadius+currentRim, sketch.Style{Fill: palette.Accent})
	}
	canvas.Disc(at, TargetRadius, sketch.Style{Fill: red, Line: white, Width: 1})
	canvas.Disc(at, TargetRadius*0.45, sketch.Style{Line: white, Width: TargetRadius * 0.3})
}

// keepTargets reserves the targets' places, and returns their labels, the current one first.
func (r *room) keepTargets(targets []Target, place func(Target) sketch.Point, palette Palette) (labels []label) {
	for _, target := range targets {
		l := label{text: target.Name, at: place(target), radius: TargetRadius + currentRim, ink: palette.Ink, plate: sketch.Faded(palette.Paper, 0.85), below: true}
		if r.keep(l.at, l.radius); target.Current {
			l.ink, l.plate, l.needed = palette.Paper, palette.Accent, true
			labels = slices.Insert(labels, 0, l)
		} else {
			labels = append(labels, l)
		}
	}
	return labels
}

// nameTargets writes the targets' names on a drawing that has no other labels.
func nameTargets(canvas sketch.Canvas, targets []Target, place func(Target) sketch.Point, palette Palette) {
	r := newRoom(canvas)
	r.place(r.keepTargets(targets, place, palette)).draw(canvas, palette)
}

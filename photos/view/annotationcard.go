package view

import (
	"fmt"
	"math"

	"github.com/golang/geo/r2"

	"plotsphere/photos"
	"plotsphere/photos/measure"
	"plotsphere/scene/sketch"
)

// MeasurementCard lists what is known of an annotation, beside it in a pane.
type MeasurementCard []cardLine

type cardLine struct{ name, value string }

// CardOf returns the card of a result.
func CardOf(r measure.Result, factor measure.Factor) (card MeasurementCard) {
	add := func(name string, value measure.Value, decimals int, unit string) {
		if value.Known {
			card = append(card, cardLine{name, value.Format(decimals, unit)})
		}
	}
	add("Bearing", r.Bearing, 2, "°")
	add("Elevation", r.Elevation, 2, "°")
	add("Width", r.Width, 2, "°")
	if r.Doubtful {
		card = append(card, cardLine{"Edges in doubt", "zoom in, and drag both"})
	}
	add("Range by "+string(r.RangeSource), r.Range, 2, " m")
	if r.Width.Known && !r.Range.Known {
		card = append(card, cardLine{"Diameter", "needs a range; see Draw"})
	}
	if r.X.Known {
		card = append(card, cardLine{"At", fmt.Sprintf("%.2f, %s", r.X.Value, r.Y.Format(2, " m"))})
	}
	if r.Diameter.Known {
		add(fmt.Sprintf("Diameter at %.1f m", r.MarkHeight.Value), r.Diameter, 1, " cm")
	} else {
		add("Above the ground", r.MarkHeight, 2, " m")
	}
	add("At breast height", r.BreastDiameter, 1, " cm")
	add("Crown base", r.CrownBase, 1, " m")
	add("Height", r.Height, 1, " m")
	add("Arc", r.Arc, 2, "°")
	add("Solid angle", r.SolidAngle, 4, " sr")
	add("Along the ground", r.Length, 2, " m")
	add("Area", r.Area, 2, " m²")
	if r.Width.Known {
		count := cardLine{fmt.Sprintf("Angle count, factor %g", factor), "out"}
		if r.Width.Value >= factor.Gauge().Degrees() {
			count.value = "in"
		}
		card = append(card, count)
	}
	return card
}

const cardText, cardLineHeight, cardPadding, cardWidth = 12, 17, 9, 268 // logical pixels

// place returns the card's box in the corner of a pane where it covers least of an annotation.
// A stem reaches down to the pane's lower edge, since its foot is wanted whether it is marked or not.
func (c MeasurementCard) place(pane sketch.Point, aim Aim, of *photos.Placed) (best r2.Rect) {
	const margin, caption, clearance = 8, 36, 14
	taken := r2.EmptyRect()
	for _, vertex := range of.Vertices {
		if at, ahead := aim.Place(vertex.Toward); ahead && vertex.Part != photos.Top && vertex.Part != photos.CrownBase {
			taken = taken.AddPoint(at)
		}
	}
	if taken = taken.ExpandedByMargin(clearance); of.Shape == photos.StemShape && !taken.IsEmpty() {
		taken.Y.Hi = max(taken.Y.Hi, pane.Y)
	}
	size, least := sketch.At(cardWidth, float64(len(c)*cardLineHeight+cardPadding)), math.Inf(1)
	for _, top := range []float64{pane.Y - caption - size.Y, compassHeight + margin} {
		for _, left := range []float64{pane.X - margin - size.X, margin} {
			box := r2.RectFromPoints(sketch.At(left, top), sketch.At(left, top).Add(size))
			if covered := box.Intersection(taken).Size(); max(0, covered.X)*max(0, covered.Y) < least {
				best, least = box, max(0, covered.X)*max(0, covered.Y)
			}
		}
	}
	return best
}

func (c MeasurementCard) draw(canvas sketch.Canvas, box r2.Rect) {
	sketch.Box(canvas, box, 5, sketch.Style{Fill: sketch.Faded(shade, 0.82)})
	for i, line := range c {
		y := box.Y.Lo + cardPadding/2.0 + (float64(i)+0.5)*cardLineHeight
		canvas.Text(sketch.At(box.X.Lo+cardPadding, y), line.name, sketch.Type{Size: cardText, Colour: sketch.Faded(white, 0.75)})
		canvas.Text(sketch.At(box.X.Hi-cardPadding, y), line.value, sketch.Type{Size: cardText, Colour: white, Align: sketch.Right})
	}
}

package diagram

import (
	"image/color"
	"math"

	"github.com/golang/geo/r2"

	"plotsphere/scene/sketch"
)

// label is a name that is written beside a symbol.
type label struct {
	text       string
	at         sketch.Point // the symbol's centre
	radius     float64
	ink, plate color.NRGBA
	below      bool // it would rather stand below the symbol than above
	needed     bool // it is written even where there is no room
}

// room knows what it costs to cover each part of a map, so that labels keep clear of each other and of what matters.
type room struct {
	canvas        sketch.Canvas
	columns, rows int
	costs         []float64
}

const (
	roomCell  = 2 // logical pixels
	vicinity  = 7 // of a symbol, in logical pixels
	labelSize = 10

	// The costs of covering a cell.
	besideSymbol = 1 // a label there could be taken for that symbol's
	onDot        = 6
)

var taken = math.Inf(1)

func newRoom(canvas sketch.Canvas) *room {
	columns, rows := int(canvas.Size().X/roomCell)+1, int(canvas.Size().Y/roomCell)+1
	r := &room{canvas, columns, rows, make([]float64, columns*rows)}
	r.cover(around(northAt(canvas), northRadius), taken)
	r.cover(scaleRoom(canvas), taken)
	return r
}

// eachCell calls do with the cost of every cell that a box touches.
func (r *room) eachCell(box r2.Rect, do func(cost *float64)) {
	if box = box.Intersection(whole(r.canvas)); box.IsEmpty() {
		return
	}
	for row := int(box.Y.Lo / roomCell); row <= int(box.Y.Hi/roomCell); row++ {
		for column := int(box.X.Lo / roomCell); column <= int(box.X.Hi/roomCell); column++ {
			do(&r.costs[row*r.columns+column])
		}
	}
}

func (r *room) cover(box r2.Rect, cost float64) {
	r.eachCell(box, func(sum *float64) { *sum += cost })
}

func around(at sketch.Point, radius float64) r2.Rect {
	return r2.RectFromPoints(at).ExpandedByMargin(radius)
}

// keep reserves a symbol's place.
func (r *room) keep(at sketch.Point, radius float64) {
	r.cover(around(at, radius+vicinity), besideSymbol)
	r.cover(around(at, radius-1), taken)
}

// costOf is infinite for a box that leaves the map or touches what is taken.
func (r *room) costOf(box r2.Rect) (sum float64) {
	if !whole(r.canvas).Contains(box) {
		return taken
	}
	r.eachCell(box, func(cost *float64) { sum += *cost })
	return sum
}

// leader returns the line from a label's symbol to its box, and small boxes along it.
func (l label) leader(box r2.Rect) (line []sketch.Point, steps []r2.Rect) {
	end := box.ClampPoint(l.at)
	way, length := end.Sub(l.at).Normalize(), end.Sub(l.at).Norm()
	for along := math.Sqrt2 * (l.radius + roomCell); along < length; along += roomCell {
		steps = append(steps, around(l.at.Add(way.Mul(along)), 0))
	}
	return []sketch.Point{l.at.Add(way.Mul(l.radius)), end}, steps
}

// sides lists where a label may stand round its symbol, the best first.
var sides = []sketch.Point{
	{Y: -1}, {Y: 1}, {X: 1}, {X: -1},
	{X: 0.5, Y: -1}, {X: -0.5, Y: -1}, {X: 0.5, Y: 1}, {X: -0.5, Y: 1}, {X: 1, Y: -0.5}, {X: -1, Y: -0.5}, {X: 1, Y: 0.5}, {X: -1, Y: 0.5},
}

// find returns the cheapest place for a label: beside its symbol, or else further off. If there is none, it returns the first choice.
func (r *room) find(l label) (best r2.Rect, apart, found bool) {
	const gap, sideCost, pixelCost = 1.5, 3, 14
	size, least := sketch.TagSize(l.text, labelSize), taken
	own := around(l.at, l.radius+vicinity)
	r.cover(own, -besideSymbol)
	defer r.cover(own, besideSymbol)
	for _, further := range []float64{0, 10, 22} {
		for i, side := range sides {
			if l.below {
				side.Y = -side.Y
			}
			reach := around(sketch.Point{}, l.radius+gap+further).Expanded(size.Mul(0.5)).Hi()
			box := r2.RectFromCenterSize(l.at.Add(sketch.At(side.X*reach.X, side.Y*reach.Y)), size)
			cost := r.costOf(box) + sideCost*float64(i) + pixelCost*further
			_, steps := l.leader(box)
			for _, step := range steps {
				cost += r.costOf(step)
			}
			if cost < least || i == 0 && further == 0 {
				best, apart, least = box, further > 0, cost
			}
		}
	}
	return best, apart, least < taken
}

// Names is labels that have found their places. They are drawn last, over all lines.
type Names struct{ placed []placedLabel }

type placedLabel struct {
	label
	centre sketch.Point
	leader []sketch.Point // nil if it stands beside its symbol
}

// place settles the labels of the symbols that are on the map. Earlier ones choose first, and one that finds no room is left out.
func (r *room) place(labels []label) *Names {
	names := new(Names)
	for _, l := range labels {
		if !whole(r.canvas).ContainsPoint(l.at) {
			continue
		}
		box, apart, found := r.find(l)
		if !found && !l.needed {
			continue
		}
		placed, covered := placedLabel{label: l, centre: box.Center()}, []r2.Rect{box}
		if line, steps := l.leader(box); apart {
			placed.leader, covered = line, append(covered, steps...)
		}
		for _, part := range covered {
			r.cover(part, taken)
		}
		names.placed = append(names.placed, placed)
	}
	return names
}

func (n *Names) draw(canvas sketch.Canvas, palette Palette) {
	for _, l := range n.placed {
		if l.leader != nil {
			canvas.Polyline(l.leader, sketch.Style{Line: sketch.Faded(palette.Ink, 0.7), Width: 0.8})
		}
		sketch.Tag(canvas, l.centre, l.text, sketch.Type{Size: labelSize, Colour: l.ink, Align: sketch.Middle}, l.plate)
	}
}

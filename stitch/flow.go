package stitch

import (
	"context"
	"math"

	"plotsphere/sphere/work"
)

// flow holds, for each place half way between the lenses, the shift from where the back lens sees
// it to where the front one does. Moving each lens half way gives the view from between them.
// A nil flow moves nothing.
type flow struct{ along, across field }

// seenBy returns where one lens sees a place.
func (f *flow) seenBy(side Side, s spot) spot {
	if f == nil {
		return s
	}
	return s.plus(spot{f.along.at(s), f.across.at(s)}, side.outward()/2)
}

// measureFlow follows every square degree of the overlap from one lens to the other.
func measureFlow(ctx context.Context, c *Capture, r *ring) (*flow, error) {
	half := r.halfWidth()
	coarse, err := r.strips(ctx, c, raster{searchScale, half + 1 + mostAcross/2/searchScale})
	if err != nil {
		return nil, err
	}
	shifts, err := searchShifts(ctx, coarse, half)
	if err != nil {
		return nil, err
	}
	g := r.fineRaster(8)
	fine, err := r.strips(ctx, c, g)
	if err != nil {
		return nil, err
	}
	tracks := make([]track, len(shifts))
	err = work.Each(ctx, 2*half+1, func(row int) {
		for column := range 360 {
			i := row*360 + column
			tracks[i] = fine.follow(spot{float64(column), float64(row - half)}, shifts[i], max(3*g.scale/2, 8))
		}
	})
	if err != nil {
		return nil, err
	}
	shifts = relax(tracks)
	unfold(shifts)
	return &flow{
		extend(shifts, half, func(s spot) float64 { return s.along }),
		extend(shifts, half, func(s spot) float64 { return s.across }),
	}, nil
}

// relax returns the shifts that keep to each track as far as it is certain, and otherwise to their
// neighbours. Blank sky and things seen by one lens only so take the shift of what surrounds them.
func relax(tracks []track) []spot {
	const (
		unrelated, related = 0.55, 0.85 // likeness
		stiffness          = 1 / (0.06 * 0.06)
		edge               = 0.3 // degrees; a greater step between neighbours is an outline, and is kept
		sweeps             = 12
	)
	shifts := make([]spot, len(tracks))
	for i := range tracks {
		belief := float64(smoothStep(float32((tracks[i].likeness - unrelated) / (related - unrelated))))
		tracks[i].certainty = tracks[i].certainty.times(belief)
	}
	fillIn(shifts, tracks)
	for range sweeps {
		for i, t := range tracks {
			var pull spot
			weight := 1e-3
			for _, neighbour := range neighbours(i, len(tracks)) {
				step := shifts[neighbour].plus(shifts[i], -1)
				tie := stiffness / (1 + (step.along*step.along+step.across*step.across)/(edge*edge))
				pull, weight = pull.plus(shifts[neighbour], tie), weight+tie
			}
			own := t.certainty
			shifts[i].along, shifts[i].across = own.solve(
				pull.along+own.xx*t.shift.along+own.xy*t.shift.across, pull.across+own.xy*t.shift.along+own.yy*t.shift.across, weight)
		}
	}
	return shifts
}

// neighbours returns the four nodes round one, in a grid of 360 columns. An edge row is its own neighbour.
func neighbours(i, count int) [4]int {
	row := i - i%360
	around := [4]int{row + (i+1)%360, row + (i+359)%360, i - 360, i + 360}
	if around[2] < 0 {
		around[2] = i
	}
	if around[3] >= count {
		around[3] = i
	}
	return around
}

// fillIn starts each node at its track's shift if that is sure, and grows those shifts over the rest, fading as they go.
func fillIn(shifts []spot, tracks []track) {
	const sure, fading = 1 / (0.1 * 0.1), 0.95
	reached := make([]bool, len(tracks))
	var queue []int
	for i, t := range tracks {
		if _, most := t.certainty.eigenvalues(); most > sure {
			shifts[i], reached[i], queue = t.shift, true, append(queue, i)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, neighbour := range neighbours(queue[0], len(tracks)) {
			if !reached[neighbour] {
				shifts[neighbour], reached[neighbour], queue = spot{}.plus(shifts[queue[0]], fading), true, append(queue, neighbour)
			}
		}
	}
}

// unfold limits how fast the shift changes across the seam, so that neither picture folds over and
// shows a thing twice. The nearer thing keeps its shift, and so its width; what lies behind it gives way.
func unfold(shifts []spot) {
	const steepest = 1.0 // degrees a degree; each lens is then stretched or squeezed by half at most
	for i := 360; i < len(shifts); i++ {
		shifts[i].across = math.Max(shifts[i].across, shifts[i-360].across-steepest)
	}
	for i := len(shifts) - 361; i >= 0; i-- {
		shifts[i].across = math.Max(shifts[i].across, shifts[i+360].across-steepest)
	}
}

// extend makes a field of one part of the shifts, which fades to nothing on both sides of the overlap.
func extend(shifts []spot, half int, part func(spot) float64) field {
	rows := 2*half + 1
	f := newField(360, rows+2*fadeDistance, -float64(half+fadeDistance))
	for i, shift := range shifts {
		f.values[fadeDistance*360+i] = float32(part(shift))
	}
	first, last := fadeDistance, fadeDistance+rows-1
	before, after := fadeOut(f.row(first)), fadeOut(f.row(last))
	for away := 1; away <= fadeDistance; away++ {
		copy(f.row(first-away), before.row(away))
		copy(f.row(last+away), after.row(away))
	}
	return f
}

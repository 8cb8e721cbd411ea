package stitch

import (
	"context"

	"plotsphere/sphere/robust"
	"plotsphere/sphere/work"
)

// flow holds, for each place half way between the lenses, the shift from where the back lens sees
// it to where the front one does. Moving each lens half way gives the view from between them.
// A nil flow moves nothing.
type flow struct{ along, across field }

// seenBy returns where one lens sees a place.
func (f *flow) seenBy(side Side, s spot) spot {
	return s.plus(f.at(s), side.outward()/2)
}

func (f *flow) at(s spot) spot {
	if f == nil {
		return spot{}
	}
	return spot{f.along.at(s), f.across.at(s)}
}

// onPath returns the flow's values on a path, fading with the distance from it, which takes the place of across.
// Only there must the lenses agree. To either side each picture moves as a whole, so a stem keeps its width.
func (f *flow) onPath(path *field) *flow {
	if f == nil {
		return nil
	}
	spread := func(part *field) field {
		const reach = 2 // degrees; a median over this far each way takes out spikes
		line := make([]float32, 360)
		for along := range line {
			var near []float64
			for x := float64(along - reach); x <= float64(along+reach); x++ {
				near = append(near, part.at(spot{x, path.on(x)}))
			}
			line[along] = float32(robust.Median(near))
		}
		return fadeOut(blurRound(line, 1))
	}
	return &flow{spread(&f.along), spread(&f.across)}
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
	dropSpeckles(tracks)
	f := &flow{newField(360, 2*half+1, -float64(half)), newField(360, 2*half+1, -float64(half))}
	for i, shift := range relax(tracks) {
		f.along.values[i], f.across.values[i] = float32(shift.along), float32(shift.across)
	}
	return f, nil
}

// A track is believed not at all up to the first likeness, and fully from the second.
const unrelated, related = 0.6, 0.9

// relax returns the shifts that keep to each track as far as it is certain, and otherwise to their
// neighbours. Blank sky and things seen by one lens only so take the shift of what surrounds them.
func relax(tracks []track) []spot {
	const (
		stiffness = 1 / (0.06 * 0.06)
		edge      = 0.3 // degrees; a greater step between neighbours is an outline, and is kept
		sweeps    = 12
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

// dropSpeckles distrusts each patch of tracks that agree with each other but are too few to be a thing.
// Among many shifts and much foliage, a wrong one fits by chance here and there.
func dropSpeckles(tracks []track) {
	const fewest, agreeing = 16, 0.3 // square degrees, and degrees between neighbours
	seen := make([]bool, len(tracks))
	var patch []int
	for start := range tracks {
		if seen[start] || tracks[start].likeness < unrelated {
			continue
		}
		seen[start], patch = true, append(patch[:0], start)
		for next := 0; next < len(patch); next++ {
			for _, i := range neighbours(patch[next], len(tracks)) {
				if !seen[i] && tracks[i].likeness >= unrelated && tracks[i].shift.distance(tracks[patch[next]].shift) < agreeing {
					seen[i], patch = true, append(patch, i)
				}
			}
		}
		if len(patch) < fewest {
			for _, i := range patch {
				tracks[i].likeness = 0
			}
		}
	}
}

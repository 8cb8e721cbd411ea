package stitch

import (
	"context"
	"image"
	"math"

	"plotsphere/sphere"
)

// seam is all that is measured in the overlap before a sphere is drawn.
type seam struct {
	*ring
	flow  *flow // over the whole overlap
	warp  *flow // what the sphere is drawn with, by distance from the path
	tone  tone
	grid  raster      // of the costs
	costs [][]float32 // that the path was chosen by
	path  field       // the across at which the front lens hands over to the back one
	worst spot        // where on the path the lenses differ most
	step  [3]field    // how much brighter the front lens still is on the path, in stops, by distance from the path
}

// feather is how far to each side of the path the lenses' fine detail is mixed, in degrees.
const feather = 0.4

func measureSeam(ctx context.Context, c *Capture, rig *Rig) (s *seam, err error) {
	s = &seam{ring: newRing(rig).measured(1)}
	// Without a calibration the halves may be degrees apart, and flow would follow chance likenesses.
	if rig.Report.Calibrated {
		if s.flow, err = measureFlow(ctx, c, s.ring); err != nil {
			return nil, err
		}
	}
	g := raster{scale: 4, half: max(s.halfWidth(), 5)}
	bands, err := s.unwrap(ctx, c, g, s.flow)
	if err != nil {
		return nil, err
	}
	s.tone = fitTone(s.ring, g, bands)
	for _, side := range sides {
		s.tone.apply(s.ring, g, side, bands[side])
	}
	s.grid, s.costs = g, s.pathCosts(g, bands)
	s.path, s.worst = s.findPath()
	s.warp = s.flow.onPath(&s.path)
	s.measureStep(g, bands)
	return s, nil
}

// measureStep finds what difference of colour is left on the path, as from flare or a passing cloud.
// Where the lenses show different things it measures nothing, so that no colour bleeds across.
func (s *seam) measureStep(g raster, bands [2]*image.RGBA) {
	const unlike = 0.9 // stops
	var steps [3][360]float32
	var weights [360]float32
	for along := range 360 {
		front, back, seen := meanColours(bands, g.window(spot{float64(along), s.path.on(float64(along))}, 2, 2))
		if !seen {
			continue
		}
		var step gain
		for channel := range step {
			step[channel] = math.Log2(linear(front[channel]+darkLevel) / linear(back[channel]+darkLevel))
		}
		tint := max(step[0], step[1], step[2]) - min(step[0], step[1], step[2])
		weights[along] = float32(trust((math.Abs(step[1]) + tint) / unlike))
		for channel := range step {
			steps[channel][along] = weights[along] * float32(step[channel])
		}
	}
	const radius, doubt = 2, 0.05
	total := blurRound(weights[:], radius)
	for channel := range steps {
		line := blurRound(steps[channel][:], radius)
		for along := range line {
			line[along] /= total[along] + doubt
		}
		s.step[channel] = fadeOut(line)
	}
}

// meanColours returns each lens's mean codes over the part of a window that both see.
func meanColours(bands [2]*image.RGBA, window image.Rectangle) (front, back [3]float64, seen bool) {
	count := 0.0
	for y := window.Min.Y; y < window.Max.Y; y++ {
		for x := window.Min.X; x < window.Max.X; x++ {
			if f, b := bands[Front].RGBAAt(x, y), bands[Back].RGBAAt(x, y); f.A != 0 && b.A != 0 {
				front = [3]float64{front[0] + float64(f.R), front[1] + float64(f.G), front[2] + float64(f.B)}
				back = [3]float64{back[0] + float64(b.R), back[1] + float64(b.G), back[2] + float64(b.B)}
				count++
			}
		}
	}
	for channel := range front {
		front[channel], back[channel] = front[channel]/count, back[channel]/count
	}
	return front, back, count > 0
}

// mapping returns where one lens's photo shows each pixel of a view of the sphere.
func (s *seam) mapping(side Side, view sphere.Camera) sphere.Mapping {
	unmoved := math.Sin(float64(s.halfWidth()+fadeDistance) / degreesPerRadian)
	return func(p sphere.Pixel) (sphere.Pixel, bool) {
		d, _ := view.Ray(p)
		if s.flow != nil && math.Abs(d.Dot(s.forward)) < unmoved {
			at := s.spot(d)
			shift := s.warp.at(spot{at.along, math.Abs(at.across - s.path.on(at.along))})
			d = s.direction(at.plus(shift, side.outward()/2))
		}
		return s.optics[side].pixel(d)
	}
}

package check

import (
	"math"

	"plotsphere/photos/stems"
	"plotsphere/sphere"
)

// view is how well a station can see a place.
type view struct {
	open   float64 // from 0 for hidden to 1 for in plain view
	hidden string  // by what, if it is not open
}

// view works out what hides the lowest metres of a place: other stems, the terrain or foliage.
func (o *outlook) view(p place) view {
	if p.width < 4*o.pixel {
		return view{hidden: "too thin to make out"}
	}
	if o.skyline(p.azimuth, p.near-0.5) > p.elevation(0.6) {
		return view{hidden: "behind the terrain"}
	}
	margin, through := o.MapSD/p.distance, 0.0
	var others []cover
	for _, other := range o.stand {
		if aside := wrap(other.azimuth - p.azimuth); other.distance < p.distance-0.3 && other.tree != p.tree {
			others = append(others, cover{aside, other.width, 1})
		}
	}
	for _, s := range o.clear {
		if math.Abs(wrap(s.azimuth()-p.azimuth)) > (s.low.Width().Radians()+p.width)/2+2*margin+0.03 || s.High.Radians() < p.breast {
			continue
		}
		d := o.miss(s, p)
		switch width := p.width * math.Exp(d.width); {
		case math.Abs(d.width) < 0.3 && math.Abs(d.bearing) < 2.5*margin && math.Abs(d.foot) < 3*d.footSD+0.3: // the stem itself
		case d.foot < -max(0.15, d.footSD):
			others = append(others, cover{d.bearing, width, s.Confidence})
		case d.width > -0.3 && d.foot < 0.5: // close behind, so that the two would be read as one
			others = append(others, cover{d.bearing, width, 0.4})
		case d.foot > 2*d.footSD && d.width < -0.3 && math.Abs(d.bearing) < p.width+margin && s.Low.Radians() < p.elevation(2) && s.High.Radians() > p.elevation(2.5):
			through += s.Confidence
		}
	}
	free := uncovered(others, p.width, margin)
	if free < 0.45 {
		return view{hidden: "behind another stem"}
	}
	// What shows in its place must lie behind it: the ground beyond, or stems farther off.
	top := min(p.elevation(1.2), o.skyline(p.azimuth, 2*reach))
	ground := o.ground.share(p.azimuth, p.width+2*margin, p.elevation(0.15), max(top, p.elevation(0.4)))
	open := min(max((ground-0.3)/0.3, 0), 1)*0.8 + min(through, 1)*0.6
	if open < 0.4 {
		return view{open, "behind foliage"}
	}
	thick := p.width * p.width / (p.width*p.width + 25*o.pixel*o.pixel) // thin stems are missed more often
	return view{open: min(open, 1) * free * min(thick/0.88, 1)}
}

// cover is a stem that may hide another: in radians, how far to the side of that it is and how wide; and how surely it hides what it overlaps.
type cover struct{ aside, width, share float64 }

// uncovered returns the chance that a stem is clear of some others, when its bearing is known only to some radians.
func uncovered(others []cover, width, sd float64) (chance float64) {
	for step, weight := range []float64{0.1, 0.24, 0.32, 0.24, 0.1} {
		hidden := 0.0
		for _, other := range others {
			if (other.width+width)/2-math.Abs(other.aside-float64(step-2)*sd) > 0.2*width {
				hidden = max(hidden, other.share)
			}
		}
		chance += weight * (1 - hidden)
	}
	return chance
}

// skyline returns the highest elevation of the terrain at an azimuth, out to a distance.
func (o *outlook) skyline(azimuth, distance float64) float64 {
	highest, step := math.Inf(-1), o.along(azimuth, 1).Sub(o.along(0, 0))
	for d := 1.0; d < distance; d *= 1.12 {
		highest = max(highest, (o.terrain.Elevation(o.along(0, 0).Add(step.Mul(d)))-o.Eye.Z)/d)
	}
	return math.Atan(highest)
}

// The cells of a groundMask.
const (
	maskColumns = 900
	maskCell    = 2 * math.Pi / maskColumns
	maskRows    = 200 // half of them below the horizon
)

// groundMask says of each direction round the horizon how much its colour is that of the ground, not of foliage.
type groundMask []float32

// maskGround learns both from the photo itself: from below the terrain's skyline, and from above it.
func (o *outlook) maskGround(survey *stems.Survey) groundMask {
	const bins, aboveGround = 14, 0.04
	var counts [2][bins * bins * bins]float32
	var totals [2]float32
	binOf, mask := make([]int, maskColumns*maskRows), make(groundMask, maskColumns*maskRows)
	for column := range maskColumns {
		azimuth := float64(column) * maskCell
		skyline, nearby := o.skyline(azimuth, reach), math.Atan((o.terrain.Elevation(o.along(azimuth, 3))-o.Eye.Z)/3)
		for row := range maskRows {
			elevation := float64(row-maskRows/2) * maskCell
			colour, shown := survey.Colour(sphere.Angle(azimuth), sphere.Angle(elevation), maskCell)
			bin := func(value, low, high float32) int { return min(max(int((value-low)/(high-low)*bins), 0), bins-1) }
			cell := column*maskRows + row
			if binOf[cell] = -1; !shown {
				continue
			}
			binOf[cell] = (bin(colour[0], 2.6, 6.5)*bins+bin(colour[1], -1.2, 1.2))*bins + bin(colour[2], -0.4, 1.4)
			for class, holds := range []bool{elevation > nearby && elevation < skyline-0.01, elevation > skyline+aboveGround && elevation < skyline+0.4} {
				if holds {
					counts[class][binOf[cell]]++
					totals[class]++
				}
			}
		}
	}
	for cell, bin := range binOf {
		if bin >= 0 {
			ground, foliage := counts[0][bin]/(totals[0]+1), counts[1][bin]/(totals[1]+1)
			mask[cell] = ground / (ground + foliage + 1e-4)
		}
	}
	return mask
}

// share returns the mean of the mask over some width and between two elevations.
func (m groundMask) share(azimuth, width, low, high float64) float64 {
	sum, cells := 0.0, 0
	for column := int(math.Round((azimuth - width/2) / maskCell)); column <= int(math.Round((azimuth+width/2)/maskCell)); column++ {
		for row := max(0, int(math.Round(low/maskCell))+maskRows/2); row <= min(maskRows-1, int(math.Round(high/maskCell))+maskRows/2); row++ {
			sum, cells = sum+float64(m[(column+2*maskColumns)%maskColumns*maskRows+row]), cells+1
		}
	}
	return sum / float64(max(cells, 1))
}

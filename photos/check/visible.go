package check

import (
	"math"

	"plotsphere/photos/stems"
	"plotsphere/photos/stems/network"
	"plotsphere/sphere"
	"plotsphere/sphere/robust"
)

// view is what a station can say of a place.
type view struct {
	empty  float64 // how surely no stem stands there, from 0 to 1
	open   float64 // how much of it no other stem and no terrain hides
	hidden string  // by what, if it is
}

// view works out whether a station sees through a place, which is known to some metres, and what hides it if not.
func (o *outlook) view(p place, placeSD float64) view {
	if o.Leans[p.tree].Leverage > mostLeverage {
		return view{hidden: "what the pose rests on"}
	}
	if p.width < 4*o.pixel {
		return view{hidden: "too thin to make out"}
	}
	if o.skyline(p.azimuth, p.near-0.5) > p.elevation(0.6) {
		return view{hidden: "behind the terrain"}
	}
	if o.cover.across(p.azimuth, p.width, p.breast) == [network.Covers]float64{} {
		return view{hidden: "beyond what the photo shows"}
	}
	sd := math.Hypot(placeSD, o.PositionSD)/p.distance + o.pixel
	half := int(min(p.width/2+2.5*sd, 1)/coverCell) + 1
	columns := o.columns(p, half)
	var v view
	var weights, bark float64
	for offset := -2.5; offset <= 2.5; offset += 0.5 {
		var sum column
		cells, weight := 0.0, robust.Bell(offset, 1)
		for i, c := range columns {
			share := min(max((p.width/2-math.Abs(float64(i-half)*coverCell-offset*sd))/coverCell+0.5, 0), 1)
			sum, cells = column{sum.through + share*c.through, sum.blocked + share*c.blocked, sum.bark + share*c.bark}, cells+share
		}
		// A stem there would fill its outline, so it is enough to see through a part of that.
		v.empty += weight * ramp(sum.through/cells, 0.15, 0.45)
		v.open += weight * ramp(sum.blocked/cells, 0.7, 0.3)
		bark, weights = bark+weight*sum.bark/cells, weights+weight
	}
	v.empty, v.open = v.empty/weights, v.open/weights
	switch {
	case v.empty > 0.5:
	case v.open < 0.6:
		v.hidden = "behind another stem"
	case bark/weights < 0.5:
		v.hidden = "behind foliage"
	}
	return v
}

// ramp rises from 0 at one value to 1 at another.
func ramp(value, from, to float64) float64 { return min(max((value-from)/(to-from), 0), 1) }

// column is what one azimuth shows of the lowest metres of a place. Each is a chance.
type column struct {
	through float64 // of something that must lie behind it
	blocked float64 // of a stem in front of it
	bark    float64
}

// columns returns those that lie so many cells to either side of a place, and the one between.
func (o *outlook) columns(p place, half int) []column {
	const plants, stretch = 0.3, 0.2 // metres that may grow in front of a foot and pass for ground; of a stem, that must be seen through
	columns := make([]column, 2*half+1)
	low, high := p.elevation(plants+min(o.TerrainSD, 0.5)), p.elevation(2.5)
	step := max(coverCell, (high-low)/40)
	run, skyline := max(stretch/p.distance/step, 3), o.skyline(p.azimuth, 3*reach)
	for i := range columns {
		c, recent := &columns[i], 0.0
		for elevation := low; elevation < high; elevation += step {
			shows := o.cover.across(p.azimuth+float64(i-half)*coverCell, 0, elevation)
			beyond := shows[network.Ground]
			if elevation > p.elevation(0.7) {
				beyond += shows[network.Log]
			}
			if elevation > skyline+0.03 && o.TerrainSD < poorTerrain { // no ground can be there
				beyond = 0
			}
			recent += (beyond - recent) * min(2/run, 0.6)
			c.through, c.bark = max(c.through, ramp(recent, 0.4, 0.8)), c.bark+shows[network.Bark]*step/(high-low)
		}
	}
	o.addStems(p, columns)
	return columns
}

// addStems marks the columns in which another stem stands in front of a place, or shows behind it.
func (o *outlook) addStems(p place, columns []column) {
	span := float64(len(columns)/2) * coverCell
	each := func(aside, width float64, mark func(*column)) {
		for i := range columns {
			if math.Abs(float64(i)*coverCell-span-aside) < width/2 {
				mark(&columns[i])
			}
		}
	}
	for _, other := range o.stand {
		if aside := wrap(other.azimuth - p.azimuth); other.distance < p.distance-0.3 && other.tree != p.tree && math.Abs(aside) < span+other.width {
			each(aside, other.width, func(c *column) { c.blocked = max(c.blocked, min(c.bark, 0.8)) })
		}
	}
	for _, s := range o.clear {
		if math.Abs(wrap(s.azimuth()-p.azimuth)) > s.low.Width().Radians()/2+span+0.03 {
			continue
		}
		d, low := o.miss(s, p), s.At(max(s.Low, sphere.Angle(p.elevation(0.5))))
		aside, width := wrap(low.Centre().Radians()-p.azimuth), low.Width().Radians()
		switch {
		case s.Low.Radians() < p.elevation(-0.1-2*o.TerrainSD) && s.High.Radians() > p.breast:
			each(aside, width, func(c *column) { c.blocked = max(c.blocked, s.Confidence) })
		case s.FootSD < stems.Unseen && d.foot > 0.3+2*d.footSD && width < 0.7*p.width && s.Low.Radians() < p.elevation(4):
			each(aside, width+coverCell, func(c *column) { c.through = max(c.through, ramp(s.Confidence, 0.6, 0.95)) })
		}
	}
}

// skyline returns the highest elevation of the terrain at an azimuth, out to a distance.
func (o *outlook) skyline(azimuth, distance float64) float64 {
	highest, step := math.Inf(-1), o.along(azimuth, 1).Sub(o.along(0, 0))
	for d := 1.0; d < distance; d *= 1.12 {
		highest = max(highest, (o.terrain.Elevation(o.along(0, 0).Add(step.Mul(d)))-o.Eye.Z)/d)
	}
	return math.Atan(highest)
}

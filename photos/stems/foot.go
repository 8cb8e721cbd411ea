package stems

import (
	"math"

	"plotsphere/photos/stems/network"
	"plotsphere/sphere"
)

// foot pools what the lowest marks of a trace say of its foot.
func (l *level) foot(trace []*mark) (elevation, sd sphere.Angle) {
	lowest := trace[len(trace)-1]
	var rows, near line
	surest := math.Inf(1)
	for _, m := range trace {
		above := lowest.y - m.y
		if above < 4*network.CellHeight {
			near.add(0, m.nearFoot, m.chance)
		}
		if above < network.FootReach && m.nearFoot > 0.3 {
			doubt := m.foot.Error / math.Sqrt(m.chance*m.nearFoot)
			rows.add(0, m.y+m.foot.Pixels, math.Pow(doubt, -4))
			surest = min(surest, doubt)
		}
	}
	if near.mean() < 0.6 {
		return sphere.Angle(l.elevation(lowest.y)), Unseen
	}
	return sphere.Angle(l.elevation(rows.mean())), sphere.Angle(l.pixel * math.Hypot(1.1*surest, rows.spread()/2))
}

package plotfile

import (
	"math"
	"slices"

	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile/table"
	"plotsphere/sphere"
)

// linkToMap finds the plot's map origin and the bearing of its axes: from the user, from columns
// of eastings and northings beside the plot's own, or from what the file states.
func (r *treeReading) linkToMap() {
	p := r.plot
	p.AxisBearing = sphere.Degrees(r.stated.axisBearingDeg)
	switch {
	case p.Origin != plot.Point{}:
		p.MapOrigin = new(p.Origin)
	case r.stated.mapOrigin != nil:
		p.MapOrigin = r.stated.mapOrigin
	case r.columns.has(Easting, Northing) && !slices.Contains(r.placing.roles, Easting):
		r.fitToMap()
	}
	if bearing := r.options.AxisBearingDeg; bearing != nil {
		p.AxisBearing = sphere.Degrees(*bearing)
	}
}

// fitToMap turns and shifts the plot onto the table's map coordinates, unless they are not the same stem map.
func (r *treeReading) fitToMap() {
	const tolerance = 1  // metres
	sample := *r.reading // with its own error, as the trees do not depend on these columns
	sample.sheet = &table.Sheet{Separator: r.sheet.Separator, Rows: thin(r.sheet.Rows)}
	onMap := sample.pairs(Easting, Northing)
	var from, to []plot.Point
	for row, at := range thin(r.placing.points) {
		if placed(at) && placed(onMap.points[row]) {
			from, to = append(from, at), append(to, onMap.points[row])
		}
	}
	if len(from) < 3 {
		return
	}
	var origin plot.Point
	var bearing sphere.Angle
	misses := make([]float64, len(from))
	for range 4 { // each round fits the better half of the round before
		limit := quantile(misses, 0.5)
		origin, bearing = rigidFit(from, to, func(i int) bool { return misses[i] <= limit || len(from) < 6 })
		for i := range from {
			misses[i] = plot.Turn(from[i], bearing).Add(origin).Sub(to[i]).Norm()
		}
	}
	if miss := quantile(misses, 0.5); miss > tolerance {
		r.note("%s and %s miss the trees' positions by %.0f m, and were not used", onMap.first.name, onMap.second.name, miss)
		for _, role := range onMap.roles {
			delete(r.Columns, role)
			delete(r.Units, role)
		}
		return
	}
	r.plot.MapOrigin, r.plot.AxisBearing = new(tidyPoint(origin)), sphere.Degrees(tidy(bearing.Degrees()))
}

// rigidFit returns the clockwise turn and then the shift that best carry the used points onto their partners.
func rigidFit(from, to []plot.Point, used func(i int) bool) (shift plot.Point, turn sphere.Angle) {
	var fromMean, toMean plot.Point
	var count float64
	for i := range from {
		if used(i) {
			fromMean, toMean, count = fromMean.Add(from[i]), toMean.Add(to[i]), count+1
		}
	}
	fromMean, toMean = fromMean.Mul(1/count), toMean.Mul(1/count)
	var sin, cos float64
	for i := range from {
		if a, b := from[i].Sub(fromMean), to[i].Sub(toMean); used(i) {
			sin, cos = sin+b.Cross(a), cos+a.Dot(b)
		}
	}
	turn = sphere.Angle(math.Atan2(sin, cos))
	return toMean.Sub(plot.Turn(fromMean, turn)), turn
}

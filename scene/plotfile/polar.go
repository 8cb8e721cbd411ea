package plotfile

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"plotsphere/scene/plot"
	"plotsphere/scene/words"
	"plotsphere/sphere"
)

// orPolar returns the coordinates, unless so few differ that they must be the centres of distances and azimuths.
func (r *treeReading) orPolar(p *placing) *placing {
	if !r.columns.has(Distance, Azimuth) {
		return p
	}
	different := map[plot.Point]bool{}
	for _, point := range p.points {
		if placed(point) {
			different[point] = true
		}
	}
	if len(different) == 0 || len(different)*2 > len(p.points) {
		return p
	}
	around := r.polar(p)
	spots := map[plot.Point]bool{}
	for _, point := range around.points {
		spots[point] = placed(point)
	}
	if len(spots) < 2*len(different) { // they repeat only because the censuses do
		return p
	}
	return around
}

// polar reads distance and azimuth, from the centres if those are given.
func (r *treeReading) polar(centres *placing) *placing {
	p := r.pairs(Distance, Azimuth)
	p.polar, p.err = true, cmp.Or(r.checkCircle(Azimuth, &p.second), r.level(p))
	for i, at := range p.points {
		if at.X < 0 || math.Abs(at.Y) > 360 {
			p.points[i] = nowhere
			continue
		}
		p.points[i] = plot.Turn(plot.Point{Y: at.X}, sphere.Degrees(at.Y))
		if centres != nil {
			p.points[i] = p.points[i].Add(centres.points[i])
		}
	}
	if centres == nil {
		r.addCentres(p)
	} else {
		p.roles = append(p.roles, centres.roles...)
		p.notes = append(p.notes, fmt.Sprintf("%s and %s were taken as the centres from which distance and azimuth were measured", centres.first.name, centres.second.name))
	}
	return p
}

// level makes horizontal the distances whose heading says that they run along the slope.
func (r *treeReading) level(p *placing) error {
	name := words.Key(p.first.name)
	if !slices.ContainsFunc([]string{"slope", "schrag", "inclinada", "sikma"}, func(word string) bool { return strings.Contains(name, word) }) {
		return nil
	}
	if !r.columns.has(inclination) && r.chosenColumns[Distance] == "" {
		return fmt.Errorf("%s runs along the slope; add a column called inclination, or take it as horizontal with --column distance=%[1]q", p.first.name)
	}
	angles := r.values(inclination, "")
	for i, degrees := range angles.numbers {
		if finite(degrees) { // none is noted on level ground
			p.first.numbers[i] *= math.Cos(sphere.Degrees(degrees).Radians())
			p.points[i].X = p.first.numbers[i]
		}
	}
	return nil
}

// checkCircle refuses angles that were read as degrees and go round to 400.
func (r *reading) checkCircle(role Role, v *values) error {
	beyond, first := 0, 0
	for i, degrees := range slices.Backward(v.numbers) {
		if degrees > 360 && degrees <= 400 {
			beyond, first = beyond+1, i
		}
	}
	if beyond*50 < len(v.numbers) || beyond == 0 || r.chosenUnits[role] != "" {
		return nil
	}
	return fmt.Errorf("line %d: %s, beyond 360, so the angles look like gons; say which they are with %sunit %s=gon or %[4]s=deg",
		r.line(first), r.describe(v, first), r.kind.prefix, role)
}

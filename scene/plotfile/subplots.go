package plotfile

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"plotsphere/scene/plot"
	"plotsphere/scene/words"
	"plotsphere/sphere"
)

// addCentres moves positions that were measured within subplots to where the subplots lie.
func (r *treeReading) addCentres(p *placing) {
	switch {
	case r.columns.has(CentreX, CentreY):
		p.roles = append(p.roles, CentreX, CentreY)
		for i, centre := range r.pairs(CentreX, CentreY).points {
			p.points[i] = p.points[i].Add(centre)
		}
	case len(r.options.Centres) > 0 && !r.columns.has(Subplot):
		p.err = fmt.Errorf("--centre needs a column of subplots; name it with --column subplot=NAME (the columns are %s)", join(r.Header))
	case len(r.options.Centres) > 0:
		for i, subplot := range fillDown(r.labels(Subplot)) {
			centre, known := r.options.Centres[subplot]
			if !known {
				p.err = fmt.Errorf("line %d: subplot %q has no centre; give it with --centre %[2]s=X,Y", r.line(i), subplot)
				return
			}
			p.points[i] = p.points[i].Add(point(centre))
		}
	case r.stated.fia:
		r.addFIACentres(p)
	}
}

func (r *treeReading) centreLabels() []string {
	labels := r.texts(r.columns[CentreX][0])
	for i, y := range r.texts(r.columns[CentreY][0]) {
		labels[i] += " " + y
	}
	return labels
}

// addFIACentres lays out the US Forest Inventory's four subplots. Saplings, under 5 inches,
// are measured from the centre of a microplot 12 ft east of their subplot's.
func (r *treeReading) addFIACentres(p *placing) {
	const sapling, microplotRadius, subplotRadius = 5 * 0.0254, 6.8 * foot, 24 * foot
	diameters := r.values(DBH, "")
	subplots := fillDown(r.labels(Subplot))
	for i := range p.points {
		if diameters.at(i) < sapling-1e-9 && p.first.at(i) <= microplotRadius+0.01 {
			p.points[i].X += 12 * foot
		}
		if subplots == nil {
			continue
		}
		switch number, _ := strconv.Atoi(subplots[i]); number {
		case 1:
		case 2, 3, 4:
			p.points[i] = p.points[i].Add(plot.Turn(plot.Point{Y: 120 * foot}, sphere.Degrees(float64(number-2)*120)))
		default:
			p.points[i] = nowhere
		}
	}
	r.stated.area = float64(max(1, len(distinct(subplots)))) * math.Pi * subplotRadius * subplotRadius
}

// circles returns how many separate circles the trees were sampled in, and their radius.
// There are none unless the trees have distances and azimuths, and fill their circles to the rim.
func (r *treeReading) circles(stand plot.Box) (count int, radius float64) {
	p := r.placing
	var centres []plot.Point
	var distances []float64
	for row := 0; row < len(p.points) && p.polar; row++ {
		if at, distance := p.points[row], p.first.at(row); stand.ContainsPoint(at) && distance > 0 {
			centre := at.Sub(plot.Turn(plot.Point{Y: distance}, sphere.Degrees(p.second.at(row))))
			if len(centres) < 100 && !slices.ContainsFunc(centres, func(c plot.Point) bool { return c.Sub(centre).Norm() < 0.01 }) {
				centres = append(centres, centre)
			}
			distances, radius = append(distances, distance), max(radius, tidy(distance))
		}
	}
	// Half of a circle lies beyond 0.71 of its radius, but only a fifth of a square.
	if !(quantile(distances, 0.62) > 0.71*radius) || len(centres) == 100 {
		return 0, 0
	}
	for i, centre := range centres {
		if slices.ContainsFunc(centres[:i], func(c plot.Point) bool { return c.Sub(centre).Norm() < 1.9*radius }) {
			return 0, 0
		}
	}
	return len(centres), radius
}

// inQuadrats adds to offsets the corners of their quadrats, which are named by column and row.
func (r *treeReading) inQuadrats(p *placing) *placing {
	if !r.columns.has(Quadrat) {
		return p
	}
	p.roles = append(p.roles, Quadrat)
	names := fillDown(r.labels(Quadrat))
	cells, first := map[string]plot.Point{}, 1.0
	for _, name := range distinct(names) {
		cell := quadratCell(name)
		if cells[name] = cell; cell.X == 0 || cell.Y == 0 {
			first = 0
		}
	}
	size := cmp.Or(r.options.QuadratSize, quadratSize(p.points))
	for i, name := range names {
		p.points[i] = p.points[i].Add(cells[name].Sub(plot.Point{X: first, Y: first}).Mul(size))
	}
	columns := map[float64]bool{}
	for _, cell := range cells {
		if placed(cell) {
			columns[cell.X] = true
		}
	}
	if len(cells) > 1 && (len(columns) == 0 || len(columns) == 1 && columns[0] && len(names[0]) <= 2) {
		p.err = fmt.Errorf("%s and %s lie within quadrats, and a name such as %q does not tell a quadrat's column and row; add columns centre_x and centre_y with each quadrat's corner, or read one at a time with --column plot=%s",
			p.first.name, p.second.name, names[0], r.columns[Quadrat][0].name)
		if r.columns.has(CentreX, CentreY) {
			*p = *r.pairs(p.roles[0], p.roles[1])
			r.addCentres(p)
		}
		return p
	}
	p.notes = append(p.notes, fmt.Sprintf("quadrats were taken as squares of %g m (--quadrat-size), named by column and then row, counted from %g", size, first))
	return p
}

// quadratCell reads a name such as 0312, 312, 3-12 or C12.
func quadratCell(name string) plot.Point {
	parts := words.Split(name)
	if len(parts) > 1 && (parts[0] == "q" && len(parts[1]) > 2 || len(parts) == 3) {
		parts = parts[1:]
	}
	numbers := make([]int, len(parts))
	for i, part := range parts {
		var err error
		if numbers[i], err = strconv.Atoi(part); err != nil && len(part) == 1 {
			numbers[i] = int(part[0]-'a') + 1
		} else if err != nil {
			return nowhere
		}
	}
	switch {
	case len(parts) == 2:
		return plot.Point{X: float64(numbers[0]), Y: float64(numbers[1])}
	case len(parts) == 1 && parts[0][0] <= '9':
		return plot.Point{X: float64(numbers[0] / 100), Y: float64(numbers[0] % 100)}
	}
	return nowhere
}

// quadratSize returns the usual side that the offsets fill. A few trees cannot show one, and get ForestGEO's.
func quadratSize(offsets []plot.Point) float64 {
	var reach []float64
	for _, p := range thin(offsets) {
		if placed(p) {
			reach = append(reach, max(p.X, p.Y))
		}
	}
	if len(reach) == 0 {
		return 20
	}
	far := quantile(reach, 0.98)
	sides := []float64{5, 10, 20, 25, 30, 40, 50, 100}
	if len(reach) < 20 {
		sides = sides[2:]
	}
	if i := slices.IndexFunc(sides, func(side float64) bool { return far <= side*1.03 }); i >= 0 {
		return sides[i]
	}
	return math.Ceil(far)
}

package plotfile

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"plotsphere/scene/plot"
)

// placing is one way to get each row's position, in metres and in the table's coordinates.
type placing struct {
	roles  []Role
	first  values // the two columns that it chiefly rests on
	second values
	points []plot.Point // NaN where a row has none
	polar  bool         // first and second are distance and azimuth
	notes  []string
	err    error // why it cannot be right
}

func placed(p plot.Point) bool { return finite(p.X + p.Y) }

var nowhere = plot.Point{X: math.NaN(), Y: math.NaN()}

func (p *placing) count() (n int) {
	for _, point := range p.points {
		if placed(point) {
			n++
		}
	}
	return n
}

// pairs reads two columns as x and y.
func (r *reading) pairs(x, y Role) *placing {
	p := &placing{roles: []Role{x, y}, first: r.values(x, ""), second: r.values(y, ""), points: make([]plot.Point, len(r.sheet.Rows))}
	krovak := strings.Contains(p.first.key, "jtsk")
	for i := range p.points {
		if p.points[i] = (plot.Point{X: p.first.at(i), Y: p.second.at(i)}); krovak && p.points[i].X > p.points[i].Y && p.points[i].Y > 0 {
			p.points[i] = plot.Point{X: -p.second.at(i), Y: -p.first.at(i)}
			p.notes = []string{"S-JTSK's X runs south and its Y west, so the positions are held as a GIS has them: x is -Y and y is -X"}
		}
	}
	return p
}

// whyUnplaced says which cell leaves a row without a position.
func (r *reading) whyUnplaced(p *placing, row int) string {
	if p.roles == nil {
		return "it has no position, and the plot has no such tree"
	}
	for _, v := range []*values{&p.first, &p.second} {
		if math.IsNaN(v.at(row)) {
			return r.describe(v, row)
		}
	}
	return fmt.Sprintf("%s and %s give no position with its quadrat or subplot", r.describe(&p.first, row), r.describe(&p.second, row))
}

var positionRoles = []Role{X, Y, Easting, Northing, Quadrat, OffsetX, OffsetY, Distance, Azimuth, CentreX, CentreY}

// place takes the first plausible way to place the trees; one whose columns the user named comes first.
func (r *treeReading) place() error {
	ways := r.waysToPlace()
	if len(ways) == 0 && r.earlier != nil {
		r.placing = &placing{points: slices.Repeat([]plot.Point{nowhere}, len(r.sheet.Rows))}
		return nil
	} else if len(ways) == 0 {
		if r.columns.has(longitude) || r.columns.has(latitude) {
			return errors.New("the positions are longitudes and latitudes; project them to metres, such as UTM, in a GIS")
		}
		return fmt.Errorf("no two columns give a position; name them with --column x=NAME --column y=NAME, or distance and azimuth (the columns are %s)", join(r.Header))
	}
	var tried []*placing
	for _, way := range ways {
		p := way()
		p.err = cmp.Or(p.err, r.checkSpread(p))
		if tried = append(tried, p); p.err == nil && p.count()*2 > len(p.points) {
			break
		}
	}
	r.placing = slices.MaxFunc(tried, func(a, b *placing) int {
		return cmp.Or(cmp.Compare(boolToInt(a.err == nil), boolToInt(b.err == nil)), boolToInt(a.err == nil)*(a.count()-b.count()))
	})
	if r.placing.count() == 0 && tried[0].err != nil {
		r.placing = tried[0]
	}
	for _, role := range positionRoles {
		if !slices.Contains(r.placing.roles, role) {
			delete(r.Columns, role)
			delete(r.Units, role)
		}
	}
	if r.placing.err != nil {
		return r.placing.err
	}
	for _, p := range tried {
		if p.err != nil {
			r.note("%s and %s cannot be the positions, so %s and %s were taken", p.first.name, p.second.name, r.placing.first.name, r.placing.second.name)
		}
	}
	r.Notes = append(r.Notes, r.placing.notes...)
	return nil
}

func boolToInt(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (r *treeReading) waysToPlace() []func() *placing {
	var chosen, guessed []func() *placing
	add := func(first, second Role, way func() *placing) {
		if !r.columns.has(first, second) {
			return
		}
		if r.chosenColumns[first] != "" || r.chosenColumns[second] != "" {
			chosen = append(chosen, way)
		}
		guessed = append(guessed, way)
	}
	add(X, Y, r.cartesian)
	add(OffsetX, OffsetY, func() *placing { return r.inQuadrats(r.pairs(OffsetX, OffsetY)) })
	add(Easting, Northing, func() *placing { return r.orPolar(r.pairs(Easting, Northing)) })
	add(Distance, Azimuth, func() *placing { return r.polar(nil) })
	if chosen != nil {
		return chosen
	}
	return guessed
}

// cartesian reads x and y, which may turn out to lie within quadrats or subplots.
func (r *treeReading) cartesian() *placing {
	p := r.orPolar(r.pairs(X, Y))
	switch {
	case p.polar:
	case r.columns.has(Quadrat) && overlap(p.points, r.texts(r.columns[Quadrat][0])):
		return r.inQuadrats(p)
	case len(r.options.Centres) > 0 || r.columns.has(CentreX, CentreY) && overlap(p.points, r.centreLabels()):
		r.addCentres(p)
	case len(p.points) > 0 && p.points[0].X > 900_000 && p.points[0].X > p.points[0].Y && p.points[0].Y > 100_000:
		p.notes = append(p.notes, fmt.Sprintf("%s was taken to run east and %s north; if they are a surveyor's axes the map is mirrored, and --column x=%[2]s --column y=%[1]s mends it",
			p.first.name, p.second.name))
	}
	return p
}

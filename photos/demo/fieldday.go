package demo

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"plotsphere/scene/plot"
	"plotsphere/scene/species"
	"plotsphere/sphere"
	"plotsphere/stitch"
)

// fieldDay is a random forest, a faulty map of it, and where it was photographed.
type fieldDay struct {
	random   *rand.Rand
	plot     *plot.Plot
	stations []station
	standing plot.Census // all that the camera sees: the trees first, then saplings
	thickets []plot.Point
	mapped   []plot.Tree
	truth    []TrueTree
}

const thicketRadius = 0.9 // metres

func newFieldDay(number uint64) *fieldDay {
	random := rand.New(rand.NewPCG(number, 11))
	slope, wave := plot.Turn(plot.Point{Y: 0.25 * random.Float64()}, sphere.Degrees(360*random.Float64())), random.Float64()
	altitude := 200 + 1100*random.Float64() // which sets the species round the plot
	d := &fieldDay{random: random, plot: &plot.Plot{
		Boundary: plot.Corners(plot.Bounds([]plot.Point{{}, {X: side, Y: side}})),
		Terrain: terrain(func(p plot.Point) float64 {
			return altitude + slope.Dot(p) + 0.6*wave*math.Sin(p.X/7+9*wave)*math.Cos(p.Y/9)
		}),
	}}
	for i := range 6 {
		at := plot.Point{X: 12 + 13*float64(i%3), Y: 17 + 16*float64(i/3)}.Add(anywhere(random).Mul(4 / side)).Sub(plot.Point{X: 2, Y: 2})
		pose := stitch.Pose{Heading: 360 * random.Float64(), Pitch: 2 * random.NormFloat64(), Roll: 2 * random.NormFloat64()}
		d.stations = append(d.stations, station{at, 1.35 + 0.3*random.Float64(), pose})
	}
	mix := [][]kind{kinds, kinds[:2], {kinds[1], kinds[2], kinds[4], kinds[6]}, {kinds[0], kinds[3], kinds[5], kinds[7]}}[number%4]
	trees := 100 + random.IntN(110)
	for len(d.standing.Trees) < trees {
		if at := anywhere(random); d.clear(at, 1.5, 1.6) {
			diameter := min(max(math.Exp(math.Log(330/math.Sqrt(float64(trees)))+0.38*random.NormFloat64()), 9), 85)
			d.plant(mix[random.IntN(len(mix))], at, diameter)
		}
	}
	states := d.chooseFaults()
	for i, state := range states {
		d.survey(i, state)
	}
	for range 40 {
		if at := anywhere(random); d.clear(at, 0.7, 2.5) {
			d.plant(kinds[0], at, 2+4*random.Float64())
		}
	}
	d.standing.EstimateSizes()
	d.hide(states)
	d.plot.Censuses = []plot.Census{d.standing}
	for i := range d.truth {
		d.truth[i].InViewFrom = d.viewsOf(plot.Point{X: d.truth[i].X, Y: d.truth[i].Y}, i)
	}
	return d
}

// clear reports whether a place is that far from every tree and from every station.
func (d *fieldDay) clear(at plot.Point, ofTrees, ofStations float64) bool {
	return !slices.ContainsFunc(d.standing.Trees, func(t plot.Tree) bool { return t.Position().Sub(at).Norm() < ofTrees }) &&
		!slices.ContainsFunc(d.stations, func(s station) bool { return s.at.Sub(at).Norm() < ofStations })
}

func (d *fieldDay) plant(k kind, at plot.Point, diameter float64) *plot.Tree {
	d.standing.Trees = append(d.standing.Trees, plot.Tree{
		ID: fmt.Sprintf("unmapped %d", len(d.standing.Trees)), Species: k.name, Form: k.form, X: at.X, Y: at.Y,
		DiameterCM: diameter, DiameterHeight: plot.BreastHeight, Height: k.form.TypicalHeight(diameter) * (0.9 + 0.2*d.random.Float64()),
		Lean: sphere.Degrees(0.1 + 2.2*math.Abs(d.random.NormFloat64())), LeanAzimuth: sphere.Degrees(360 * d.random.Float64()),
		Estimated: plot.Estimated{CrownBase: true, CrownRadii: true},
	})
	return &d.standing.Trees[len(d.standing.Trees)-1]
}

// chooseFaults returns each tree's state. Faults go to trees of 15 cm or more that some point can see.
func (d *fieldDay) chooseFaults() []string {
	waiting := slices.Concat(slices.Repeat([]string{"absent", "displaced", "wrong_size", "unmapped"}, 3),
		[]string{"unmapped", "fallen", "fallen", "dead", "dead"})
	states := slices.Repeat([]string{"present"}, len(d.standing.Trees))
	for _, i := range d.random.Perm(len(states)) {
		if t := d.standing.Trees[i]; len(waiting) > 0 && t.DiameterCM >= 15 && d.plot.Outside(t.Position()) <= 0 && len(d.viewsOf(t.Position(), i)) > 0 {
			states[i], waiting = waiting[0], waiting[1:]
		}
	}
	return states
}

// survey maps a tree as a crew would, to 7 cm and 3% of its diameter, and gives it its fault.
func (d *fieldDay) survey(i int, state string) {
	tree := &d.standing.Trees[i]
	row := *tree
	row.Lean, row.LeanAzimuth = 0, 0
	row.X, row.Y, row.DiameterCM = row.X+0.07*d.random.NormFloat64(), row.Y+0.07*d.random.NormFloat64(), row.DiameterCM*(1+0.03*d.random.NormFloat64())
	switch state {
	case "absent":
		tree.Status = plot.Removed
	case "fallen":
		tree.Status = plot.Fallen
	case "dead":
		tree.Status = plot.Dead
	case "displaced":
		shift := plot.Turn(plot.Point{Y: 1 + 1.5*d.random.Float64()}, sphere.Degrees(360*d.random.Float64()))
		row.X, row.Y = row.X+shift.X, row.Y+shift.Y
	case "wrong_size":
		row.DiameterCM *= []float64{0.6, 1.7}[d.random.IntN(2)]
	}
	if row.ID = ""; state != "unmapped" {
		row.ID = fmt.Sprintf("%03d", len(d.mapped)+1)
		tree.ID, d.mapped = row.ID, append(d.mapped, row)
	}
	d.truth = append(d.truth, TrueTree{ID: row.ID, State: state, X: tree.X, Y: tree.Y, DiameterCM: tree.DiameterCM})
}

// hide grows a thicket of young spruce in front of a few sound trees that only one point can see.
func (d *fieldDay) hide(states []string) {
	for i, state := range states {
		at := d.standing.Trees[i].Position()
		views := d.viewsOf(at, i)
		if state != "present" || len(views) != 1 || len(d.thickets) == 4 {
			continue
		}
		toward := d.stations[views[0][1]-'1'].at.Sub(at)
		if toward.Norm() < 8 {
			continue
		}
		middle := at.Add(toward.Normalize().Mul(2))
		d.thickets = append(d.thickets, middle)
		for k := range 5 {
			young := d.plant(kind{form: species.NorwaySpruce}, middle.Add(plot.Turn(plot.Point{Y: 0.5}, sphere.Degrees(72*float64(k)))), 4)
			young.Height, young.CrownBase, young.CrownRadii = 5+float64(k)/2, 0, [4]float64{1.1, 1.1, 1.1, 1.1}
		}
	}
}

// viewsOf names the points that see the tree with an index, at a place.
func (d *fieldDay) viewsOf(at plot.Point, index int) []string {
	names := []string{}
	for i, s := range d.stations {
		sight := at.Sub(s.at)
		blocks := func(p plot.Point, radius float64) bool {
			along := p.Sub(s.at).Dot(sight.Normalize())
			reach := radius + d.standing.Trees[index].DiameterCM/200*along/sight.Norm()
			return along > 0 && along < sight.Norm()-0.01 && math.Abs(p.Sub(s.at).Cross(sight.Normalize())) < reach
		}
		if sight.Norm() <= 15 && !slices.ContainsFunc(d.thickets, func(p plot.Point) bool { return blocks(p, thicketRadius) }) &&
			!slices.ContainsFunc(d.standing.Trees, func(t plot.Tree) bool { return t.Status.Standing() && blocks(t.Position(), t.DiameterCM/200) }) {
			names = append(names, fmt.Sprintf("P%d", i+1))
		}
	}
	return names
}

package plotfile

import (
	"fmt"
	"math"
	"slices"

	"plotsphere/scene/plot"
)

// thin returns at most a few thousand of the values, evenly spread, for a statistic.
func thin[T any](values []T) []T {
	const enough = 4000
	return everyNth(values, max(1, len(values)/enough))
}

func everyNth[T any](values []T, n int) []T {
	sample := make([]T, 0, len(values)/n+1)
	for i := 0; i < len(values); i += n {
		sample = append(sample, values[i])
	}
	return sample
}

// quantile returns the value that about that share of the values lie below, or NaN if there are none.
func quantile(values []float64, share float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	sample := thin(values)
	slices.Sort(sample)
	return sample[int(math.Round(share*float64(len(sample)-1)))]
}

// core returns a box that the points fill, whatever a few stray ones do.
func core(points []plot.Point) plot.Box {
	var xs, ys []float64
	for _, p := range thin(points) {
		if placed(p) {
			xs, ys = append(xs, p.X), append(ys, p.Y)
		}
	}
	box := plot.Bounds([]plot.Point{{X: quantile(xs, 0.05), Y: quantile(ys, 0.05)}, {X: quantile(xs, 0.95), Y: quantile(ys, 0.95)}})
	return box.Expanded(box.Size().Mul(0.05 / 0.9))
}

// checkSpread refuses positions that pack or scatter the stems as no forest does.
func (r *treeReading) checkSpread(p *placing) error {
	count := p.count()
	if count < 3 || r.chosenUnits[Position] != "" || r.chosenUnits[p.roles[0]] != "" {
		return nil
	}
	box := core(p.points)
	size, centre := box.Size(), box.Center()
	if size.Norm() < 0.1 && size.Norm() > 0 && math.Abs(centre.X) <= 180 && math.Abs(centre.Y) <= 180 && centre.Norm() > 1 {
		return fmt.Errorf("%s and %s look like longitude and latitude; project them to metres, such as UTM, in a GIS", p.first.name, p.second.name)
	}
	area := max(size.X, 1) * max(size.Y, 1)
	const densest, sparsest = 10, 1e-4 // stems a square metre
	if float64(count)/area > densest && count >= 50 {
		spots := map[plot.Point]bool{} // many censuses, or stems on one stool, repeat a position
		for _, point := range p.points {
			if placed(point) {
				spots[point] = true
			}
		}
		if float64(len(spots))/area > densest || len(spots) == 1 {
			return fmt.Errorf("%s and %s put %d stems on %.0f by %.0f m, as if they were offsets within quadrats; name the quadrats with --column quadrat=NAME or the right columns with --column x=NAME --column y=NAME, or confirm them with --unit position=m",
				p.first.name, p.second.name, count, size.X, size.Y)
		}
	}
	if float64(count)/area < sparsest && count >= 10 && r.Assumed[p.roles[0]] && centre.Norm() < 3*size.Norm() {
		return fmt.Errorf("%s and %s, read as metres, scatter %d stems over %.0f by %.0f m; give their unit with --unit position=cm, or confirm it with --unit position=m",
			p.first.name, p.second.name, count, size.X, size.Y)
	}
	return nil
}

// stand holds the figures by which a census's units are judged.
type stand struct {
	diameters   []float64 // cm
	heights     []float64 // m, of living trees
	slenderness []float64 // their metres of height for a centimetre of diameter
	basalArea   float64   // m² a hectare; NaN for too few trees to tell
}

func measureStand(census *plot.Census) stand {
	s := stand{basalArea: math.NaN(), diameters: make([]float64, 0, len(census.Trees))}
	var cover float64
	for i := range census.Trees {
		t := &census.Trees[i]
		s.diameters = append(s.diameters, t.DiameterCM)
		if t.Status == plot.Living {
			cover += t.BasalArea()
			if !t.Estimated.Height {
				s.heights, s.slenderness = append(s.heights, t.Height), append(s.slenderness, t.Height/t.DiameterCM)
			}
		}
	}
	if area := boxArea(core(census.Positions())); len(census.Trees) >= 20 && area > 25 {
		s.basalArea = cover / area * 10_000
	}
	return s
}

// checkSizes refuses assumed units that give trees such as no forest has. Stated ones only get a note.
func (r *treeReading) checkSizes() error {
	census := slices.MaxFunc(r.plot.Censuses, func(a, b plot.Census) int { return len(a.Trees) - len(b.Trees) })
	s := measureStand(&census)
	thickness := DBH
	if r.Columns[DBH] == "" {
		thickness = Girth
	}
	for _, doubt := range s.doubts(thickness, r.Units[thickness]) {
		role, unit := doubt.role, r.Units[doubt.role]
		switch {
		case !doubt.holds || r.chosenUnits[role] != "":
		case r.Assumed[role]:
			return fmt.Errorf("with %s read as %s, %s; give its unit, as in --unit %s=%s, or confirm it with --unit %[4]s=%[2]s",
				r.Columns[role], unit, doubt.finding, role, doubt.likely)
		case doubt.alone:
			r.note("%s; check the unit of %s, which the file gives as %s", doubt.finding, r.Columns[role], unit)
		}
	}
	return nil
}

// doubt is a finding that speaks against a role's unit.
type doubt struct {
	holds   bool
	alone   bool // it does not rest on another role's unit as well
	role    Role
	likely  Unit
	finding string
}

func (s *stand) doubts(thickness Role, unit Unit) []doubt {
	typical, height := quantile(s.diameters, 0.5), quantile(s.heights, 0.5)
	thick := fmt.Sprintf("the typical tree is %.3g cm thick", typical)
	tall := fmt.Sprintf("the typical tree is %.4g m tall", height)
	both := fmt.Sprintf("the typical tree is %.3g cm thick and %.3g m tall", typical, height)
	several := len(s.slenderness) >= 3
	return []doubt{
		{typical > 150 && unit != "mm", true, thickness, "mm", thick},
		{typical < 1 && quantile(s.diameters, 1) < 3 && unit == "cm", true, thickness, "m", thick},
		{s.basalArea > 300 && unit == "cm", true, thickness, "mm", fmt.Sprintf("the stems cover %.0f m² a hectare", s.basalArea)},
		{unit == "mm" && (quantile(s.diameters, 0.1) < 0.9 || quantile(s.diameters, 1) < 15 && (s.basalArea < 1.5 || math.IsNaN(s.basalArea))), false, thickness, "cm", thick},
		{height > 600, true, Height, "cm", tall},
		{height > 130, true, Height, "dm", tall},
		{height > 65, true, Height, "ft", tall},
		{several && quantile(s.slenderness, 0.75) < 0.2 && typical > 20, false, thickness, "mm", both},
		{several && quantile(s.slenderness, 0.25) > 2.8 && unit == "mm", false, thickness, "cm", both},
		{several && quantile(s.slenderness, 0.25) > 2.8 && typical > 3, false, Height, "ft", both},
		{several && quantile(s.slenderness, 0.25) > 2.8 && typical > 3, false, thickness, "in", both},
	}
}

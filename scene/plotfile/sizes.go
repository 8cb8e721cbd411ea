package plotfile

import (
	"math"

	"plotsphere/scene/plot"
	"plotsphere/sphere"
)

// sizes holds a census's columns of measurements.
type sizes struct {
	*reading
	dbh, girth, dbhHeight         values
	height, brokenHeight          values
	crownBase, crownLength, ratio values
	crownDiameter, crownRadius    values
	radii                         [4]values
	lean, leanAzimuth, expansion  values
	estimated                     []string // the tidy table's marks

	thickest, tallest float64 // cm and m beyond which a value is a slip of the pen
}

func (r *treeReading) readSizes(v *visit) *sizes {
	read := func(role Role) values { return r.values(role, v.year) }
	s := &sizes{reading: r.reading, dbh: read(DBH), girth: read(Girth), dbhHeight: read(DBHHeight), estimated: r.labels(Estimates)}
	if _, ok := r.columnOfState(Height, v); ok || v.year == "" {
		s.height, s.brokenHeight = read(Height), read(BrokenHeight)
	}
	if r.Assumed[DBHHeight] && quantile(nonMissing(s.dbhHeight.numbers), 0.5) >= 100 { // breast height is 130 in no other unit
		r.stated.units[DBHHeight] = "cm"
		s.dbhHeight = read(DBHHeight)
	}
	s.crownBase, s.crownLength, s.ratio = read(CrownBase), read(CrownLength), read(CrownRatio)
	if r.Assumed[CrownRatio] && quantile(nonMissing(s.ratio.numbers), 1) <= 0.01 { // no crown is 1% of its tree
		r.stated.units[CrownRatio] = "fraction"
		s.ratio = read(CrownRatio)
	}
	s.crownDiameter, s.crownRadius = read(CrownDiameter), read(CrownRadius)
	if r.columns.has(CrownNorth, CrownEast, CrownSouth, CrownWest) {
		s.radii = [4]values{read(CrownNorth), read(CrownEast), read(CrownSouth), read(CrownWest)}
	}
	if r.columns.has(Lean, LeanAzimuth) {
		s.lean, s.leanAzimuth = read(Lean), read(LeanAzimuth)
	} else if r.columns.has(Lean) {
		r.note("%s was not used, as no column gives the direction of lean; --column lean_azimuth=NAME names one", r.columns[Lean][0].name)
	}
	s.expansion = read(Expansion)
	// If most values are beyond any tree's, the unit is wrong, and they are kept for checkSizes to say so.
	s.thickest, s.tallest = 1200, 130
	if r.Assumed[DBH] && 100*quantile(nonMissing(s.dbh.numbers), 0.5) > s.thickest/2 {
		s.thickest = math.Inf(1)
	}
	if r.Assumed[Height] && quantile(nonMissing(s.height.numbers), 0.5) > s.tallest/2 {
		s.tallest = math.Inf(1)
	}
	return s
}

// nonMissing returns enough of a column's values for a statistic.
func nonMissing(numbers []float64) (present []float64) {
	for _, number := range thin(numbers) {
		if !math.IsNaN(number) {
			present = append(present, number)
		}
	}
	return present
}

// thickness returns the column that a row's diameter comes from.
func (s *sizes) thickness(row int) *values {
	if s.dbh.numbers == nil || !(s.dbh.at(row) > 0) && s.girth.at(row) > 0 {
		return &s.girth
	}
	return &s.dbh
}

// diameter returns a row's diameter in centimetres, or NaN.
func (s *sizes) diameter(row int) float64 {
	if from := s.thickness(row); from == &s.girth {
		return tidy(from.at(row) * 100 / math.Pi)
	}
	return tidy(s.dbh.at(row) * 100)
}

// fill gives a tree its measured sizes, and marks the others as estimated.
func (s *sizes) fill(t *plot.Tree, row int) {
	if s.estimated != nil {
		t.Estimated = parseEstimated(s.estimated[row])
	}
	t.DiameterHeight = plot.BreastHeight
	if at, ok := s.take(&s.dbhHeight, row, 0.01, 15); ok {
		t.DiameterHeight = at
	}
	var ok bool
	if t.Height, ok = s.take(&s.brokenHeight, row, 0.01, s.tallest); !ok {
		t.Height, ok = s.take(&s.height, row, 0.01, s.tallest)
	}
	t.Estimated.Height = t.Estimated.Height || !ok
	s.fillCrownBase(t, row)
	s.fillCrownRadii(t, row)
	if lean, ok := s.take(&s.lean, row, 0.001, 180); ok {
		toward, known := s.take(&s.leanAzimuth, row, -360, 360)
		switch {
		case lean > 75: // it lies on the ground
			t.Status = max(t.Status, plot.Fallen)
		case known:
			t.Lean, t.LeanAzimuth = sphere.Degrees(lean), sphere.Degrees(toward)
		default:
			s.problem(s.line(row), "the tree leans, but %s, so it is drawn upright", s.describe(&s.leanAzimuth, row))
		}
	}
	t.Expansion, _ = s.take(&s.expansion, row, 1e-6, 1e6)
}

func (s *sizes) fillCrownBase(t *plot.Tree, row int) {
	top := t.Height
	if top == 0 {
		top = 100
	}
	if base, ok := s.take(&s.crownBase, row, 0, top-0.005); ok {
		t.CrownBase = base
		return
	}
	if t.Height > 0 {
		if length, ok := s.take(&s.crownLength, row, 0.01, top+0.05); ok {
			t.CrownBase = tidy(max(0, top-length))
			return
		}
		if ratio, ok := s.take(&s.ratio, row, 0.001, 1); ok {
			t.CrownBase = tidy(top * (1 - ratio))
			return
		}
	}
	t.Estimated.CrownBase = true
}

func (s *sizes) fillCrownRadii(t *plot.Tree, row int) {
	const widest = 40
	var sum, count float64
	var measured [4]bool
	for i := range s.radii {
		if t.CrownRadii[i], measured[i] = s.take(&s.radii[i], row, 0, widest); measured[i] {
			sum, count = sum+t.CrownRadii[i], count+1
		}
	}
	mean := tidy(sum / count)
	if sum == 0 {
		measured = [4]bool{}
		var ok bool
		if mean, ok = s.take(&s.crownRadius, row, 0.01, widest); !ok {
			mean, ok = s.take(&s.crownDiameter, row, 0.01, 2*widest)
			mean /= 2
		}
		t.Estimated.CrownRadii = t.Estimated.CrownRadii || !ok
	}
	for i := range t.CrownRadii {
		if !measured[i] {
			t.CrownRadii[i] = mean
		}
	}
}

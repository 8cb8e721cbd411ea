package measure

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/scene/species"
	"plotsphere/sphere"
)

func near(t rapid.TB, what string, got Value, want, within float64) {
	t.Helper()
	if !got.Known || !(math.Abs(got.Value-want) <= within) {
		t.Errorf("%s is %+v, want %.4f within %g", what, got, want, within)
	}
}

func toward(azimuth, elevation float64) sphere.Vec {
	return sphere.Toward(sphere.Degrees(azimuth), sphere.Degrees(elevation))
}

// onSlope returns a well-known station on ground that rises to the north by a gradient.
func onSlope(x, gradient float64) Station {
	ground := &plot.Terrain{Corner: plot.Point{X: -200, Y: -200}, Step: 400, Columns: 2, Rows: 2, Z: []float64{-200 * gradient, -200 * gradient, 200 * gradient, 200 * gradient}}
	return Station{
		Eye: sphere.Vec{X: x, Z: 1.3}, Terrain: ground, Placed: true, HeadingKnown: true,
		PositionSD: 0.02, HeightSD: 0.02, HeadingSD: 0.05 * sphere.Degree, TiltSD: 0.05 * sphere.Degree, SlopeSD: MappedSlopeSD,
	}
}

// sightOf returns a stem of some cm at a place, level with the lens.
func sightOf(from Station, x, y, cm float64) Sight {
	to := sphere.Vec{X: x - from.Eye.X, Y: y - from.Eye.Y}
	return Sight{Station: from, Centre: to.Normalize(), Width: sphere.Angle(2 * math.Asin(cm/200/to.Norm())), SD: 0.03 * sphere.Degree}
}

func remarked(r Result, part string) bool {
	return slices.ContainsFunc(r.Remarks, func(remark string) bool { return strings.Contains(remark, part) })
}

func TestAStemAcrossNorthTakesTheShortTurn(t *testing.T) {
	for _, edges := range [][2]float64{{359, 1}, {1, 359}} {
		centre, width := Span(toward(edges[0], 0), toward(edges[1], 0))
		if math.Abs(width.Degrees()-2) > 1e-9 || centre.Distance(sphere.Vec{Y: 1}) > 1e-9 {
			t.Errorf("edges at %v span %v about %v", edges, width, centre)
		}
	}
}

func TestSolidAngleRoundThePolesAndAcrossTheWrap(t *testing.T) {
	for _, elevation := range []float64{60, -60, 10} {
		var ring []sphere.Vec
		for degrees := range 720 {
			ring = append(ring, toward(float64(degrees)/2, elevation))
		}
		want := 2 * math.Pi * (1 - math.Abs(math.Sin(elevation*math.Pi/180)))
		near(t, "a cap", known(SolidAngle(ring), 0), want, 1e-3)
		slices.Reverse(ring)
		near(t, "a cap drawn the other way", known(SolidAngle(ring), 0), want, 1e-3)
	}
	near(t, "an octant", known(SolidAngle([]sphere.Vec{toward(135, 0), toward(225, 0), {Z: 1}}), 0), math.Pi/2, 1e-9)
}

func TestRangeFollowsTheTerrain(t *testing.T) {
	for _, north := range []float64{10, -10} {
		metres, err := onSlope(0, 0.1).GroundRange(sphere.Vec{Y: north, Z: 0.1*north - 1.3}, 0)
		if near(t, "the range", metres, 10, 1e-6); err != nil {
			t.Error(err)
		}
	}
}

func TestAnUnsupportedRangeIsWithheld(t *testing.T) {
	unknown, ridge := onSlope(0, 0), onSlope(0, 0)
	unknown.SlopeSD = UnknownSlopeSD
	ridge.Terrain = &plot.Terrain{Step: 5, Columns: 2, Rows: 4, Z: []float64{0, 0, 0.63, 0.63, 0, 0, 0, 0}}
	for reason, c := range map[string]struct {
		from Station
		foot sphere.Vec
	}{
		"does not meet": {onSlope(0, 0), toward(0, 1)}, "grazes": {onSlope(0, 0), toward(0, -1)},
		"is not known": {unknown, toward(0, -10)}, "skims": {ridge, sphere.Vec{Y: 10, Z: -1.3}},
	} {
		sight := sightOf(c.from, 0, 10, 30)
		sight.Foot = &c.foot
		if r := Of(sight, nil); r.Range.Known || r.Diameter.Known || r.X.Known || !remarked(r, reason) {
			t.Errorf("want no range as %q, got %+v", reason, r)
		}
	}
}

func TestATreeIsMeasuredByTape(t *testing.T) {
	sight := Sight{Station: onSlope(0, 0.1), Centre: toward(90, 0), Width: sphere.Degrees(5.732), SD: 0.02 * sphere.Degree, Taped: 5}
	sight.CrownBase, sight.Top = new(toward(90, 45)), new(toward(90, 84))
	r := Of(sight, nil)
	near(t, "the diameter", r.BreastDiameter, 50, 0.01)
	near(t, "x", r.X, 5, 1e-9)
	near(t, "the crown base", r.CrownBase, 6.3, 1e-9)
	if r.Height.Known || !remarked(r, "too steep") {
		t.Errorf("a top at 84 degrees gave %+v", r)
	}
}

func TestAMarkedFootOverrulesGroundThatIsOnlySaidToBeLevel(t *testing.T) {
	sight := sightOf(onSlope(0, 0), 0, 10, 40)
	sight.SlopeSD, sight.Taped, sight.FootSD = 2*MappedSlopeSD, 10, sight.SD
	sight.Foot, sight.Top = new(sphere.Vec{Y: 10, Z: -2.5}.Normalize()), new(toward(0, 45))
	near(t, "the height of a tree in a hollow", Of(sight, nil).Height, 12.5, 1e-6)
}

func TestBearingsCrossAtTheStemOrAreRefused(t *testing.T) {
	first, second := onSlope(0, 0), onSlope(12, 0)
	rapid.Check(t, func(t *rapid.T) {
		x, y, cm := rapid.Float64Range(-3, 15).Draw(t, "x"), rapid.Float64Range(3, 15).Draw(t, "y"), rapid.Float64Range(7, 90).Draw(t, "cm")
		r := Of(sightOf(first, x, y, cm), []Sight{sightOf(second, x, y, cm)})
		near(t, "x", r.X, x, 1e-6)
		near(t, "y", r.Y, y, 1e-6)
		near(t, "the diameter", r.Diameter, cm, 1e-6)
	})
	for reason, pair := range map[string][2]Sight{
		"parallel":    {sightOf(first, 6, 0, 30), sightOf(second, 6, 0, 30)},
		"too fine":    {sightOf(first, 6, 0.05, 30), sightOf(second, 6, 0.05, 30)},
		"do not meet": {sightOf(first, 6, 6, 30), sightOf(second, 18, -6, 30)},
		"different":   {sightOf(first, 6, 6, 30), sightOf(second, 6, 6, 60)},
	} {
		if r := Of(pair[0], pair[1:]); r.Range.Known || !remarked(r, reason) {
			t.Errorf("want no range as %q, got %+v", reason, r)
		}
	}
}

func TestAnOvalStemHasOneDiameterFromTwoPoints(t *testing.T) {
	narrow, broad := sightOf(onSlope(0, 0), 6, 6, 29), sightOf(onSlope(12, 0), 6, 6, 31)
	one, other := Of(narrow, []Sight{broad}), Of(broad, []Sight{narrow})
	near(t, "the diameter in the first photo", one.Diameter, 29, 1e-6)
	near(t, "that at breast height", one.BreastDiameter, 30, 0.1)
	near(t, "the same from the second photo", other.BreastDiameter, one.BreastDiameter.Value, 1e-9)
}

func TestAHiddenFootYieldsToCrossedBearings(t *testing.T) {
	sight := sightOf(onSlope(0, 0), 6, 1, 30)
	sight.Foot, sight.FootSD = new(sphere.Vec{X: 3, Y: 0.5, Z: -1.3}), sight.SD
	r := Of(sight, []Sight{sightOf(onSlope(12, 0), 6, 1, 30)})
	if near(t, "the range", r.Range, math.Hypot(6, 1), 1e-6); !remarked(r, "by foot") {
		t.Errorf("the disagreement is not remarked: %v", r.Remarks)
	}
}

func TestAnAreaOnTheGroundHasItsSize(t *testing.T) {
	from := onSlope(0, 0)
	var corners []sphere.Vec
	for _, corner := range plot.Corners(plot.Bounds([]plot.Point{{X: -1, Y: -2}, {X: 2, Y: 2}})) {
		corners = append(corners, sphere.Vec{X: corner.X, Y: corner.Y, Z: -1.3}.Normalize())
	}
	r := Outline(Sight{Station: from, Centre: Middle(corners)}, corners, true, true)
	near(t, "the area", r.Area, 12, 1e-6)
	near(t, "the way round", r.Length, 14, 1e-6)
}

func TestPhotoAndModelCountTheSameStems(t *testing.T) {
	// Wang and others' example: 43 pixels of 5376 count up to a factor of 6.312868.
	near(t, "the gauge in pixels", known(Factor(6.312868).Gauge().Degrees()*5376/360, 0), 43, 1e-4)
	from := onSlope(0, 0)
	stand := &plot.Plot{Terrain: from.Terrain, Boundary: plot.Corners(plot.Bounds([]plot.Point{{X: -30, Y: -30}, {X: 30, Y: 30}}))}
	var census plot.Census
	var sights []Sight
	for _, stem := range [][3]float64{{0, 9.9, 40}, {10.1, 0, 40}, {0, 3, 20}, {-20, 0, 85}, {0, -6, 20}} { // a factor of 4 reaches 25 diameters
		census.Trees = append(census.Trees, plot.Tree{Form: species.Oak, X: stem[0], Y: stem[1], DiameterCM: stem[2], Height: 20})
		sights = append(sights, sightOf(from, stem[0], stem[1], stem[2]))
	}
	// The photo lacks the first stem, which the third hides, and has the third marked twice.
	photo, model := CountSights(append(sights[1:], sights[2]), 4), CountModel(scene.New(stand, &census), from, 4)
	near(t, "the model's basal area", model.BasalArea, 12, 0)
	if model.Hidden != 1 || model.Borderline != 2 || !model.Covered || photo.In != 2 || photo.Borderline != 1 {
		t.Errorf("the photo counts %+v and the model %+v", photo, model)
	}
}

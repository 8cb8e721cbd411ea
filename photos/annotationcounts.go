package photos

import (
	"cmp"
	"slices"
	"strings"

	"plotsphere/photos/measure"
	"plotsphere/photos/tabular"
	"plotsphere/scene"
	"plotsphere/scene/plot"
)

// AngleCounts is the basal area at a visit, by the stems marked in its photo and by the virtual forest.
type AngleCounts struct {
	Point  string
	Visit  *Visit
	Census string
	Factor measure.Factor
	Marked int                 // stems in the photo, in or out
	Photo  *measure.AngleCount // nil if none is marked
	Model  *measure.AngleCount // nil without trees, or if the point is not placed
}

// CountAngles makes the angle counts of every visit, each with a census or, for nil, the one of its date.
func (a *Annotated) CountAngles(factor measure.Factor, census *plot.Census) (all []AngleCounts) {
	forests := a.Doc.forests()
	for _, point := range a.Doc.Points {
		for i := range point.Visits {
			visit := &point.Visits[i]
			forest := forests(cmp.Or(census, a.Doc.CensusOf(visit)))
			all = append(all, a.countAt(point.Name, visit, factor, forest))
		}
	}
	return all
}

// stemsIn returns the edges of the stems that are marked in a visit.
func (a *Annotated) stemsIn(visit *Visit) (stems []measure.Sight) {
	for _, p := range a.Select(Filter{Visit: visit.ID}) {
		if p.Shape == StemShape {
			stems = append(stems, p.edges())
		}
	}
	return stems
}

func (a *Annotated) countAt(point string, visit *Visit, factor measure.Factor, forest *scene.Forest) AngleCounts {
	counts := AngleCounts{Point: point, Visit: visit, Census: forest.Census.Label, Factor: factor}
	stems := a.stemsIn(visit)
	if counts.Marked = len(stems); len(stems) > 0 {
		counts.Photo = new(measure.CountSights(stems, factor))
	}
	if station := a.Station(visit); station.Placed && len(forest.Census.Trees) > 0 {
		counts.Model = new(measure.CountModel(forest, station, factor))
	}
	return counts
}

// AngleCountTable lists angle counts.
func AngleCountTable(counts []AngleCounts) tabular.Table {
	type row = AngleCounts
	side := func(name, of string, pick func(row) *measure.AngleCount) []tabular.Field[row] {
		count := func(r row) measure.AngleCount {
			if pick(r) == nil {
				return measure.AngleCount{}
			}
			return *pick(r)
		}
		return append([]tabular.Field[row]{
			tabular.Numbers(name+"_in", "", "stems that count, "+of, 0, func(r row) float64 { return valueIf(pick(r) != nil, float64(count(r).In)) }),
			tabular.Numbers(name+"_borderline", "", "stems within their error of the gauge, "+of, 0, func(r row) float64 { return valueIf(pick(r) != nil, float64(count(r).Borderline)) }),
		}, valueFields(name, "m2/ha", "basal area, "+of, 1, func(r row) measure.Value { return count(r).BasalArea })...)
	}
	return tabular.Of("angle counts", slices.Concat([]tabular.Field[row]{
		tabular.Words("point", "the photo point", func(r row) string { return r.Point }),
		tabular.Words("date", "the day of the visit", func(r row) string { return r.Visit.Date() }),
		tabular.Words("census", "that the virtual forest was drawn from", func(r row) string { return r.Census }),
		tabular.Numbers("baf_m2_ha", "m2/ha", "the basal area factor", 2, func(r row) float64 { return float64(r.Factor) }),
		tabular.Numbers("marked", "", "stems marked in the photo, in or out", 0, func(r row) float64 { return float64(r.Marked) }),
	}, side("photo", "by the stems marked in the photo", func(r row) *measure.AngleCount { return r.Photo }),
		side("model", "by the virtual forest", func(r row) *measure.AngleCount { return r.Model }),
		[]tabular.Field[row]{tabular.Words("remarks", "what makes the two counts unlike", func(r row) string { return strings.Join(r.Remarks(), ". ") })},
	), counts)
}

// Remarks says why the photo's count and the model's may differ though the model is right.
func (c AngleCounts) Remarks() (remarks []string) {
	if c.Model != nil && c.Model.Hidden > 0 {
		remarks = append(remarks, "nearer stems hide "+Counted(c.Model.Hidden, "counted stem")+" of the model")
	}
	if c.Model != nil && !c.Model.Covered {
		remarks = append(remarks, "thick stems beyond the plot's boundary would count in the photo only")
	}
	return remarks
}

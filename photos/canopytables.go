package photos

import (
	"cmp"
	"math"

	"plotsphere/photos/canopy"
	"plotsphere/photos/tabular"
)

// CanopyFigure is one of the numbers that sum a canopy up.
type CanopyFigure struct {
	Name, Unit, Title, Meaning string
	Decimals                   int
	Most                       float64
	Of                         func(*canopy.Figures) float64
}

// EffectiveLAI is the figure by which a photo and a model are best compared.
var EffectiveLAI = CanopyFigure{"lai_effective", "", "Effective LAI", "leaf area index if the leaves were placed at random", 2, 30, func(f *canopy.Figures) float64 { return f.EffectiveLAI }}

// CanopyFigures lists them all.
var CanopyFigures = []CanopyFigure{
	{"openness_pct", "%", "Openness %", "the sky's share of the solid angle within the rings", 2, 100, func(f *canopy.Figures) float64 { return f.Openness }},
	{"difn_pct", "%", "DIFN %", "the share of an even sky's light that reaches level ground", 2, 100, func(f *canopy.Figures) float64 { return f.DIFN }},
	EffectiveLAI,
	{"lai", "", "True LAI", "leaf area index that allows for clumping between segments; wood counts as leaf", 2, 30, func(f *canopy.Figures) float64 { return f.LAI }},
	{"clumping", "", "Clumping", "effective over true LAI", 2, 2, func(f *canopy.Figures) float64 { return f.Clumping }},
}

// The sources of the figures that the project computes.
const photoSource, modelSource = "photo", "model"

// canopyRow is the figures of one source at one place.
type canopyRow struct {
	Overhead
	source  string
	figures *canopy.Figures // nil for a reading
	reading CanopyReading
}

func canopyRows(all []Overhead, readings []CanopyReading) (rows []canopyRow) {
	for _, o := range all {
		if o.Photo != nil {
			rows = append(rows, canopyRow{Overhead: o, source: photoSource, figures: o.Photo})
		}
		if o.Model != nil {
			rows = append(rows, canopyRow{Overhead: o, source: modelSource, figures: o.Model})
		}
		for _, reading := range readings {
			if o.Visit != nil && reading.Visit == o.Visit.ID {
				rows = append(rows, canopyRow{Overhead: o, source: reading.Source, reading: reading})
			}
		}
	}
	return rows
}

func canopyIdentity[Row any](of func(Row) canopyRow) []tabular.Field[Row] {
	return []tabular.Field[Row]{
		tabular.Words("point", "the photo point, or the photo's file", func(r Row) string { return of(r).Name }),
		tabular.Words("date", "the day of the visit", func(r Row) string { return visitDate(of(r).Visit) }),
		tabular.Words("source", "photo, model, or the instrument of an imported reading", func(r Row) string { return of(r).source }),
	}
}

// CanopyTable lists the figures of each photo, of the model there, and of any readings at the same visits.
func CanopyTable(all []Overhead, readings []CanopyReading) tabular.Table {
	type row = canopyRow
	fields := append(canopyIdentity(func(r row) row { return r }),
		tabular.Words("census", "that the model was drawn from", func(r row) string { return map[string]string{modelSource: r.Census}[r.source] }),
		tabular.Cells("threshold", "", "the level of blue light, 0 to 255, above which a photo is sky", func(r row) tabular.Cell {
			if r.source != photoSource {
				return tabular.Cell{}
			}
			return tabular.Count(r.figures.Threshold)
		}))
	for _, figure := range CanopyFigures {
		fields = append(fields, tabular.Numbers(figure.Name, figure.Unit, figure.Meaning, figure.Decimals, func(r row) float64 {
			if r.figures != nil {
				return figure.Of(r.figures)
			}
			value, read := r.reading.Figures[figure.Name]
			return valueIf(read, value)
		}))
	}
	return tabular.Of("canopy", append(fields,
		tabular.Numbers("unmapped_pct", "%", "the share of the model's sky that is closed by the ground or the invented forest beyond the plot", 1,
			func(r row) float64 { return valueIf(r.source == modelSource, r.Unmapped) }),
	), canopyRows(all, readings))
}

// GapTable lists the gap fraction of every ring and segment.
func GapTable(all []Overhead) tabular.Table {
	type cell struct {
		canopyRow
		zenith, bearing, gap float64
	}
	var cells []cell
	for _, row := range canopyRows(all, nil) {
		for _, ring := range row.figures.Rings {
			for i, gap := range ring.Segments {
				cells = append(cells, cell{row, ring.Zenith, 360 * (float64(i) + 0.5) / float64(len(ring.Segments)), *cmp.Or(gap, new(math.NaN()))})
			}
		}
	}
	return tabular.Of("gap fractions", append(canopyIdentity(func(c cell) canopyRow { return c.canopyRow }),
		tabular.Numbers("zenith_deg", "deg", "of the ring's middle", 2, func(c cell) float64 { return c.zenith }),
		tabular.Numbers("bearing_deg", "deg", "of the segment's middle, clockwise from the plot's north", 2, func(c cell) float64 { return c.bearing }),
		tabular.Numbers("gap_fraction", "", "the sky's share of the cell; empty if the picture shows none of it", 5, func(c cell) float64 { return c.gap }),
	), cells)
}

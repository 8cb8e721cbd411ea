package photos

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"plotsphere/photos/tabular"
)

// CanopyReading is the canopy at a visit by another instrument or program, kept to be shown beside the project's own.
type CanopyReading struct {
	Visit   string             `json:"visit"`
	Source  string             `json:"source"`
	Figures map[string]float64 `json:"figures"` // by the names of CanopyFigures
}

func (r CanopyReading) check() error {
	for name, value := range r.Figures {
		at := slices.IndexFunc(CanopyFigures, func(f CanopyFigure) bool { return f.Name == name })
		if at < 0 || !(value >= 0 && value <= CanopyFigures[at].Most) {
			return fmt.Errorf("the canopy figure %s cannot be %g", name, value)
		}
	}
	return nil
}

// ReadingsAt returns the readings of a visit, oldest import first.
func (c *Canopy) ReadingsAt(visit *Visit) []CanopyReading {
	return slices.DeleteFunc(slices.Clone(c.Readings), func(r CanopyReading) bool { return r.Visit != visit.ID })
}

// ReadCanopy returns the project's method with a table of canopy figures taken in, and says what it took.
// A photo's row gives its threshold, a model's nothing, and any other is kept as a reading.
func ReadCanopy(ctx context.Context, path string, doc *Document) (method Canopy, taken string, err error) {
	sheet, err := tabular.Read(ctx, path, CanopyTable(nil, nil).Columns)
	if err != nil {
		return method, "", err
	}
	dates, thresholds, figures := sheet.Times("date"), sheet.Numbers("threshold"), map[string][]float64{}
	for _, figure := range CanopyFigures {
		figures[figure.Name] = sheet.Numbers(figure.Name)
	}
	if err := sheet.Err(); err != nil {
		return method, "", fmt.Errorf("%s: %w", path, err)
	}
	method = doc.CanopyMethod()
	var set, kept int
	for row := range sheet.Rows {
		reading := CanopyReading{Source: cmp.Or(sheet.Text(row, "source"), "imported"), Figures: map[string]float64{}}
		for name, values := range figures {
			reading.Figures[name] = values[row]
		}
		maps.DeleteFunc(reading.Figures, func(_ string, value float64) bool { return math.IsNaN(value) })
		visit, err := doc.VisitOn(sheet.Text(row, "point"), dates[row])
		if err = cmp.Or(err, reading.check()); err != nil {
			return method, "", fmt.Errorf("%s, line %d: %w", path, sheet.Rows[row].Line, err)
		}
		switch source := strings.ToLower(reading.Source); {
		case source != modelSource && (source == photoSource || len(reading.Figures) == 0) && !math.IsNaN(thresholds[row]):
			method.SetThreshold(visit, int(math.Round(thresholds[row])))
			set++
		case source != modelSource && source != photoSource && len(reading.Figures) > 0:
			reading.Visit = visit.ID
			method.Readings = append(slices.DeleteFunc(method.Readings, func(r CanopyReading) bool { return r.Visit == visit.ID && r.Source == reading.Source }), reading)
			kept++
		}
	}
	return method, fmt.Sprintf("took %s and %s from %s", Counted(set, "threshold"), Counted(kept, "reading"), path), nil
}

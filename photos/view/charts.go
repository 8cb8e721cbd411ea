package view

import (
	"fmt"
	"math"
	"slices"

	"plotsphere/photos"
	"plotsphere/photos/canopy"
	"plotsphere/photos/measure"
	"plotsphere/scene/diagram"
)

func photoAndModel(title string, bars bool) diagram.Chart {
	return diagram.Chart{Title: title, Bars: bars, Series: [2]diagram.Series{{Name: "Photo"}, {Name: "Model"}}}
}

// GapChart sets a photo's gap fractions, ring by ring, beside the model's. Either may be nil.
func GapChart(photo, model *canopy.Figures) diagram.Chart {
	chart := photoAndModel("Gap fraction (%) by angle from the zenith", false)
	for side, figures := range []*canopy.Figures{photo, model} {
		if figures == nil {
			continue
		}
		chart.Places = nil
		for _, ring := range figures.Rings {
			chart.Places = append(chart.Places, fmt.Sprintf("%.3g°", ring.Zenith))
			chart.Series[side].Values = append(chart.Series[side].Values, 100*ring.GapFraction)
		}
	}
	return chart
}

// visitNames names each of some visits by its point, and by its year too where a point has several.
func visitNames(n int, at func(i int) (point string, visit *photos.Visit)) []string {
	points, names := make([]string, n), make([]string, n)
	for i := range n {
		points[i], _ = at(i)
	}
	for i, point := range points {
		names[i] = point
		if _, visit := at(i); visit != nil && !visit.Taken.IsZero() && (slices.Contains(points[:i], point) || slices.Contains(points[i+1:], point)) {
			names[i] += visit.Taken.Format(" 2006")
		}
	}
	return names
}

// CanopyChart sets one figure of the photos beside the model's, point by point.
func CanopyChart(all []photos.Overhead, figure photos.CanopyFigure) diagram.Chart {
	chart := photoAndModel(figure.Title, true)
	chart.Places = visitNames(len(all), func(i int) (string, *photos.Visit) { return all[i].Name, all[i].Visit })
	for _, o := range all {
		for side, figures := range []*canopy.Figures{o.Photo, o.Model} {
			value := math.NaN()
			if figures != nil {
				value = figure.Of(figures)
			}
			chart.Series[side].Values = append(chart.Series[side].Values, value)
		}
	}
	return chart
}

// BasalAreaChart sets the photos' angle counts beside the model's, point by point.
func BasalAreaChart(all []photos.AngleCounts) diagram.Chart {
	chart := photoAndModel("Basal area (m²/ha)", true)
	chart.Places = visitNames(len(all), func(i int) (string, *photos.Visit) { return all[i].Point, all[i].Visit })
	for _, counts := range all {
		for side, count := range []*measure.AngleCount{counts.Photo, counts.Model} {
			area, series := measure.Value{Value: math.NaN()}, &chart.Series[side]
			if count != nil {
				area = count.BasalArea
			}
			series.Values, series.SD = append(series.Values, area.Value), append(series.SD, area.SD)
		}
	}
	return chart
}

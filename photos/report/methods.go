package report

import (
	"fmt"
	"slices"
	"strings"

	"plotsphere/photos"
	"plotsphere/scene/plot"
)

func (w *writer) describeStand() {
	const mostSpecies = 4
	s := w.Forest.Plot.Summarise(w.Forest.Census)
	w.Stand = []note{{"Area", fmt.Sprintf("%.2f ha", s.AreaHa)}, {"Living trees", fmt.Sprint(s.Living)}, {"Standing dead", fmt.Sprint(s.StandingDead)}}
	if s.Living == 0 {
		return
	}
	w.Stand = append(w.Stand,
		note{"Stems", fmt.Sprintf("%.0f /ha", s.StemsPerHa)}, note{"Basal area", fmt.Sprintf("%.1f m²/ha", s.BasalAreaPerHa)},
		note{"Quadratic mean DBH", fmt.Sprintf("%.1f cm", s.QuadraticDiameterCM)}, note{"Dominant height", fmt.Sprintf("%.1f m", s.DominantHeight)})
	for _, species := range s.Species[:min(len(s.Species), mostSpecies)] {
		if species.Name != "" && species.Living > 0 {
			w.Stand = append(w.Stand, note{species.Name, fmt.Sprintf("%.0f%%", 100*species.BasalAreaShare)})
		}
	}
}

func (w *writer) describeMethods() {
	settings, canopy := w.Document.CheckSettings(), w.Document.CanopyMethod()
	w.Methods = []note{
		{"Stitching", "Two fish-eye pictures are merged by a rig that is fitted to their overlap. " + w.lenses()},
		{"Poses", "A registered photo's position and rotation are fitted to the edges and feet of the mapped stems that it shows. " +
			"A photo that is not registered keeps the pose that it was given, and yields no verdicts."},
		{"Verdicts", fmt.Sprintf("The registered photos are pooled. A tree is displaced beyond %g m, of the wrong size beyond %g%% of its diameter, "+
			"and out of range beyond %g m from every registered point. One that could not be seen is never called absent. "+
			"Stems outside the boundary or under %g cm are not faults. The census itself is not changed.",
			settings.Displaced, settings.WrongSize, settings.Range, w.Forest.Plot.MinDiameterCM)},
		{"Canopy", fmt.Sprintf("Sky is counted from %g° to %g° off the zenith, in %d rings and %d segments, above a threshold in the blue channel: Otsu's, unless one was set. "+
			"The model is counted in the same way, %s, %s.", canopy.MinZenith, canopy.MaxZenith, canopy.Rings, canopy.Segments,
			map[bool]string{false: "in leaf", true: "without leaves"}[canopy.LeafOff],
			map[bool]string{false: "with an invented forest beyond the plot", true: "with nothing beyond the plot"}[canopy.PlotAlone])},
		{"Basal area", fmt.Sprintf("Angle counts with a basal area factor of %g m²/ha. The figure beside the map is the census's own.", float64(w.Document.Drawn().Factor))},
		{"Virtual forest", "Stems have their measured position and diameter. " + w.estimates() + "Branches, leaves and bark are invented."},
		{"Coordinates", w.coordinates()},
		{"Program", "Plotsphere " + photos.Version + "."},
	}
}

func (w *writer) lenses() string {
	var lenses []string
	for _, s := range w.Stops {
		if rig := s.visit.Rig; rig != nil {
			lenses = append(lenses, fmt.Sprintf("%s (%s), %.0f°", rig.Lens, rig.LensSource, rig.FOV))
		}
	}
	if slices.Sort(lenses); len(lenses) == 0 {
		return "No photo here was stitched by this program."
	}
	return "Lens curves: " + strings.Join(slices.Compact(lenses), "; ") + "."
}

func (w *writer) estimates() string {
	var heights, crowns int
	for i := range w.Forest.Census.Trees {
		estimated := w.Forest.Census.Trees[i].Estimated
		if estimated.Height {
			heights++
		}
		if estimated.CrownBase || estimated.CrownRadii {
			crowns++
		}
	}
	switch {
	case heights > 0:
		return fmt.Sprintf("%s and %s come from curves. ", photos.Counted(heights, "height"), photos.Counted(crowns, "crown"))
	case crowns > 0:
		return fmt.Sprintf("The sizes of %s come from curves. ", photos.Counted(crowns, "crown"))
	}
	return ""
}

func (w *writer) coordinates() string {
	if !w.Location {
		return "Metres from the plot's own origin, and bearings from its y axis. The report does not say where on Earth the plot is."
	}
	text := "Metres as in the tree table, and bearings from its y axis."
	if p := w.Forest.Plot; p.MapOrigin != nil && p.Origin == (plot.Point{}) {
		text += fmt.Sprintf(" The origin is at easting %.2f, northing %.2f, and the y axis bears %.2f° from grid north.", p.MapOrigin.X, p.MapOrigin.Y, p.AxisBearing.Degrees())
	}
	if site := w.Document.Site; site != nil {
		text += fmt.Sprintf(" The plot is near latitude %g°, longitude %g°.", site.Latitude, site.Longitude)
	}
	return text
}

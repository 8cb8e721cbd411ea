package plotfile

import (
	"math"
	"testing"

	"plotsphere/scene/plot"
	"plotsphere/sphere/corpus"
)

func TestSCBIIsPlacedByItsQuadrats(t *testing.T) {
	read := mustRead(t, corpus.Path(t, "plots/scbi_2008_utm.csv"), corpus.Path(t, "plots/terrain_scbi_elev.csv"), Options{})
	if size := plot.Bounds(read.Census.Positions()).Size(); len(read.Census.Trees) != 40_166 || size != (plot.Point{X: 400, Y: 640}) {
		t.Errorf("%d trees over %v", len(read.Census.Trees), size)
	}
	if z := read.Plot.Terrain.Elevation(plot.Point{Y: 20}); read.Plot.MapOrigin != nil || z != 292.3 {
		t.Errorf("map origin %v from the wrong UTM columns; ground at %g", read.Plot.MapOrigin, z)
	}
}

func TestSCBIAxesAreTurnedOnTheMap(t *testing.T) {
	p := mustRead(t, corpus.Path(t, "plots/scbi_dendro_cored_full.csv"), "", Options{}).Plot
	if bearing := p.AxisBearing.Degrees(); math.Abs(bearing+1.33) > 0.05 {
		t.Errorf("bearing %.3f", bearing)
	}
}

func TestWindRiverStandsOnItsGrid(t *testing.T) {
	p := mustRead(t, corpus.Path(t, "plots/windriver_2002.xlsx"), corpus.Path(t, "plots/terrain_windriver_2m.asc"), Options{Sheet: "live_trees"}).Plot
	// The grid's north-west cell has its centre at 581087, 5074645.
	if z := p.Terrain.Elevation(plot.Point{X: 581087 - 581110, Y: 5074645 - 5074321}); math.Abs(z-367.04) > 0.002 {
		t.Errorf("ground at %g", z)
	}
}

func TestFIAStemsFollowTheExpansionFactors(t *testing.T) {
	read := mustRead(t, corpus.Path(t, "plots/fia_plantation.csv"), "", Options{})
	if stems := read.Plot.Summarise(read.Census).StemsPerHa; math.Round(stems) != 1694 {
		t.Errorf("%g stems a hectare", stems)
	}
}

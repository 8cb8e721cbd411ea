package plotfile

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"strings"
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

// BenchmarkReadSCBI reads and sums up 40,180 rows, and ten times as many. Where R is installed it
// is timed beside them, as a whole process that is told the layout and only places and sums up the trees.
func BenchmarkReadSCBI(b *testing.B) {
	path := corpus.Path(b, "plots/scbi_2008_utm.csv")
	content, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	header, rows, _ := strings.Cut(string(content), "\n")
	var tenfold strings.Builder
	tenfold.WriteString(header + "\n")
	for repeat := range 10 {
		for row := range strings.Lines(rows) {
			fmt.Fprintf(&tenfold, "%d-%s", repeat, row)
		}
	}
	for _, c := range [][2]string{{"once", path}, {"tenfold", write(b, "tenfold.csv", tenfold.String())}} {
		b.Run(c[0], func(b *testing.B) {
			for b.Loop() {
				read := mustRead(b, c[1], "", Options{})
				read.Plot.Summarise(read.Census)
			}
		})
	}
	for _, reader := range []string{"read.csv", "data.table::fread"} {
		b.Run("peer R "+reader, func(b *testing.B) {
			script := fmt.Sprintf("t <- %s(%q); t <- t[t$DBH_mm > 0,]; cat(nrow(t), mean(t$DBH_mm), "+
				"range(t$quadrat %%/%% 100 * 20 + t$lx), range(t$quadrat %%%% 100 * 20 + t$ly), tapply(t$DBH_mm^2, t$spcode, sum))", reader, path)
			for b.Loop() {
				if err := exec.CommandContext(b.Context(), "Rscript", "-e", script).Run(); err != nil {
					b.Skip("needs R and its data.table")
				}
			}
		})
	}
}

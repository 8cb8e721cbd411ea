package plotfile

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"plotsphere/scene/plot"
	"plotsphere/sphere"
)

// hillside rises to the east, falls to the north, and is gently curved.
func hillside(x, y float64) float64 { return 400 + 0.2*x - 0.1*y + math.Sin(x/15) }

func wantHillside(t *testing.T, p *plot.Plot, tolerance float64) {
	t.Helper()
	for _, tree := range p.Latest().Trees {
		if got, want := p.Terrain.Elevation(tree.Position()), hillside(tree.X, tree.Y); !(math.Abs(got-want) <= tolerance) {
			t.Fatalf("at %v the ground is at %.3f, not %.3f", tree.Position(), got, want)
		}
	}
}

// esriGrid returns 60 by 60 cells of 2 m, with a hole, from the corner at x, y.
func esriGrid(x, y float64, elevation func(x, y float64) float64) string {
	var text strings.Builder
	fmt.Fprintf(&text, "NCOLS 60\nNROWS 60\nXLLCORNER %f\nYLLCORNER %f\nCELLSIZE 2\nNODATA_value -1\n", x, y)
	for row := 59.0; row >= 0; row-- {
		for column := range 60 {
			z := elevation(x+2*float64(column)+1, y+2*row+1)
			if row == 25 && column == 25 {
				z = -1
			}
			fmt.Fprintf(&text, "%.3f ", z)
		}
		text.WriteString("\n")
	}
	return text.String()
}

func TestTerrainFiles(t *testing.T) {
	trees := write(t, "trees.csv", grid("id,x,y,dbh", 100, 5, plainRow("30")))
	spots := func(header, format string, jitter float64) string {
		return grid(header, 400, 3, func(i int, x, y float64) string {
			x, y = x-5+jitter*math.Sin(float64(i*i)), y-5+jitter*math.Cos(float64(i*7))
			return fmt.Sprintf(format, x, y, hillside(x, y))
		})
	}
	for name, content := range map[string]string{
		"grid":      esriGrid(-30, -30, hillside),
		"lattice":   spots("Rechtswert;Hochwert;Höhe", "%.2f;%.2f;%.2f", 0),
		"scattered": spots("", "%.2f %.2f %.2f", 1.4) + "20 20 0\n",
	} {
		t.Run(name, func(t *testing.T) {
			wantHillside(t, mustRead(t, trees, write(t, "ground.txt", content), Options{}).Plot, 0.06)
		})
	}
	for want, content := range map[string]string{
		"the trees stand around": esriGrid(600_000, 5_400_000, hillside),
		"should have 2 by 2":     "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 50\n1 2 3\n",
		"should have 2000000000": "ncols 2000000000\nnrows 2000000000\nxllcorner 0\nyllcorner 0\ncellsize 1\n1\n",
		"gdal_translate":         "II*\x00\x08\x00\x00\x00\x00\x00\x00",
	} {
		if _, err := Read(t.Context(), trees, write(t, "ground.asc", content), Options{}, nil); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "ground.asc") {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}

func TestTerrainOnTheMapIsLinkedThroughTheTable(t *testing.T) {
	// The plot's y axis points east, so its x axis points south.
	trees := grid("id,x,y,utm_x,utm_y,dbh", 100, 5, func(i int, x, y float64) string {
		if i == 7 {
			return fmt.Sprintf("%d,%g,%g,0,0,30", i, x, y)
		}
		return fmt.Sprintf("%d,%g,%g,%f,%f,30", i, x, y, 600_000+y, 5_400_000-x)
	})
	ground := esriGrid(599_970, 5_399_920, func(east, north float64) float64 { return hillside(5_400_000-north, east-600_000) })
	p := mustRead(t, write(t, "trees.csv", trees), write(t, "ground.asc", ground), Options{}).Plot
	if *p.MapOrigin != (plot.Point{X: 600_000, Y: 5_400_000}) || math.Abs(p.AxisBearing.Degrees()-90) > 1e-6 {
		t.Errorf("map origin %v, bearing %v", p.MapOrigin, p.AxisBearing)
	}
	wantHillside(t, p, 0.03)
}

func TestTerrainFromTheTreesIgnoresOutliers(t *testing.T) {
	read := readText(t, grid("id,x,y,z,dbh", 100, 5, func(i int, x, y float64) string {
		z := hillside(x, y) + 1.3
		if i == 44 || i == 45 {
			z = 22
		}
		return fmt.Sprintf("%d,%g,%g,%.2f,30", i, x, y, z)
	}), Options{ZAbove: 1.3})
	wantHillside(t, read.Plot, 0.15)
	if len(read.Problems) != 2 || read.Problems[0].Line != 46 {
		t.Errorf("problems %v", read.Problems)
	}
}

func TestSlopeFallsTowardsTheAspect(t *testing.T) {
	const trees = "x,y,dbh\n0,0,30\n20,20,30\n"
	for _, p := range []*plot.Plot{
		readText(t, trees, Options{SlopeDeg: 30, AspectDeg: 90}).Plot,
		readText(t, "Slope: 57.735%\nAspect: 90\n"+trees, Options{}).Plot,
	} {
		if got, want := p.Terrain.Elevation(plot.Point{X: 10, Y: 7}), -10*math.Tan(sphere.Degrees(30).Radians()); math.Abs(got-want) > 0.002 {
			t.Errorf("10 m east the ground is at %.3f, not %.3f", got, want)
		}
	}
}

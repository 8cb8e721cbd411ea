package plotfile

import (
	"math"
	"strings"
	"testing"
	"time"

	"plotsphere/scene/plot"
	"plotsphere/sphere"
)

func squarePlot() *plot.Plot {
	return &plot.Plot{Name: "A", Boundary: polygon([][2]float64{{0, 0}, {50, 50}}), MapOrigin: &plot.Point{X: 600_000, Y: 5_400_000}}
}

func readPoints(t *testing.T, content string, p *plot.Plot, options Options) *FieldSheet {
	t.Helper()
	sheet, err := ReadFieldSheet(write(t, "points.csv", content), p, options)
	if err != nil {
		t.Fatal(err)
	}
	return sheet
}

func TestEachNorthGivesAPlotBearing(t *testing.T) {
	p := squarePlot()
	p.AxisBearing = sphere.Degrees(-1.33)
	sheet := readPoints(t, "point,x,y,heading_gon,north\na,1,1,100,magnetic\nb,1,1,100,True\nc,1,1,100,grid north\nd,1,1,100,plot\ne,1,1,0,\n",
		p, Options{DeclinationDeg: new(5.0), ConvergenceDeg: new(0.32)})
	for i, want := range []float64{96.01, 91.01, 91.33, 90, 0} {
		if got := sheet.Points[i]; !got.HasHeading || math.Abs(got.Heading.Degrees()-want) > 1e-9 {
			t.Errorf("point %s heads %v, not %g", got.Name, got.Heading, want)
		}
	}
	unstated := readPoints(t, "point,x,y,compass\na,1,1,90\n", p, Options{})
	wantWarning(t, &unstated.Report, "--declination")
}

func TestFieldSheetInManyHands(t *testing.T) {
	want := FieldPoint{
		Name: "P1", Position: plot.Point{X: 10.5, Y: 20}, LensHeight: 1.5, Heading: sphere.Degrees(90), HasHeading: true,
		Date: time.Date(2024, 6, 3, 0, 0, 0, 0, time.UTC), Accuracy: 1, Front: "a.jpg", Back: "b.jpg",
	}
	for _, content := range []string{
		"point,x,y,lens_height_m,heading_deg,date,front,back\nP1,10.5,20,1.5,90,2024-06-03,a.jpg,b.jpg\n",
		"Fotopunkte\nPunkt;Rechtswert;Hochwert;Kamerahöhe (cm);Richtung (gon);Datum;vorne;hinten\nP1;600010,5;5400020;150;100;3.6.24;a.jpg;b.jpg\n",
		"plot\tname\tx\ty\theight\tbearing\tdate\tphoto 1\tphoto 2\nB\tP1\t1\t1\nA\tP1\t10.5\t20\t1.5\tE\t3 juin 2024\ta.jpg\tb.jpg\n",
	} {
		if got := readPoints(t, content, squarePlot(), Options{}).Points; len(got) != 1 || got[0] != want {
			t.Errorf("%s gave %+v", content, got)
		}
	}
}

func TestFieldSheetGapsAndVisits(t *testing.T) {
	sheet := readPoints(t, "point,x,y,heading,date,photo\nP1,1,2,,2019-05-01,a.jpg\nP1,1,2,NA,2024-05-01,b.jpg\nP2,,2,10,,c.jpg\n", squarePlot(), Options{})
	if points := sheet.Points; len(points) != 2 || points[0].HasHeading || points[1].HasHeading || points[1].Front != "b.jpg" || points[0].LensHeight != DefaultLensHeight {
		t.Errorf("points %+v", points)
	}
	wantWarning(t, &sheet.Report, "line 4: left out: x is empty", "lens height")
}

func TestFieldSheetRefusals(t *testing.T) {
	for want, content := range map[string]string{
		"lines 2 and 3 are both point P1": "point,x,y\nP1,1,2\nP1,3,4\n",
		"--dates dmy":                     "point,x,y,date\nP1,1,2,03/06/2024\n",
		"outside the plot":                "point,x,y\nP1,1030,1670\n",
		"no kind of north":                "point,x,y,heading,north\nP1,1,2,10,up\n",
		"--point-unit heading=gon":        "point,x,y,heading\nP1,1,2,390\n",
		"--point-unit lens_height=cm":     "point,x,y,lens height\nP1,1,2,150\n",
		"--point-column y=NAME":           "point,x,why\nP1,1,2\n",
	} {
		if _, err := ReadFieldSheet(write(t, "points.csv", content), squarePlot(), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}

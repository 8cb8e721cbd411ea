package plotfile

import (
	"fmt"
	"strings"
	"testing"

	"plotsphere/scene/plot"
)

func TestLocalHabitsAreRead(t *testing.T) {
	svs := func(species string, class, status int) string {
		return fmt.Sprintf("%s 1 %d 1 %d 50 30 0 0 0 3 .5 3 .5 3 .5 3 .5 1 0 5 6 0\n", species, class, status)
	}
	for name, c := range map[string]struct {
		file, content, want string
		options             Options
	}{
		"height of measurement in the heading": {content: "N°;X;Y;Circonférence à 1,30 m (cm);Total Ht. (m)\n1;2;3;94,25;20\n", want: "1 Beech 2 3 30 20"},
		"d1,3 after the name":                  {content: "č;X;Y;Výčetní tloušťka d1,3 (cm)\n1;2;3;30\n", want: "1 Beech 2 3 30 ~"},
		"a map's name in the heading":          {content: "id,X_ETRS89,Y_ETRS89,dbh\n1,2,3,30\n", want: "1 Beech 2 3 30 ~"},
		"S-JTSK":                               {content: "id;Y_JTSK;X_JTSK;dbh\n1;420002;1245003;30\n", want: "1 Beech -420002 -1245003 30 ~"},
		"year first":                           {content: "id,x,y,2010 DBH,2020 DBH\n1,2,3,30,32\n", want: "[2010] 1 Beech 2 3 30 ~; [2020] 1 Beech 2 3 32 ~"},
		"axes in the row of units":             {content: "Tree,Coordinates,,Diameter\n,X (m),Y (m),(mm)\n1,2,3,300\n", want: "1 Beech 2 3 30 ~"},
		"genus and epithet":                    {content: "id,Genus,Species,x,y,dbh\n1,Picea,abies,2,3,30\n2,Quercus,robur,4,5,30\n", want: "1 Norway spruce 2 3 30 ~; 2 Oak 4 5 30 ~"},
		"crossed calipers":                     {content: "id;x;y;BHD1;BHD2\n1;2;3;31;29\n2;4;5;20;22\n", want: "1 Beech 2 3 30 ~; 2 Beech 4 5 21 ~"},
		"slope distance":                       {content: "id,Azimuth,Distance (slope),Inclination,dbh\n1,90,10,-60,30\n", want: "1 Beech 5 0 30 ~"},
		"units in the title":                   {content: "Plot 3 (coordinates in feet; DBH in inches)\nTree,X,Y,DBH\n1,100,50,10\n", want: "1 Beech 30.48 15.24 25.4 ~"},
		"a title about something else":         {content: "Crown diameter in m\nTree,X,Y,DBH\n1,2,3,30\n", want: "1 Beech 2 3 30 ~"},
		"statistics below":                     {content: "id,x,y,dbh\n1,2,3,30\nMean,2,3,30\nSD,1,1,4\nMax,2,3,30\n", want: "1 Beech 2 3 30 ~"},
		"states in phrases": {content: "id,x,y,dbh,status\n1,2,3,30,cut stump\n2,4,5,30,dead top\n3,6,1,30,not found\n",
			want: "1 Beech stump 2 3 30 ~; 2 Beech 4 5 30 ~; 3 Beech removed 6 1 30 ~"},
		"numbered censuses": {content: "id,x,y,DBH1,DBH2,status1,status2\n1,2,3,30,31,A,D\n", options: Options{Columns: map[Role]string{DBH: "dbh"}},
			want: "[1] 1 Beech 2 3 30 ~; [2] 1 Beech dead 2 3 31 ~"},
		"SVS states": {file: "a.svs", content: "#UNITS METRIC\n" + svs("PSME", 0, 2) + svs("PSME", 0, 13) + svs("PSME", 98, 1) + svs("ROCK", 0, 1),
			want: "1 Douglas fir stump 5 6 50 30; 1~2 Douglas fir fallen 5 6 50 30; 1~3 Douglas fir dead 5 6 50 30"},
		"SVS's first format": {file: "a.svs", content: "#UNITS METRIC\n#FORMAT 1\nPSME 0 1 1 50 30 0 0 3 .5 3 .5 3 .5 3 .5 1 0 5 6 0\n", want: "1 Douglas fir 5 6 50 30"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := listing(mustRead(t, write(t, "trees"+c.file, c.content), "", c.options).Plot); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestLocalHabitsAreNotMisread(t *testing.T) {
	for content, want := range map[string]string{
		"Plot_Nb,id,x,y,dbh\nA,1,2,3,30\nB,2,2,4,30\n":                  "--plot: A, B",
		"NumPlac;id;x;y;dbh\n1;1;2;3;30\n2;2;2;4;30\n":                  "--plot: 1, 2",
		"id,azimuth,slope distance,dbh\n1,90,10,30\n":                   "along the slope",
		"id,x,y,dbh1,dbh2\n1,2,3,30,28\n2,4,5,30,\n3,6,1,25,\n":         "--column dbh=",
		"id,x,y,dbh1,dbh2\n1,2,3,30,33\n2,4,5,30,29.8\n3,6,1,25,27.5\n": "--column dbh=",
	} {
		if _, err := Read(t.Context(), write(t, "trees.csv", content), "", Options{}, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", content, err, want)
		}
	}
}

func TestFieldSheetHabits(t *testing.T) {
	stand := readText(t, grid("id,x,y,dbh", 25, 10, plainRow("30")), Options{}).Plot
	for _, c := range []struct {
		content, want string
		options       Options
	}{
		{content: "N° point;X;Y;Hauteur de l'appareil (m);Azimut (gr)\nA;10;12;1,6;100\n", want: "A 10 12 1.6 90"},
		{content: "Punto,X,Y,Rumbo magnético\nA,10,12,90\n", options: Options{DeclinationDeg: new(5.0)}, want: "A 10 12 1.5 95"},
		{content: "point,x,y,heading\nA,10,12,90\n", options: Options{DeclinationDeg: new(5.0)}, want: "A 10 12 1.5 95"},
		{content: "point,x,y,heading,north\nA,10,12,90,plot\n", options: Options{DeclinationDeg: new(5.0)}, want: "A 10 12 1.5 90"},
		{content: "point,x,y,heading,declination\nA,10,12,90,10 W\n", want: "A 10 12 1.5 80"},
		{content: "point,x,y,heading,declination\nA,10,12,90,2°30'\n", want: "decimal degrees"},
		{content: "point,x,y\nA,100,50\n", options: Options{Units: map[Role]Unit{Position: "ft"}}, want: "A 30.48 15.24"},
		{content: "point,x,y\nA,100,50\n", want: "--point-unit position=ft"},
		{content: "point,x,y\nP1,10,12\np1,20,20\n", want: "lines 2 and 3"},
		{content: "Name,Easting,Northing,Height\nA,10,12,12.5\n", want: "leave an elevation out"},
		{content: "point,x,y,facing\nA,10,12,90\n", want: "not read: facing"},
	} {
		sheet, err := ReadFieldSheet(write(t, "points.csv", c.content), stand, c.options)
		got := fmt.Sprint(err, sheet.Notes)
		for _, p := range sheet.Points {
			got += fmt.Sprintf("%s %g %g %g %.4g", p.Name, p.Position.X, p.Position.Y, p.LensHeight, p.Heading.Degrees())
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%q gives %s, want %s", c.content, got, c.want)
		}
	}
}

func TestUndeclaredGapsInAGridAreFilled(t *testing.T) {
	ground := write(t, "dem.asc", "ncols 3\nnrows 3\nxllcenter 0\nyllcenter 0\ncellsize 10\n400 400 32767\n400 -999 400\n400 400 400\n")
	terrain := mustRead(t, write(t, "trees.csv", grid("id,x,y,dbh", 9, 10, plainRow("30"))), ground, Options{}).Plot.Terrain
	for _, at := range []plot.Point{{X: 10, Y: 10}, {X: 20, Y: 20}} {
		if z := terrain.Elevation(at); z != 400 {
			t.Errorf("the ground at %v is at %g m", at, z)
		}
	}
}

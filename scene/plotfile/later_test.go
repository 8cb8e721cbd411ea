package plotfile

import (
	"strings"
	"testing"

	"plotsphere/scene/species"
)

func TestLaterCensus(t *testing.T) {
	remembered := Options{Columns: map[Role]string{DBH: "size"}, Units: map[Role]Unit{DBH: "mm"}}
	const was = "001 Larch 600010 5400010 30 ~; 002 Oak 600020 5400015 20 ~; 002~2 Oak 600012 5400020 10 ~"
	first := readText(t, "id,sp,x,y,size\n001,zz,600010,5400010,300\n002,oak,600020,5400015,200\n002,oak,600012,5400020,100\n", remembered).Plot.WithForm("zz", species.Larch)
	add := func(content, label string) (*Import, error) {
		return ReadCensus(t.Context(), write(t, "later.csv", content), first, Options{Census: label, Remembered: &remembered}, nil)
	}
	for content, want := range map[string]string{
		"id;size;status\n1;320;\n2;210;dead\n9;80;\n":                                                        "001 Larch 600010 5400010 32 ~; 002 Oak dead 600020 5400015 21 ~",
		"tag,sp,x,y,dbh_cm\n002,oak,600012,5400020,11\n002,oak,600020,5400015,21\n003,zz,599998,5400012,8\n": "002~2 Oak 600012 5400020 11 ~; 002 Oak 600020 5400015 21 ~; 003 Larch 599998 5400012 8 ~",
		"x,y,dbh_cm\n600020,5400015,21\n600015,5400015,8\n":                                                  "002 Oak 600020 5400015 21 ~; 1 Beech 600015 5400015 8 ~",
	} {
		read, err := add(content, "2025")
		if err != nil {
			t.Fatal(err)
		}
		if got := listing(read.Plot); got != "[first] "+was+"; [2025] "+want || read.Census != read.Plot.Latest() {
			t.Errorf("%s gave %s", content, got)
		}
	}
	for want, content := range map[string]string{
		"name it with --census": "id,size\n001,320\n",
		"outside the plot":      "id,x,y,size,year\n001,10,10,320,2025\n",
		"same plot":             "id,x,y,size,year\n001,600015,5400015,320,2025\n",
		"--unit dbh":            "id,size,year\n001,32,2025\n",
		"no such tree":          "id,size,year\nA,320,2025\n",
	} {
		if _, err := add(content, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
	if got := listing(first); got != was {
		t.Errorf("the earlier plot changed to %s", got)
	}
}

func TestCensusesTakeTheirPlaceInTime(t *testing.T) {
	p := readText(t, "id,x,y,dbh2010,dbh2020,status2010,status2020\n1,1,2,30,34,live,dead\n", Options{}).Plot
	table := write(t, "later.csv", "id,dbh2015,dbh2020,dbh2025\n1,32,99,36\n")
	read, err := ReadCensus(t.Context(), table, p, Options{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := listing(read.Plot); got != "[2010] 1 Beech 1 2 30 ~; [2015] 1 Beech 1 2 32 ~; [2020] 1 Beech dead 1 2 34 ~; [2025] 1 Beech dead 1 2 36 ~" {
		t.Errorf("got %s", got)
	}
	revived, err := ReadCensus(t.Context(), write(t, "later.csv", "id,dbh2025,status\n1,36,alive\n"), p, Options{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	wantWarning(t, &revived.Report, "line 2: tree 1 is alive again in 2025")
	if _, err := ReadCensus(t.Context(), table, read.Plot, Options{}, nil); err == nil || !strings.Contains(err.Error(), "already has") {
		t.Errorf("adding the table again: %v", err)
	}
}

func TestLaterCensusKeepsThePlotsHeightCurve(t *testing.T) {
	p := readText(t, "id,x,y,dbh2010,height2010\n1,1,2,30,15\n2,5,5,20,12\n", Options{}).Plot // half the published heights
	read, err := ReadCensus(t.Context(), write(t, "later.csv", "id,dbh2015\n1,31\n"), p, Options{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	if height := read.Census.Trees[0].Height; height < 14 || height > 16 {
		t.Errorf("the tree of 15 m grew to %g m", height)
	}
	wantWarning(t, &read.Report, "leaves out 1 of the trees that stood in census 2010")
}

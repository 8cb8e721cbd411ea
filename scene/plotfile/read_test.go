package plotfile

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plotsphere/scene/plot"
)

func write(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func mustRead(t testing.TB, trees, terrain string, options Options) *Import {
	t.Helper()
	read, err := Read(t.Context(), trees, terrain, options, nil)
	if err != nil {
		t.Fatal(err)
	}
	return read
}

func readText(t testing.TB, content string, options Options) *Import {
	t.Helper()
	return mustRead(t, write(t, "trees.csv", content), "", options)
}

// listing shows a plot as "[census] id form status x y dbh height; ...", with ~ for an estimated height.
func listing(p *plot.Plot) string {
	var entries []string
	for _, census := range p.Censuses {
		for i, tree := range census.Trees {
			at, height := p.Table(tree.Position()), fmt.Sprintf("%.4g", tree.Height)
			if tree.Estimated.Height {
				height = "~"
			}
			entry := fmt.Sprintf("%s %s %s %.2f %.2f %.4g %s", tree.ID, tree.Form, tree.Status, at.X, at.Y, tree.DiameterCM, height)
			if i == 0 && census.Label != "" {
				entry = "[" + census.Label + "] " + entry
			}
			entries = append(entries, strings.NewReplacer(".00", "", " living", "").Replace(entry))
		}
	}
	return strings.Join(entries, "; ")
}

func wantWarning(t *testing.T, report *Report, parts ...string) {
	t.Helper()
	all := strings.Join(report.Warnings(), "\n")
	for _, part := range parts {
		if !strings.Contains(all, part) {
			t.Errorf("no warning holds %q:\n%s", part, all)
		}
	}
}

// grid returns a header and n rows of trees on a square lattice with the given spacing.
func grid(header string, n int, spacing float64, row func(i int, x, y float64) string) string {
	var text strings.Builder
	text.WriteString(header + "\n")
	side := 1
	for side*side < n {
		side++
	}
	for i := range n {
		text.WriteString(row(i, float64(i%side)*spacing, float64(i/side)*spacing) + "\n")
	}
	return text.String()
}

func plainRow(rest string) func(int, float64, float64) string {
	return func(i int, x, y float64) string { return fmt.Sprintf("%d,%g,%g,%s", i+1, x, y, rest) }
}

func TestDirtyTableIsListedByLine(t *testing.T) {
	read := readText(t, grid("tag,x,y,dbh_cm,status,census", 100, 5, plainRow("30,alive,2010"))+
		"far,65,20,30,alive,2010\n"+ // line 102, 20 m outside
		"12,7,7,31,alive,2010\n"+
		"007,8,8,32,dead,2010\n"+
		"gap,9,9,NA,alive,2010\n"+
		"007,8,8,33,alive,2015\n"+
		"lost,5400000,3,20,alive,2010\n", Options{Census: "2010"})
	wantWarning(t, &read.Report, "line 102: tree far stands 20 m outside", "line 103: the tag 12 is repeated from line 13",
		`line 105: left out: dbh_cm is "NA"`, "line 106: tree 007 is alive again in 2015", "line 107: left out")
	trees := read.Census.Trees
	if len(read.Problems) != 5 || len(trees) != 103 || trees[101].ID != "12~2" || trees[102].ID != "007" {
		t.Errorf("%d trees, ending in %v; problems %v", len(trees), trees[100:], read.Problems)
	}
	if area := read.Plot.SampledArea(); area != 45*45 {
		t.Errorf("the stray tree stretched the boundary to %g m²", area)
	}
}

func TestMapCoordinatesGiveTheSamePlotAsTheOrigin(t *testing.T) {
	near := readText(t, "id,x,y,dbh\n1,12.10,45.30,30\n2,12.10,45.67,40\n", Options{})
	far := readText(t, "id,x,y,dbh\n1,612312.10,5412345.30,30\n2,612312.10,5412345.67,40\n", Options{})
	for i, tree := range far.Census.Trees {
		if tree != near.Census.Trees[i] {
			t.Errorf("%+v differs from %+v", tree, near.Census.Trees[i])
		}
	}
	if want := (plot.Point{X: 612300, Y: 5412300}); far.Plot.Origin != want || *far.Plot.MapOrigin != want {
		t.Errorf("origin %v", far.Plot.Origin)
	}
}

func TestRefusalsNameTheCauseAndTheWayOut(t *testing.T) {
	for name, c := range map[string]struct {
		content, want string
		options       Options
	}{
		"empty":          {content: "", want: "is empty"},
		"header only":    {content: "id,x,y,dbh\n", want: "no rows"},
		"a photo":        {content: "\xff\xd8\xff\xe0\x00\x10JFIF", want: "not a table"},
		"prose":          {content: "Dear colleague\nthe data will follow\n", want: "--column"},
		"old workbook":   {content: "\xd0\xcf\x11\xe0 and so on", want: "save the sheet as xlsx"},
		"no diameter":    {content: "id,x,y,size\n1,2,3,4\n", want: "--column dbh=NAME (the columns are id, x, y, size)"},
		"no header":      {content: "1,2.5,3.5,40\n2,4.5,1.5,30\n", want: "--column dbh="},
		"two diameters":  {content: "x,y,D1,D2\n1,2,30,31\n", want: "--column dbh=D1+D2"},
		"planting years": {content: "id,x,y,dbh,year\n1,1,2,30,1950\n2,4,5,20,1980\n", want: "--column census=year"},
		"twin columns":   {content: "x,y,dbh,dbh\n1,2,30,31\n", want: "--column dbh=3"},
		"no values":      {content: "id,x,y,dbh\n1,2,3,NA\n", want: `line 2, left out: dbh is "NA"`},
		"several plots":  {content: "plot,x,y,dbh\nB10,1,2,30\nB9,1,2,30\n", want: "--plot: B9, B10"},
		"two sites":      {content: "site,plot,x,y,dbh\nA,1,1,2,30\nA,2,1,2,30\nB,1,1,2,30\n", want: "--plot: A/1, A/2, B/1"},
		"titled plots":   {content: "Plot A\nid,x,y,dbh\n1,1,2,30\n\nPlot B\n1,3,4,20\n", want: "--plot: A, B"},
		"named sections": {content: "Oberhang\nid,x,y,dbh\n1,1,2,30\n\nUnterhang\nid,x,y,dbh\n2,3,4,20\n", want: "--plot: Oberhang, Unterhang"},
		"pasted files":   {content: "id,x,y,dbh\n1,1,2,30\n2,5,5,30\nid,x,y,dbh\n1,3,4,20\n2,6,1,20\n", want: "--plot: 1, 2"},
		"loose subplots": {content: "subplot,distance,azimuth,dbh\n1,5,10,30\n2,5,90,30\n", want: "--plot: 1, 2"},
		"unknown divider": {want: "--column plot=transect", content: grid("id,x,y,dbh,transect", 9, 5, plainRow("30,a")) +
			grid("", 9, 4, plainRow("20,b"))},
		"wrong plot":      {content: "plot,x,y,dbh\nA,1,2,30\n", options: Options{Plot: "C"}, want: `no plot "C"`},
		"wrong census":    {content: "x,y,dbh2010,dbh2015\n1,2,30,31\n", options: Options{Census: "2012"}, want: "--census: 2010, 2015"},
		"wrong year":      {content: "year = 2015\nx,y,dbh\n1,2,30\n", options: Options{Census: "2012"}, want: "--census: 2015"},
		"wrong column":    {content: "x,y,dbh\n1,2,30\n", options: Options{Columns: map[Role]string{Height: "ht"}}, want: `no column "ht"`},
		"wrong role":      {content: "x,y,dbh\n1,2,30\n", options: Options{Columns: map[Role]string{"bark": "x"}}, want: "no role"},
		"wrong unit":      {content: "x,y,dbh\n1,2,30\n", options: Options{Units: map[Role]Unit{DBH: "gon"}}, want: "no unit of dbh"},
		"millimetres":     {content: grid("id,x,y,dbh", 30, 5, plainRow("300")), want: "--unit dbh=mm"},
		"huge in mm":      {content: grid("id,x,y,dbh", 4, 20, plainRow("1450")), want: "--unit dbh=mm"},
		"thicket in mm":   {content: grid("id,x,y,dbh", 100, 2, plainRow("85")), want: "--unit dbh=mm"},
		"mm by height":    {content: grid("id,x,y,dbh,height", 5, 9, plainRow("120,11")), want: "--unit dbh=mm"},
		"metres":          {content: grid("id,x,y,dbh", 30, 5, plainRow("0.35")), want: "--unit dbh=m,"},
		"ForestGEO in cm": {content: grid("tag,gx,gy,dbh", 30, 5, plainRow("32")), want: "--unit dbh=cm"},
		"feet":            {content: grid("id,x,y,dbh,height", 30, 15, plainRow("14,85")), want: "--unit height=ft"},
		"decimetres":      {content: grid("id,x,y,dbh,height", 30, 5, plainRow("30,245")), want: "--unit height=dm"},
		"positions in cm": {content: grid("id,x,y,dbh", 30, 500, plainRow("30")), want: "--unit position=cm"},
		"bare offsets":    {content: grid("id,x,y,dbh_mm", 40_000, 0.1, plainRow("50")), want: "--column quadrat=NAME"},
		"gons":            {content: "distance,azimuth,dbh\n5,100,30\n6,385,20\n", want: "--unit azimuth=gon"},
		"degrees as x":    {content: "x,y,dbh\n16.60012,49.20011,30\n16.60031,49.20025,20\n16.6002,49.2004,25\n", want: "longitude and latitude"},
		"latitudes":       {content: "lon,lat,dbh\n16.60012,49.20011,30\n", want: "project them"},
		"serial quadrats": {content: "quadrat,lx,ly,dbh_cm\n1,5,5,30\n2,6,6,30\n17,2,3,20\n", want: "column and row"},
		"bare commas":     {content: "id,x,y,dbh\n1,2,5,3,5,40\n2,4,5,1,5,30\n", want: "decimal comma"},
		"open quote":      {content: "id,sp,x,y,dbh\n1,\"oak,2,3,40\n2,ash,4,5,30\n3,elm,6,7,20\n", want: "line 2 opens a quotation"},
		"1.234":           {content: "x;y;dbh_mm\n1,5;2,5;1.234\n3,5;4,5;560\n", want: "line 2: 1.234"},
		"far boundary":    {content: "x,y,dbh\n1,2,30\n", options: Options{Boundary: [][2]float64{{500, 500}, {600, 600}}}, want: "--boundary"},
		"too many":        {content: "x,y,dbh\n" + strings.Repeat("1,2,3\n", MaxTrees+2000), want: "the limit"},
	} {
		t.Run(name, func(t *testing.T) {
			read, err := Read(t.Context(), write(t, "trees.csv", c.content), "", c.options, nil)
			if err == nil {
				t.Fatalf("read as %.300s", listing(read.Plot))
			}
			if !strings.Contains(err.Error(), c.want) {
				t.Errorf("%q does not hold %q", err, c.want)
			}
		})
	}
}

func TestStatingAUnitOverrulesTheDoubt(t *testing.T) {
	read := readText(t, grid("id,x,y,dbh", 30, 25, plainRow("300")), Options{Units: map[Role]Unit{DBH: "cm"}})
	if got := read.Census.Trees[0].DiameterCM; got != 300 {
		t.Errorf("diameter %g", got)
	}
}

func TestReadingCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := Read(ctx, write(t, "trees.csv", "x,y,dbh\n1,2,30\n"), "", Options{}, func(string, float64) { cancel() })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("error %v", err)
	}
}

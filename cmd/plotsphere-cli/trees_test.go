package main

import (
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"plotsphere/sphere/corpus"
)

func TestTreesMeetsTheExpectedTable(t *testing.T) {
	expected, err := os.ReadFile(corpus.Path(t, "plots/expected.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(expected)), "\n")[1:] {
		cells := strings.Split(line, "\t")
		got := decode[treesResult](t, append(strings.Fields("trees "+cells[1]), corpus.Path(t, "plots/"+cells[0]))...)
		for i, value := range []float64{float64(got.Trees), got.MeanDBH, got.Extent[0], got.Extent[1]} {
			if want, _ := strconv.ParseFloat(cells[2+i], 64); math.Abs(value-want) > 0.0051 { // the table's rounding
				t.Errorf("%s %s: %g, not %g", cells[0], cells[1], value, want)
			}
		}
	}
}

func TestTreesOptionsAndOutput(t *testing.T) {
	folder := t.TempDir()
	table, tidy := filepath.Join(folder, "trees.csv"), filepath.Join(folder, "tidy.csv")
	if err := os.WriteFile(table, []byte("tag,kind,x,y,size,st\n007,zz,0,0,300,1\n8,zz,10,20,400,9\n9,zz,5,5,,1\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	refuse(t, "--column dbh=NAME", "trees", table, "-o", tidy)
	if _, err := os.Stat(tidy); err == nil {
		t.Error("a failure left an output")
	}
	options := strings.Fields("--column dbh=size --unit dbh=mm --column species=kind --form zz=larch --column status=st --status 1=living --status 9=stump --boundary 0,0,50,20")
	got := decode[treesResult](t, append([]string{"trees", table, "-o", tidy}, options...)...)
	if got.Trees != 2 || got.MeanDBH != 35 || got.Extent != [2]float64{10, 20} || len(got.Problems) != 1 || got.Problems[0].Line != 4 || got.Stand.StemsPerHa != 10 {
		t.Errorf("%+v", got)
	}
	if written, _ := os.ReadFile(tidy); !strings.Contains(string(written), "\n007,zz,Larch,living,0,0,30,") || !strings.Contains(string(written), "\n8,zz,Larch,stump,") {
		t.Errorf("tidy table:\n%s", written)
	}
	if text := succeed(t, append([]string{"trees", table}, options...)...); !strings.Contains(text, "10 living stems") || !strings.Contains(text, "1 of 1 estimated") {
		t.Errorf("summary:\n%s", text)
	}
	refuse(t, "never overwritten", "trees", table, "-o", table)
	refuse(t, "no tree form", "trees", table, "--form", "zz=palm")
	refuse(t, "equals sign", "trees", table, "--column", "dbh")
}

func TestImportAddsACensusAsTheLastWasRead(t *testing.T) {
	folder := t.TempDir()
	project, tidy := filepath.Join(folder, "project"), filepath.Join(folder, "tidy.csv")
	wantTidy := func(want string, options ...string) {
		t.Helper()
		succeed(t, append([]string{"stand", project, "-o", tidy}, options...)...)
		if written, _ := os.ReadFile(tidy); !regexp.MustCompile(want).Match(written) {
			t.Errorf("no %s in:\n%s", want, written)
		}
	}
	first := writeTable(t, "first.csv", "id,sp,x,y,size\n01,zz,0,0,300\n02,oak,10,20,400\n")
	ground := writeTable(t, "ground.asc", "ncols 2\nnrows 2\nxllcenter 0\nyllcenter 0\ncellsize 30\n500 510\n500 510\n")
	succeed(t, "new", project, "--trees", first, "--terrain", ground, "--column", "dbh=size", "--unit", "dbh=mm")
	wantTidy(`01,zz,Larch,living,0,0,30,`, "--form", "zz=larch")
	refuse(t, `no species "yy"`, "stand", project, "--form", "yy=larch")

	later := writeTable(t, "later.csv", "id;size\n1;320\n")
	refuse(t, "--census", "import", project, later)
	refuse(t, "--replace", "import", project, later, "--census", "2030", "--terrain", ground)
	succeed(t, "import", project, later, "--census", "2030")
	wantTidy(`01,zz,Larch,living,0,0,32,.*,2030,500\n$`)
	wantTidy(`02,oak,Oak,living,10,20,40,.*,first,`, "--census", "first")

	succeed(t, "import", project, first, "--replace")
	wantTidy(`01,zz,Larch,living,0,0,30,.*,,500\n`)
	refuse(t, "no census", "stand", project, "--census", "2030")
}

package main

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plotsphere/sphere/corpus"
)

func writeTable(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestRealSpruceStandRegistersOnlyWhenFlipped(t *testing.T) {
	source, dir := corpus.Path(t, "renon"), filepath.Join(t.TempDir(), "renon")
	sheet := writeTable(t, "points.csv", "point,x,y,lens_height_m,heading_deg,photo\nR,32.15,-4.2,1.5,93,sphere.jpg\n")
	pairs := writeTable(t, "pairs.csv", "point;tree;column;row\nR;4;551;900\nR;5;2450;1120\nR;9;2053;1060\nR;20;1721;950\n")
	succeed(t, "new", dir, "--trees", filepath.Join(source, "trees.csv"), "--points", sheet, "--photos", source)
	register := func(args ...string) registeredPoint {
		return decode[registerResult](t, append([]string{"register", dir}, args...)...).Points[0]
	}
	if p := register("--pairs", pairs); p.Registered || p.X != 32.15 || !strings.Contains(p.Reason, "--mirror") {
		t.Errorf("unflipped: %+v", p)
	}
	for _, args := range [][]string{{"--mirror", "--pairs", pairs}, {"--automatic"}} {
		if p := register(args...); !p.Registered || math.Hypot(p.X-31.803, p.Y+4.557) > 0.15 || max(math.Abs(p.Heading-90), math.Abs(p.Pitch), math.Abs(p.Roll)) > 1 {
			t.Errorf("%v: %+v", args, p)
		}
	}
	refuse(t, "line 2", "register", dir, "--pairs", writeTable(t, "pairs.csv", "point,tree,column,row\nR,4,5000,900\n"))
}

// spruceStand returns a project with the real sphere as point 1.
func spruceStand(t *testing.T) string {
	t.Helper()
	source, dir := corpus.Path(t, "renon"), filepath.Join(t.TempDir(), "renon")
	sheet := writeTable(t, "points.csv", "point,x,y,photo\n1,32.15,-4.2,sphere.jpg\n")
	succeed(t, "new", dir, "--trees", filepath.Join(source, "trees.csv"), "--points", sheet, "--photos", source)
	return dir
}

func TestAStemIsAddedByItsFoot(t *testing.T) {
	dir := spruceStand(t)
	refuse(t, "--by", "decide", dir, "--add", "1=90,-20")
	refuse(t, "not on the ground", "decide", dir, "--by", "Ana", "--add", "1=90,40")
	result := decode[struct{ Unmapped []struct{ X, Y float64 } }](t, "decide", dir, "--by", "Ana", "--add", "1=90,-45")
	if stems := result.Unmapped; len(stems) != 1 || math.Hypot(stems[0].X-32.15-1.5, stems[0].Y+4.2) > 0.4 { // a lens height to the east
		t.Errorf("got %+v", stems)
	}
}

func TestPairsMayNameAPointAndItsTreesAsFloats(t *testing.T) {
	dir := spruceStand(t)
	refuse(t, "line 3: Baum 04 is paired twice at 1;", "register", dir, "--pairs", writeTable(t, "pairs.csv", "point,tree,column,row\n1.0,4.0,551,900\n1,4,551,900\n"))
}

func TestDecisionsNeedANameAndNoCheck(t *testing.T) {
	dir, proposals := filepath.Join(t.TempDir(), "plot"), filepath.Join(t.TempDir(), "proposals.csv")
	succeed(t, "new", dir, "--trees", writeTable(t, "trees.csv", "id,x,y,dbh_cm\n01,0,0,30\n02,9,1,25\n03,4,8,41\n"))
	refuse(t, "--by", "decide", dir, "--verdict", "02=dead")
	refuse(t, "no current suggestion", "decide", dir, "--by", "Ana", "--accept", "02")
	refuse(t, "cannot call", "decide", dir, "--by", "Ana", "--verdict", "02=unmapped")
	refuse(t, "range of 2 to 30", "check", dir, "--range", "0")
	succeed(t, "decide", dir, "--by", "=Ana", "--verdict", "02=Wrong size")
	if text := succeed(t, "check", dir, "--proposals", proposals); !strings.Contains(text, "1 wrong size, 2 out of range") {
		t.Errorf("with no photo: %s", text)
	}
	if table, err := os.ReadFile(proposals); err != nil || !strings.Contains(string(table), "02,wrong_size,out_of_range,'=Ana") {
		t.Errorf("the proposals are %s, %v", table, err)
	}
	drawn := filepath.Join(t.TempDir(), "map.svg")
	refuse(t, "--projection crowns", "render", dir, "-o", drawn, "--verdicts")
	succeed(t, "render", dir, "-o", drawn, "--verdicts", "--projection", "crowns")
	if svg, err := os.ReadFile(drawn); err != nil || !strings.Contains(string(svg), "wrong size") {
		t.Errorf("the map has no verdicts: %v", err)
	}
	if text := succeed(t, "decide", dir, "--withdraw", "02"); !strings.HasPrefix(text, "3 out of range") {
		t.Errorf("after withdrawing: %s", text)
	}
}

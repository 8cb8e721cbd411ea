package plotfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"plotsphere/scene/plot"
	"plotsphere/scene/species"
	"plotsphere/sphere"
)

func TestStoredPlotIsLossless(t *testing.T) {
	text := rapid.StringMatching(`[=+@'" ,;\na-zř0-9#-]{0,6}`)
	size := rapid.Float64Range(0.01, 100)
	rapid.Check(t, func(t *rapid.T) {
		at := func() plot.Point { return plot.Point{X: size.Draw(t, "x") - 50, Y: size.Draw(t, "y")} }
		angle := func() sphere.Angle { return sphere.Degrees(float64(rapid.IntRange(0, 3600).Draw(t, "angle")) / 10) }
		p := &plot.Plot{
			Name: text.Draw(t, "name"), Origin: at(), Boundary: []plot.Point{at(), at(), at()}, Area: size.Draw(t, "area"),
			MinDiameterCM: 7, AxisBearing: angle(), MapOrigin: new(at()),
			Terrain: &plot.Terrain{Corner: at(), Step: size.Draw(t, "step"), Columns: 3, Rows: 2, Z: rapid.SliceOfN(size, 6, 6).Draw(t, "z")},
		}
		for _, label := range rapid.SliceOfNDistinct(text, 1, 3, rapid.ID).Draw(t, "censuses") {
			s := rapid.SliceOfN(size, 11, 11).Draw(t, "sizes")
			p.Censuses = append(p.Censuses, plot.Census{Label: label, Trees: []plot.Tree{{
				ID: text.Draw(t, "id"), Species: text.Draw(t, "species"),
				Form: species.Form(rapid.IntRange(1, species.FormCount).Draw(t, "form")), Status: plot.Status(rapid.IntRange(0, 4).Draw(t, "status")),
				X: s[0], Y: -s[1], DiameterCM: s[2], DiameterHeight: s[3], Height: s[4], CrownBase: s[5], CrownRadii: [4]float64(s[6:10]), Expansion: s[10],
				Lean: angle(), LeanAzimuth: angle(), Estimated: rapid.Make[plot.Estimated]().Draw(t, "estimated"),
			}}})
		}
		var trees, terrain bytes.Buffer
		var description Description
		document, err := json.Marshal(Describe(p))
		if err = errors.Join(err, json.Unmarshal(document, &description), WriteTrees(&trees, p), WriteTerrain(&terrain, p.Terrain)); err != nil {
			t.Fatal(err)
		}
		if restored, err := Restore(description, &trees, &terrain); err != nil || !reflect.DeepEqual(restored, p) {
			t.Fatalf("%+v came back as %+v, %v", p, restored, err)
		}
	})
}

// The stored form is fixed: this text must open in every later version.
const (
	storedTrees = "id,species,form,status,x_m,y_m,dbh_cm,dbh_height_m,height_m,crown_base_m,crown_radius_n_m,crown_radius_e_m,crown_radius_s_m,crown_radius_w_m,lean_deg,lean_azimuth_deg,stems_per_ha,estimated,census\n" +
		"'=1,TSHE,Silver fir,dead,1.5,2,30,1.3,20,8,1,2,3,4,5,90,,height,2020\n"
	storedTerrain = "ncols 2\nnrows 2\nxllcenter 0\nyllcenter 0\ncellsize 10\n3 4\n1 2\n"
)

func TestStoredFormKeepsItsMeaning(t *testing.T) {
	description := Description{Censuses: []string{"2020"}, Boundary: [][2]float64{{0, 0}, {9, 0}, {0, 9}}}
	p, err := Restore(description, strings.NewReader(storedTrees), strings.NewReader(storedTerrain))
	if err != nil {
		t.Fatal(err)
	}
	if got := listing(p); got != "[2020] =1 Silver fir dead 1.50 2 30 ~" || p.Terrain.Elevation(plot.Point{Y: 10}) != 3 {
		t.Errorf("got %s on %+v", got, p.Terrain)
	}
	for old, damage := range map[string]string{"x_m,y_m": "y_m,x_m", "Silver fir": "Fir", ",30,": ",NaN,", ",2020": ",2021", ",height,": ","} {
		if _, err := Restore(description, strings.NewReader(strings.Replace(storedTrees, old, damage, 1)), strings.NewReader(storedTerrain)); err == nil {
			t.Errorf("%q in place of %q was accepted", damage, old)
		}
	}
}

func TestTidyTableReadsBackAndRunsNoFormula(t *testing.T) {
	first := readText(t, "id;species;x;y;dbh;height;lean;lean azimuth;status;year\n=1+1;@oak;612312,1;5412345,3;30;21;5;90;;2020\n007;Tsuga;612320;5412350;40;;;;stump;2020\n",
		Options{Forms: map[string]species.Form{"Tsuga": species.Yew}})
	var tidy strings.Builder
	if err := WriteTidy(&tidy, first.Plot, first.Census); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(tidy.String(), "\n'=1+1,'@oak,Oak,living,612312.1,5412345.3,30,") || !strings.Contains(tidy.String(), ",height+crown_base+crown_radius,2020") {
		t.Errorf("tidy table:\n%s", &tidy)
	}
	if second := readText(t, tidy.String(), Options{}); !reflect.DeepEqual(second.Plot, first.Plot) {
		t.Errorf("%+v came back as %+v", first.Plot, second.Plot)
	}
}

func TestAnyTextGivesAWholePlotOrAnError(t *testing.T) {
	headings := rapid.SampledFrom(strings.Fields("id stem sp x y z dbh dbh2010 girth height quadrat lx ly distance azimuth subplot census date status " +
		"easting northing plot crown_base cr centre_x centre_y DIA SUBP lean lean_az #"))
	cells := rapid.SampledFrom([]string{"", "0", "1", "2", "7.5", "30", "30", "101", "-3", "1,234", "1e9", "2010", "NA", "A1", "dead", "cm", `"`, "5400000", "Plot 2", "\n"})
	path := write(t, "trees.csv", "")
	rapid.Check(t, func(rt *rapid.T) {
		header := append(rapid.SliceOfN(headings, 0, 6).Draw(rt, "header"), "x", "y", "dbh")
		separator := rapid.SampledFrom([]string{",", ";", " "}).Draw(rt, "separator")
		text := strings.Join(header, separator)
		for _, row := range rapid.SliceOfN(rapid.SliceOfN(cells, len(header), len(header)), 1, 12).Draw(rt, "rows") {
			text += "\n" + strings.Join(row, separator)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			rt.Fatal(err)
		}
		read, err := Read(t.Context(), path, "", Options{}, nil)
		if err != nil {
			return
		}
		var trees, terrain bytes.Buffer
		_, err = json.Marshal(read.Plot.Summarise(read.Census))
		if err = errors.Join(err, WriteTrees(&trees, read.Plot), WriteTerrain(&terrain, read.Plot.Terrain)); err == nil {
			_, err = Restore(Describe(read.Plot), &trees, &terrain)
		}
		ids := map[string]bool{"": true}
		for _, tree := range read.Census.Trees {
			ids[tree.ID] = true
		}
		if err != nil || len(ids) != len(read.Census.Trees)+1 || len(ids) == 1 {
			rt.Fatalf("%s\ngave %s, %v", text, listing(read.Plot), err)
		}
	})
}

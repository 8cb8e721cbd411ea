package main

import (
	"encoding/json"
	"math"
	"os"
	"strings"
	"testing"

	"plotsphere/stitch/testcamera"
)

// rowsOf runs a command with --json, and returns one of its tables.
func rowsOf(t *testing.T, table string, args ...string) []map[string]any {
	t.Helper()
	var result map[string]json.RawMessage
	var rows []map[string]any
	if err := json.Unmarshal([]byte(succeed(t, append(args, "--json")...)), &result); err != nil || json.Unmarshal(result[table], &rows) != nil {
		t.Fatalf("%v printed no table %s: %v", args, table, err)
	}
	return rows
}

func TestAnnotationsMeasurementsAndCanopyGoInAndOut(t *testing.T) {
	inFolder(t, map[string]string{
		"trees.csv":   "id,species,x,y,dbh_cm,year\n007,oak,5,0,45,2010\n8,oak,-9,9,20,2010\n007,oak,5,0,50,2020\n8,oak,-9,9,20,2020\n9,oak,-9,-9,9,2020\n",
		"marks.csv":   "point,shape,label,tree,vertices_deg\nP1,stem,stem,007,87.134/-2.3 92.866/-2.3\nP2,stem,stem,007,177.134/-2.3 182.866/-2.3\n",
		"licor.csv":   "Point;Source;LAI effective;Threshold\nP1;LAI-2200;3,25;\nP2;photo;;90\n",
		"toomuch.csv": "point,source,openness_pct\nP1,eye,140\n",
	})
	succeed(t, "new", "plot", "--trees", "trees.csv")
	for i, at := range []string{"0,0", "5,5"} {
		name := []string{"P1", "P2"}[i]
		succeed(t, "point", "plot", name, "--add", "--front", savePhoto(t, name+".jpg", testcamera.World{Seed: uint32(i)}.Sphere(256)), "--at", at, "--heading", "30")
	}
	succeed(t, "merge", "plot", "marks.csv", "--dry-run")
	if rows := rowsOf(t, "annotations", "annotations", "plot"); len(rows) != 0 {
		t.Fatalf("a dry run added %v", rows)
	}
	succeed(t, "merge", "plot", "marks.csv")
	stem := rowsOf(t, "measurements", "measure", "plot", "--point", "p1")[0]
	if stem["range_source"] != "two points" || math.Abs(stem["x_m"].(float64)-5) > 0.01 || math.Abs(stem["dbh_cm"].(float64)-50) > 0.2 || stem["height_m"] != nil {
		t.Errorf("the stem measures %v", stem)
	}
	if count := rowsOf(t, "angle_counts", "count", "plot", "--baf", "2", "--chart", "count.svg")[0]; count["photo_m2_ha"] != 2.0 || count["model_m2_ha"] != 2.0 {
		t.Errorf("the counts are %v", count)
	}
	succeed(t, "labels", "plot", "stem", "--rename", "bole")
	succeed(t, "annotations", "plot", "-o", "out.csv")
	if content, _ := os.ReadFile("out.csv"); strings.Count(string(content), ",bole,007,") != 2 {
		t.Errorf("exported %s", content)
	}
	if changes := rowsOf(t, "changes", "visits", "plot", "P1", "--picture", "both.png", "--size", "200x100"); len(changes) != 2 || changes[0]["change"] != "is new" {
		t.Errorf("the changes are %v", changes)
	}
	succeed(t, "canopy", "plot", "--import", "licor.csv", "--point", "P1", "--plot-alone")
	if rows := rowsOf(t, "points", "canopy", "plot", "--plot-alone"); len(rows) != 5 || rows[2]["lai_effective"] != 3.25 || rows[3]["threshold"] != 90.0 {
		t.Errorf("the canopy is %v", rows)
	}

	refuse(t, "is an input", "merge", "plot", "marks.csv", "-o", "marks.csv")
	refuse(t, "relabel them first", "labels", "plot", "bole", "--remove")
	refuse(t, "cannot be a label's key", "labels", "plot", "nest", "--key", "s")
	refuse(t, "line 2", "canopy", "plot", "--import", "toomuch.csv")
	refuse(t, "name the photos in it", "canopy", ".")
	refuse(t, "rings cannot run", "canopy", "P1.jpg", "--max-zenith", "95")
	refuse(t, "does not fit", "canopy", "P1.jpg", "--circle", "900,5,50")
}

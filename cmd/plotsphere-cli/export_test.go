package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestExportAndReport(t *testing.T) {
	in := func(name string) string { return filepath.Join(t.TempDir(), name) }
	trees, project, tidy := in("trees.csv"), in("plot"), in("tidy.csv")
	if err := os.WriteFile(trees, []byte("tag;species;x;y;dbh_mm\n007;beech;5,5;0;500\n8;beech;0;7;300\n9;beech;-4;-4;300\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	var result struct{ Files []string }
	if err := json.Unmarshal([]byte(succeed(t, "export", trees, "--column", "id=tag", "-o", tidy, "--json")), &result); err != nil || len(result.Files) != 1 {
		t.Fatal(result, err)
	}
	if content, _ := os.ReadFile(result.Files[0]); !strings.Contains(string(content), "\n007,beech,Beech,living,5.5,0,50,") {
		t.Errorf("the table is %s", content)
	}
	succeed(t, "new", project, "--trees", trees)
	succeed(t, "report", project, "-o", in("report.html"))
	refuse(t, "never overwritten", "export", trees, "-o", trees)
	refuse(t, "no photo points", "export", trees, "-o", in("sphere.jpg"))
	refuse(t, "not known", "export", trees, "-o", in("layers.gpkg"), "--crs", "EPSG:25832")
	refuse(t, "imported already", "export", project, "--min-dbh", "5", "-o", in("stand.wrl"))
	refuse(t, ".html", "report", project, "-o", in("report.pdf"))
	refuse(t, "not a project", "report", trees, "-o", in("report.html"))
}

package plotfile

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"testing"

	"plotsphere/scene/plot"
)

const fuzzTable = "id,species,x,y,dbh_cm,height_m\n1,beech,1,2,30,20\n2,spruce,14,9,40,\n3,oak,5,16,25,18\n"

func fuzzFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// wantSound holds for every plot that is read: all sizes are numbers, and a project can store it.
func wantSound(t *testing.T, p *plot.Plot) {
	t.Helper()
	for _, census := range p.Censuses {
		for _, tree := range census.Trees {
			sum := p.Above(tree.Position(), 0).Norm() + tree.Height + tree.CrownBase + tree.CrownRadius() + tree.Lean.Radians()
			if math.IsNaN(sum) || math.IsInf(sum, 0) || !(tree.DiameterCM > 0 && tree.Height > 0) {
				t.Fatalf("read %+v", tree)
			}
		}
	}
	var trees, terrain bytes.Buffer
	if WriteTrees(&trees, p) != nil || WriteTerrain(&terrain, p.Terrain) != nil {
		t.Fatal("the plot cannot be written")
	}
	if _, err := Restore(Describe(p), &trees, &terrain); err != nil {
		t.Fatalf("the stored plot does not open: %v", err)
	}
}

func FuzzTreeTable(f *testing.F) {
	endings := []string{".csv", ".slv", ".svs", ".xml"}
	f.Add(fuzzTable, uint8(0))
	f.Add("Fläche 7\nNr;Baumart;Entfernung;Azimut (gon);BHD 2010;BHD 2020;Zustand\n1;Bu;3,5;120;30,5;33;lebend\n2;Fi;8;310;41;42,5;tot\n", uint8(0))
	f.Add("tag\tstem\tquadrat\tlx\tly\tdbh_mm\tcensus\tz\n1\t1\t101\t2\t3\t250\t1\t300\n2\t1\t202\t19\t18\t310\t1\t302\n", uint8(0))
	f.Add("stand 20 20\nsite 2000\n1\t5\t30\t20\t10\t6\t3\t4\t0\n2\t1\t35\t24\t12\t4\t13\t14\t0\n", uint8(1))
	f.Add("#UNITS ENGLISH\n#PLOTSIZE 60 60\nDF 1 0 0 1 12 70 0 0 0 9 .5 9 .5 9 .5 9 .5 1 0 20 30 0\n", uint8(2))
	f.Add("<Bestand><Baum><Nr>1</Nr><BaumartcodeLokal>211</BaumartcodeLokal><BHD_mR_cm>30</BHD_mR_cm><RelativeXKoordinate_m>3</RelativeXKoordinate_m>"+
		"<RelativeYKoordinate_m>4</RelativeYKoordinate_m><Lebend>true</Lebend></Baum></Bestand>", uint8(3))
	f.Fuzz(func(t *testing.T, content string, ending uint8) {
		if read, err := Read(t.Context(), fuzzFile(t, "trees"+endings[int(ending)%len(endings)], content), "", Options{}, nil); err == nil {
			wantSound(t, read.Plot)
		}
	})
}

func FuzzTerrain(f *testing.F) {
	f.Add("ncols 3\nnrows 2\nxllcorner -5\nyllcorner -5\ncellsize 12\nNODATA_value -9999\n1 2 3\n4 -9999 6\n")
	f.Add("x,y,z\n0,0,1\n20,0,2\n0,20,3\n20,20,4\n9,9,2\n")
	f.Fuzz(func(t *testing.T, content string) {
		if read, err := Read(t.Context(), fuzzFile(t, "trees.csv", fuzzTable), fuzzFile(t, "terrain.txt", content), Options{}, nil); err == nil {
			wantSound(t, read.Plot)
		}
	})
}

func FuzzFieldSheet(f *testing.F) {
	f.Add("point,x,y,lens_height_m,heading_deg,north,declination,date,accuracy_m,front,back\nP1,3,4,1.5,224,magnetic,4 W,14.7.2026,1,a.jpg,b.jpg\n")
	f.Fuzz(func(t *testing.T, content string) {
		ground := &plot.Plot{Terrain: plot.FlatTerrain(0), Boundary: plot.Corners(plot.Bounds([]plot.Point{{}, {X: 20, Y: 20}}))}
		sheet, err := ReadFieldSheet(fuzzFile(t, "points.csv", content), ground, Options{})
		if err != nil {
			return
		}
		for _, p := range sheet.Points {
			if sum := p.Position.Norm() + p.Heading.Radians() + p.Accuracy; math.IsNaN(sum) || math.IsInf(sum, 0) || !(p.LensHeight > 0) || p.Name == "" {
				t.Fatalf("read %+v", p)
			}
		}
	})
}

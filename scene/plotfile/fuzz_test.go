package plotfile

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/scene/species"
	"plotsphere/sphere/must"
)

const fuzzTable = "id,species,x,y,dbh_cm,height_m\n1,beech,1,2,30,20\n2,spruce,14,9,40,\n3,oak,5,16,25,18\n"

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
		wantUsable(t, p, &census)
	}
	var trees, terrain bytes.Buffer
	if WriteTrees(&trees, p) != nil || WriteTerrain(&terrain, p.Terrain) != nil {
		t.Fatal("the plot cannot be written")
	}
	if _, err := Restore(Describe(p), &trees, &terrain); err != nil {
		t.Fatalf("the stored plot does not open: %v", err)
	}
}

// wantUsable sums a census up and places it, as every command does.
func wantUsable(t *testing.T, p *plot.Plot, census *plot.Census) {
	t.Helper()
	if _, err := json.Marshal(p.Summarise(census)); err != nil {
		t.Fatalf("the summary holds %v", err)
	}
	scene.New(p, census)
}

func FuzzTreeTable(f *testing.F) {
	endings := []string{".csv", ".slv", ".svs", ".xml"}
	f.Add(fuzzTable, uint8(0))
	f.Add("Fläche 7\nNr;Baumart;Entfernung;Azimut (gon);BHD 2010;BHD 2020;Zustand\n1;Bu;3,5;120;30,5;33;lebend\n2;Fi;8;310;41;42,5;tot\n", uint8(0))
	f.Add("tag\tstem\tquadrat\tlx\tly\tdbh_mm\tcensus\tz\n1\t1\t101\t2\t3\t250\t1\t300\n2\t1\t202\t19\t18\t310\t1\t302\n", uint8(0))
	f.Add(fuzzTable+",,6.7,9,31.7,19\n,,1,2,25,\nMean,,1,2,3,\nPlot 2\n"+fuzzTable, uint8(0))
	f.Add("stand 20 20\nsite 2000\n1\t5\t30\t20\t10\t6\t3\t4\t0\n2\t1\t35\t24\t12\t4\t13\t14\t0\n", uint8(1))
	f.Add("#UNITS ENGLISH\n#PLOTSIZE 60 60\nDF 1 0 0 1 12 70 0 0 0 9 .5 9 .5 9 .5 9 .5 1 0 20 30 0\n", uint8(2))
	f.Add("<Bestand><Baum><Nr>1</Nr><BaumartcodeLokal>211</BaumartcodeLokal><BHD_mR_cm>30</BHD_mR_cm><RelativeXKoordinate_m>3</RelativeXKoordinate_m>"+
		"<RelativeYKoordinate_m>4</RelativeYKoordinate_m><Lebend>true</Lebend></Baum></Bestand>", uint8(3))
	f.Fuzz(func(t *testing.T, content string, ending uint8) {
		if read, err := Read(t.Context(), write(t, "trees"+endings[int(ending)%len(endings)], content), "", Options{}, nil); err == nil {
			wantSound(t, read.Plot)
		}
	})
}

func FuzzTerrain(f *testing.F) {
	f.Add("ncols 3\nnrows 2\nxllcorner -5\nyllcorner -5\ncellsize 12\nNODATA_value -9999\n1 2 3\n4 -9999 6\n")
	f.Add("x,y,z\n0,0,1\n20,0,2\n0,20,3\n20,20,4\n9,9,2\n")
	f.Fuzz(func(t *testing.T, content string) {
		if read, err := Read(t.Context(), write(t, "trees.csv", fuzzTable), write(t, "terrain.txt", content), Options{}, nil); err == nil {
			wantSound(t, read.Plot)
		}
	})
}

func FuzzFieldSheet(f *testing.F) {
	f.Add("point,x,y,lens_height_m,heading_deg,north,declination,date,accuracy_m,front,back\nP1,3,4,1.5,224,magnetic,4 W,14.7.2026,1,a.jpg,b.jpg\n")
	f.Fuzz(func(t *testing.T, content string) {
		ground := &plot.Plot{Terrain: plot.FlatTerrain(0), Boundary: plot.Corners(plot.Bounds([]plot.Point{{}, {X: 20, Y: 20}}))}
		sheet, err := ReadFieldSheet(write(t, "points.csv", content), ground, Options{})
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

func FuzzLaterCensus(f *testing.F) {
	f.Add("id,dbh,status,date\n1,32,A,14/7/2025\n02,41,dead,3 Jul 2025 9:30 pm\n")
	f.Add("tree;x;y;d_2020;d_2025\n1;1;2;31;33,5\n4;7;7;;12\n")
	f.Fuzz(func(t *testing.T, content string) {
		first := mustRead(t, write(t, "trees.csv", fuzzTable), "", Options{})
		if read, err := ReadCensus(t.Context(), write(t, "later.csv", content), first.Plot, Options{}, nil); err == nil {
			wantSound(t, read.Plot)
		}
	})
}

// FuzzWorkbook varies a sheet inside a sound archive, since a varied archive fails its checksum at once.
func FuzzWorkbook(f *testing.F) {
	var sound bytes.Buffer
	if err := excelize.NewFile().Write(&sound); err != nil {
		f.Fatal(err)
	}
	f.Add(`<row r="1"><c r="A1" t="str"><v>x</v></c><c t="str"><v>y</v></c><c r="C1" t="inlineStr"><is><t>dbh</t></is></c></row>` +
		`<row r="3"><c r="A3" s="0"><v>1</v></c><c><v>2</v></c><c><v>30.5</v></c><c t="s"><v>0</v></c></row>`)
	f.Fuzz(func(t *testing.T, rows string) {
		var book bytes.Buffer
		out := zip.NewWriter(&book)
		for _, part := range must.Get(zip.NewReader(bytes.NewReader(sound.Bytes()), int64(sound.Len()))).File {
			if part.Name == "xl/worksheets/sheet1.xml" {
				must.Get(io.WriteString(must.Get(out.Create(part.Name)), "<worksheet><sheetData>"+rows+"</sheetData></worksheet>"))
			} else if err := out.Copy(part); err != nil {
				t.Fatal(err)
			}
		}
		if err := out.Close(); err != nil {
			t.Fatal(err)
		}
		if read, err := Read(t.Context(), write(t, "trees.xlsx", book.String()), "", Options{}, nil); err == nil {
			wantSound(t, read.Plot)
		}
	})
}

func FuzzStoredPlot(f *testing.F) {
	const tree, ground = "1,oak,Oak,living,1,2,30,1.3,20,9,2,2,2,2,0,0,,height,\n", "ncols 2\nnrows 2\nxllcenter 0\nyllcenter 0\ncellsize 1\n0 0\n0 0\n"
	f.Add(tree, ground)
	for _, damage := range [][2]string{{",30,", ",1e300,"}, {",1.3,", ",1e9,"}, {",1,2,", ",1.7e308,2,"}, {",,height", ",-1,height"}} {
		f.Add(tree+strings.NewReplacer(damage[0], damage[1]).Replace(tree)+strings.Replace(tree, ",1,2,", ",-1.7e8,2,", 1), ground)
	}
	f.Fuzz(func(t *testing.T, trees, terrain string) {
		description := Description{Boundary: [][2]float64{{0, 0}, {9, 0}, {9, 9}}, Censuses: []string{""}}
		if p, err := Restore(description, strings.NewReader(strings.Join(tidyHeader, ",")+"\n"+trees), strings.NewReader(terrain)); err == nil {
			wantUsable(t, p, p.Latest())
		}
	})
}

// FuzzOptions varies what users type: a boundary, the name of a column, and a form.
func FuzzOptions(f *testing.F) {
	f.Add("0,0,20,20", "dbh_cm+height_m", "Fagus sylvatica")
	f.Add("0 0, 30 0, 15 25", "5", "511")
	f.Fuzz(func(t *testing.T, boundary, column, formName string) {
		options := Options{Columns: map[Role]string{DBH: column}}
		options.Boundary, _ = ParseCorners(boundary)
		if form, err := species.Parse(formName); err == nil {
			options.Forms = map[string]species.Form{"oak": form}
		}
		if read, err := Read(t.Context(), write(t, "trees.csv", fuzzTable), "", options, nil); err == nil {
			wantSound(t, read.Plot)
		}
	})
}

package plotfile

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"plotsphere/scene/plot"
	"plotsphere/scene/species"
)

func TestOneStandInManyHands(t *testing.T) {
	const want = "1 Beech 3.50 4.25 32.5 24; 2 Norway spruce dead 10 2 41 ~"
	german := "Versuchsfläche Solling, Aufnahme im Herbst\n\nBaum-Nr.;Baumart;X-Koordinate;Y-Koordinate;BHD [mm];Höhe [dm];Zustand\n1;Rotbuche;3,5;4,25;325;240;lebend\n2;Fi;10;2;410;;tot\nSumme;;13,5;6,25;735;;\n"
	czech := "Číslo stromu;Dřevina;X;Y;Výčetní tloušťka (cm);Výška (m);Stav\n1;BK;3,5;4,25;32,5;24;živý\n2;smrk ztepilý;10;2;41;;souše\n"
	western, _ := charmap.Windows1252.NewEncoder().String(german)
	central, _ := charmap.Windows1250.NewEncoder().String(czech)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(czech, ";", "\t"))
	for name, c := range map[string]struct {
		content string
		options Options
	}{
		"English":      {content: "Tree No.,Species,X (m),Y (m),DBH (cm),Total height (m),Status\n1,European beech,3.5,4.25,32.5,24,Live\n2,P. abies,10,2,41,NA,Snag\n"},
		"German":       {content: german},
		"windows-1252": {content: western},
		"French":       {content: "N° arbre;Essence;X;Y;Circonférence (cm);Hauteur totale (m);État\n1;Hêtre;3,5;4,25;102,10176;24;vivant\n2;EPC;10;2;128,8053;;mort sur pied\n"},
		"Spanish":      {content: "Nº árbol|Especie|Coordenada X|Coordenada Y|Diámetro normal (cm)|Altura total (m)|Estado\n1|Haya|3,5|4,25|32,5|24|vivo\n2|Picea abies (L.) H.Karst.|10|2|41|-|muerto\n"},
		"Czech":        {content: czech},
		"windows-1250": {central, Options{Encoding: "windows-1250"}},
		"UTF-16":       {content: wide},
		"Slovak":       {content: "Por. číslo\tDrevina\tSúradnica X\tSúradnica Y\tHrúbka d1,3 (cm)\tVýška\tSuchár\r\n1\tbuk lesný\t3,5\t4,25\t32,5\t24\tnie\r\n2\tSM\t10\t2\t41\t\táno\r\n"},
		"late accent":  {content: strings.Repeat("# a long preface\n", 100) + "nr,art,x,y,d1.3,Höhe,tot\n1,Bu,3.5,4.25,32.5,24,0\n2,Fi,10,2,41,-99,1\n"},
		"SIBYLA":       {content: "id species x y d h alive\n1 11 3.5 4.25 32.5 24 TRUE\n2 1 10 2 41 NA FALSE\n"},
		"aligned text": {content: "# id  species          x     y     dbh   h   status\n  1   Fagus sylvatica  3.5   4.25  32.5  24  A\n  2   Picea abies      10    2     41    NA  D\n"},
		"R":            {content: `"id" "sp" "x" "y" "dbh" "h" "status"` + "\n" + `"7" 1 "Fagus sylvatica" 3.5 4.25 32.5 24 "alive"` + "\n" + `"9" 2 "Picea abies" 10 2 41 NA "dead"` + "\n"},
		"pandas":       {content: ",id,sp,x,y,dbh,height,dead\n0,1.0,FASY,3.5,4.25,32.5,24.0,False\n1,2.0,picabi,10.0,2.0,41.0,,True\n"},
		"units row":    {content: "#,species,x,y,diameter,height,status\n,,cm,cm,m,[m],\n1,beech,350,425,0.325,24,ok\n2,spruce,1000,200,0.41,,dead\n"},
		"typed units":  {content: "id,species,x,y,dbh,height,status\n1,beech,3.5,4.25,325 mm,24 m,ok\n2,spruce,10,2,41cm,,dead\n"},
		"sections":     {content: "Living trees\nid;species;x;y;dbh;height\n1;beech;3.5;4.25;32.5;24\n\nSnags\nx;y;Tag;species;dbh\n10;2;2;spruce;41\n\nSubplot;Slope;Species\n1;2;3\n"},
		"by content":   {content: "id,BA,x,y,Diameter at 1.3 m (cm),h,vitality\n1,Bu,3.5,4.25,32.5,24,alive\n2,Fi,10,2,41,,dead\n"},
		"two readings": {"id,sp,x,y,D1,D2,h,dead\n1,Bu,3.5,4.25,32,33,24,\n2,Fi,10,2,41,,,2019\n", Options{Columns: map[Role]string{DBH: "D1+D2"}}},
		"own names": {"a,b,c,d,e,f,g\n1,Q7,3.5,4.25,325,24,1\n2,Q9,10,2,410,,7\n", Options{
			Columns:  map[Role]string{ID: "a", Species: "B", X: "c", Y: "d", DBH: "5", Height: "f", Status: "g"},
			Units:    map[Role]Unit{DBH: "mm"},
			Forms:    map[string]species.Form{"q9": species.NorwaySpruce, "Q7": species.Beech},
			Statuses: map[string]plot.Status{"1": plot.Living, "7": plot.Dead},
		}},
	} {
		t.Run(name, func(t *testing.T) {
			if got := listing(readText(t, c.content, c.options).Plot); got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
		})
	}
}

func TestLayouts(t *testing.T) {
	for name, c := range map[string]struct {
		file, content, want string
		options             Options
	}{
		"polar": {content: "id,dist,azimuth,dbh\n1,5,90,30\n2,10,180,20\n3,2,-90,10\n",
			want: "1 Beech 5 0 30 ~; 2 Beech 0 -10 20 ~; 3 Beech -2 0 10 ~"},
		"gons": {content: "Nr;Entfernung (cm);Azimut (gon);BHD\n1;500;100;30\n2;1000;350;20\n",
			want: "1 Beech 5 0 30 ~; 2 Beech -7.07 7.07 20 ~"},
		"centres in columns": {content: "subplot,centre_x,centre_y,tree,distance,azimuth,dbh\nA,0,0,1,5,90,30\nB,30,40,1,5,0,20\n",
			want: "A_1 Beech 5 0 30 ~; B_1 Beech 30 45 20 ~"},
		"centres as x and y": {content: "id,x,y,distance,azimuth,dbh\n1,20,20,5,90,30\n2,20,20,5,0,20\n",
			want: "1 Beech 25 20 30 ~; 2 Beech 20 25 20 ~"},
		"centres as options": {content: "subplot,id,distance,azimuth,dbh\nA,1,5,90,30\nB,2,5,0,20\n",
			options: Options{Centres: map[string][2]float64{"A": {0, 0}, "B": {30, 40}}}, want: "1 Beech 5 0 30 ~; 2 Beech 30 45 20 ~"},
		"ForestGEO": {content: "treeID,stemID,tag,StemTag,sp,quadrat,gx,gy,dbh,pom,ExactDate,DFstatus\n1,1,0042,1,quru,0101,3,4,455,1.3,2013-07-01,alive\n1,2,0042,2,quru,0101,3,4,120,1.3,2013-07-01,dead\n",
			want: "[2013] 0042 Oak 3 4 45.5 ~; 0042_2 Oak dead 3 4 12 ~"},
		"quadrats from 0": {content: "Tag,Quadrat,QX,QY,DBH\n1,0000,3,4,200\n2,0203,5,6,300\n", want: "1 Beech 3 4 20 ~; 2 Beech 45 66 30 ~"},
		"lettered quadrats": {content: "id,quadrat,x,y,dbh\n1,A1,1,1,20\n2,A1,9,9,20\n3,C2,1,2,30\n4,C2,9,8,30\n", options: Options{QuadratSize: 10},
			want: "1 Beech 1 1 20 ~; 2 Beech 9 9 20 ~; 3 Beech 21 12 30 ~; 4 Beech 29 18 30 ~"},
		"FIA": {content: "PLT_CN,PLOT,INVYR,SUBP,TREE,AZIMUTH,DIST,STATUSCD,SPCD,DIA,HT,ACTUALHT,STANDING_DEAD_CD\n" +
			"71,9,2010,1,1,90,10,1,202,10,100,100,\n71,9,2010,3,1,0,0,1,802,20,50,,\n" +
			"85,9,2015,1,1,90,10,2,202,10,100,50,1\n85,9,2015,3,1,0,0,2,802,20,,,0\n85,9,2015,2,1,0,5,1,316,2,20,20,\n",
			want: "[2010] 1_1 Douglas fir 3.05 0 25.4 30.48; 3_1 Oak 31.68 -18.29 50.8 15.24; " +
				"[2015] 1_1 Douglas fir dead 3.05 0 25.4 15.24; 3_1 Oak fallen 31.68 -18.29 50.8 ~; 2_1 Maple 3.66 38.10 5.08 6.096"},
		"wide": {content: "id,x,y,BHD 2020,H 2020,BHD 2010,H 2010,status\n1,1,2,33,22,30,20,dead\n2,5,6,12,,,,\n3,9,9,,,25,18,cut\n",
			want: "[2010] 1 Beech 1 2 30 20; 3 Beech 9 9 25 18; [2020] 1 Beech dead 1 2 33 22; 2 Beech 5 6 12 ~"},
		"wide, short years": {content: "id,x,y,dbh98,dbh08,dbh13\n1,1,2,30,31,32\n",
			want: "[1998] 1 Beech 1 2 30 ~; [2008] 1 Beech 1 2 31 ~; [2013] 1 Beech 1 2 32 ~"},
		"wide, numbered":    {content: "id,x,y,dbh1,dbh2\n1,1,2,30,31\n", options: Options{Columns: map[Role]string{DBH: "dbh"}}, want: "[1] 1 Beech 1 2 30 ~; [2] 1 Beech 1 2 31 ~"},
		"wide, undated":     {content: "id,x,y,dbh,dbh_2015\n1,1,2,33,30\n", want: "[2015] 1 Beech 1 2 30 ~; [latest] 1 Beech 1 2 33 ~"},
		"named censuses":    {content: "id,x,y,dbh,census\n1,1,2,30,before\n1,1,2,32,after\n", want: "[before] 1 Beech 1 2 30 ~; [after] 1 Beech 1 2 32 ~"},
		"years above":       {content: ",,,2010,,2020,\nid,x,y,dbh,height,dbh,height\n1,1,2,30,20,33,22\n", want: "[2010] 1 Beech 1 2 30 20; [2020] 1 Beech 1 2 33 22"},
		"years below":       {content: "id,x,y,dbh,,height,\n,,,2010,2020,2010,2020\n1,1,2,30,33,20,22\n", want: "[2010] 1 Beech 1 2 30 20; [2020] 1 Beech 1 2 33 22"},
		"long, placed once": {content: "id,census,species,x,y,dbh\n1,10,,,,33\n1,9,oak,1,2,30\n", want: "[9] 1 Oak 1 2 30 ~; [10] 1 Oak 1 2 33 ~"},
		"long, by dates": {content: "id,date,x,y,dbh\n1,30.11.2008,1,2,30\n2,3.2.2009,5,6,20\n1,1.6.2013,1,2,32\n2,2.6.2013,5,6,22\n",
			want: "[2008] 1 Beech 1 2 30 ~; 2 Beech 5 6 20 ~; [2013] 1 Beech 1 2 32 ~; 2 Beech 5 6 22 ~"},
		"long, untagged": {content: "year,x,y,dbh\n2010,1,2,30\n2010,5,6,20\n2012,5,6,22\n2012,8,8,9\n",
			want: "[2010] 1 Beech 1 2 30 ~; 2 Beech 5 6 20 ~; [2012] 2 Beech 5 6 22 ~; 3 Beech 8 8 9 ~"},
		"repeated tag, reordered": {content: "id,census,x,y,dbh\n7,1,1,2,30\n7,1,5,6,20\n7,2,5,6,22\n7,2,1,2,32\n",
			want: "[1] 7 Beech 1 2 30 ~; 7~2 Beech 5 6 20 ~; [2] 7~2 Beech 5 6 22 ~; 7 Beech 1 2 32 ~"},
		"census sections": {content: "Aufnahme 2010\nNr;x;y;BHD\n1;1;2;30\nAufnahme 2015\nNr;x;y;BHD\n1;1;2;32\n", want: "[2010] 1 Beech 1 2 30 ~; [2015] 1 Beech 1 2 32 ~"},
		"page headers":    {content: "id,x,y,dbh\n1,1,2,30\nid,x,y,dbh\n2,5,6,20\n", want: "1 Beech 1 2 30 ~; 2 Beech 5 6 20 ~"},
		"merged plot cells": {content: "plot,id,x,y,dbh\nA,1,1,2,30\n,2,3,4,31\nB,1,5,6,20\n,2,7,8,21\n", options: Options{Plot: "b"},
			want: "1 Beech 5 6 20 ~; 2 Beech 7 8 21 ~"},
		"states": {content: "id,sp,x,y,dbh,status\n1,oak,0,0,30,\"dead, lying\"\n2,oak,0,5,30,Stumpf\n3,oak,5,0,30,récolté\n4,29,5,5,30,\n",
			want: "1 Oak fallen 0 0 30 ~; 2 Oak stump 0 5 30 ~; 3 Oak removed 5 0 30 ~; 4 Dead conifer dead 5 5 30 ~"},
		"thousands": {content: "id;x;y;dbh_mm\n1;612.312,5;5 412 345,25;1.234\n2;612.320,0;5 412 350,00;560\n",
			want: "1 Beech 612312.50 5412345.25 123.4 ~; 2 Beech 612320 5412350 56 ~"},
		"millimetre coordinates": {content: "id;x;y;dbh\n1;1,250;2,750;30,5\n2;15,500;6,250;20\n", want: "1 Beech 1.25 2.75 30.5 ~; 2 Beech 15.50 6.25 20 ~"},
		"SILVA": {file: "a.slv", content: "Test 30 20 0 per1\n1 7.09.03 49 800 0 0 2004 5 3\n1\t5\t30\t22\t9\t6\t3\t4\t0\t0\n2\t3\t25\t20\t12\t4\t8\t9\t1\t0\n",
			want: "[2004] 1 Beech 3 4 30 22; 2 Scots pine removed 8 9 25 20"},
		"SVS": {file: "a.svs", content: "#UNITS METRIC\n#PLOTSIZE 30 20\n; remark\nRANGEPOLE 0 0 20\nPSME 1 0 1 1 50 30 0 0 0 3 .5 3 .5 3 .5 3 .5 1 0 5 6 0\nALRU2 1 0 1 0 20 15 0 0 0 3 .5 3 .5 3 .5 3 .5 1 0 8 9 0\n",
			want: "1 Douglas fir 5 6 50 30; 1~2 Alder fallen 8 9 20 15"},
		"TreeGrOSS": {file: "a.xml", content: "<Bestand><AufnahmeJahr>1999</AufnahmeJahr><Baum><Kennung>a7</Kennung><BaumartcodeLokal>611</BaumartcodeLokal><BHD_mR_cm>30.5</BHD_mR_cm>" +
			"<Hoehe_m>-99.0</Hoehe_m><RelativeXKoordinate_m>1</RelativeXKoordinate_m><RelativeYKoordinate_m>2</RelativeYKoordinate_m><Lebend>true</Lebend><Entnommen>true</Entnommen></Baum></Bestand>",
			want: "[1999] a7 Douglas fir 1 2 30.5 ~"},
	} {
		t.Run(name, func(t *testing.T) {
			if c.file == "" {
				c.file = "trees.csv"
			}
			if got := listing(mustRead(t, write(t, c.file, c.content), "", c.options).Plot); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestMeasuredCrownsLeanAndHeightOfMeasurement(t *testing.T) {
	trees := readText(t, "x,y,dbh,hom,height,crown base,rn,re,rs,rw,crown width NS,crown width EW,lean,lean direction (gon)\n"+
		"0,0,40,230,25,0,1,2,3,4,,,10,100\n5,5,30,,20,25,,,,,6,8,,\n", Options{}).Census.Trees
	first, second := &trees[0], &trees[1]
	if first.CrownRadii != [4]float64{1, 2, 3, 4} || first.CrownBase != 0 || first.Estimated != (plot.Estimated{}) ||
		math.Abs(first.Lean.Degrees()-10) > 1e-9 || math.Abs(first.LeanAzimuth.Degrees()-90) > 1e-9 || first.DiameterHeight != 2.3 || first.BreastDiameterCM() <= 40 {
		t.Errorf("first tree %+v", first)
	}
	if second.CrownRadius() != 3.5 || second.Estimated != (plot.Estimated{CrownBase: true}) || second.CrownBase >= 20 {
		t.Errorf("second tree, whose crown base is above its top: %+v", second)
	}
}

func TestWorkbook(t *testing.T) {
	book := excelize.NewFile()
	rounded, _ := book.NewStyle(&excelize.Style{NumFmt: 1})
	padded, _ := book.NewStyle(&excelize.Style{CustomNumFmt: new("000")})
	for _, name := range []string{"live", "snags"} {
		_, _ = book.NewSheet(name)
		_ = book.SetSheetRow(name, "B3", &[]string{"tag", "x", "y", "dbh"})
		_ = book.SetCellInt(name, "B4", 7)
		_ = book.SetCellStyle(name, "B4", "B4", padded)
		_ = book.SetSheetRow(name, "C4", &[]float64{1.25, 2, 30.4})
		_ = book.SetCellStyle(name, "C4", "E4", rounded)
	}
	content, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	path := write(t, "plot.xlsx", content.String())
	if _, err := Read(t.Context(), path, "", Options{}, nil); err == nil || !strings.HasSuffix(err.Error(), "--sheet: live, snags") {
		t.Errorf("with no sheet chosen: %v", err)
	}
	if got := listing(mustRead(t, path, "", Options{Sheet: "Snags"}).Plot); got != "007 Beech dead 1.25 2 30.4 ~" {
		t.Errorf("got %s", got)
	}
}

func TestPolarPlotsAreSampledInCircles(t *testing.T) {
	polar := func(keep func(x, y float64) bool) *plot.Plot {
		return readText(t, grid("distance,azimuth,dbh", 121, 4, func(_ int, x, y float64) string {
			if x, y = x-20, y-20; !keep(x, y) {
				return ""
			}
			return fmt.Sprintf("%f,%f,30", math.Hypot(x, y), math.Atan2(x, y)*180/math.Pi)
		}), Options{}).Plot
	}
	round, square := polar(func(x, y float64) bool { return math.Hypot(x, y) <= 20 }), polar(func(_, _ float64) bool { return true })
	if math.Abs(round.SampledArea()-math.Pi*400) > 0.01 || math.Abs(square.SampledArea()-1600) > 0.01 {
		t.Errorf("a circle of 20 m has %g m², and a square of 40 m %g", round.SampledArea(), square.SampledArea())
	}
}

func TestFilesKeepTheirOwnBoundaries(t *testing.T) {
	for name, content := range map[string]string{
		"a.slv": "Test 30 20\n1999\n1 5 30 22 9 6 3 4 0\n",
		"a.svs": "#UNITS METRIC\n#PLOTSIZE 30 20\nPSME 1 0 1 1 50 30 0 0 0 3 .5 3 .5 3 .5 3 .5 1 0 5 6 0\n",
		"a.inv": "#x\ty\n0\t0\n0\t40\n30\t0\n\n#id\tx\ty\tdbh\n1\t3\t4\t30\n",
	} {
		if area := mustRead(t, write(t, name, content), "", Options{}).Plot.SampledArea(); area != 600 {
			t.Errorf("%s has %g m²", name, area)
		}
	}
}

func TestStatusCodesAreNeverReadSilently(t *testing.T) {
	read := readText(t, "x,y,dbh,status\n0,0,30,D\n1,5,30,G\n5,1,30,G\n5,5,30,dead\n", Options{})
	wantWarning(t, &read.Report, "were read as: D dead (", `line 3: status "G" is not understood`)
	if len(read.Problems) != 1 {
		t.Errorf("problems %v", read.Problems)
	}
}

package export

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"plotsphere/photos"
	"plotsphere/photos/imagefile"
	"plotsphere/photos/results"
	"plotsphere/scene/plotfile"
	"plotsphere/sphere"
	"plotsphere/sphere/must"
	"plotsphere/stitch"
)

func TestTreesAreTheTidyTable(t *testing.T) {
	from := small(t)
	var tidy bytes.Buffer
	if err := plotfile.WriteTidy(&tidy, from.Forest.Plot, from.Forest.Census); err != nil {
		t.Fatal(err)
	}
	if got := content(write(t, from, "trees.CSV", Options{})); got != tidy.String() {
		t.Errorf("got\n%s\nwant\n%s", got, &tidy)
	}
}

func TestArchiveExplainsEveryColumn(t *testing.T) {
	archive := must.Get(zip.OpenReader(write(t, small(t), "tables.zip", Options{})))
	defer archive.Close()
	read := func(name string) [][]string {
		return must.Get(csv.NewReader(must.Get(archive.Open(name + ".csv"))).ReadAll())
	}
	dictionary := read("columns")
	for _, name := range results.TableNames {
		lines := read(name)
		for _, column := range lines[0] {
			if !slices.ContainsFunc(dictionary, func(entry []string) bool { return entry[0] == name && entry[1] == column && entry[3] != "" }) {
				t.Errorf("%s of %s is not explained", column, name)
			}
		}
		if len(lines) < 2 || slices.Contains(slices.Concat(lines...), formula) {
			t.Errorf("%s is empty or holds a formula: %q", name, lines)
		}
	}
}

func TestWorkbookKeepsTextsAndGaps(t *testing.T) {
	book := must.Get(excelize.OpenFile(write(t, small(t), "tables.xlsx", Options{})))
	defer book.Close()
	if got := book.GetSheetList(); !slices.Equal(got, TableNames) {
		t.Errorf("the sheets are %v", got)
	}
	for cell, want := range map[string]struct {
		value string
		kind  excelize.CellType
	}{
		"A2": {"007", excelize.CellTypeInlineString}, "A3": {formula, excelize.CellTypeInlineString}, "B2": {typed, excelize.CellTypeInlineString},
		"F2": {"5412320.37", excelize.CellTypeUnset}, "Q2": {"", excelize.CellTypeUnset}, // a number, and the unknown stems a hectare
	} {
		value, kind := must.Get(book.GetCellValue("trees", cell)), must.Get(book.GetCellType("trees", cell))
		if value != want.value || kind != want.kind || must.Get(book.GetCellFormula("trees", cell)) != "" {
			t.Errorf("%s is %q of kind %d, want %v", cell, value, kind, want)
		}
	}
}

// dotIn returns the mean direction of a picture's bright pixels.
func dotIn(picture *sphere.Picture) (sum sphere.Vec) {
	size := picture.Projection().Bounds()
	for i := range size.X * size.Y {
		d, _ := picture.Projection().Direction(sphere.Pixel{X: float64(i%size.X) + 0.5, Y: float64(i/size.X) + 0.5})
		sum = sum.Add(d.Mul(max(float64(picture.Pixels().Pix[4*i])-90, 0)))
	}
	return sum
}

func TestPicturesAreLevelledWithNorthInTheMiddle(t *testing.T) {
	from := small(t)
	near := func(what string, got sphere.Vec, azimuth float64) {
		t.Helper()
		if off := got.Angle(sphere.Toward(sphere.Degrees(azimuth), 51.87*sphere.Degree)); got.Norm() == 0 || off > 0.2*sphere.Degree {
			t.Errorf("%s: the dot is %v off", what, off)
		}
	}
	plain := must.Get(imagefile.OpenSphere(write(t, from, "sphere.jpg", Options{})))
	near("sphere", dotIn(plain.Picture), 314.02)
	turned := must.Get(imagefile.OpenSphere(write(t, from, "sphere.jpg", Options{Convergence: new(2.0)})))
	near("sphere to true north", dotIn(turned.Picture), 316.02)
	if plain.HeadingKnown || !turned.HeadingKnown || plain.Pose != (sphere.Pose{}) || turned.Pose != (sphere.Pose{}) {
		t.Errorf("the poses are %+v and %+v; only the second may have a heading", plain.Metadata.Panorama, turned.Metadata.Panorama)
	}
	top := must.Get(imagefile.Open(strings.Replace(write(t, from, "cube.png", Options{Cube: true}), "-front", "-top", 1))).Pixels
	inFace := dotIn(sphere.NewPicture(top, sphere.NewPerspective(top.Rect.Size(), 90*sphere.Degree)))
	near("top face", sphere.Vec{X: inFace.X, Y: -inFace.Z, Z: inFace.Y}, 314.02) // north is at its lower edge
}

func TestVirtualSphereMatchesThePhoto(t *testing.T) {
	pixels := must.Get(imagefile.Open(write(t, small(t), "virtual.png", Options{Virtual: true}))).Pixels
	const aboveTheHorizon, tree007 = 172, 2 * (180 + 86) // east is on the right
	if stem, sky := pixels.RGBAAt(tree007, aboveTheHorizon), pixels.RGBAAt(720-tree007, aboveTheHorizon); pixels.Rect.Dx() != 720 || stem.B > 180 || sky.B < 200 {
		t.Errorf("in %v, the east is %v and the west %v", pixels.Rect, stem, sky)
	}
}

func TestLocationIsGivenOnlyOnRequest(t *testing.T) {
	from := small(t)
	for _, asked := range []bool{false, true} {
		path := write(t, from, "sphere.jpg", Options{Location: asked})
		tags := must.Get(imagefile.ReadMetadata(path))
		if strings.Contains(content(path), serial) != asked || (tags.Position != nil) != asked || tags.Taken.Year() != 2020 {
			t.Errorf("asked: %v, and the tags are %+v", asked, tags)
		}
		page := withoutPictures(content(write(t, from, "report.html", Options{Location: asked, Width: 256})))
		for _, secret := range []string{"61232", "541232", "48.85", "19.12"} {
			if strings.Contains(page, secret) != asked {
				t.Errorf("asked: %v, but the report says otherwise of %s", asked, secret)
			}
		}
		if strings.Contains(page, serial) || strings.Contains(page, from.Project.Dir) {
			t.Error("the report holds the serial number or the project's folder")
		}
	}
}

func withoutPictures(page string) string {
	return regexp.MustCompile(`"data:[^"]*"`).ReplaceAllString(page, "")
}

func TestReportLeadsWithTheAnswerAndKeepsTextAsText(t *testing.T) {
	page := withoutPictures(content(write(t, small(t), "report.html", Options{Width: 256})))
	words := regexp.MustCompile(`<[^>]*>`).ReplaceAllString(page, "")
	for _, want := range []string{"Of 2 standing trees, 0 were confirmed, 1 was flagged, and 1 could not be checked.", "Tree 007: absent", "Look for its stump", "has not been held against the photos"} {
		if !strings.Contains(words, want) {
			t.Errorf("the report lacks %q", want)
		}
	}
	if strings.Count(page, "</script>") != 2 || strings.Contains(page, "<img src=x") || strings.Contains(page, "ZgotmplZ") || strings.Contains(page, "://") {
		t.Error("the page has markup that it should not have")
	}
	var stops []struct{ Marks []struct{ Text string } }
	if err := json.Unmarshal([]byte(regexp.MustCompile(`id="stops">(.*)</script>`).FindStringSubmatch(page)[1]), &stops); err != nil {
		t.Fatal(err)
	}
	if marks := stops[0].Marks; len(marks) != 3 || !strings.HasPrefix(marks[2].Text, typed) {
		t.Errorf("want a rod, a flagged tree and the note as typed, got %q", marks)
	}
}

func TestAStripWithoutSkyIsStillReported(t *testing.T) {
	dir, path := filepath.Join(t.TempDir(), "plot"), filepath.Join(t.TempDir(), "strip.jpg")
	crop := image.Rect(0, 160, 720, 200)
	err := errors.Join(
		imagefile.Save(path, image.NewRGBA(crop.Sub(crop.Min)), imagefile.Metadata{Panorama: &imagefile.Panorama{Full: image.Pt(720, 360), Crop: crop}}),
		photos.Create(dir, func(p *photos.Project) error {
			shot := must.Get(photos.OpenShot(t.Context(), []string{path}, stitch.Options{}, nil))
			return p.Apply(photos.AddVisit("P1", must.Get(p.StoreShot(photos.NewVisit(p.Document().Plot()), shot))))
		}))
	if err != nil {
		t.Fatal(err)
	}
	page := content(write(t, must.Get(results.Of(must.Get(photos.Read(dir)), "")), "report.html", Options{}))
	if !strings.Contains(page, `id="photo-0"`) || !strings.Contains(page, "canopy was not measured") || !strings.Contains(page, "not placed on the map") {
		t.Errorf("the report does not say what it lacks:\n%s", withoutPictures(page))
	}
}

func TestAnEmptyProjectExports(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "empty")
	must.Get(photos.New(t.Context(), dir, photos.Survey{}, nil))
	from := must.Get(results.Of(must.Get(photos.Read(dir)), ""))
	for _, format := range Formats[:len(Formats)-1] {
		if content(write(t, from, "out"+format.Endings[0], Options{})) == "" {
			t.Errorf("%s is empty", format.Title)
		}
	}
}

func TestRefusals(t *testing.T) {
	from, dir := small(t), t.TempDir()
	for _, c := range []struct {
		path  string
		o     Options
		cause string
	}{
		{from.Project.Path(from.Document.Stand.Trees), Options{}, "never overwritten"},
		{from.Project.Path(from.Document.Points[0].Latest().Photos[0]), Options{}, "never overwritten"},
		{dir + "/missing/out.wrl", Options{}, "no folder"},
		{dir + "/out.geojson", Options{}, "use .gpkg"},
		{dir + "/out.docx", Options{}, "names no format"},
		{dir + "/out.csv", Options{Table: "birds"}, "verdicts"},
		{dir + "/out.wrl", Options{Cube: true}, "does not suit"},
		{dir + "/out.gpkg", Options{CRS: "EPSG:4326"}, "in degrees"},
		{dir + "/out.gpkg", Options{CRS: "UTM"}, "such as EPSG"},
		{dir + "/out.jpg", Options{Point: "P9"}, "no photo point"},
		{dir + "/out.jpg", Options{Point: from.Document.Points[1].Name}, "no photo yet"},
		{dir + "/out.jpg", Options{Width: 100_000}, "cannot be"},
		{dir + "/out.html", Options{Width: -1}, "pixels wide"},
	} {
		if _, err := Plan(from, c.path, c.o); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s with %+v: got %v, want %q", c.path, c.o, err, c.cause)
		}
	}
	for _, file := range must.Get(Plan(from, dir+"/out.jpg", Options{AllPoints: true, Virtual: true})).Files {
		if filepath.Dir(file) != dir {
			t.Errorf("a point's name leads to %s", file)
		}
	}
}

func TestAFailedExportLeavesTheOldFile(t *testing.T) {
	from, dir := small(t), t.TempDir()
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for i, format := range Formats {
		path := filepath.Join(dir, "old"+format.Endings[0])
		if err := os.WriteFile(path, []byte("old"), 0o644); err != nil {
			t.Fatal(err)
		}
		if err := must.Get(Plan(from, path, Options{})).Run(cancelled, nil); !errors.Is(err, context.Canceled) || content(path) != "old" || len(must.Get(os.ReadDir(dir))) != i+1 {
			t.Errorf("%s: got %v, and the folder has changed", format.Title, err)
		}
	}
}

func TestAFailureAtALaterPointLeavesNoneOfThePictures(t *testing.T) {
	dir := t.TempDir()
	job := must.Get(Plan(small(t), filepath.Join(dir, "all.jpg"), Options{AllPoints: true, Virtual: true, Width: 64}))
	if err := os.WriteFile(job.Files[0], []byte("old"), 0o644); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := job.Run(ctx, func(_ string, done float64) {
		if done > 0 {
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) || content(job.Files[0]) != "old" || len(must.Get(os.ReadDir(dir))) != 1 {
		t.Errorf("got %v, and the folder has changed", err)
	}
}

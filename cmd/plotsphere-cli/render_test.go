package main

import (
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"plotsphere/photos/imagefile"
	"plotsphere/sphere"
)

// inFolder moves the test into an empty folder that holds some files.
func inFolder(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func openPicture(t *testing.T, path string) *imagefile.Photo {
	t.Helper()
	photo, err := imagefile.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	return photo
}

const mapTrees = "id,species,x,y,dbh_cm,height_m\nA,oak,500000,5412365,30,20\nB,beech,500005,5412345.3,50,30\nC,spruce,499980,5412330,30,25\n"

func TestStemFiveMetresEastHasItsTrueBearingAndWidth(t *testing.T) {
	inFolder(t, map[string]string{"trees.csv": mapTrees})
	for _, c := range []struct {
		options []string
		bearing func(column float64) float64
	}{
		{[]string{"--projection", "equirect", "--size", "3600x1800"}, func(u float64) float64 { return u/10 - 180 }},
		{[]string{"--heading", "80", "--fov", "60", "--size", "1200x400"}, func(u float64) float64 {
			return 80 + math.Atan((u-600)/600*math.Tan(math.Pi/6))*180/math.Pi
		}},
	} {
		succeed(t, append([]string{"render", "trees.csv", "--at", "500000,5412345.3", "--height", "1.3", "-o", "out.jpg", "--ids", "ids.png"}, c.options...)...)
		ids := openPicture(t, "ids.png").Pixels
		left, right := math.Inf(1), 0.0
		for x := range ids.Rect.Dx() {
			if ids.RGBAAt(x, ids.Rect.Dy()/2) == (color.RGBA{0, 0, 2, 255}) {
				left, right = min(left, float64(x)), float64(x+1)
			}
		}
		// One pixel is at most a tenth of a degree.
		if from, to := c.bearing(left), c.bearing(right); math.Abs((from+to)/2-90) > 0.1 || math.Abs(to-from-5.73) > 0.1 {
			t.Errorf("%v: the stem spans %.2f to %.2f degrees", c.options, from, to)
		}
	}
}

func TestViewAppliesTheGPanoPose(t *testing.T) {
	inFolder(t, nil)
	pixels := image.NewRGBA(image.Rect(0, 0, 1440, 720))
	for i := range pixels.Pix {
		pixels.Pix[i] = []byte{60, 90, 60, 255}[i%4]
	}
	for i := range 16 { // a dot at longitude -60, latitude 35
		pixels.SetRGBA(478+i%4, 218+i/4, color.RGBA{255, 255, 255, 255})
	}
	pose := sphere.Pose{Heading: 30 * sphere.Degree, Pitch: 20 * sphere.Degree, Roll: 10 * sphere.Degree}
	if err := imagefile.Save("sphere.jpg", pixels, imagefile.Metadata{Panorama: &imagefile.Panorama{Pose: pose, HeadingKnown: true}}); err != nil {
		t.Fatal(err)
	}
	succeed(t, "view", "sphere.jpg", "-o", "level.jpg", "--projection", "equirect", "--size", "1440x720")
	for _, source := range []string{"sphere.jpg", "level.jpg"} {
		succeed(t, "view", source, "-o", "out.png", "--heading", "314.02", "--pitch", "51.87", "--fov", "10", "--size", "100x100")
		if out := openPicture(t, "out.png").Pixels; out.RGBAAt(50, 50).R < 200 || out.RGBAAt(40, 50).R > 100 {
			t.Errorf("%s: the dot is not at azimuth 314.02, elevation 51.87", source)
		}
	}
}

func TestBadInputGetsOneMessageAndChangesNothing(t *testing.T) {
	files := map[string]string{"trees.csv": mapTrees, "empty.csv": "id,x,y,dbh\n", "notes.jpg": "not a picture", "out.png": "an earlier result"}
	inFolder(t, files)
	for cause, args := range map[string][]string{
		"empty.csv":            {"new", "plot", "--trees", "empty.csv"},
		"--trees":              {"new", "plot"},
		"not empty":            {"demo", "."},
		"missing.csv":          {"new", "plot", "--trees", "trees.csv", "--points", "missing.csv"},
		"notes.jpg":            {"view", "notes.jpg", "-o", "out.png"},
		"never overwritten":    {"view", "notes.jpg", "-o", "./notes.jpg"},
		"not a project":        {"compare", ".", "-o", "out.png"},
		"no photo points":      {"render", "trees.csv", "--point", "P1", "-o", "out.png"},
		"cannot span":          {"render", "trees.csv", "--fov", "180", "-o", "out.png"},
		"Mpixel":               {"render", "trees.csv", "--size", "30000x30000", "-o", "out.png"},
		"2 numbers":            {"render", "trees.csv", "--at", "1,5,2,5", "-o", "out.png"},
		"takes a number":       {"render", "trees.csv", "--heading", "NaN", "-o", "out.png"},
		"above the ground":     {"render", "trees.csv", "--height", "-1", "-o", "out.png"},
		"must be a .png":       {"render", "trees.csv", "--ids", "ids.jpg", "-o", "out.png"},
		"there is no folder":   {"render", "trees.csv", "--ids", "nowhere/ids.png", "-o", "out.png"},
		"choose one of":        {"render", "trees.csv", "--projection", "mercator", "-o", "out.png"},
		"--generations is 100": {"specimen", "oak", "--generations", "100", "-o", "out.png"},
	} {
		refuse(t, cause, args...)
	}
	left, _ := filepath.Glob("*")
	for _, name := range left {
		if content, _ := os.ReadFile(name); files[name] == "" || string(content) != files[name] {
			t.Errorf("%s was written", name)
		}
	}
}

func TestPointsAndMarksAreEditedFromTheCommandLine(t *testing.T) {
	inFolder(t, map[string]string{"trees.csv": mapTrees})
	if made := decode[projectResult](t, "new", "plot", "--trees", "trees.csv"); made.Trees != 3 {
		t.Errorf("made %+v", made)
	}
	succeed(t, "render", "trees.csv", "--projection", "equirect", "--size", "256x128", "-o", "sphere.jpg")
	succeed(t, "point", "plot", "north", "--add", "--front", "sphere.jpg", "--at", "500001,5412350", "--z", "1.25", "--heading", "-10")
	refuse(t, "above the ground", "point", "plot", "north", "--rename", "lost", "--z", "-5")
	refuse(t, "--add", "point", "plot", "south", "--heading", "5")
	if p := decode[pointsResult](t, "point", "plot").Points[0]; p.Point != "north" || p.Y != 5412350 || p.Height != 1.25 || p.Heading != 350 || p.Photos[0] != "photos/sphere.jpg" {
		t.Errorf("the point is %+v", p)
	}
	refuse(t, "never overwritten", "compare", "plot", "-o", "plot/photos/sphere.jpg")
	succeed(t, "compare", "plot", "--tree", "B", "--size", "400x200", "-o", "both.png")

	refuse(t, `no tree "D"`, "mark", "plot", "--fell", "B", "--fell", "D")
	summary := decode[markResult](t, "mark", "plot", "--fell", "B", "--ring", "A=blue").Summary
	if felled, blue := summary[1], summary[4]; felled.Trees != 1 || math.Abs(felled.BasalArea-math.Pi/16) > 1e-9 || blue.Group != "blue" || blue.Trees != 1 {
		t.Errorf("the summary is %+v", summary)
	}
	if left := decode[pointsResult](t, "point", "plot", "north", "--remove").Points; len(left) > 0 {
		t.Errorf("%+v is left", left)
	}
}

func TestATreeMayBeNamedAsAFloat(t *testing.T) {
	inFolder(t, map[string]string{"trees.csv": "id,x,y,dbh_cm\n1,0,0,30\n2,20,1,30\n2.0,9,20,30\n"})
	succeed(t, "new", "plot", "--trees", "trees.csv")
	if felled := decode[markResult](t, "mark", "plot", "--fell", "1.0", "--fell", "2.0").Felled; !slices.Equal(felled, []string{"1", "2.0"}) {
		t.Errorf("felled %q", felled)
	}
}

package photos

import (
	"context"
	"errors"
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plotsphere/photos/imagefile"
	"plotsphere/scene/plotfile"
	"plotsphere/sphere"
	"plotsphere/sphere/must"
)

// shade is a grey for every direction, with detail for the stitcher to hold on to.
func shade(d sphere.Vec) uint8 {
	return uint8(140 + 45*math.Sin(23*d.X+3*math.Sin(17*d.Z)) + 45*math.Sin(19*d.Z+31*d.Y+2*math.Sin(29*d.X)))
}

func photograph(t *testing.T, path string, camera sphere.Camera, tags imagefile.Metadata) {
	t.Helper()
	pixels := image.NewRGBA(image.Rectangle{Max: camera.Projection.Bounds()})
	for i := 0; i < len(pixels.Pix); i += 4 {
		var grey uint8
		if d, ok := camera.Ray(sphere.Pixel{X: float64(i%pixels.Stride/4) + 0.5, Y: float64(i/pixels.Stride) + 0.5}); ok {
			grey = shade(d)
		}
		copy(pixels.Pix[i:], []byte{grey, grey, grey, 255})
	}
	mustDo(t, imagefile.Save(path, pixels, tags))
}

// fieldDay writes a table in map coordinates, a pair, a tagged sphere, and a field sheet with those rows.
func fieldDay(t *testing.T, rows string) Survey {
	t.Helper()
	dir := t.TempDir()
	mustDo(t, os.Mkdir(filepath.Join(dir, "photos"), 0o755))
	size := image.Pt(420, 400)
	lens := sphere.NewFisheye(size, sphere.Circle{Centre: sphere.Centre(size), Radius: 190}, sphere.Equidistant, 195*sphere.Degree)
	for name, heading := range map[string]sphere.Angle{"IMG_1.JPG": 0, "IMG_2.JPG": 180 * sphere.Degree} {
		photograph(t, filepath.Join(dir, "photos", name), sphere.Camera{PlotFromCamera: sphere.Pose{Heading: heading}.WorldFromCamera(), Projection: lens}, imagefile.Metadata{})
	}
	tagged := &imagefile.Panorama{Pose: sphere.Pose{Heading: 30 * sphere.Degree, Pitch: 20 * sphere.Degree, Roll: 10 * sphere.Degree}, HeadingKnown: true}
	photograph(t, filepath.Join(dir, "photos", "sphere.jpg"), sphere.Camera{PlotFromCamera: sphere.Identity(), Projection: sphere.NewEquirect(image.Pt(256, 128))}, imagefile.Metadata{Panorama: tagged})
	trees, sheet := filepath.Join(dir, "trees.csv"), filepath.Join(dir, "points.csv")
	mustDo(t, os.WriteFile(trees, []byte("id,species,x,y,dbh_cm\n007,beech,500010,5412345.30,40\n8,oak,500030,5412365.67,30\n9,oak,500012,5412366,35\n"), 0o644))
	mustDo(t, os.WriteFile(sheet, []byte("point,x,y,heading_deg,date,front,back\n"+rows), 0o644))
	return Survey{Plot: must.Get(plotfile.Read(t.Context(), trees, "", plotfile.Options{}, nil)).Plot, FieldSheet: sheet}
}

const twoPoints = "A,500015.25,5412350.5,200,2024-05-03,img_1,card\\img_2.jpg\nB,500020,5412355,,,sphere.jpg,\n"

func TestNewProjectIsWholeAfterMovingAndLosingItsCache(t *testing.T) {
	survey, dir := fieldDay(t, twoPoints), filepath.Join(t.TempDir(), "plot")
	must.Get(New(t.Context(), dir, survey, nil))
	first := must.Get(Read(dir))
	cached := must.Get(first.Sphere(t.Context(), first.Document().Points[0].Latest().Capture, nil)).Pixels()
	mustDo(t, errors.Join(os.RemoveAll(filepath.Dir(survey.FieldSheet)), os.RemoveAll(first.Path(cacheFolder)), os.Rename(dir, dir+"-moved")))

	project := must.Get(Read(dir + "-moved"))
	doc := project.Document()
	pair, finished := must.Get(doc.Point("a")).Latest(), must.Get(doc.Point("B")).Latest()
	if offset := pair.Pose.Local(doc.Plot()).Sub(doc.Plot().Latest().Trees[0].Position()); math.Abs(offset.X-5.25)+math.Abs(offset.Y-5.2) > 1e-6 || pair.Pose.Y != 5412350.5 {
		t.Errorf("A stands %v from tree 007, at %+v", offset, pair.Pose)
	}
	if pair.Pose.Heading != 200 || pair.Date() != "2024-05-03" || doc.Plot().Latest().Trees[0].ID != "007" {
		t.Errorf("A is %+v", pair)
	}
	if p := finished.Pose; p.Heading != 30 || p.Pitch != 20 || p.Roll != 10 || !p.HeadingKnown || finished.Rig != nil {
		t.Errorf("B did not take its pose from its tags: %+v", p)
	}
	again := must.Get(project.Sphere(t.Context(), pair.Capture, nil))
	if again.Pixels().Rect != cached.Rect {
		t.Fatalf("stitched again at %v, not %v", again.Pixels().Rect, cached.Rect)
	}
	for azimuth := 5.0; azimuth < 360; azimuth += 10 {
		d := sphere.Toward(sphere.Degrees(azimuth), 10*sphere.Degree)
		if at, _ := again.Projection().Pixel(d); math.Abs(float64(again.At(at).G)-float64(shade(d))) > 12 {
			t.Errorf("at %g degrees the sphere is %d, want %d", azimuth, again.At(at).G, shade(d))
		}
	}
}

func TestNewNamesTheBadPhotoAndLeavesNothing(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for cause, c := range map[string]struct {
		rows string
		ctx  context.Context
	}{
		"IMG_3.JPG":     {twoPoints + "C,500020,5412356,,,IMG_1.JPG,IMG_3.JPG\n", t.Context()},
		"photo point C": {"C,500020,5412356,,,../trees.csv,IMG_2.JPG\n", t.Context()},
		"canceled":      {twoPoints, cancelled},
	} {
		parent := t.TempDir()
		_, err := New(c.ctx, filepath.Join(parent, "plot"), fieldDay(t, c.rows), nil)
		if left := must.Get(os.ReadDir(parent)); err == nil || !strings.Contains(err.Error(), cause) || len(left) > 0 {
			t.Errorf("got %v, want %q; %v is left", err, cause, left)
		}
	}
}

func TestPointWithAnUnreadablePhotoWaitsForAGoodCopy(t *testing.T) {
	survey, dir := fieldDay(t, twoPoints), filepath.Join(t.TempDir(), "plot")
	back := filepath.Join(filepath.Dir(survey.FieldSheet), "photos", "IMG_2.JPG")
	good := must.Get(os.ReadFile(back))
	mustDo(t, os.WriteFile(back, good[:len(good)/2], 0o644))
	warnings := must.Get(New(t.Context(), dir, survey, nil))
	project := must.Get(Open(dir))
	defer project.Close()
	if points := project.Document().Points; !strings.Contains(warnings[0], back) || points[0].Latest().Pose.Heading != 200 || len(points[0].Latest().Photos) > 0 || len(points[1].Latest().Photos) != 1 {
		t.Fatalf("the warnings are %q, and the points %+v", warnings, points)
	}
	mustDo(t, os.WriteFile(back, good, 0o644))
	edit, _, err := project.StoreSurvey(t.Context(), survey, nil)
	mustDo(t, errors.Join(err, project.Apply(edit)))
	if visits := project.Document().Points[0].Visits; len(visits) != 1 || len(visits[0].Photos) != 2 {
		t.Errorf("A has the visits %+v", visits)
	}
}

func TestPhotosAreFoundOnACardAsPeopleNoteThem(t *testing.T) {
	c := card{folders: []string{"card"}}
	for _, path := range []string{"card/DCIM/100NIKON/DSCN0101.JPG", "card/DCIM/100NIKON/DSCN0102.JPG", "card/DCIM/101NIKON/DSCN0102.JPG", "card/a.jpg", "card/old/a.jpg"} {
		c.photos = append(c.photos, filepath.FromSlash(path))
	}
	for name, want := range map[string]int{"dscn0101": 0, "101": 0, "0101": 0, `E:\DCIM\DSCN0101.jpg`: 0, "101nikon/DSCN0102": 2, "A": 3, "old/a": 4} {
		if got, err := c.photosOf(plotfile.FieldPoint{Front: name}); err != nil || got[0] != c.photos[want] {
			t.Errorf("%s is %v, %v", name, got, err)
		}
	}
	for name, cause := range map[string]string{"DSCN0102": "may be", "1": "not in card", "-1": "not in card"} {
		_, err := c.photosOf(plotfile.FieldPoint{Front: name})
		wantError(t, err, cause)
	}
}

func TestLateResultOfAJobIsRefused(t *testing.T) {
	project, before := openNew(t)
	slow, quick := before, before
	slow.Photos, quick.Photos = []string{"photos/slow.jpg"}, []string{"photos/quick.jpg"}
	mustDo(t, project.Apply(moved(before, 3)))
	mustDo(t, project.Apply(ReplacePhotos(before, quick)))
	wantError(t, project.Apply(ReplacePhotos(before, slow)), "in the meantime")
	if visit := project.Document().Points[0].Latest(); visit.Photos[0] != "photos/quick.jpg" || visit.Pose.X != 3 {
		t.Errorf("the visit is %+v", visit)
	}
}

func TestMirroredCaptureSwapsEastAndWest(t *testing.T) {
	project, visit := openNew(t)
	path, strip := filepath.Join(t.TempDir(), "strip.png"), sphere.Equirect{Size: image.Pt(300, 100), Full: sphere.Pixel{X: 720, Y: 360}, Offset: sphere.Pixel{X: 400, Y: 130}}
	crop := &imagefile.Panorama{Full: image.Pt(720, 360), Crop: image.Rect(400, 130, 700, 230)}
	photograph(t, path, sphere.Camera{PlotFromCamera: sphere.Identity(), Projection: strip}, imagefile.Metadata{Panorama: crop})
	visit = must.Get(project.StoreShot(visit, must.Get(OpenShot(t.Context(), []string{path}, visit.Options, nil))))
	visit.Mirrored = true
	picture := must.Get(project.Sphere(t.Context(), visit.Capture, nil))
	for azimuth := 30.0; azimuth < 160; azimuth += 20 {
		at, _ := picture.Projection().Pixel(sphere.Toward(sphere.Degrees(-azimuth), 0))
		if want := shade(sphere.Toward(sphere.Degrees(azimuth), 0)); math.Abs(float64(picture.At(at).G)-float64(want)) > 4 {
			t.Errorf("%g degrees west is %d, want %d", azimuth, picture.At(at).G, want)
		}
	}
}

func TestGrownFieldSheetAddsOnlyWhatIsNew(t *testing.T) {
	const firstDay = "A,500015,5412350,200,2024-05-03,IMG_1.JPG,IMG_2.JPG\nC,500016,5412351,,,,\n"
	dir := filepath.Join(t.TempDir(), "plot")
	must.Get(New(t.Context(), dir, fieldDay(t, firstDay), nil))
	project := must.Get(Open(dir))
	defer project.Close()
	edit, _, err := project.StoreSurvey(t.Context(), fieldDay(t, strings.Replace(firstDay, ",,,,", ",,,sphere.jpg,", 1)+
		"A,500015.5,5412350,80,2029-06-01,sphere.jpg,\nA,500015.5,5412350,80,2031-06-01,,\n"), nil)
	mustDo(t, errors.Join(err, project.Apply(edit)))
	points := project.Document().Points
	if len(points) != 2 || len(points[0].Visits) != 3 || len(points[1].Visits) != 1 || len(points[1].Latest().Photos) != 1 || points[0].Visits[1].Date() != "2029-06-01" || points[0].Latest().Pose.Heading != 80 {
		t.Errorf("the points are %+v", points)
	}
}

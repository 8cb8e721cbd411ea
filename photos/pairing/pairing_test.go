package pairing

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"plotsphere/photos/imagefile"
	"plotsphere/stitch/testcamera"
)

// card writes photos into a folder as a camera would.
type card struct {
	t      *testing.T
	folder string
	clock  time.Time // zero if it was never set
	count  int
}

func (c *card) wait(d time.Duration) {
	if !c.clock.IsZero() {
		c.clock = c.clock.Add(d)
	}
}

func (c *card) save(name string, pixels *image.RGBA) string {
	path := filepath.Join(c.folder, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		c.t.Fatal(err)
	}
	if err := imagefile.Save(path, pixels, imagefile.Metadata{Taken: c.clock}); err != nil {
		c.t.Fatal(err)
	}
	return filepath.Base(name)
}

func photo(point int, heading, stops float64) *image.RGBA {
	lens := testcamera.Lens{Size: image.Pt(320, 300), X: 161, Y: 149, Radius: 144, FOV: 196, Heading: heading, Stops: stops}
	return lens.Shoot(testcamera.World{Seed: uint32(point)})
}

// shoot takes the next photo, at one of the day's points.
func (c *card) shoot(point int, heading, stops float64) string {
	c.count++
	c.wait(3 * time.Second)
	return c.save(fmt.Sprintf("IMG_%d.JPG", c.count), photo(point, heading, stops))
}

func (c *card) pair() (table *Table, pairs []string) {
	table, err := Folder(c.t.Context(), c.folder, nil)
	if err != nil {
		c.t.Fatal(err)
	}
	for _, capture := range table.Captures {
		var names []string
		for _, path := range capture.Paths {
			names = append(names, filepath.Base(path))
		}
		pairs = append(pairs, strings.Join(names, "+"))
	}
	return table, pairs
}

// fieldDay takes a pair at each point, with the usual mishaps at the first few, and returns the right pairs.
func (c *card) fieldDay(points int) (want []string) {
	for point := range points {
		c.wait(6 * time.Minute)
		front := c.shoot(point, 0, 0)
		switch point {
		case 1: // a retake, with the tripod nudged
			c.wait(time.Minute)
			front = c.shoot(point, 1.5, 0)
		case 2: // a bracket
			c.shoot(point, 0, -1)
			c.shoot(point, 0, 1)
		case 3: // the back half is forgotten
			continue
		}
		c.wait(25 * time.Second)
		if point == 2 {
			c.shoot(point, 180, 1)
			c.shoot(point, 180, -1)
		}
		back := c.shoot(point, 180, 0)
		if point == 4 { // the front once more, after the back
			c.wait(15 * time.Second)
			front = c.shoot(point, -1, 0)
		}
		want = append(want, front+"+"+back)
	}
	return want
}

func TestACardOf80Photos(t *testing.T) {
	c := &card{t: t, folder: t.TempDir(), clock: time.Date(2026, 7, 14, 9, 0, 0, 0, time.UTC)}
	want := c.fieldDay(37)
	c.save("IMG_7_thumb.jpg", imagefile.Reduce(photo(2, 0, 0), 70))
	c.save("earlier/sphere.jpg", testcamera.World{}.Sphere(400))
	c.save(".trash/IMG_1.JPG", photo(0, 0, 0))
	if err := os.WriteFile(filepath.Join(c.folder, "broken.jpg"), []byte("\xff\xd8\xff"), 0o644); err != nil {
		t.Fatal(err)
	}
	table, pairs := c.pair()
	if !slices.Equal(pairs, want) || len(table.Notes) > 0 {
		t.Errorf("got %v\nwant %v\nnotes %q", pairs, want, table.Notes)
	}
	if got := len(table.Paths()); got != c.count+3 {
		t.Errorf("the table accounts for %d of %d photos", got, c.count+3)
	}
	for _, reason := range []string{"taken again as IMG_4.JPG", "another exposure of IMG_6.JPG", "other half is missing", "a thumbnail", Finished, "damaged"} {
		if !strings.Contains(fmt.Sprint(table.Skipped), reason) {
			t.Errorf("nothing was skipped as %q in %v", reason, table.Skipped)
		}
	}
}

func TestWithoutTimesFileOrderIsUsedAndSaid(t *testing.T) {
	c := &card{t: t, folder: t.TempDir()}
	want := c.fieldDay(6)
	if table, pairs := c.pair(); !slices.Equal(pairs, want) || !strings.Contains(fmt.Sprint(table.Notes), "file order") {
		t.Errorf("got %v\nwant %v\nnotes %q", pairs, want, table.Notes)
	}
}

func TestNamesPairAcrossFolders(t *testing.T) {
	c := &card{t: t, folder: t.TempDir()}
	var want []string
	for point, names := range [][2]string{{"100GFRNT/GF010001.JPG", "100GBACK/GB010001.JPG"}, {"p2_Front.jpg", "p2_back.jpg"}, {"p3-a.png", "p3-b.png"}} {
		want = append(want, c.save(names[0], photo(point, 0, 0))+"+"+c.save(names[1], photo(point, 180, 0)))
	}
	if table, pairs := c.pair(); !slices.Equal(pairs, want) || len(table.Notes) > 0 {
		t.Errorf("got %v\nwant %v\nnotes %q", pairs, want, table.Notes)
	}
}

func TestHalvesThatDoNotOverlapAreDoubted(t *testing.T) {
	c := &card{t: t, folder: t.TempDir()}
	c.shoot(1, 0, 0)
	c.shoot(2, 180, 0)
	if table, _ := c.pair(); len(table.Captures) != 1 || table.Captures[0].Doubt == "" {
		t.Errorf("got %+v", table)
	}
}

package imagefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/draw"
	"image/jpeg"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rwcarlsen/goexif/tiff"
	"pgregory.net/rapid"

	"plotsphere/sphere"
	"plotsphere/sphere/corpus"
	"plotsphere/sphere/must"
	"plotsphere/stitch/testcamera"
)

func written(t *testing.T, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// jpegWith encodes a picture with the standard library, and puts segments at its start.
func jpegWith(pixels image.Image, segments ...[]byte) []byte {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, pixels, &jpeg.Options{Quality: jpegQuality}); err != nil {
		panic(err)
	}
	return slices.Concat(file.Next(2), slices.Concat(segments...), file.Bytes())
}

func xmpSegment(description string) []byte {
	return segment(app1, []byte(jpegXMP), []byte(`<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="rdf">`+
		`<rdf:Description xmlns:G="`+gpanoNamespace+`" `+description+`</rdf:Description></rdf:RDF></x:xmpmeta>`))
}

// exifBlock returns a TIFF structure with the tags that fill adds.
func exifBlock(fill func(w *tagWriter)) []byte {
	w := tagWriter{data: []byte(emptyTIFF)}
	fill(&w)
	at := w.directory()
	little.PutUint32(w.data[4:], at)
	return w.data
}

func blank(width, height int) *image.RGBA { return image.NewRGBA(image.Rect(0, 0, width, height)) }

var tagged = Metadata{
	Taken: time.Date(2026, 7, 14, 10, 3, 10, 250e6, time.FixedZone("", 2*3600)), Zoned: true, Make: "NIKON", Model: "E4500", Serial: "3012345",
	Panorama: &Panorama{Pose: sphere.Pose{Heading: 30 * sphere.Degree, Pitch: 20 * sphere.Degree, Roll: 10 * sphere.Degree}, HeadingKnown: true},
}

func TestEveryFormatKeepsDateCameraAndPose(t *testing.T) {
	for _, name := range []string{"a.jpg", "a.JPEG", "a.png", "a.tif"} {
		path := filepath.Join(t.TempDir(), name)
		if err := Save(path, testcamera.World{}.Sphere(200), tagged); err != nil {
			t.Fatal(err)
		}
		got := must.Get(OpenSphere(path))
		if m := got.Metadata; !m.Taken.Equal(tagged.Taken) || !m.Zoned || m.Make != "NIKON" || m.Model != "E4500" || !got.HeadingKnown {
			t.Errorf("%s: got %+v", name, m)
		}
		if bytes.Contains(must.Get(os.ReadFile(path)), []byte(tagged.Serial)) {
			t.Errorf("%s holds the serial number", name)
		}
		dot := got.Pose.WorldFromCamera().Apply(sphere.Toward(-60*sphere.Degree, 35*sphere.Degree))
		if azimuth, elevation := sphere.Bearing(sphere.Azimuth(dot)).Degrees(), sphere.Elevation(dot).Degrees(); math.Hypot(azimuth-314.0175, elevation-51.8725) > 0.001 {
			t.Errorf("%s: the dot is at %.4f, %.4f", name, azimuth, elevation)
		}
	}
}

func TestExiftoolReadsTheTags(t *testing.T) {
	if _, err := exec.LookPath("exiftool"); err != nil {
		t.Skip("needs exiftool")
	}
	args := []string{"-T", "-DateTimeOriginal", "-OffsetTimeOriginal", "-Model", "-ProjectionType", "-FullPanoWidthPixels", "-CroppedAreaTopPixels", "-PoseRollDegrees"}
	for _, name := range []string{"a.jpg", "a.png", "a.tif"} {
		args = append(args, filepath.Join(t.TempDir(), name))
		if err := Save(args[len(args)-1], blank(64, 32), tagged); err != nil {
			t.Fatal(err)
		}
	}
	want := strings.Repeat("2026:07:14 10:03:10\t+02:00\tE4500\tequirectangular\t64\t0\t10.0000\n", 3)
	if got := string(must.Get(exec.Command("exiftool", args...).Output())); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestJPEGsAreAsGoodAndAsSmallAsTheStandardLibrarys(t *testing.T) {
	world := testcamera.World{}.Sphere(420)
	rapid.Check(t, func(t *rapid.T) {
		corner := func(name string, from, to int) int { return rapid.IntRange(from, to).Draw(t, name) }
		area := image.Rect(corner("left", 0, 20), corner("top", 0, 20), corner("right", 21, 120), corner("bottom", 21, 210))
		pixels := blank(120, 210)
		draw.Draw(pixels, pixels.Rect, world, image.Point{}, draw.Src)
		if period := corner("period", 0, 9); period > 0 { // the harshest colours and edges
			for i := range pixels.Pix {
				pixels.Pix[i] = byte(255 * (i / (period + 2) % 2))
			}
		}
		part := pixels.SubImage(area).(*image.RGBA)
		loss := func(file []byte) (sum float64) {
			decoded := toRGBA(must.Get(jpeg.Decode(bytes.NewReader(file))))
			for i := range area.Dx() * area.Dy() {
				at := image.Pt(i%area.Dx(), i/area.Dx())
				a, b := decoded.RGBAAt(at.X, at.Y), part.RGBAAt(at.X+area.Min.X, at.Y+area.Min.Y)
				sum += math.Abs(float64(a.R)-float64(b.R)) + math.Abs(float64(a.G)-float64(b.G)) + math.Abs(float64(a.B)-float64(b.B))
			}
			return sum / float64(3*area.Dx()*area.Dy())
		}
		ours, theirs := slices.Concat(must.Get(encodeJPEG(part, Metadata{}))...), jpegWith(part)
		if loss(ours) > loss(theirs)+1 || len(ours) > len(theirs)*105/100+150 {
			t.Fatalf("%.2f codes lost in %d bytes, against %.2f in %d", loss(ours), len(ours), loss(theirs), len(theirs))
		}
	})
}

func TestOddEXIF(t *testing.T) {
	day := time.Date(2026, 7, 14, 10, 3, 10, 0, time.UTC)
	dated := func(date string, more func(*tagWriter)) []byte {
		return segment(app1, []byte(jpegEXIF), exifBlock(func(w *tagWriter) {
			w.text(tagTaken, date)
			more(w)
		}))
	}
	plain := func(*tagWriter) {}
	for name, c := range map[string]struct {
		segments [][]byte
		want     time.Time
	}{
		"none at all":  {},
		"a zero date":  {segments: [][]byte{dated("0000:00:00 00:00:00", plain)}},
		"hyphens":      {[][]byte{dated("2026-07-14T10:03:10", plain)}, day},
		"XMP first":    {[][]byte{xmpSegment(">"), dated("2026:07:14 10:03:10", plain)}, day},
		"an empty tag": {[][]byte{dated("2026:07:14 10:03:10", func(w *tagWriter) { w.add(tagMake, tiff.DTAscii, 0, nil) })}, day},
		"0/0":          {[][]byte{dated("2026:07:14 10:03:10", func(w *tagWriter) { w.add(tagFNumber, tiff.DTRational, 1, make([]byte, 8)) })}, day},
		"a huge count": {[][]byte{dated("2026:07:14 10:03:10", func(w *tagWriter) { w.add(tagISO, tiff.DTLong, 1<<30+1, nil) })}, day},
		"a cycle":      {[][]byte{dated("2026:07:14 10:03:10", func(w *tagWriter) { w.add(tagEXIF, tiff.DTLong, 1, little.AppendUint32(nil, uint32(len(w.data)))) })}, day},
	} {
		if photo, err := Open(written(t, "a.jpg", jpegWith(blank(8, 8), c.segments...))); err != nil || !photo.Taken.Equal(c.want) {
			t.Errorf("%s: got %+v, %v", name, photo, err)
		}
	}
}

func TestDamagedTagsNeverStopAPhoto(t *testing.T) {
	goPro := []byte("DEVC\x00\x01\x00\x38DVIDF\x04\x00\x01FRNTPOLYd\x08\x00\x01\x40\x90\x00\x00\x00\x00\x00\x00ACCLf\x0c\x00\x01\x00\x00\x00\x00\x00\x00\x00\x00\x41\x1c\x00\x00")
	blocks := map[string][]byte{jpegEXIF: withTags([]byte(emptyTIFF), tagged, nil), jpegXMP: tagged.Panorama.xmp(image.Pt(16, 8)), jpegGoPro: goPro}
	rapid.Check(t, func(t *rapid.T) {
		var segments [][]byte
		for _, kind := range []string{jpegEXIF, jpegXMP, jpegGoPro} {
			block := bytes.Clone(blocks[kind])
			for range rapid.IntRange(0, 12).Draw(t, "changes") {
				block[rapid.IntRange(0, len(block)-1).Draw(t, "at")] = rapid.Byte().Draw(t, "byte")
			}
			segments = append(segments, segment(app1, []byte(kind), block[:len(block)-rapid.IntRange(0, len(block)).Draw(t, "cut")]))
		}
		if m, err := readHeader(section(jpegWith(blank(16, 8), segments...))); err != nil || m.Size != image.Pt(16, 8) || math.IsNaN(m.Up.Norm()+m.Exposure) {
			t.Fatalf("got %+v, %v", m, err)
		}
	})
}

func TestGPanoPlacesThePicture(t *testing.T) {
	const attributes = `G:FullPanoWidthPixels="8000" G:FullPanoHeightPixels="4000" G:CroppedAreaImageWidthPixels="8000" G:CroppedAreaLeftPixels="0" `
	const elements = `><G:CroppedAreaImageHeightPixels> %d </G:CroppedAreaImageHeightPixels><G:CroppedAreaTopPixels>%d</G:CroppedAreaTopPixels>`
	for name, c := range map[string]struct {
		height, taggedHeight, taggedTop int
		topElevation                    float64
	}{
		"stale tags": {200, 4000, 0, 90}, "a strip": {50, 1000, 1000, 45}, "tags of another shape": {200, 1000, 1000, 90},
	} {
		file := jpegWith(blank(400, c.height), xmpSegment(attributes+fmt.Sprintf(elements, c.taggedHeight, c.taggedTop)))
		opened := must.Get(OpenSphere(written(t, "a.jpg", file)))
		top, _ := opened.Picture.Projection().Direction(sphere.Pixel{X: 300})
		if math.Abs(sphere.Elevation(top).Degrees()-c.topElevation) > 1e-6 || math.Abs(sphere.Azimuth(top).Degrees()-90) > 1e-6 || opened.HeadingKnown {
			t.Errorf("%s: the top edge is at %v", name, sphere.Facing(top))
		}
	}
}

func TestOnlySpheresOpenAsSpheres(t *testing.T) {
	lens := testcamera.Lens{Size: image.Pt(200, 200), X: 100, Y: 100, Radius: 99, FOV: 195}
	one, both := lens.Shoot(testcamera.World{}), blank(400, 200)
	draw.Draw(both, both.Rect, one, image.Point{}, draw.Src)
	draw.Draw(both, both.Rect.Add(image.Pt(200, 0)), one, image.Point{}, draw.Src)
	if _, err := OpenSphere(written(t, "a.insp", append(jpegWith(both, xmpSegment(`G:ProjectionType="equirectangular">`)), "a trailer"...))); !errors.Is(err, ErrUnstitched) {
		t.Errorf("two circles gave %v", err)
	}
	if _, err := OpenSphere(written(t, "one.jpg", jpegWith(one))); err == nil || !strings.Contains(err.Error(), "one.jpg is not a sphere") {
		t.Errorf("one circle gave %v", err)
	}
}

func TestOrientationTurnsThumbnailsButNotPhotos(t *testing.T) {
	pixels := blank(80, 40)
	draw.Draw(pixels, image.Rect(0, 0, 40, 40), image.White, image.Point{}, draw.Src)
	portrait := exifBlock(func(w *tagWriter) { w.add(tagOrientation, tiff.DTShort, 1, []byte{6, 0}) })
	path := written(t, "a.jpg", jpegWith(pixels, xmpSegment(">"), segment(app1, []byte(jpegEXIF), portrait)))
	photo := must.Get(Open(path))
	small := photo.Thumbnail(20)
	if photo.Pixels.Rect != pixels.Rect || small.Rect.Size() != image.Pt(10, 20) || small.RGBAAt(5, 2).R < 200 {
		t.Errorf("the photo is %v and its thumbnail %v", photo.Pixels.Rect, small.Rect)
	}
	// The stored left edge is the top, so up is to the camera's left.
	if up := (sphere.Pose{Roll: photo.Orientation.Roll()}).WorldFromCamera()[2]; up.X > -0.999 {
		t.Errorf("up is %v", up)
	}
}

func TestBadFilesAreRefusedByName(t *testing.T) {
	good := jpegWith(testcamera.World{}.Sphere(200))
	huge := slices.Concat(must.Get(encodePNG(blank(1, 1), Metadata{}))...)
	binary.BigEndian.PutUint64(huge[16:], 60000<<32|60000)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	for cause, content := range map[string][]byte{"not a JPEG": []byte("x,y\n"), "PNG or TIFF": nil, "cut short": good[:len(good)/2], "over the limit": huge} {
		if _, err := Open(written(t, "bad.jpg", content)); err == nil || !strings.Contains(err.Error(), "bad.jpg") || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestFusionCalibrationIsRead(t *testing.T) {
	m := must.Get(ReadMetadata(corpus.Path(t, "fisheyes/fusion-road-a.jpg")))
	if len(m.Curves[0]) != 4 || math.Abs(m.Curves[0][0]-1096.7497) > 1e-3 || math.Abs(m.Curves[1][3]+33.7756) > 1e-3 {
		t.Errorf("the curves are %v", m.Curves)
	}
	// The sun stood 23.6 degrees high, and is at 17.1 in the camera's frame. The photographer was walking.
	if sun := 90 - m.Up.Angle(sphere.Toward(15.4*sphere.Degree, 17.1*sphere.Degree)).Degrees(); math.Abs(sun-23.6) > 4 {
		t.Errorf("by the tilt sensor the sun is %.1f degrees high", sun)
	}
}

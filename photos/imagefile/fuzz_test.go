package imagefile

import (
	"image"
	"os"
	"path/filepath"
	"testing"
	"time"

	"plotsphere/sphere/must"
)

func FuzzTags(f *testing.F) {
	tags := Metadata{Taken: time.Unix(1e9, 0), Make: "GoPro", Model: "FUSION", Panorama: &Panorama{Full: image.Pt(64, 32), Crop: image.Rect(8, 8, 24, 16)}}
	for _, name := range []string{"seed.jpg", "seed.png", "seed.tif"} {
		path := filepath.Join(f.TempDir(), name)
		if err := Save(path, blank(16, 8), tags); err != nil {
			f.Fatal(err)
		}
		f.Add(must.Get(os.ReadFile(path)))
	}
	f.Add(jpegWith(blank(16, 8), []byte("\xff\xe6\x00\x2cGoPro\x00DEVC\x00\x01\x00\x1cSTRM\x00\x01\x00\x14POLYf\x04\x00\x03\x00\x00\x00\x00\x44\x80\x00\x00\x00\x00\x00\x00")))
	f.Fuzz(func(t *testing.T, content []byte) {
		path := written(t, "fuzz.jpg", content)
		m, err := ReadMetadata(path)
		if err != nil {
			return
		}
		if pixels := m.Size.X * m.Size.Y; pixels < 1 || pixels > MaxPixels {
			t.Fatalf("a picture of %v was accepted", m.Size)
		} else if pixels > 1e5 {
			return
		}
		if sphere, err := OpenSphere(path); err == nil && !(sphere.Pose.WorldFromCamera()[0].Norm() > 0.999) {
			t.Errorf("the pose is %+v", sphere.Pose)
		}
	})
}

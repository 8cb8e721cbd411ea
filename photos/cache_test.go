package photos

import (
	"context"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"plotsphere/photos/imagefile"
	"plotsphere/sphere"
	"plotsphere/sphere/must"
)

func TestPreviewShowsTheSphereAndComesBackAfterItIsDeleted(t *testing.T) {
	project, _ := openNew(t)
	pixels := image.NewRGBA(image.Rect(0, 0, 2*previewWidth, previewWidth))
	draw.Draw(pixels, image.Rect(0, 0, previewWidth, previewWidth), image.NewUniform(color.White), image.Point{}, draw.Src) // the west
	path := filepath.Join(t.TempDir(), "sphere.jpg")
	mustDo(t, imagefile.Save(path, pixels, imagefile.Metadata{Panorama: &imagefile.Panorama{}}))
	stored, _, err := project.storePhoto(path)
	mustDo(t, err)
	for _, capture := range []Capture{{Photos: []string{stored}}, {Photos: []string{stored}, Mirrored: true}} {
		if mustDo(t, os.RemoveAll(project.Path(cacheFolder))); project.Preview(capture) != nil {
			t.Fatal("there is a preview without a cache")
		}
		must.Get(project.Sphere(t.Context(), capture, nil))
		if west := project.Preview(capture).At(sphere.Pixel{X: previewWidth / 4, Y: 100}); west.G > 128 == capture.Mirrored {
			t.Errorf("mirrored %v: the west is %v", capture.Mirrored, west)
		}
	}
}

func TestOnlyTheLatestSpheresStayInMemory(t *testing.T) {
	for width, want := range map[int]int{1024: keptSpheres, 8192: 3, 20_000: 1} {
		var cache sphereCache
		size := image.Pt(width, width/2)
		for i := range 6 {
			cache.keep(strconv.Itoa(i), sphere.NewPicture(&image.RGBA{Rect: image.Rectangle{Max: size}}, sphere.NewEquirect(size)))
		}
		if len(cache.entries) != want || cache.find("5") == nil {
			t.Errorf("%d wide: %d are kept, want the last %d", width, len(cache.entries), want)
		}
	}
}

func TestSphereThatWaitsForItsTurnCanBeCancelled(t *testing.T) {
	for range cap(readers) {
		readers <- struct{}{}
		defer func() { <-readers }()
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := new(sphereCache).get(ctx, "key", nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

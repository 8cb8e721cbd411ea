package main

import (
	"encoding/json"
	"image"
	"math"
	"path/filepath"
	"testing"

	"plotsphere/photos/imagefile"
	"plotsphere/stitch/testcamera"
)

func TestFigureOfOwnSphere(t *testing.T) {
	photo, slide := filepath.Join(t.TempDir(), "sphere.jpg"), filepath.Join(t.TempDir(), "slide.png")
	if err := imagefile.Save(photo, testcamera.World{}.Sphere(512), imagefile.Metadata{}); err != nil {
		t.Fatal(err)
	}
	var result struct{ Readings map[string]float64 }
	printed := succeed(t, "figure", "camera", photo, "-o", slide, "--faultless", "--set", "Turn=1,5", "--size", "960x540", "--json")
	if err := json.Unmarshal([]byte(printed), &result); err != nil || math.Abs(result.Readings["cost_deg"]-1.5) > 1e-6 {
		t.Errorf("a turn error of 1.5 degrees gives %s", printed)
	}
	if written, err := imagefile.ReadMetadata(slide); err != nil || written.Size != image.Pt(960, 540) {
		t.Errorf("the slide is %v: %v", written.Size, err)
	}
	refuse(t, "never overwritten", "figure", "camera", photo, "-o", photo)
	refuse(t, "give one of projections", "figure", "globe", "-o", slide)
	refuse(t, "give -5 to 5", "figure", "camera", "-o", slide, "--set", "turn=9")
	refuse(t, "at least 320x160", "figure", "camera", "-o", slide, "--size", "9x9")
}

func TestCopiedLessonCanBeFollowed(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "mine")
	succeed(t, "lessons", "--copy", dir)
	refuse(t, "choose a new folder", "lessons", "--copy", dir)
	succeed(t, "lessons", filepath.Join(dir, "5-tripod.toml"))
	refuse(t, "no such file", "lessons", filepath.Join(dir, "missing.toml"))
}

package main

import (
	"bytes"
	"encoding/json"
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"plotsphere/photos/imagefile"
	"plotsphere/stitch/testcamera"
)

var pairTaken = time.Date(2026, 7, 14, 10, 3, 10, 0, time.UTC)

func savePhoto(t *testing.T, path string, pixels *image.RGBA) string {
	t.Helper()
	if err := imagefile.Save(path, pixels, imagefile.Metadata{Taken: pairTaken, Model: "E4500"}); err != nil {
		t.Fatal(err)
	}
	return path
}

// savePair photographs a world with a lens of 192 degrees, as NAME-a.jpg and NAME-b.jpg.
func savePair(t *testing.T, name string, world testcamera.World) (front, back string) {
	t.Helper()
	lens := testcamera.Standard(192)
	return savePhoto(t, name+"-a.jpg", lens.Shoot(world)), savePhoto(t, name+"-b.jpg", lens.Turned().Shoot(world))
}

func TestStitchWritesATaggedSphereAndItsRig(t *testing.T) {
	t.Chdir(t.TempDir())
	front, back := savePair(t, "p", testcamera.World{})
	result := decode[map[string]any](t, "stitch", front, back, "-o", "s.png", "--width", "400", "--save-rig", "rig.json")
	if result["calibrated"] != true || result["layout"] != "two files" || result["lens"] != "equidistant" ||
		math.Abs(result["fov_deg"].(float64)-192) > 0.3 || result["seam_error_deg"].(float64) > 0.05 || len(result["warnings"].([]any)) > 0 {
		t.Errorf("got %v", result)
	}
	m, err := imagefile.ReadMetadata("s.png")
	if err != nil || m.Size != image.Pt(400, 200) || !m.Taken.Equal(pairTaken) || m.Model != "E4500" || m.Panorama == nil || m.Panorama.HeadingKnown {
		t.Errorf("got %+v, %v", m, err)
	}
	succeed(t, "stitch", front, back, "-o", "again.tif", "--width", "64", "--rig", "rig.json")
	wide := savePhoto(t, "wide.jpg", image.NewRGBA(image.Rect(0, 0, 720, 400)))
	refuse(t, "wide.jpg: it is 720 by 400 pixels, another shape", "stitch", front, wide, "-o", "x.jpg", "--rig", "rig.json")
}

func TestStitchRefusesBadInputAndChangesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	front, back := savePair(t, "p", testcamera.World{})
	flat := savePhoto(t, "flat.jpg", testcamera.World{}.Sphere(400))
	before, _ := os.ReadFile(front)
	for cause, args := range map[string][]string{
		"missing.jpg: no such file":    {front, "missing.jpg", "-o", "x.jpg"},
		"flat.jpg: no fish-eye circle": {front, flat, "-o", "x.jpg"},
		"add the other photo":          {front, "-o", "x.jpg"},
		"both halves":                  {front, "./" + front, "-o", "x.jpg"},
		"never overwritten":            {front, back, "-o", front},
		"is an input":                  {front, back, "-o", "x.jpg", "--save-rig", front},
		"use .jpg, .png or .tif":       {front, back, "-o", "x.webp"},
		"add -o":                       {front, back},
		"no lens named":                {front, back, "-o", "x.jpg", "--lens", "pinhole"},
		"at most 180 degrees":          {front, back, "-o", "x.jpg", "--lens", "orthographic", "--fov", "190"},
		"does not lie on":              {front, back, "-o", "x.jpg", "--circle", "3000,2000,900"},
		"not a saved rig":              {front, back, "-o", "x.jpg", "--rig", flat},
		"add -o FOLDER":                {".", "-o", "x.jpg"},
	} {
		refuse(t, cause, append([]string{"stitch"}, args...)...)
	}
	files, _ := filepath.Glob("*")
	if after, _ := os.ReadFile(front); len(files) != 3 || !bytes.Equal(before, after) {
		t.Errorf("the folder now holds %v", files)
	}
}

func TestStitchAFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	savePair(t, "good", testcamera.World{})
	savePair(t, "fog", testcamera.World{Plain: true})
	savePair(t, "blocked", testcamera.World{Seed: 1})
	if err := os.MkdirAll("out/blocked-a-sphere.jpg", 0o755); err != nil {
		t.Fatal(err)
	}
	if list := succeed(t, "stitch", ".", "--list"); strings.Count(list, "-b.jpg") != 3 {
		t.Errorf("the pairing is\n%s", list)
	}
	var stdout, stderr bytes.Buffer
	status := run(t.Context(), []string{"stitch", ".", "-o", "out", "--width", "64", "--yes", "--json", "--save-rig", "rig.json"}, &stdout, &stderr)
	var result batchResult
	if err := json.Unmarshal(stdout.Bytes(), &result); err != nil || status == 0 || len(result.Failed) != 1 || len(result.Spheres) != 2 {
		t.Fatalf("status %d, %v: %s%s", status, err, &stdout, &stderr)
	}
	// The fog cannot be calibrated, so it comes first, and has the field of view of the others.
	if fog := result.Spheres[0]; fog.Calibrated || fog.Output != filepath.Join("out", "fog-a-sphere.jpg") || math.Abs(fog.FOV-192) > 0.3 {
		t.Errorf("got %+v", fog)
	}
	succeed(t, "stitch", "fog-a.jpg", "fog-b.jpg", "-o", "fog.jpg", "--width", "64", "--rig", "rig.json")
}

package photos

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"plotsphere/photos/imagefile"
	"plotsphere/photos/pairing"
	"plotsphere/sphere"
	"plotsphere/sphere/corpus"
	"plotsphere/sphere/must"
	"plotsphere/sphere/safefile"
	"plotsphere/stitch"
	"plotsphere/stitch/testcamera"
)

// simulatedPair saves a pair in a new folder.
func simulatedPair(t *testing.T) (paths []string) {
	t.Helper()
	folder, lens := t.TempDir(), testcamera.Standard(192)
	for i, half := range []testcamera.Lens{lens, lens.Turned()} {
		paths = append(paths, filepath.Join(folder, []string{"1.jpg", "2.jpg"}[i]))
		if err := imagefile.Save(paths[i], half.Shoot(testcamera.World{}), imagefile.Metadata{}); err != nil {
			t.Fatal(err)
		}
	}
	return paths
}

func TestAStoredRigRebuildsTheSameSphere(t *testing.T) {
	paths, options := simulatedPair(t), stitch.Options{Width: 720}
	first, err := Stitch(t.Context(), paths, options, nil)
	if err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(t.TempDir(), "rig.json")
	saving := SaveRig(file, first.Rig)
	rig, loading := LoadRig(file)
	fisheyes, opening := OpenFisheyes(t.Context(), paths, nil)
	if err := errors.Join(saving, loading, opening); err != nil {
		t.Fatal(err)
	}
	if again, err := fisheyes.Compose(t.Context(), *rig, options, nil); err != nil || !bytes.Equal(first.Pixels.Pix, again.Pixels.Pix) {
		t.Errorf("the sphere differs: %v", err)
	}
}

func TestOrientationTagsCountOnlyIfTheyAgree(t *testing.T) {
	for tags, want := range map[[2]imagefile.Orientation]float64{{1, 1}: 0, {6, 3}: 0, {6, 6}: 90} {
		photo := func(tag imagefile.Orientation) *imagefile.Photo {
			return &imagefile.Photo{Metadata: imagefile.Metadata{Orientation: tag}}
		}
		if got := cameraOf([]*imagefile.Photo{photo(tags[0]), photo(tags[1])}); got.Roll != sphere.Degrees(want) {
			t.Errorf("tags %v gave a roll of %v", tags, got.Roll)
		}
	}
}

func TestAPairTaggedSixAndThreeGivesTheSameSphere(t *testing.T) {
	paths, options := simulatedPair(t), stitch.Options{Width: 360}
	plain := must.Get(Stitch(t.Context(), paths, options, nil))
	for i, tag := range []string{"\x06", "\x03"} {
		exif := "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + tag + "\x00\x00\x00\x00\x00\x00"
		untagged := bytes.Replace(must.Get(os.ReadFile(paths[i])), []byte("Exif\x00"), []byte("None\x00"), 1)
		mustDo(t, os.WriteFile(paths[i], slices.Insert(untagged, 2, []byte(exif)...), 0o644))
		if read := must.Get(imagefile.ReadMetadata(paths[i])).Orientation; read != imagefile.Orientation(tag[0]) {
			t.Fatalf("the tag reads as %d", read)
		}
	}
	if tagged := must.Get(Stitch(t.Context(), paths, options, nil)); !bytes.Equal(plain.Pixels.Pix, tagged.Pixels.Pix) {
		t.Error("the tags changed the sphere")
	}
}

func TestACancelledBatchKeepsWhatIsDone(t *testing.T) {
	capture, folder := pairing.Capture{Paths: simulatedPair(t)}, t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	results, err := Batch{[]pairing.Capture{capture, capture, capture}, stitch.Options{Width: 64}}.Save(ctx, folder, ".png", func(stage string, _ float64) {
		if stage == "Stitching 3 of 3" {
			cancel()
		}
	})
	if files, _ := filepath.Glob(filepath.Join(folder, "*")); !errors.Is(err, context.Canceled) || len(results) != 2 || len(files) != 2 {
		t.Errorf("got %v, %d results and the files %v", err, len(results), files)
	}
}

func TestAFolderWithoutAFieldSheetBecomesPoints(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "project")
	if _, err := New(t.Context(), dir, Survey{Photos: filepath.Dir(simulatedPair(t)[0]), Stitch: stitch.Options{Width: 64}}, nil); err != nil {
		t.Fatal(err)
	}
	project, err := Read(dir)
	if err != nil {
		t.Fatal(err)
	}
	if points := project.Document().Points; len(points) != 1 || len(points[0].Latest().Photos) != 2 || !points[0].Latest().Rig.Report.Calibrated {
		t.Errorf("got %+v", points)
	}
}

func TestLevellingLeavesATiltedPhotoWhereItWas(t *testing.T) {
	before := Visit{ID: "v", Pose: Pose{Pose: stitch.Pose{Heading: 40, Pitch: 6, Roll: -4}}, Capture: Capture{Rig: &stitch.Rig{}}}
	after := before
	after.Rig = &stitch.Rig{FrontPose: stitch.Pose{Pitch: 6, Roll: -4}}
	doc := &Document{Points: []Point{{Name: "P1", Visits: []Visit{before}}}}
	if err := Restitched(before, after).Change(doc); err != nil || doc.Points[0].Visits[0].Pose.Pose != (stitch.Pose{Heading: 40}) {
		t.Errorf("got %+v, %v", doc.Points[0].Visits[0].Pose, err)
	}
}

// corpusPaths returns a capture of the corpus: a frame if the name has an ending, and otherwise a pair.
func corpusPaths(t testing.TB, name string) []string {
	if filepath.Ext(name) != "" {
		return []string{corpus.Path(t, name)}
	}
	return []string{corpus.Path(t, name+"-a.jpg"), corpus.Path(t, name+"-b.jpg")}
}

func TestRealCapturesCalibrateUpright(t *testing.T) {
	for name, roll := range map[string]float64{
		"fusion-forest1": 0, "fusion-forest3": 0, "fusion-road": 0,
		"gear-forestroad.jpg": 0, "gear-r210-street.jpg": 0, "insta-air-plaza.png": 0, "theta-trees.png": 90,
	} {
		s, err := Stitch(t.Context(), corpusPaths(t, "fisheyes/"+name), stitch.Options{Width: 64}, nil)
		if err != nil {
			t.Fatal(err)
		}
		// These are twin-lens cameras, whose lenses are back to back to about a degree.
		rig := s.Rig
		if !rig.Report.Calibrated || math.Hypot(rig.BackPose.Heading-180, rig.BackPose.Pitch) > 2 || math.Abs(rig.FrontPose.Roll-roll) > 3 {
			t.Errorf("%s: %v, back at %v, front at %v", name, rig, rig.BackPose, rig.FrontPose)
		}
	}
}

// tool runs one of the programs that stand beside the corpus, and returns the figures that it prints.
func tool(t testing.TB, name string, args ...string) (figures map[string]float64) {
	t.Helper()
	output, err := exec.Command(corpus.Path(t, "../tools/"+name), args...).Output()
	if err != nil {
		t.Skipf("%s cannot run here: %v", name, err)
	}
	if err := json.Unmarshal(output, &figures); err != nil {
		t.Fatal(err)
	}
	return figures
}

func stitchInto(t testing.TB, output string, paths []string, options stitch.Options) {
	s, err := Stitch(t.Context(), paths, options, nil)
	if err == nil {
		err = imagefile.Save(output, s.Pixels, s.Metadata)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheThinnestKnownPairMeetsItsScores(t *testing.T) {
	output := filepath.Join(t.TempDir(), "sphere.jpg")
	stitchInto(t, output, corpusPaths(t, "known-pairs/ipix-183"), stitch.Options{})
	score := tool(t, "score-sphere", output, corpus.Path(t, "spheres/forest-slope.jpg"))
	if score["error_deg"] > 0.02 || score["seam_error_p95_deg"] > 0.03 || score["seam_ssim"] < 0.92 || score["tone_step_ev"] > 0.15 {
		t.Errorf("got %v", score)
	}
}

func TestAFullDiskStopsABatchAtOnce(t *testing.T) {
	capture := pairing.Capture{Paths: simulatedPair(t)}
	tried := 0
	results, err := Batch{[]pairing.Capture{capture, capture, capture, capture}, stitch.Options{Width: 64}}.run(t.Context(), nil, func(*BatchResult, *Stitched) error {
		if tried++; tried > 1 {
			return safefile.Failure("sphere.jpg", syscall.ENOSPC)
		}
		return nil
	})
	if !safefile.DiskFull(err) || tried != 2 || len(results) != 1 {
		t.Errorf("got %v after %d tries, with %d results", err, tried, len(results))
	}
}

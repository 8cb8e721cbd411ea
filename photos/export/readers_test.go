package export

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"plotsphere/photos"
	"plotsphere/photos/check"
	"plotsphere/photos/imagefile"
	"plotsphere/photos/results"
	"plotsphere/scene"
	world "plotsphere/scene/export"
	"plotsphere/scene/plot"
	"plotsphere/scene/render"
	"plotsphere/sphere"
	"plotsphere/sphere/must"
)

// TestReaders has other people's programs read every export.
func TestReaders(t *testing.T) {
	if os.Getenv("PLOTSPHERE_READERS") == "" {
		t.Skip("needs the independent readers: run .ci/readers/install, and set PLOTSPHERE_READERS=1")
	}
	project := fieldDay(t)
	annotate(t, project)
	rings := scene.Scenario{Marks: map[string]scene.Mark{}}
	for _, tree := range project.Document().Plot().Latest().Trees {
		rings.Marks[tree.ID] = scene.Blue
	}
	apply(t, project, photos.SetScenario("mark", "", rings))
	campaign, odd := must.Get(results.Of(project, "")), small(t)
	for name, read := range map[string]func(t *testing.T, campaign, odd results.Source){
		"chromium": readReport, "view3dscene": readVRML, "gltf": readGLTF, "ogrinfo": readLayers, "exiftool": readTags,
	} {
		t.Run(name, func(t *testing.T) { read(t, campaign, odd) })
	}
}

// run returns all that a program prints. It must succeed.
func run(t *testing.T, program string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Env = append(os.Environ(), "HOME="+t.TempDir())
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, output)
	}
	return string(output)
}

func wantAll(t *testing.T, output string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(output, part) {
			t.Errorf("no %q in\n%.3000s", part, output)
		}
	}
	if fault := regexp.MustCompile(`(?im)^(warning|error).*`).FindString(output); fault != "" {
		t.Error(fault)
	}
}

const scripts = "../../.ci/readers/"

func readReport(t *testing.T, campaign, _ results.Source) {
	path := write(t, campaign, "report.html", Options{})
	size := must.Get(os.Stat(path)).Size()
	if size >= 25_000_000 {
		t.Errorf("the report takes %d bytes", size)
	}
	t.Logf("%.1f MB; %s", float64(size)/1e6, run(t, "node", scripts+"report.js", path, t.TempDir(), typed))
}

// screenshot returns view3dscene's picture from a viewpoint, and fails on any warning about the file.
func screenshot(t *testing.T, path, viewpoint string, size image.Point) *image.RGBA {
	t.Helper()
	settings := t.TempDir()
	picture := filepath.Join(settings, "screenshot.png")
	log := run(t, "xvfb-run", "-a", "-s", "-screen 0 1600x1000x24 -nolisten tcp", "env", "XDG_CONFIG_HOME="+settings, "view3dscene", path,
		"--viewpoint", viewpoint, "--geometry", fmt.Sprintf("%dx%d", size.X, size.Y), "--screenshot", "0", picture)
	log += content(filepath.Join(settings, "view3dscene", "view3dscene.log"))
	wantAll(t, strings.Replace(log, "Warning: Using ApplicationConfig", "", 1), "Loaded") // that one is about its own settings, whatever it opens
	return must.Get(imagefile.Open(picture)).Pixels
}

// blueRun returns the middle of the blue pixels that run through a place in a picture, and their number.
func blueRun(picture *image.RGBA, at image.Point) (middle float64, width int) {
	blue := func(c color.RGBA) bool { return c.B > 110 && c.R < 90 && int(c.B) > int(c.G)+50 }
	left, right := at.X, at.X
	for blue(picture.RGBAAt(left-1, at.Y)) {
		left--
	}
	for blue(picture.RGBAAt(right, at.Y)) {
		right++
	}
	return float64(left+right) / 2, right - left
}

// inPlainView reports whether a tree's ring has no other stem beside it, and no leaves near it that another viewer may turn otherwise.
func inPlainView(frame *render.Frame, tree int, ring image.Point, width int) bool {
	const margin = 4 // pixels
	for y := ring.Y - margin; y <= ring.Y+margin; y++ {
		for x := ring.X - width/2 - margin; x <= ring.X+width/2+margin; x++ {
			hit := frame.At(x, y)
			behind := hit.Part == render.Scenery && hit.Distance > frame.At(ring.X, ring.Y).Distance+1
			if hit.Part != render.Sky && hit.Part != render.Ground && hit.Index != tree && !behind {
				return false
			}
		}
	}
	return frame.At(ring.X, ring.Y).Index == tree
}

// readVRML paints a blue ring on every stem, and finds each one that our own picture shows clearly in view3dscene's.
func readVRML(t *testing.T, campaign, odd results.Source) {
	const near, allowed = 18, 0.1 // metres and degrees
	size, path := image.Pt(1500, 800), write(t, campaign, "stand.wrl", Options{Marked: true})
	screenshot(t, write(t, odd, "odd.wrl", Options{}), "P1", size.Div(4))
	forest, stems, worst := campaign.Forest.With(campaign.Document.Scenarios[""]), 0, 0.0
	lens := sphere.Perspective{Size: size, Focal: float64(size.Y) / 2 / math.Tan(world.ViewpointFOV.Radians()/2)}
	for _, point := range campaign.Document.Points[1:4] {
		pose, theirs := point.Latest().Pose, screenshot(t, path, point.Name, size)
		camera := sphere.Camera{Position: pose.Eye(forest.Plot), PlotFromCamera: sphere.Pose{Heading: sphere.Degrees(pose.Heading)}.WorldFromCamera(), Projection: lens}
		var ours render.Frame
		if err := render.Render(t.Context(), forest, render.View{Camera: camera, Quality: render.Fast, Plants: true}, &ours); err != nil {
			t.Fatal(err)
		}
		for i := range forest.Near(pose.Local(forest.Plot), near) {
			pixel, ahead := camera.Project(forest.Tree(i).Centre(plot.BreastHeight))
			at := image.Pt(int(pixel.X), int(pixel.Y))
			want, width := blueRun(ours.Image, at)
			if !ahead || !at.In(theirs.Rect.Inset(60)) || width < 6 || !inPlainView(&ours, i, at, width) {
				continue
			}
			got, found := blueRun(theirs, at)
			off := math.Abs(math.Atan((got-float64(size.X)/2)/lens.Focal)-math.Atan((want-float64(size.X)/2)/lens.Focal)) * 180 / math.Pi
			if stems, worst = stems+1, max(worst, off); off > allowed || math.Abs(float64(found-width)) > 2+0.05*float64(width) {
				t.Errorf("from %s, tree %s is %.2f degrees off, and %d pixels wide, not %d", point.Name, forest.Census.Trees[i].ID, off, found, width)
			}
		}
	}
	if t.Logf("%d stems, at most %.3f degrees off", stems, worst); stems < 10 {
		t.Error("too few stems were compared")
	}
}

func readGLTF(t *testing.T, campaign, odd results.Source) {
	stand := *odd.Forest.Plot
	stand.Censuses = []plot.Census{{}}
	for i := range world.MostNamedTrees + 1 {
		tree := odd.Forest.Census.Trees[i%5]
		tree.ID, tree.X, tree.Y = fmt.Sprint(i), float64(i%70*4), float64(i/70*4)
		stand.Latest().Trees = append(stand.Latest().Trees, tree)
	}
	for _, from := range []results.Source{campaign, odd, {Document: &photos.Document{}, Forest: scene.New(&stand, stand.Latest())}} {
		path := write(t, from, "stand.glb", Options{Marked: true})
		wantAll(t, run(t, "node", scripts+"gltf.js", path), "0 errors, 0 warnings")
		wantAll(t, run(t, "assimp", "info", path), "Terrain", "stem")
	}
}

func readLayers(t *testing.T, campaign, odd results.Source) {
	path, displaced := write(t, campaign, "layers.gpkg", Options{}), campaign.Verdicts().Count()[check.Displaced]
	wantAll(t, run(t, "ogrinfo", path), "trees (Point)", "poses (Point)", "verdicts (Point)", "proposals (Point)", "rays (Line String)", "boundary (Polygon)")
	wantAll(t, run(t, "ogrinfo", path, "verdicts"), "id (String) = new 1")
	wantAll(t, run(t, "ogrinfo", "-so", path, "displacements"), fmt.Sprintf("Feature Count: %d\n", displaced), "Undefined Cartesian SRS")
	wantAll(t, run(t, "/usr/bin/python3", "-m", "osgeo_utils.samples.validate_gpkg", path))
	wantAll(t, run(t, "ogrinfo", write(t, odd, "layers.gpkg", Options{CRS: "epsg:25833"}), "trees"),
		"ETRS89 / UTM zone 33N", "POINT (612325.0 5412320.37)", "id (String) = 007", "id (String) = "+formula, typed, "stems_per_ha (Real) = (null)")
}

func readTags(t *testing.T, _, odd results.Source) {
	tags := func(o Options) string {
		return run(t, "exiftool", "-a", "-n", "-S", write(t, odd, "sphere.jpg", o))
	}
	plain := tags(Options{})
	wantAll(t, plain,
		"ProjectionType: equirectangular", "FullPanoWidthPixels: 720", "FullPanoHeightPixels: 360", "CroppedAreaImageWidthPixels: 720",
		"CroppedAreaImageHeightPixels: 360", "CroppedAreaLeftPixels: 0", "CroppedAreaTopPixels: 0", "DateTimeOriginal: 2020:07:14")
	if regexp.MustCompile(`GPS|Serial|Pose`).MatchString(plain) {
		t.Errorf("the tags say too much:\n%s", plain)
	}
	wantAll(t, tags(Options{Location: true, Convergence: new(0.0)}),
		"PoseHeadingDegrees: 0.0", "GPSLatitude: -48.8566", "GPSLongitude: 19.1234", "SerialNumber: "+serial)
}

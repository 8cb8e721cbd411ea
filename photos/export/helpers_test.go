package export

import (
	"image"
	"image/color"
	"image/draw"
	"os"
	"path/filepath"
	"testing"
	"time"

	"plotsphere/photos"
	"plotsphere/photos/check"
	"plotsphere/photos/demo"
	"plotsphere/photos/imagefile"
	"plotsphere/photos/results"
	"plotsphere/photos/testcampaign"
	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile"
	"plotsphere/scene/species"
	"plotsphere/sphere"
	"plotsphere/sphere/must"
	"plotsphere/stitch"
)

// What users may type, and what must stay private.
const (
	typed   = `</script><img src=x onerror=alert(1)>"} ] \ {{.}} & ä`
	formula = "=1+1"
	serial  = "3012345"
)

var (
	mapOrigin = plot.Point{X: 612300, Y: 5412300}
	position  = imagefile.Position{Latitude: -48.8566, Longitude: 19.1234}
)

// dottedSphere writes a grey sphere with a white dot at longitude -60 and latitude 35, from a camera that tells all.
func dottedSphere(t testing.TB) string {
	pixels, path := image.NewRGBA(image.Rect(0, 0, 720, 360)), filepath.Join(t.TempDir(), "dot.jpg")
	draw.Draw(pixels, pixels.Rect, image.NewUniform(color.Gray{60}), image.Point{}, draw.Src)
	draw.Draw(pixels, image.Rect(-2, -2, 2, 2).Add(image.Pt(240, 110)), image.White, image.Point{}, draw.Src)
	metadata := imagefile.Metadata{Taken: time.Date(2020, 7, 14, 10, 0, 0, 0, time.UTC), Serial: serial, Position: &position, Disclose: true, Panorama: &imagefile.Panorama{}}
	if err := imagefile.Save(path, pixels, metadata); err != nil {
		t.Fatal(err)
	}
	return path
}

func apply(t testing.TB, project *photos.Project, edits ...photos.Edit) {
	t.Helper()
	if err := project.Apply(photos.Together("set up", edits...)); err != nil {
		t.Fatal(err)
	}
}

func annotate(t testing.TB, project *photos.Project) {
	visit := project.Document().Points[0].Latest()
	area := visit.Placer().New(photos.AreaShape, []photos.Vertex{{Toward: sphere.Vec{X: -0.1, Y: 1, Z: -0.3}}, {Toward: sphere.Vec{X: 0.2, Y: 1, Z: -0.3}}, {Toward: sphere.Vec{Y: 1, Z: -0.5}}})
	area.Label, area.Note = project.Document().Drawn().Labels[0].Name, typed
	apply(t, project, photos.PutAnnotations("annotate", area.Signed(formula)))
}

// small returns a project in map coordinates, with two censuses of every kind of tree. P1 is at (20, 20) in it and has
// a tilted photo with an annotation; the second point has no photo. Tree 007, 5 m east of P1, is decided to be absent.
func small(t testing.TB) results.Source {
	stand := &plot.Plot{Origin: mapOrigin, MapOrigin: &mapOrigin, Terrain: plot.FlatTerrain(400), Boundary: plot.Corners(plot.Bounds([]plot.Point{{}, {X: 40, Y: 40}}))}
	for _, year := range []string{"2010", "2020"} {
		census := plot.Census{Label: year, Trees: []plot.Tree{
			{ID: "007", Species: typed, X: 25, Y: 20.37},
			{ID: formula, X: 20, Y: 27, Lean: 10 * sphere.Degree, LeanAzimuth: 90 * sphere.Degree},
			{ID: "log", X: 10, Y: 10, Status: plot.Fallen}, {ID: "stump", X: 12, Y: 20, Status: plot.Stump}, {ID: "gone", X: 30, Y: 30, Status: plot.Removed},
		}}
		for i := range census.Trees {
			census.Trees[i].Form, census.Trees[i].DiameterCM, census.Trees[i].DiameterHeight = species.Beech, 50, plot.BreastHeight
		}
		census.EstimateSizes()
		stand.Censuses = append(stand.Censuses, census)
	}
	dir := filepath.Join(t.TempDir(), "plot")
	if err := photos.Create(dir, func(p *photos.Project) error {
		first := must.Get(p.StoreShot(photos.NewVisit(stand), must.Get(photos.OpenShot(t.Context(), []string{dottedSphere(t)}, stitch.Options{}, nil))))
		first.Pose = photos.Pose{X: mapOrigin.X + 20, Y: mapOrigin.Y + 20, LensHeight: 1.5, Pose: stitch.Pose{Heading: 30, Pitch: 20, Roll: 10}, HeadingKnown: true, Source: photos.ByHand}
		second := photos.NewVisit(stand)
		second.Pose.Y, second.Pose.Source = mapOrigin.Y+30, photos.ByHand
		apply(t, p, must.Get(p.StoreStand("import", nil, stand, plotfile.Options{})), photos.AddVisit("P1", first), photos.AddVisit(`../"}<b>`, second),
			photos.SetSite(&photos.Site{Latitude: position.Latitude, Longitude: position.Longitude}))
		annotate(t, p)
		verdicts := p.Document().Verdicts(stand.Latest())
		return p.Apply(verdicts.Decide(verdicts.Of(0), check.Absent, formula))
	}); err != nil {
		t.Fatal(err)
	}
	return must.Get(results.Of(must.Get(photos.Read(dir)), ""))
}

// fieldDay returns a registered and checked project: the corpus's campaign if it is there, or else a simulated one.
func fieldDay(t testing.TB) *photos.Project {
	from := filepath.Join(os.Getenv("PLOTSPHERE_CORPUS"), "campaign")
	if os.Getenv("PLOTSPHERE_CORPUS") == "" {
		from = t.TempDir()
		if err := demo.WriteCampaign(t.Context(), from, 1, nil); err != nil {
			t.Fatal(err)
		}
	}
	options := plotfile.Options{Boundary: must.Get(plotfile.ParseCorners("0,0,50,50"))}
	project := testcampaign.Open(t, from, filepath.Join(from, "terrain.asc"), "", options)
	apply(t, project, must.Get(project.Register(t.Context(), must.Get(project.Document().Attempts("")), nil)))
	apply(t, project, must.Get(project.Check(t.Context(), project.Document().Plot().Latest(), check.Defaults, nil)))
	return project
}

// write exports into a new folder, and returns the first file.
func write(t testing.TB, from results.Source, name string, o Options) string {
	t.Helper()
	job, err := Plan(from, filepath.Join(t.TempDir(), name), o)
	if err == nil {
		err = job.Run(t.Context(), nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	return job.Files[0]
}

func content(path string) string { return string(must.Get(os.ReadFile(path))) }

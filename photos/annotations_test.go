package photos

import (
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"plotsphere/photos/imagefile"
	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile"
	"plotsphere/sphere"
	"plotsphere/sphere/must"
	"plotsphere/stitch"
	"plotsphere/stitch/testcamera"
)

func vertexAt(bearing, elevation float64) Vertex {
	return Vertex{Toward: sphere.Toward(sphere.Degrees(bearing), sphere.Degrees(elevation)), SD: 0.1 * sphere.Degree}
}

func drawIn(t testing.TB, p *Project, shape Shape, vertices ...Vertex) Annotation {
	t.Helper()
	one := p.Document().Points[0].Latest().Placer().New(shape, vertices).Signed("A")
	one.Label = "stem"
	mustDo(t, p.Apply(PutAnnotations("draw", one)))
	return one
}

// keep opens a new project of one shot.
func keep(t testing.TB, shot *Shot) *Project {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "kept")
	id := must.Get(KeepShot(dir, shot))
	if again := must.Get(KeepShot(dir, shot)); again != id {
		t.Fatalf("keeping the same photos again gave visit %s, not %s", again, id)
	}
	p := must.Get(Open(dir))
	t.Cleanup(func() { _ = p.Close() })
	return p
}

func loneSphere(t testing.TB) *Shot {
	t.Helper()
	path := filepath.Join(t.TempDir(), "sphere.jpg")
	mustDo(t, imagefile.Save(path, testcamera.World{}.Sphere(128), imagefile.Metadata{}))
	return must.Get(OpenShot(t.Context(), []string{path}, stitch.Options{}, nil))
}

func TestAMarkStaysOnItsStemThroughLevellingAnotherLensAndAMirror(t *testing.T) {
	world, lens := testcamera.World{}, testcamera.Standard(192)
	bearings := []float64{40, 200} // one in each lens
	for _, bearing := range bearings {
		at := vertexAt(bearing, 0).Toward.Mul(4)
		world.Stems = append(world.Stems, testcamera.Stem{East: at.X, North: at.Y, Diameter: 0.1, Colour: [3]float64{1, 0, 0}})
	}
	paths := simulatedPair(t)
	for i, half := range []testcamera.Lens{lens, lens.Turned()} {
		mustDo(t, imagefile.Save(paths[i], half.Shoot(world), imagefile.Metadata{}))
	}
	first := must.Get(OpenShot(t.Context(), paths, stitch.Options{Lens: "equidistant", Level: stitch.LevelNone}, nil))
	p := keep(t, first)
	for _, bearing := range bearings {
		drawIn(t, p, PointShape, vertexAt(bearing, 12))
	}

	rig := *first.Rig
	rig.Lens, rig.FrontPose = "equisolid", stitch.Pose{Pitch: 6, Roll: 8}
	second := must.Get(must.Get(OpenFisheyes(t.Context(), paths, nil)).Compose(t.Context(), rig, stitch.Options{}, nil)).Shot(paths, stitch.Options{})
	before := *p.Document().Points[0].Latest()
	after := must.Get(p.StoreShot(before, second))
	after.Mirrored, after.Pose.Heading = true, 77
	mustDo(t, p.Apply(Restitched(before, after)))

	for _, mark := range p.Document().Annotated().All {
		picture := must.Get(p.Sphere(t.Context(), mark.In.Capture, nil))
		pixel, _ := picture.Projection().Pixel(mark.In.Pose.Rotation().Inverse().Apply(mark.Centre()))
		if under := picture.At(pixel); int(under.R) < 2*int(under.G) {
			t.Errorf("the mark has left its red stem, 1.4 degrees wide, for %v", under)
		}
	}
}

func TestAnnotationsWaitForTheirPhotos(t *testing.T) {
	shot := loneSphere(t)
	p := keep(t, shot)
	drawIn(t, p, PointShape, vertexAt(30, 10))
	before, visit := p.Document(), *p.Document().Points[0].Latest()
	other := must.Get(p.StoreShot(visit, must.Get(OpenShot(t.Context(), simulatedPair(t), stitch.Options{Width: 128}, nil))))
	for _, edit := range []Edit{ReplacePhotos(visit, other), RemoveVisit(visit.ID)} {
		mustDo(t, p.Apply(edit))
		if mark := p.Document().Annotated().All[0]; mark.In != nil || !strings.Contains(DetachedNotice(before, p.Document()), "1 annotation,") {
			t.Fatalf("after %q the mark is in %v, and the notice is %q", edit.Name, mark.In, DetachedNotice(before, p.Document()))
		}
	}
	mustDo(t, p.Apply(AddVisit("Again", must.Get(p.StoreShot(NewVisit(p.Document().Plot()), shot)))))
	if mark := p.Document().Annotated().All[0]; mark.Point != "Again" || mark.Centre().Distance(vertexAt(30, 10).Toward) > 1e-5 {
		t.Errorf("with its photo back, the mark is %+v", mark)
	}
}

func mergeFrom(t *testing.T, p *Project, path string, prefer Preference) (report Merged) {
	t.Helper()
	mustDo(t, p.Apply(MergeAnnotations(must.Get(ReadAnnotations(t.Context(), path, p.Document())), prefer, &report)))
	return report
}

func TestAColleaguesTableMergesWithoutLoss(t *testing.T) {
	shot := loneSphere(t)
	mine, theirs := keep(t, shot), keep(t, shot)
	foot := vertexAt(0, -20)
	foot.Part = Foot
	stem := drawIn(t, theirs, StemShape, vertexAt(359, 0), vertexAt(1, 0), foot)
	stem.Label, stem.Tree, stem.Note, stem.Taped = "veteran", "007", `=1+1; "a", 1 2 3`, 4.5
	mustDo(t, theirs.Apply(Together("edit", SetLabel("", Label{Name: "veteran"}), PutAnnotations("", stem))))
	drawIn(t, theirs, AreaShape, vertexAt(0, 70), vertexAt(120, 70), vertexAt(240, 70))
	table := filepath.Join(t.TempDir(), "theirs.csv")
	mustDo(t, AnnotationTable(theirs.Document().Annotated().Select(Filter{})).Save(table))

	if report := mergeFrom(t, mine, table, PreferMine); report.Added != 2 || report.Detached != 0 {
		t.Fatalf("the first merge: %v", &report)
	}
	for i, got := range mine.Document().Drawn().List {
		want := *theirs.Document().Drawn().List[i]
		if want.Visit = ""; !reflect.DeepEqual(*got, want) {
			t.Errorf("merged %+v, want %+v", *got, want)
		}
	}
	if report := mergeFrom(t, mine, table, PreferMine); report.Unchanged != 2 || report.Added+len(report.Disagreements) != 0 {
		t.Errorf("the same again: %v", &report)
	}
}

func TestDisagreementsAreListedAndSettledAsAsked(t *testing.T) {
	shot := loneSphere(t)
	mine, theirs := keep(t, shot), keep(t, shot)
	shared, dropped := drawIn(t, mine, PointShape, vertexAt(10, 0)), drawIn(t, mine, PointShape, vertexAt(20, 0))
	drawIn(t, mine, StemShape, vertexAt(50, 0), vertexAt(53, 0))
	twin := drawIn(t, theirs, StemShape, vertexAt(50.1, 5), vertexAt(53, 5))
	twin.Label = "dead stem"
	shared.Label, shared.Note, shared.Time = "fungus", "a bracket", shared.Time.Add(time.Hour)
	mustDo(t, theirs.Apply(PutAnnotations("edit", shared, dropped, twin)))
	mustDo(t, theirs.Save())
	mustDo(t, mine.Apply(RemoveAnnotation(dropped.ID)))

	for prefer, want := range map[Preference]string{PreferMine: "stem 3", PreferNewer: "fungus 3", PreferTheirs: "fungus 4"} {
		report, list := mergeFrom(t, mine, theirs.Dir, prefer), mine.Document().Drawn().List
		var about []string
		for _, d := range report.Disagreements {
			about = append(about, d.About)
		}
		if got := list[0].Label + " " + string(rune('0'+len(list))); got != want || list[0].Note != "a bracket" || !slices.Equal(about, []string{"the same stem as " + twin.ID, "label", "deletion"}) {
			t.Errorf("preferring %s left %q and %+v, with disagreements about %q", prefer, got, list[0], about)
		}
		if name := report.Disagreements[2].Annotation; name != "stem at 20°" {
			t.Errorf("the deleted annotation is called %q", name)
		}
		mine.Undo()
	}
}

func TestTablesFromOtherProgramsAreImportedOrRefusedByLine(t *testing.T) {
	p, path := keep(t, loneSphere(t)), filepath.Join(t.TempDir(), "marks.csv")
	write := func(text string) string {
		mustDo(t, os.WriteFile(path, []byte(text), 0o644))
		return path
	}
	for range 2 {
		mergeFrom(t, p, write("Nests\n\nLabel;Bearing (°);Elevation\nNest;271,5;30\n"), PreferMine)
	}
	all := p.Document().Annotated().All
	if len(all) != 1 || all[0].Label != "Nest" || all[0].Centre().Distance(vertexAt(271.5, 30).Toward) > 1e-5 {
		t.Fatalf("imported %+v", all)
	}
	mergeFrom(t, p, write("id,taped_range_m\n"+all[0].ID+",10\n"), PreferMine)
	annotated := p.Document().Annotated()
	if got := annotated.Measure(&annotated.All[0]).MarkHeight; math.Abs(got.Value-7.27) > 0.01 || annotated.All[0].Label != "Nest" {
		t.Errorf("with a taped range, %+v is %+v high", annotated.All[0].Annotation, got)
	}
	if report := mergeFrom(t, p, write("id,bearing,elevation\n"+all[0].ID+",90,0\n"), PreferMine); len(report.Disagreements) != 1 {
		t.Errorf("the same id at another place gave %v", &report)
	}
	stem := drawIn(t, p, StemShape, vertexAt(50, 0), vertexAt(53, 0))
	if report := mergeFrom(t, p, write("id,bearing,elevation,taped_range\n"+stem.ID+",51.5,0,6\n"), PreferMine); report.Changed != 1 || len(report.Disagreements) != 0 {
		t.Errorf("a stem's measurements without the column shape gave %v", &report)
	}
	for text, cause := range map[string]string{
		"id,shape,bearing,elevation\n1,point,1,2\nOther,,1,2\n": "line 3: it has no shape", "id,taped_range\nzz,4\n": `no annotation "zz"`,
		"id,shape,bearing,elevation\nzz,stem,1,2\n": "merge the table of annotations first",
		"point,bearing,elevation\nP9,1,2\n":         "line 2: there is no photo point", "bearing,elevation\n1,2\n1,95\n": "line 3: it needs a bearing",
		"shape,vertices_deg\narea,1/2 3/4\n": "cannot have 2 vertices", "shape,vertices_deg\nline,1/2 3\n": "is no vertex", "a,b\n1,2\n": "has no header",
	} {
		_, err := ReadAnnotations(t.Context(), write(text), p.Document())
		wantError(t, err, cause)
	}
}

func TestVisitsHaveTheCensusOfTheirDateAndListWhatChanged(t *testing.T) {
	p, then := openNew(t)
	tree := func(id string, x, cm float64, status plot.Status) plot.Tree {
		return plot.Tree{ID: id, Form: 1, X: x, DiameterCM: cm, DiameterHeight: plot.BreastHeight, Height: 20, Status: status}
	}
	stand := &plot.Plot{Terrain: plot.FlatTerrain(0), Boundary: bareGround.Boundary, Censuses: []plot.Census{
		{Label: "2005", Trees: []plot.Tree{tree("a", 1, 20, plot.Living), tree("b", 2, 30, plot.Living), tree("c", 3, 30, plot.Living), tree("far", 40, 9, plot.Living)}},
		{Label: "2015", Trees: []plot.Tree{tree("a", 1, 24, plot.Living), tree("b", 2, 30, plot.Dead), tree("d", 4, 8, plot.Living)}},
		{Label: "2025"},
	}}
	mustDo(t, p.Apply(must.Get(p.StoreStand("import", nil, stand, plotfile.Options{}))))
	now := Visit{Taken: must.Get(ParseDay("17.6.2017"))}
	then.Taken = must.Get(ParseDay("2006-05-01"))
	var got []string
	for _, change := range p.Document().TreeChanges(p.Document().Revisit(&then, &now), ChangeReach) {
		got = append(got, change.Tree().ID+" "+change.What)
	}
	if want := []string{"b died", "c is missing", "d is new", "a grew"}; !slices.Equal(got, want) {
		t.Errorf("the changes are %q, want %q", got, want)
	}
}

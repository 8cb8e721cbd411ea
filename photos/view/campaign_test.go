package view

import (
	"image"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"plotsphere/photos"
	"plotsphere/photos/demo"
	"plotsphere/photos/imagefile"
	"plotsphere/photos/testcampaign"
	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile"
	"plotsphere/scene/render"
	"plotsphere/scene/sketch"
	"plotsphere/sphere"
	"plotsphere/sphere/corpus"
	"plotsphere/sphere/must"
)

// openCampaign makes the ray-traced campaign's project, and gives each point its true lens and pose.
func openCampaign(t testing.TB) (*photos.Project, demo.Truth) {
	t.Helper()
	source := corpus.Path(t, "campaign")
	truth := testcampaign.Truth[demo.Truth](t, source)
	project := testcampaign.Open(t, source, filepath.Join(source, "terrain.asc"), truth.Lens, plotfile.Options{})
	stand := project.Document().Plot()
	for _, p := range truth.Points {
		pose := photos.Pose{X: p.X, Y: p.Y, LensHeight: p.Z - stand.Terrain.Elevation(stand.Local(plot.Point{X: p.X, Y: p.Y})), Pose: p.Pose}
		if err := project.Apply(photos.SetPose(must.Get(project.Document().Point(p.Name)).Latest().ID, pose)); err != nil {
			t.Fatal(err)
		}
	}
	return project, truth
}

// findStem returns the column of a pane that best matches the middle of another, which has the stem there.
func findStem(pane, centred *image.RGBA, columns int) (middle float64) {
	half, best := columns/6, -1.0
	greens := func(picture *image.RGBA, centre int) (values []float64) {
		for y := compassHeight; y < picture.Rect.Dy(); y += 2 {
			for x := centre - half; x < centre+half; x++ {
				values = append(values, float64(picture.RGBAAt(x, y).G))
			}
		}
		return values
	}
	stem := greens(centred, columns/2)
	for centre := half; centre <= columns-half; centre++ {
		if match := stat.Correlation(stem, greens(pane, centre), nil); match > best {
			best, middle = match, float64(centre)
		}
	}
	return middle
}

// Each stem is cut out of the ray-traced sphere at its true position, and looked for in the photo's pane.
func TestCampaignTreesStandAtTheSamePlacesInBothPanes(t *testing.T) {
	const across, columns = 2.0, 200 // metres and pixels of a pane, at the tree's distance
	project, truth := openCampaign(t)
	doc, painter := project.Document(), new(Painter)
	forest, visit := must.Get(doc.Forest("")), must.Get(doc.Point("P1")).Latest()
	panes := AtVisit(doc, visit.ID, forest)
	panes.Photo.Picture, panes.Rods, panes.PhotoCaption = must.Get(project.Sphere(t.Context(), visit.Capture, nil)), nil, ""
	rayTraced := must.Get(imagefile.OpenSphere(corpus.Path(t, "campaign/truth-P1.jpg"))).Picture
	var apart []float64
	for _, tree := range truth.Trees {
		if tree.State != "present" || !slices.Contains(tree.InViewFrom, "P1") {
			continue
		}
		index := must.Get(photos.FindTree(forest.Census, tree.ID))
		distance := forest.Tree(index).Centre(plot.BreastHeight).Distance(panes.Eye)
		panes.Look = Look{FOV: 2 * sphere.Angle(math.Atan(across/2/distance))}.AtTree(panes.Eye, forest, index)
		picture := must.Get(painter.Paint(t.Context(), panes, image.Pt(2*columns+gutter, columns), 1, false))
		inForest, _ := span(columns+gutter, 2*columns+gutter, func(x int) bool {
			hit := picture.At(sketch.At(float64(x)+0.5, columns/2))
			return hit.Index == index && hit.Part == render.Stem
		})
		known := Panes{Layout: PhotoOnly, Photo: Photo{Picture: rayTraced, PlotFromPhoto: visit.Pose.Rotation()}, Selected: NoTree}
		known.Look = panes.Look.Toward(forest.Plot.Above(plot.Point{X: tree.X, Y: tree.Y}, plot.BreastHeight).Sub(panes.Eye))
		centred := must.Get(new(Painter).Paint(t.Context(), known, image.Pt(columns, columns), 1, false))
		metres := math.Abs(findStem(picture.Image, centred.Image, columns)-inForest) * across / columns
		if apart = append(apart, metres); !(metres <= 0.25) {
			t.Errorf("tree %s, %.1f m away, stands %.2f m apart in the panes", tree.ID, distance, metres)
		}
	}
	slices.Sort(apart)
	t.Logf("%d trees: median %.3f m, worst %.3f m", len(apart), apart[len(apart)/2], apart[len(apart)-1])
}

func BenchmarkFramesPanes(b *testing.B) {
	project, _ := openCampaign(b)
	doc := project.Document()
	visit := doc.Points[0].Latest()
	panes := AtVisit(doc, visit.ID, must.Get(doc.Forest("")))
	panes.Photo.Picture, panes.Selected = must.Get(project.Sphere(b.Context(), visit.Capture, nil)), 1
	for _, state := range []string{"dragging", "at rest"} {
		b.Run(state, func(b *testing.B) {
			painter := new(Painter)
			paint := func() {
				panes.Look = panes.Look.Turned(3*sphere.Degree, 0)
				must.Get(painter.Paint(b.Context(), panes, image.Pt(996, 600), 1, state == "dragging"))
			}
			for paint(); b.Loop(); {
				paint()
			}
		})
	}
}

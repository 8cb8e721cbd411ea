package render

import (
	"fmt"
	"image"
	"testing"

	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile"
	"plotsphere/sphere"
	"plotsphere/sphere/corpus"
)

// BenchmarkFramesWalk times the frames of a 960x720 pane on a walk that turns all round:
// moving, at half size each way, and at rest.
func BenchmarkFramesWalk(b *testing.B) {
	for _, stand := range []struct {
		name string
		make func(*testing.B) *scene.Forest
	}{
		{"2000 trees", twoThousandTrees},
		{"SCBI", scbi},
		{"SCBI x10", func(b *testing.B) *scene.Forest { return repeated(scbi(b), 5, 2) }},
	} {
		for _, width := range []int{480, 960} {
			b.Run(fmt.Sprintf("%s/%dx%d", stand.name, width, width*3/4), func(b *testing.B) {
				walk(b, stand.make(b), image.Pt(width, width*3/4), Fine, new(Frame))
			})
		}
	}
}

func twoThousandTrees(*testing.B) *scene.Forest { return mixedStand(2000) }

func scbi(b *testing.B) *scene.Forest {
	read, err := plotfile.Read(b.Context(), corpus.Path(b, "plots/scbi_2008_utm.csv"), corpus.Path(b, "plots/terrain_scbi_elev.csv"), plotfile.Options{}, nil)
	if err != nil {
		b.Fatal(err)
	}
	return scene.New(read.Plot, read.Census)
}

const lap = 60 // frames

// onWalk returns a frame's view on a walk round the middle of a forest, with plants and wind.
func onWalk(forest *scene.Forest, size image.Point, frame int) View {
	heading := sphere.FullTurn * sphere.Angle(frame) / lap
	at := forest.Plot.Above(forest.Bounds().Center().Add(onMap(sphere.Toward(heading-90*sphere.Degree, 0).Mul(3))), 1.7)
	return View{Camera: looking(at, at.Add(sphere.Toward(heading, 5*sphere.Degree)), size, 75), Plants: true, Wind: 0.5, Time: float64(frame) / 30}
}

func walk(b *testing.B, forest *scene.Forest, size image.Point, quality Quality, frame *Frame) {
	step := func(i int) {
		view := onWalk(forest, size, i)
		view.Quality = quality
		mustRender(b, forest, view, frame)
	}
	for i := range lap { // the first sight of each form paints its textures
		step(i)
	}
	for i := 0; b.Loop(); i++ {
		step(i)
	}
}

// repeated lays copies of a plot side by side, with the original terrain in the middle.
func repeated(forest *scene.Forest, columns, rows int) *scene.Forest {
	size := forest.Bounds().Size()
	var trees []plot.Tree
	for i := range columns * rows {
		shift := plot.Point{X: float64(i%columns-columns/2) * size.X, Y: (float64(i/columns) - float64(rows-1)/2) * size.Y}
		for _, t := range forest.Census.Trees {
			t.X, t.Y = t.X+shift.X, t.Y+shift.Y
			trees = append(trees, t)
		}
	}
	return forestOf(forest.Plot.Terrain, trees...)
}

//go:build linux && cgo

package render

import (
	"bytes"
	"image"
	"math"
	"slices"
	"testing"
	"time"

	"plotsphere/scene"
	"plotsphere/scene/draw"
	"plotsphere/scene/plot"
	"plotsphere/scene/render/cpu"
	"plotsphere/scene/render/gl"
	"plotsphere/scene/species"
	"plotsphere/sphere"
)

// likeness is how two frames of one view compare.
type likeness struct {
	tags      float64 // share of the pixels that show the same part of the same tree
	distances float64 // share of the pixels within 1% in distance
	colour    float64 // mean difference of a channel, of 255
	patch     float64 // the same for the worst square of 16 pixels, averaged first
}

func compare(a, b *Frame) (l likeness) {
	pixels, width := float64(len(a.tags)), a.Image.Rect.Dx()
	patches := map[[3]int]float64{}
	for i := range a.tags {
		if a.tags[i] == b.tags[i] {
			l.tags += 1 / pixels
		}
		if a.Distance[i] == b.Distance[i] || math.Abs(float64(a.Distance[i]/b.Distance[i]-1)) < 0.01 {
			l.distances += 1 / pixels
		}
		for channel := range 4 {
			difference := float64(a.Image.Pix[4*i+channel]) - float64(b.Image.Pix[4*i+channel])
			l.colour += math.Abs(difference) / 3 / pixels
			patches[[3]int{i % width / 16, i / width / 16, channel}] += difference / 256
		}
	}
	for _, difference := range patches {
		l.patch = max(l.patch, math.Abs(difference))
	}
	return l
}

func TestOpenGLDrawsWhatGoDraws(t *testing.T) {
	drawers := openGL(t)
	stand, size, eye := mixedStand(400), image.Pt(320, 240), sphere.Vec{X: 1, Y: -2, Z: 1.6}
	ahead := looking(eye, sphere.Vec{X: 4, Y: 10, Z: 2}, size, 80)
	slope, err := plot.SampleTerrain(t.Context(), stand.Bounds(), 4, func(p plot.Point) float64 { return 800 + 0.3*p.X + 2*math.Sin(p.Y/9) })
	if err != nil {
		t.Fatal(err)
	}
	hill := forestOf(slope, slices.Clone(stand.Census.Trees)...)
	worked := level(typical(species.Oak, -2, 9, 45), typical(species.NorwaySpruce, 5, 14, 35), typical(species.Birch, 3, 5, 25))
	worked = worked.With(scene.Scenario{}.Fell("2").CycleMark("3"))
	for _, c := range []struct {
		name   string
		forest *scene.Forest
		view   View
	}{
		{"a walk in the wind", stand, View{Camera: ahead, Plants: true, Surroundings: true, Wind: 1, Time: 3}},
		{"one sample a pixel", stand, View{Camera: ahead, Quality: Fast}},
		{"into the crowns and the sun", stand, View{Camera: looking(eye, eye.Add(sphere.Vec{X: -1, Y: -1, Z: 2}), image.Pt(201, 257), 100)}},
		{"zoomed in", stand, View{Camera: looking(eye, sphere.Vec{Y: 30, Z: 5}, size, 20)}},
		{"from the air", stand, View{Camera: looking(sphere.Vec{X: -90, Y: -60, Z: 110}, sphere.Vec{}, size, 50)}},
		{"four planes in fog", stand, View{Camera: ahead, Detail: FourPlanes, Light: Light{Overcast: true, Mist: 0.6}}},
		{"a hill on a winter evening", hill, View{
			Camera: looking(hill.Plot.Above(plot.Point{}, 1.6), sphere.Vec{X: -10, Y: 3, Z: 798}, size, 90), LeafOff: true, Light: Light{Sun: sphere.Vec{X: -1, Z: 0.2}},
		}},
		{"rods, a mark and a felling", worked, View{
			Camera: ahead, Rods: []plot.Point{{X: 1, Y: 3}}, Crystal: &plot.Point{X: 4, Y: 2}, Avatar: &Avatar{Position: sphere.Vec{Y: 2}},
			Falls: []Fall{{Tree: 1, Toward: 90 * sphere.Degree, Elapsed: 1.8}},
		}},
		{"a whole sphere", stand, View{Camera: sphere.Camera{Position: eye, PlotFromCamera: sphere.Identity(), Projection: sphere.NewEquirect(image.Pt(384, 192))}}},
	} {
		want := mustRender(t, c.forest, c.view, new(Frame))
		for _, drawer := range drawers {
			got := mustRender(t, c.forest, c.view, &Frame{Card: strict{drawer, t}})
			l := compare(want, got)
			report := t.Logf
			if !(l.tags >= 0.98 && l.distances >= 0.97 && l.colour < 5 && l.patch < 5) { // Go shades a face once a pixel, and OpenGL at each sample
				report = t.Errorf
			}
			report("%s, on %s: ids agree on %.2f%% and distances on %.2f%%; colour differs by %.2f, and by %.1f in the worst patch",
				c.name, drawer.Driver(), 100*l.tags, 100*l.distances, l.colour, l.patch)
		}
	}
}

func TestGoDrawsWhatOpenGLCannot(t *testing.T) {
	drawer, forest := openGL(t)[0], mixedStand(20)
	for _, c := range []struct {
		failure string
		size    image.Point
		cause   func()
	}{{"too wide a picture", image.Pt(70_000, 1), func() {}}, {"a closed context", image.Pt(40, 30), drawer.Close}} {
		c.cause()
		view := View{Camera: looking(sphere.Vec{Z: 2}, sphere.Vec{Y: 5}, c.size, 60)}
		if !bytes.Equal(mustRender(t, forest, view, &Frame{Card: drawer}).Image.Pix, mustRender(t, forest, view, new(Frame)).Image.Pix) {
			t.Errorf("after %s, the picture is not the Go renderer's", c.failure)
		}
	}
}

// openDriver returns a drawer on a graphics card or on the processor, and skips the benchmark if there is none.
func openDriver(b *testing.B, hardware bool) *gl.Drawer {
	drawers := openGL(b)
	at := slices.IndexFunc(drawers, func(d *gl.Drawer) bool { return d.Hardware() == hardware })
	if at < 0 {
		b.Skip(map[bool]string{true: "needs a graphics card", false: "needs llvmpipe"}[hardware])
	}
	return drawers[at]
}

// BenchmarkBesideLlvmpipe times the Go renderer on the lists of a walk at 960x720, taking turns with llvmpipe.
func BenchmarkBesideLlvmpipe(b *testing.B) {
	llvmpipe := strict{openDriver(b, false), b}
	for _, c := range []struct {
		name    string
		forest  func(*testing.B) *scene.Forest
		samples int
	}{
		{"2000 trees/1 sample", twoThousandTrees, 1}, {"2000 trees/4 samples", twoThousandTrees, 2},
		{"SCBI/1 sample", scbi, 1}, {"SCBI/4 samples", scbi, 2},
	} {
		b.Run(c.name, func(b *testing.B) {
			var frame Frame
			var lists [4]draw.List
			forest, ours := c.forest(b), new(cpu.Drawer)
			for i := range lists {
				mustRender(b, forest, onWalk(forest, image.Pt(960, 720), i*lap/len(lists)), &frame)
				lists[i], frame.list = frame.list, draw.List{}
			}
			round := func(backend draw.Backend) (perFrame float64) {
				start := time.Now()
				for i := range lists {
					if err := backend.Draw(b.Context(), &lists[i], c.samples, draw.Target{Colour: frame.Image.Pix, Distance: frame.Distance, Tags: frame.tags}); err != nil {
						b.Fatal(err)
					}
				}
				return float64(time.Since(start)) / float64(len(lists))
			}
			round(ours)
			round(llvmpipe) // compiles its shaders
			var own, peer float64
			for b.Loop() {
				own, peer = own+round(ours), peer+round(llvmpipe)
			}
			b.ReportMetric(own/float64(b.N), "ns/op")
			b.ReportMetric(peer/float64(b.N)/1e6, "peer-ms")
			b.ReportMetric(peer/own, "times-as-fast")
		})
	}
}

// BenchmarkFramesGraphicsCard times whole frames of a walk through SCBI at 1920x1080: planned, drawn and read back.
func BenchmarkFramesGraphicsCard(b *testing.B) {
	card := strict{openDriver(b, true), b}
	for _, c := range []struct {
		name    string
		size    image.Point
		quality Quality
	}{{"4 samples", image.Pt(1920, 1080), Fine}, {"1 sample", image.Pt(1920, 1080), Fast}, {"moving, at half size", image.Pt(960, 540), Fine}} {
		b.Run(c.name, func(b *testing.B) { walk(b, scbi(b), c.size, c.quality, &Frame{Card: card}) })
	}
}

package view

import (
	"image"
	"image/color"
	"math/rand/v2"
	"testing"
	"time"

	"plotsphere/photos"
	"plotsphere/photos/demo"
	"plotsphere/scene"
	"plotsphere/scene/sketch"
	"plotsphere/sphere"
	"plotsphere/sphere/must"
)

func placedAt(shape photos.Shape, degrees ...float64) *photos.Placed {
	p := &photos.Placed{Annotation: &photos.Annotation{ID: string(shape), Shape: shape}}
	for i := 0; i < len(degrees); i += 2 {
		p.Vertices = append(p.Vertices, photos.Vertex{Toward: sphere.Toward(sphere.Degrees(degrees[i]), sphere.Degrees(degrees[i+1]))})
	}
	return p
}

func TestFiguresAreDrawnInBothPanesAndPickedAcrossTheWrapAndOverhead(t *testing.T) {
	doc, forest := threePoints(t)
	panes := AtVisit(doc, doc.Points[0].Latest().ID, forest)
	panes.Rods, panes.Notice = nil, ""
	for look, p := range map[Look]*photos.Placed{
		{Heading: 180 * sphere.Degree, FOV: DefaultFOV}: placedAt(photos.LineShape, 60, 0, 190, 0),          // from behind the camera
		{Pitch: 90 * sphere.Degree, FOV: DefaultFOV}:    placedAt(photos.AreaShape, 90, 70, 270, 70, 0, 60), // through the zenith
	} {
		drawing := NewDrawing(doc.Drawn(), []*photos.Placed{p}, nil)
		panes.Look, panes.Layers = look, []Layer{drawing.Layer(Focus{})}
		picture := must.Get(new(Painter).Paint(t.Context(), panes, image.Pt(404, 201), 1, false))
		for _, x := range []int{100, 303} {
			if got := picture.Image.RGBAAt(x, 100); got != color.RGBA(labelColours[0]) {
				t.Errorf("the %s leaves the middle of the pane at %d %v", p.Shape, x, got)
			}
			if picked, vertex := drawing.Pick(picture.Aim(look), picture.InPane(sketch.At(float64(x), 103)), ""); picked != p || vertex != WholeFigure {
				t.Errorf("a click on the %s picks %v, %d", p.Shape, picked, vertex)
			}
		}
		if picked, _ := drawing.Pick(picture.Aim(look), sketch.At(100, 115), ""); picked != nil {
			t.Errorf("a click beside the %s picks it", p.Shape)
		}
	}
}

func TestTheCardLeavesAStemAndItsFootInSight(t *testing.T) {
	card, pane := make(MeasurementCard, 9), image.Pt(480, 600)
	aim := aimOf(Look{FOV: DefaultFOV}, pane, 1)
	for bearing := -25.0; bearing <= 25; bearing += 5 {
		stem := placedAt(photos.StemShape, bearing-2, 0, bearing+2, 0)
		box := card.place(sketch.At(480, 600), aim, stem)
		for elevation := 0.0; elevation > -40; elevation-- {
			if at, _ := aim.Place(sphere.Toward(sphere.Degrees(bearing), sphere.Degrees(elevation))); box.ContainsPoint(at) {
				t.Fatalf("the card at %v covers the stem at %g, %g degrees", box, bearing, elevation)
			}
		}
	}
}

// crowd returns annotations of all shapes, a few degrees across, in the band round the horizon where people draw.
func crowd(n int) (all []*photos.Placed) {
	random := rand.New(rand.NewPCG(5, 5))
	for i := range n {
		x, y, size := 360*random.Float64(), 60*random.Float64()-30, 1+4*random.Float64()
		p := []*photos.Placed{
			placedAt(photos.PointShape, x, y), placedAt(photos.StemShape, x, y, x+size, y),
			placedAt(photos.LineShape, x, y, x+size, y+1, x+2*size, y-1), placedAt(photos.AreaShape, x, y, x+size, y, x+size, y+size, x, y+size),
		}[i%4]
		p.Label = []string{"stem", "damage", "cavity"}[i%3]
		all = append(all, p)
	}
	return all
}

// BenchmarkFramesAnnotations turns the panes of a 1366x768 window as a drag does, and reports what annotations in the one sphere add to a frame.
func BenchmarkFramesAnnotations(b *testing.B) {
	stand, size := demo.Plot(), image.Pt(4096, 2048)
	panes := Panes{Eye: stand.Above(stand.Boundary[0].Add(stand.Boundary[2]).Mul(0.5), 1.5), Forest: scene.New(stand, stand.Latest()), Selected: NoTree}
	panes.Photo = Photo{Picture: sphere.NewPicture(image.NewRGBA(image.Rectangle{Max: size}), sphere.NewEquirect(size)), PlotFromPhoto: sphere.Identity()}
	for name, n := range map[string]int{"100": 100, "5000": 5000} {
		b.Run(name, func(b *testing.B) {
			var painter Painter
			var drawing time.Duration
			layer := NewDrawing(new(photos.Document).Drawn(), crowd(n), nil).Layer(Focus{})
			panes.Look, panes.Layers = Look{FOV: DefaultFOV}, []Layer{func(canvas sketch.Canvas, o Overlay) {
				start := time.Now()
				layer(canvas, o)
				drawing += time.Since(start)
			}}
			must.Get(painter.Paint(b.Context(), panes, image.Pt(996, 600), 1, true))
			for drawing = 0; b.Loop(); panes.Look = panes.Look.Turned(3*sphere.Degree, 0) {
				must.Get(painter.Paint(b.Context(), panes, image.Pt(996, 600), 1, true))
			}
			b.ReportMetric(100*drawing.Seconds()/(b.Elapsed()-drawing).Seconds(), "%added")
		})
	}
}

package ui

import (
	"image"
	"math"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"

	"plotsphere/photos"
	"plotsphere/photos/imagefile"
	"plotsphere/scene/sketch"
	"plotsphere/stitch/testcamera"
)

// annotating opens a lone sphere, with a 50 cm stem 5 m to the north, and starts to annotate it at a screen's scale.
func annotating(t *testing.T, scale float32) (h *harness, sphere string) {
	t.Helper()
	sphere = filepath.Join(t.TempDir(), "stem.jpg")
	world := testcamera.World{Depth: 1.5, Stems: []testcamera.Stem{{North: 5, Diameter: 0.5, Colour: [3]float64{0.5, 0.1, 0.05}}}}
	if err := imagefile.Save(sphere, world.Sphere(1024), imagefile.Metadata{}); err != nil {
		t.Fatal(err)
	}
	h = newHarness(t, sphere)
	h.Canvas().(interface{ SetScale(float32) }).SetScale(scale)
	h.annotateShot()
	h.answer()
	h.Canvas().Capture()
	h.settle()
	return h, sphere
}

func (h *harness) tapAt(places ...sketch.Point) {
	for _, at := range places {
		h.stage.pane.Tapped(&fyne.PointEvent{Position: position(at)})
		h.settle()
	}
}

// paintedAround returns the middle of the pixels of a colour near a place, in logical pixels.
func paintedAround(picture *image.RGBA, at sketch.Point, scale float64, is func(r, g, b uint8) bool) (middle sketch.Point) {
	var count float64
	for y := int((at.Y - 9) * scale); y < int((at.Y+9)*scale); y++ {
		for x := int((at.X - 9) * scale); x < int((at.X+9)*scale); x++ {
			if c := picture.RGBAAt(x, y); is(c.R, c.G, c.B) {
				middle, count = middle.Add(sketch.At(float64(x)+0.5, float64(y)+0.5)), count+1
			}
		}
	}
	return middle.Mul(1 / count / scale)
}

func TestAMarkDraggedByItsEdgeIsWithinAPixelAfterReopening(t *testing.T) {
	for _, scale := range []float32{1, 2} {
		h, sphere := annotating(t, scale)
		mark, edge, pull := sketch.At(120, 200), sketch.At(5, -3), sketch.At(53, 31)
		h.press(fyne.KeyD)
		h.tapAt(mark)
		for _, share := range []float64{0.5, 1} {
			h.stage.pane.Dragged(&fyne.DragEvent{
				PointEvent: fyne.PointEvent{Position: position(mark.Add(edge).Add(pull.Mul(share)))}, Dragged: fyne.NewDelta(float32(pull.X/2), float32(pull.Y/2)),
			})
		}
		h.stage.pane.DragEnd()

		h.closeAll()
		h.open([]string{sphere})
		h.settle()
		h.annotateShot() // it finds its project again
		h.settle()
		h.Canvas().Capture()
		h.settle()
		picture, want := h.stage.picture.Image, mark.Add(pull)
		if got := float64(picture.Rect.Dx()) / h.stage.pane.Extent().X; math.Abs(got-float64(scale)) > 0.01 {
			t.Fatalf("the pane is painted at scale %g, not %g", got, scale)
		}
		got := paintedAround(picture, want, float64(scale), func(r, g, b uint8) bool { return r < 110 && g > 170 && b > 200 })
		if !(got.Sub(want).Norm()*float64(scale) <= 1) {
			t.Errorf("at scale %g the mark is drawn at %v, want %v", scale, got, want)
		}
	}
}

func TestARoundOfAnnotatingALoneSphere(t *testing.T) {
	h, _ := annotating(t, 1)
	a, middle := h.stage.annotate, h.stage.pane.Extent().Mul(0.5)
	h.press(fyne.KeyS, fyne.Key2)
	h.tapAt(middle)
	if r := a.all().Measure(a.chosen()); a.chosen().Label != "dead stem" || math.Abs(r.Width.Value-5.73) > 0.15 || r.Range.Known {
		t.Fatalf("on unknown ground the stem is %+v, %+v", a.chosen().Annotation, r)
	}
	h.choose("The ground is level")
	h.press(fyne.KeyF)
	focal := middle.X / math.Tan(h.stage.look.FOV.Radians()/2)
	h.tapAt(middle.Add(sketch.At(0, focal*1.5/4.7)))
	if r := a.all().Measure(a.chosen()); math.Abs(r.Diameter.Value-50) > 2 {
		t.Errorf("on level ground the stem is %+v", r)
	}

	h.press(fyne.KeyA)
	h.tapAt(sketch.At(50, 100), sketch.At(150, 100), sketch.At(150, 200), sketch.At(50, 200), sketch.At(20, 150))
	h.press(fyne.KeyBackspace)
	if err := h.project.Save(); err != nil {
		t.Fatal(err)
	}
	saved, err := photos.Read(h.project.Dir)
	if err != nil || len(saved.Document().Drawn().List[1].Spots) != 4 {
		t.Fatalf("the area that is still being drawn is not on disk with 4 vertices: %v", err)
	}
	h.press(fyne.KeyReturn, fyne.KeyV, fyne.Key8)
	if a.chosen().Label != "canopy gap" {
		t.Errorf("the area is labelled %q", a.chosen().Label)
	}
	h.choose("Undo")
	h.choose("Undo")
	if list := h.doc.Drawn().List; len(list) != 1 {
		t.Errorf("undoing the label and the area leaves %d annotations", len(list))
	}

	h.choose("Canopy")
	sky := h.stage.canopy.sky
	before := sky.sheet.Photo.Figures.Openness
	sky.slider.SetValue(254)
	if after := sky.sheet.Photo.Figures; after.Threshold != 254 || after.Openness >= before || len(h.doc.Canopy.Thresholds) != 1 {
		t.Errorf("the highest threshold takes the openness from %g to %+v", before, after)
	}
}

func TestASearchDoesNotHideWhatIsDrawnNext(t *testing.T) {
	h, _ := annotating(t, 1)
	a := h.stage.annotate
	a.filter = photos.Filter{Words: "woodpecker", Label: "cavity"}
	h.press(fyne.KeyD)
	h.tapAt(sketch.At(100, 100))
	h.press(fyne.KeyEscape, fyne.KeyV)
	if h.tapAt(sketch.At(100, 100)); a.chosen() == nil {
		t.Errorf("the new point cannot be picked under the filter %+v", a.filter)
	}
}

func TestAClickAfterAMissStillFindsItsStem(t *testing.T) {
	h, _ := annotating(t, 1)
	middle := h.stage.pane.Extent().Mul(0.5)
	h.press(fyne.KeyS)
	if h.tapAt(middle.Sub(sketch.At(150, 100))); len(h.doc.Drawn().List) != 0 {
		t.Fatal("a click on the backdrop marks a stem")
	}
	if h.tapAt(middle); len(h.doc.Drawn().List) != 1 {
		t.Error("the next click, on the stem, marks none")
	}
}

func TestAStemClickedTwiceIsMarkedOnce(t *testing.T) {
	h, _ := annotating(t, 1)
	middle := h.stage.pane.Extent().Mul(0.5)
	h.press(fyne.KeyS)
	h.tapAt(middle)
	h.press(fyne.KeyEscape)
	if h.tapAt(middle); len(h.doc.Drawn().List) != 1 || h.stage.annotate.chosen() == nil {
		t.Errorf("there are %d marks, and %v is selected", len(h.doc.Drawn().List), h.stage.annotate.chosen())
	}
}

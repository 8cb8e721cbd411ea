package canopy

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"testing"

	"plotsphere/stitch"
)

// underexposed returns a noisy photo that is exposed for the sky. Its gaps end well inside the rim and lie
// to one side, as on a slope, and the trunks and the ground are a few codes above the black.
func underexposed(size image.Point, circle stitch.Circle, codes float64) *image.RGBA {
	random, pixels := rand.New(rand.NewPCG(5, 6)), image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			right, down := (float64(x)+0.5-circle.X)/circle.Radius, (float64(y)+0.5-circle.Y)/circle.Radius
			code := 2 + random.NormFloat64()
			if math.Hypot(right, down) < 1 {
				code += codes * (1 + 0.7*math.Sin(23*math.Atan2(right, down)))
			}
			if math.Hypot(right-0.08, down) < 0.8 && math.Sin(float64(x)/2.3)*math.Sin(float64(y)/3.1) > 0.7 {
				code = 240
			}
			pixels.Set(x, y, color.Gray{uint8(max(0, code+0.5))})
		}
	}
	return pixels
}

func TestADarkRimIsFoundWholeOrCropped(t *testing.T) {
	for name, want := range map[string]stitch.Circle{
		"whole": {X: 420, Y: 290, Radius: 270}, "cut above and below": {X: 390, Y: 310, Radius: 370}, "cut on all sides": {X: 400, Y: 300, Radius: 420},
	} {
		for _, codes := range []float64{1, 2, 5, 20} {
			got, source, err := findCircle(underexposed(image.Pt(800, 600), want, codes))
			if miss := max(math.Hypot(got.X-want.X, got.Y-want.Y), math.Abs(got.Radius-want.Radius)); err != nil || source != FromRim || miss > want.Radius/100 {
				t.Errorf("%s, %g codes above the black: found %.1f %s, %v; want %v", name, codes, got, source, err, want)
			}
		}
	}
}

func TestTheEndOfTheGapsIsNotTakenForTheRim(t *testing.T) {
	if got, source, _ := findCircle(underexposed(image.Pt(800, 600), stitch.Circle{X: 400, Y: 300, Radius: 270}, 0)); source != FromGaps {
		t.Errorf("with no rim to see, found %v %s", got, source)
	}
}

func TestCircleIsFoundFromScatteredGapsBesideADateStamp(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pixels := image.NewRGBA(image.Rect(0, 0, 1000, 750))
	for range 1500 {
		if at := image.Pt(random.IntN(1000), random.IntN(750)); math.Hypot(float64(at.X)-520, float64(at.Y)-360) < 329 {
			draw.Draw(pixels, image.Rectangle{at, at}.Inset(-2), image.White, image.Point{}, draw.Src)
		}
	}
	draw.Draw(pixels, image.Rect(880, 715, 960, 720), image.White, image.Point{}, draw.Src)
	circle, _, err := findCircle(pixels)
	if err != nil || math.Hypot(circle.X-520, circle.Y-360) > 3.3 || math.Abs(circle.Radius-330) > 3.3 {
		t.Errorf("found %+v, %v; want 520, 360, 330", circle, err)
	}
	if _, _, err := findCircle(image.NewRGBA(pixels.Rect)); err == nil {
		t.Error("a black picture has a circle")
	}
}

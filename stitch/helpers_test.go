package stitch

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"plotsphere/stitch/testcamera"
)

const testWidth = 1080 // 3 pixels a degree

func capture(t *testing.T, photos ...*image.RGBA) *Capture {
	t.Helper()
	c, err := NewCapture(Camera{}, photos...)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// shoot photographs a world with a lens, and again after a sloppy half turn.
func shoot(t *testing.T, w testcamera.World, lens testcamera.Lens) *Capture {
	t.Helper()
	return capture(t, lens.Shoot(w), lens.Turned().Shoot(w))
}

func rigOf(t *testing.T, c *Capture, options Options) Rig {
	t.Helper()
	rig, err := Calibrate(t.Context(), c, options, nil)
	if err != nil {
		t.Fatal(err)
	}
	return rig
}

func stitched(t *testing.T, c *Capture, options Options) (*image.RGBA, Rig) {
	t.Helper()
	options.Width = testWidth
	rig := rigOf(t, c, options)
	pixels, err := Compose(t.Context(), c, rig, options, nil)
	if err != nil {
		t.Fatal(err)
	}
	return pixels, rig
}

// frame puts the second photo beside or below the first.
func frame(first, second *image.RGBA, offset image.Point) *image.RGBA {
	both := image.NewRGBA(second.Rect.Add(offset).Union(first.Rect))
	draw.Draw(both, first.Rect, first, image.Point{}, draw.Src)
	draw.Draw(both, second.Rect.Add(offset), second, image.Point{}, draw.Src)
	return both
}

func colourAt(pixels *image.RGBA, azimuth, elevation float64) color.RGBA {
	perDegree := float64(pixels.Rect.Dx()) / 360
	return pixels.RGBAAt(int(math.Mod(azimuth+540, 360)*perDegree), min(int((90-elevation)*perDegree), pixels.Rect.Dy()-1))
}

// worstLikeness returns the lowest correlation of green between two spheres, over tiles of 10 degrees.
func worstLikeness(a, b *image.RGBA) float64 {
	const side = testWidth / 36
	worst := 1.0
	for top := side; top < testWidth/2-side; top += side {
		for left := side / 2; left+side <= testWidth; left += side {
			var p, q [side * side]float64
			for i := range p {
				p[i], q[i] = float64(a.RGBAAt(left+i%side, top+i/side).G), float64(b.RGBAAt(left+i%side, top+i/side).G)
			}
			worst = min(worst, stat.Correlation(p[:], q[:], nil))
		}
	}
	return worst
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.4f, want %.4f within %g", what, got, want, tolerance)
	}
}

func warned(rig Rig, about string) bool {
	return strings.Contains(strings.Join(rig.Report.Warnings, "\n"), about)
}

// stand returns dark stems all round, 3 to 8 m away.
func stand() (stems []testcamera.Stem) {
	for i := range 24 {
		sin, cos := math.Sincos(float64(i) * 2.4)
		distance := 3 + float64(i%6)
		stems = append(stems, testcamera.Stem{East: distance * sin, North: distance * cos, Diameter: 0.3, Colour: [3]float64{0.02, 0.015, 0.01}})
	}
	return stems
}

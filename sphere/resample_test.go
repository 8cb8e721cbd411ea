package sphere

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

// directionColour is smooth over the whole sphere, so the right colour of any ray is known.
func directionColour(d Vec) color.RGBA {
	wave := func(x float64) uint8 { return uint8(127.5 + 127*math.Sin(5*x)) }
	return color.RGBA{wave(d.X), wave(d.Y), wave(d.Z), 255}
}

func paint(projection Projection, colour func(x, y int, d Vec) color.RGBA) *Picture {
	img := image.NewRGBA(image.Rectangle{Max: projection.Bounds()})
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			d, _ := projection.Direction(Pixel{float64(x) + 0.5, float64(y) + 0.5})
			img.SetRGBA(x, y, colour(x, y, d))
		}
	}
	return NewPicture(img, projection)
}

func byDirection(_, _ int, d Vec) color.RGBA { return directionColour(d) }

func difference(a, b color.RGBA) int {
	abs := func(x, y uint8) int { return max(int(x)-int(y), int(y)-int(x)) }
	return max(abs(a.R, b.R), abs(a.G, b.G), abs(a.B, b.B), abs(a.A, b.A))
}

func TestViewsShowTheRightColourEverywhere(t *testing.T) {
	source := paint(NewEquirect(image.Pt(1024, 512)), byDirection)
	rapid.Check(t, func(t *rapid.T) {
		size := image.Pt(rapid.IntRange(150, 210).Draw(t, "width"), rapid.IntRange(100, 150).Draw(t, "height"))
		view := []Projection{
			NewPerspective(size, degreesIn(t, "fov", 2, 100)),
			NewEquirect(size.Mul(2)),
			NewFisheye(size, Inscribed(size), Equisolid, 100*Degree),
		}[rapid.IntRange(0, 2).Draw(t, "projection")]
		// The wrap and the poles are where resamplers fail, so most views look at them.
		rotation := Pose{
			Heading: Degrees(rapid.SampledFrom([]float64{180, 179, 37}).Draw(t, "heading")),
			Pitch:   Degrees(rapid.SampledFrom([]float64{90, -90, 83, 0}).Draw(t, "pitch")),
			Roll:    degreesIn(t, "roll", -180, 180),
		}.WorldFromCamera()
		dst := image.NewRGBA(image.Rectangle{Max: view.Bounds()})
		if err := source.View(t.Context(), dst, view, rotation); err != nil {
			t.Fatal(err)
		}
		for y := range dst.Rect.Dy() {
			for x := range dst.Rect.Dx() {
				var want color.RGBA
				if d, ok := view.Direction(Pixel{float64(x) + 0.5, float64(y) + 0.5}); ok {
					want = directionColour(rotation.Apply(d))
				}
				// One source pixel is 4 levels; the rest is rounding and the reduced copies' blur.
				if got := dst.RGBAAt(x, y); difference(got, want) > 4 {
					t.Fatalf("pixel %d, %d is %v, want %v", x, y, got, want)
				}
			}
		}
	})
}

func TestZoomedOutViewsDoNotShimmer(t *testing.T) {
	stripes := paint(NewEquirect(image.Pt(2048, 1024)), func(x, y int, _ Vec) color.RGBA {
		grey := uint8((x + y) % 2 * 255)
		return color.RGBA{grey, grey, grey, 255}
	})
	size := image.Pt(120, 80)
	for _, pitch := range []Angle{0, 50 * Degree, 90 * Degree} {
		dst := image.NewRGBA(image.Rectangle{Max: size})
		if err := stripes.View(t.Context(), dst, NewPerspective(size, 80*Degree), Pose{Heading: 170 * Degree, Pitch: pitch}.WorldFromCamera()); err != nil {
			t.Fatal(err)
		}
		for i := 0; i < len(dst.Pix); i += 4 {
			if dst.Pix[i] < 120 || dst.Pix[i] > 136 {
				t.Fatalf("at pitch %v, pixel %d is %d, not grey", pitch, i/4, dst.Pix[i])
			}
		}
	}
}

func TestCutOutSphereLeavesTheRestEmpty(t *testing.T) {
	strip := paint(Equirect{Size: image.Pt(180, 40), Full: Pixel{360, 180}, Offset: Pixel{270, 30}}, byDirection)
	whole := NewEquirect(image.Pt(360, 180))
	dst := image.NewRGBA(image.Rect(0, 0, 360, 180))
	if err := strip.View(t.Context(), dst, whole, Identity()); err != nil {
		t.Fatal(err)
	}
	want := paint(whole, func(x, y int, d Vec) color.RGBA {
		if (x >= 270 || x < 90) && y >= 30 && y < 70 {
			return directionColour(d)
		}
		return color.RGBA{}
	})
	for y := range 180 {
		for x := range 360 {
			if got := dst.RGBAAt(x, y); difference(got, want.Pixels().RGBAAt(x, y)) > 1 {
				t.Fatalf("pixel %d, %d is %v", x, y, got)
			}
		}
	}
}

func TestKernelMatchesItsPortableTwin(t *testing.T) {
	src := make([]byte, 4*200*200)
	noise := rand.NewChaCha8([32]byte{})
	_, _ = noise.Read(src)
	rapid.Check(t, func(t *rapid.T) {
		anyRamp := func() ramp {
			within := func(limit int32) int32 { return rapid.Int32Range(-limit, limit).Draw(t, "term") }
			return ramp{100*fixedOne + within(fixedOne), within(2 * fixedOne), within(2 * fixedOne), within(fixedOne / 16)}
		}
		b := block{src: src, srcStride: 800, dstStride: 64, width: 16, height: 16, u: anyRamp(), v: anyRamp(), keep: rapid.Int32Range(0, 32767).Draw(t, "keep")}
		twin := b
		b.dst, twin.dst = bytes.Clone(src[:1024]), bytes.Clone(src[:1024])
		draw(&b)
		drawPortable(&twin)
		if !bytes.Equal(b.dst, twin.dst) {
			t.Fatal("the kernels differ")
		}
	})
}

func TestResampleStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	source := paint(NewEquirect(image.Pt(16, 8)), byDirection)
	if err := source.View(ctx, image.NewRGBA(image.Rect(0, 0, 16, 8)), source.Projection(), Identity()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

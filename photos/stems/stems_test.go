package stems_test

import (
	"errors"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"plotsphere/photos/stems"
	"plotsphere/sphere"
)

// post is an upright stem, in degrees.
type post struct{ azimuth, width, foot float64 }

var posts = []post{{-100.3, 1.13, -6}, {12.71, 3.4, -11}, {70, 14.2, -31}, {179.6, 2.2, -9}}

// paint draws the posts before speckled ground and leaves, as a camera that is turned sees them.
func paint(plotFromPhoto sphere.Rotation) *sphere.Picture {
	projection := sphere.NewEquirect(image.Pt(2048, 1024))
	pixels, random := image.NewRGBA(image.Rectangle{Max: projection.Size}), rand.New(rand.NewPCG(1, 2))
	for y := 200; y < 850; y++ {
		for x := range projection.Size.X {
			direction, _ := projection.Direction(sphere.Pixel{X: float64(x) + 0.5, Y: float64(y) + 0.5})
			direction = plotFromPhoto.Apply(direction)
			azimuth, elevation := sphere.Azimuth(direction).Degrees(), sphere.Elevation(direction).Degrees()
			behind, speckle, bark := [3]float64{70, 125, 50}, 0.6+0.8*random.Float64(), 0.0
			if elevation < -2 {
				behind = [3]float64{110, 75, 45}
			}
			for _, p := range posts {
				if elevation > p.foot {
					bark += min(max((p.width/2-math.Abs(math.Remainder(azimuth-p.azimuth, 360)))*2048/360+0.5, 0), 1)
				}
			}
			mix := func(c int) uint8 { return uint8(bark*(112+6*speckle) + (1-bark)*behind[c]*speckle) }
			pixels.SetRGBA(x, y, color.RGBA{mix(0), mix(1), mix(2), 255})
		}
	}
	return sphere.NewPicture(pixels, projection)
}

func TestSnapAndFindMeasureKnownStems(t *testing.T) {
	plotFromPhoto := sphere.Pose{Heading: 40 * sphere.Degree, Pitch: 6 * sphere.Degree, Roll: -4 * sphere.Degree}.WorldFromCamera()
	picture := paint(plotFromPhoto)
	for _, p := range posts {
		stem, err := stems.Snap(t.Context(), picture, plotFromPhoto, sphere.Toward(sphere.Degrees(p.azimuth+p.width/4), 0))
		if err != nil {
			t.Fatalf("%+v: %v", p, err)
		}
		at, slack := stem.At(0), 0.05+0.01*p.width // a third of a pixel, and more for stems found in smaller copies
		if math.Abs(at.Width().Degrees()-p.width) > slack || (at.Centre()-sphere.Degrees(p.azimuth)).Normalized().Abs().Degrees() > slack {
			t.Errorf("%+v was measured from %v to %v", p, at.Left, at.Right)
		}
		if math.Abs(stem.Foot.Degrees()-p.foot) > 0.2+0.02*p.width || stem.Lean().Abs().Degrees() > 0.3 {
			t.Errorf("%+v has its foot at %v, and leans by %v", p, stem.Foot, stem.Lean())
		}
	}
	if _, err := stems.Snap(t.Context(), picture, plotFromPhoto, sphere.Toward(-40*sphere.Degree, 0)); !errors.Is(err, stems.ErrNoStem) {
		t.Errorf("a click on leaves gave %v", err)
	}
	survey, err := stems.Find(t.Context(), picture, plotFromPhoto)
	if err != nil || len(survey.Stems) != len(posts) {
		t.Errorf("found %d stems of %d: %v", len(survey.Stems), len(posts), err)
	}
}

func TestATinySphereHasNoStems(t *testing.T) {
	for _, width := range []int{2, 16, 240} {
		projection := sphere.NewEquirect(image.Pt(width, width/2))
		picture := sphere.NewPicture(image.NewRGBA(image.Rectangle{Max: projection.Size}), projection)
		if survey, err := stems.Find(t.Context(), picture, sphere.Identity()); err != nil || len(survey.Stems) > 0 {
			t.Errorf("%d pixels wide: %v, %v", width, survey, err)
		}
	}
}

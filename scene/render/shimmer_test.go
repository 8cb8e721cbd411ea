package render

import (
	"image"
	"math"
	"testing"

	"github.com/disintegration/imaging"

	"plotsphere/sphere"
)

// TestFourSamplesCalmTheShimmerOfFoliage turns the camera by a third of a pixel at a time, at the scale of a pane in motion.
// Shimmer is how much of the change from frame to frame is not in a picture of four times the size each way, reduced.
func TestFourSamplesCalmTheShimmerOfFoliage(t *testing.T) {
	const focal, steps = 320, 3
	forest, size := mixedStand(400), image.Pt(120, 90)
	var frame Frame
	green := func(step, scale int, quality Quality) []float64 {
		pose := sphere.Pose{Heading: sphere.Angle(step) / 3 / focal, Pitch: 30 * sphere.Degree}
		camera := sphere.Camera{
			Position: sphere.Vec{X: 1, Y: -2, Z: 1.6}, PlotFromCamera: pose.WorldFromCamera(),
			Projection: sphere.Perspective{Size: size.Mul(scale), Focal: focal * float64(scale)},
		}
		picture := mustRender(t, forest, View{Camera: camera, Quality: quality}, &frame).Image
		reduced, values := imaging.Resize(picture, size.X, size.Y, imaging.Box), make([]float64, size.X*size.Y)
		for i := range values {
			values[i] = float64(reduced.Pix[4*i+1])
		}
		return values
	}
	var shimmer [2]float64
	for step := range steps {
		trueBefore, trueAfter := green(step, 4, Fine), green(step+1, 4, Fine)
		for _, quality := range []Quality{Fine, Fast} {
			before, after := green(step, 1, quality), green(step+1, 1, quality)
			for i := range before {
				shimmer[quality] += math.Abs(after[i]-before[i]-trueAfter[i]+trueBefore[i]) / float64(steps*len(before))
			}
		}
	}
	if t.Logf("shimmer, of 255: %.1f with four samples and %.1f with one", shimmer[Fine], shimmer[Fast]); shimmer[Fine] > 0.75*shimmer[Fast] {
		t.Error("four samples should take away at least a quarter of it")
	}
}

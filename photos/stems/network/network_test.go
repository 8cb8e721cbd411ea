package network

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"
)

func randomValues(random *rand.Rand, n int) []float32 {
	values := make([]float32, n)
	for i := range values {
		values[i] = float32(random.NormFloat64())
	}
	return values
}

func TestBothKernelsMultiplyAsThePlainSumDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		inner, cDown, aDown, aAcross, bDown := 1+random.IntN(40), 16+random.IntN(9), 1+random.IntN(50), 1+random.IntN(5), 16+random.IntN(9)
		a, b, start := randomValues(random, 4*aDown+inner*aAcross), randomValues(random, inner*bDown), randomValues(random, 4*cDown)
		for _, kernel := range []func(c, a, b []float32, cDown, aDown, aAcross, bDown, inner int){addTile, addTilePortable} {
			c := slices.Clone(start)
			kernel(c, a, b, cDown, aDown, aAcross, bDown, inner)
			for at, want := range start {
				for k := 0; k < inner && at%cDown < tileColumns; k++ {
					want += a[at/cDown*aDown+k*aAcross] * b[k*bDown+at%cDown]
				}
				if math.Abs(float64(c[at]-want)) > 1e-4 {
					t.Fatalf("element %d is %v, not %v", at, c[at], want)
				}
			}
		}
	})
}

func TestSlopesMatchFiniteDifferences(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	weights, picture := NewPupil(random).Weights, image.NewRGBA(image.Rect(0, 0, 2*StepX, 3*StepY))
	for i := range picture.Pix {
		picture.Pix[i] = uint8(random.UintN(256))
	}
	var lesson Lesson
	truth := make([]Truth, len(picture.Pix)/4/CellWidth/CellHeight)
	lesson.Learn(weights, picture, truth)
	// With the cells' slopes held, the loss is their product with the cells.
	loss := func() (sum float64) {
		var pass Pass
		pass.Run(weights, picture, picture.Rect)
		for at, slope := range lesson.slopes[len(layers)].values {
			sum += float64(slope) * float64(pass.grids[len(layers)].values[at])
		}
		return sum
	}
	for i, slopes := range lesson.weights.lists() {
		const nudge = 1e-3
		list, way, want := weights.lists()[i], slices.Clone(slopes), 0.0
		normalise(way)
		moved := func(by float32) float64 {
			defer copy(list, slices.Clone(list))
			for at := range list {
				list[at] += by * way[at]
			}
			return loss()
		}
		for at := range way {
			want += float64(way[at] * slopes[at])
		}
		if got := (moved(nudge) - moved(-nudge)) / (2 * nudge); math.Abs(got-want) > 0.05*want { // a larger nudge crosses more kinks, and a smaller is lost in rounding
			t.Errorf("along its slope of %v, list %d changes the loss by %v", want, i, got)
		}
	}
}

func TestEqualiseBringsSingularValuesNearOne(t *testing.T) {
	const rows, columns = 64, 16
	values, dense := randomValues(rand.New(rand.NewPCG(3, 4)), rows*columns), mat.NewDense(rows, columns, nil)
	for i := range values {
		values[i] *= float32(1 + i%columns)
	}
	equalise(values, columns)
	for i, value := range values {
		dense.Set(i/columns, i%columns, float64(value))
	}
	var svd mat.SVD
	if svd.Factorize(dense, mat.SVDNone); slices.Min(svd.Values(nil)) < 0.6 || slices.Max(svd.Values(nil)) > 1.25 {
		t.Errorf("they are %v", svd.Values(nil))
	}
}

package draw

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestCutoutKeepsItsCoverAndColourAtEverySize(t *testing.T) {
	random, full := rand.New(rand.NewPCG(1, 1)), Level{Width: 64, Height: 128, Texels: make([]uint32, 64*128)}
	for i := range full.Texels { // sparse leaves in the left half, which plain averaging would lose
		if i%64 < 32 && random.Float32() < 0.3 {
			full.Texels[i] = Pack(Colour{0.3, 0.4 + 0.4*random.Float32(), 0.2}, 1)
		}
	}
	for _, level := range NewCutout(full).Levels {
		if share, mean := level.solid(); math.Abs(share-0.15) > 0.01 || math.Abs(float64(mean.G)-0.6) > 0.01 {
			t.Errorf("%d wide: %.3f is solid, of colour %v", level.Width, share, mean)
		}
		for _, texel := range level.Texels {
			if Unpack(texel).G < 0.3 {
				t.Fatalf("%d wide: a dark texel would fringe the leaves", level.Width)
			}
		}
	}
}

func TestSampleInterpolatesAndRepeats(t *testing.T) {
	level := Level{Width: 2, Height: 2, Texels: []uint32{0, 200, 100 << 24, 40 << 8}}
	for _, c := range []struct {
		u, v float32
		want uint32
	}{{0.75, 0.25, 200}, {-0.25, 3.25, 200}, {0.5, 0.25, 100}, {0, 0.25, 100}, {0.25, 0.75, 100 << 24}, {0.5, 0.5, 25<<24 | 10<<8 | 50}} {
		if got := level.Sample(c.u, c.v); got != c.want {
			t.Errorf("at %g, %g: %08x, want %08x", c.u, c.v, got, c.want)
		}
	}
}

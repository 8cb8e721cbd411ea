package canopy

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"plotsphere/sphere"
	"plotsphere/sphere/must"
)

// openness measures a sphere in which trees close a share of every bearing, with a camera's noise.
func openness(t *testing.T, closed float64, tree, sky func(x, y float64) [3]float64) float64 {
	t.Helper()
	random, pixels := rand.New(rand.NewPCG(1, 1)), image.NewRGBA(image.Rect(0, 0, 1440, 720))
	for y := range 360 {
		for x := range 1440 {
			look := sky
			if float64(x%240) < 240*closed {
				look = tree
			}
			rgb, noise := look(float64(x), float64(y)), 1.5*random.NormFloat64()
			code := func(channel int) uint8 { return uint8(min(rgb[channel]+noise, 255)) }
			pixels.SetRGBA(x, y, color.RGBA{code(0), code(1), code(2), 255})
		}
	}
	return must.Get(Count(t.Context(), Sky{sphere.NewPicture(pixels, sphere.NewEquirect(pixels.Rect.Size())), sphere.Identity()}, Grid{})).Figures(0).Openness
}

func TestAnUnevenSkyIsOpenOnItsDarkSideToo(t *testing.T) {
	leaves := func(_, _ float64) [3]float64 { return [3]float64{35, 50, 30} }
	for name, sky := range map[string]func(x, y float64) [3]float64{
		"clear": func(x, _ float64) [3]float64 { return [3]float64{70 + x/10, 85 + x/10, 110 + x/10} },
		"overcast": func(x, y float64) [3]float64 {
			grey := 175 + 50*math.Sin(x/110) + 25*math.Sin(y/37+x/61)
			return [3]float64{grey, grey, grey - 2}
		},
		"a dark front": func(x, _ float64) [3]float64 {
			grey := 170 + 75*math.Tanh((x-700)/80)
			return [3]float64{grey - 4, grey - 2, grey}
		},
	} {
		for _, closed := range []float64{0, 0.1, 0.5} {
			near(t, name+": the openness", openness(t, closed, leaves, sky), 100*(1-closed), 1)
		}
	}
}

func TestGreyBarkIsNoCloud(t *testing.T) {
	bark := func(x, y float64) [3]float64 {
		grey := 110 + 14*math.Sin(x*0.9+3*math.Sin(y/5))
		return [3]float64{grey, grey, grey}
	}
	near(t, "the openness", openness(t, 0.4, bark, func(_, _ float64) [3]float64 { return [3]float64{240, 240, 245} }), 60, 1)
}

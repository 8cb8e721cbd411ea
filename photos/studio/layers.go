package studio

import (
	"context"
	"image"

	"plotsphere/sphere"
	"plotsphere/sphere/work"
	"plotsphere/stitch"
)

// eachPixel visits the pixels of a view on all cores, each with its direction and its offset among the bytes.
func eachPixel(ctx context.Context, view sphere.Camera, visit func(d sphere.Vec, i int)) error {
	size := view.Projection.Bounds()
	return work.Each(ctx, size.Y, func(y int) {
		for x := range size.X {
			d, _ := view.Ray(sphere.Pixel{X: float64(x) + 0.5, Y: float64(y) + 0.5})
			visit(d, 4*(y*size.X+x))
		}
	})
}

// brightened lifts the shadows, in which most of a forest lies.
func brightened(code uint8) uint8 { return 255 - uint8(int(255-code)*int(255-code)/255) }

// heat lays a measure over a view, from black at 0 through orange to white at 1.
func heat(ctx context.Context, pixels *image.RGBA, view sphere.Camera, measure func(sphere.Vec) (float64, bool)) error {
	return eachPixel(ctx, view, func(d sphere.Vec, i int) {
		if value, ok := measure(d); ok {
			ramp := func(from, to float64) uint8 { return uint8(255 * min(max((value-from)/(to-from), 0), 1)) }
			copy(pixels.Pix[i:], []uint8{ramp(0, 0.45), ramp(0.15, 0.9), ramp(0.6, 1), 255})
		}
	})
}

// mix says how two lenses' layers become one picture.
type mix int

const (
	cutAtSeam mix = iota
	redOnCyan     // the front lens on the back one, so grey where they agree; dim beyond the overlap
	finished
)

// treatment is how far a picture has come through the stitcher, and how it is shown.
type treatment struct {
	stitch.Steps
	mix mix
}

// treat draws a view of the photos as a treatment leaves them.
func (s *sheet) treat(pair *stitched, view sphere.Camera, t treatment) (_ *image.RGBA, err error) {
	if t.mix == finished {
		pixels := image.NewRGBA(image.Rectangle{Max: view.Projection.Bounds()})
		return pixels, pair.stages.Joined.Draw(s.ctx, pixels, view.Projection, view.PlotFromCamera, nil)
	}
	var layers [2]*image.RGBA
	for _, side := range sides {
		if layers[side], err = pair.stages.Layer(s.ctx, side, t.Steps, view); err != nil {
			return nil, err
		}
	}
	return layers[stitch.Front], eachPixel(s.ctx, view, func(d sphere.Vec, i int) {
		front, back := layers[stitch.Front].Pix[i:i+4], layers[stitch.Back].Pix[i:i+4]
		if t.mix == redOnCyan && front[3] != 0 && back[3] != 0 && pair.stages.Compared(d) {
			front[0], front[1], front[2] = brightened(front[1]), brightened(back[1]), brightened(back[1])
			return
		}
		if back[3] != 0 && (front[3] == 0 || pair.stages.Side(d, t.Steps) == stitch.Back) {
			copy(front, back)
		}
		if t.mix == redOnCyan {
			dim := brightened(front[1]) / 2
			front[0], front[1], front[2] = dim, dim, dim
		}
	})
}

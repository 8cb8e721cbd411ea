package studio

import (
	"image"
	"image/color"

	"plotsphere/sphere"
	"plotsphere/stitch"
)

// cut takes each pixel from one lens's layer, or from the other if that one saw nothing. It overwrites the front layer.
func cut(layers [2]*image.RGBA, side func(x, y int) stitch.Side) *image.RGBA {
	front, back := layers[stitch.Front], layers[stitch.Back]
	for y := range front.Rect.Dy() {
		for x := range front.Rect.Dx() {
			if i := front.PixOffset(x, y); back.Pix[i+3] != 0 && (front.Pix[i+3] == 0 || side(x, y) == stitch.Back) {
				copy(front.Pix[i:i+4], back.Pix[i:])
			}
		}
	}
	return front
}

// overlaid shows the front lens in red and the back one in cyan, so that it is grey where they agree.
// What only one of them saw is dim. It overwrites the front layer.
func overlaid(layers [2]*image.RGBA) *image.RGBA {
	front, back := layers[stitch.Front].Pix, layers[stitch.Back].Pix
	for ; len(front) >= 4; front, back = front[4:], back[4:] {
		red, cyan := brightened(front[1]), brightened(back[1])
		if front[3] == 0 || back[3] == 0 {
			red = max(red, cyan) / 2
			cyan = red
		}
		front[0], front[1], front[2], front[3] = red, cyan, cyan, 255
	}
	return layers[stitch.Front]
}

// brightened lifts the shadows, in which most of a forest lies.
func brightened(code uint8) uint8 { return 255 - uint8(int(255-code)*int(255-code)/255) }

// heat lays a measure over a view, from black at 0 through orange to white at 1.
func heat(pixels *image.RGBA, view sphere.Camera, measure func(sphere.Vec) (float64, bool)) {
	for y := range pixels.Rect.Dy() {
		for x := range pixels.Rect.Dx() {
			d, _ := view.Ray(sphere.Pixel{X: float64(x) + 0.5, Y: float64(y) + 0.5})
			if value, ok := measure(d); ok {
				ramp := func(from, to float64) uint8 { return uint8(255 * min(max((value-from)/(to-from), 0), 1)) }
				pixels.SetRGBA(x, y, color.RGBA{ramp(0, 0.45), ramp(0.15, 0.9), ramp(0.6, 1), 255})
			}
		}
	}
}

// mix says how two lenses' layers become one picture.
type mix int

const (
	cutAtSeam mix = iota
	redOnCyan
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
	if t.mix == redOnCyan {
		return overlaid(layers), nil
	}
	return cut(layers, func(x, y int) stitch.Side {
		d, _ := view.Ray(sphere.Pixel{X: float64(x) + 0.5, Y: float64(y) + 0.5})
		return pair.stages.Side(d, t.Steps)
	}), nil
}

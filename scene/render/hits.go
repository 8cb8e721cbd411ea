package render

import "image"

// Hits is what each pixel of a frame showed, kept for answering the pointer while the frame is drawn again.
type Hits struct{ kept Frame }

// Keep copies a frame's distances and ids, reusing the memory of the last call.
func (h *Hits) Keep(f *Frame) {
	h.kept = Frame{
		Image:    &image.RGBA{Rect: f.Image.Rect},
		Distance: append(h.kept.Distance[:0], f.Distance...),
		tags:     append(h.kept.tags[:0], f.tags...),
		camera:   f.camera, stand: f.stand,
	}
}

// At is Frame.At for a place given as shares of the width and height.
func (h *Hits) At(across, down float64) Hit {
	if len(h.kept.tags) == 0 || across < 0 || down < 0 {
		return Hit{Index: -1}
	}
	size := h.kept.Image.Rect.Size()
	return h.kept.At(int(across*float64(size.X)), int(down*float64(size.Y)))
}

package view

import (
	"plotsphere/photos"
	"plotsphere/scene/sketch"
)

// OutlineAlone returns the layer that outlines and tags one case, for a picture too small to hold its neighbours' tags.
func OutlineAlone(c *photos.Case) Layer {
	return func(canvas sketch.Canvas, o Overlay) {
		o.outlineCase(canvas, o.Forest.Plot, c, true)
		o.tagCase(canvas, o.Forest.Plot, c, nil)
	}
}

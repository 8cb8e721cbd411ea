package view

import "plotsphere/scene/draw"

// DrawWith has a graphics card draw the forest from now on, as render.Frame.Card describes.
func (p *Painter) DrawWith(card draw.Backend) { p.frame.Card = card }

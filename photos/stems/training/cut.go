package main

import (
	"math"

	"plotsphere/photos/stems/network"
)

// cut returns a piece of the panorama, scaled, sheared and perhaps mirrored. Its stems may have new colours.
func (p *panorama) cut(d dice) *scene {
	size, s := p.picture.Rect.Size(), &scene{}
	zoom, shear := d.scale(0.72, 1.25), d.spread(0.03) // pixels of the panorama to one of the scene
	across := math.Copysign(zoom, d.spread(1))
	middle, top := d.between(side, float64(size.X-side)), (float64(size.Y)-zoom*side-2)*(d.Float64()+d.Float64())/2+1
	left := func(y float64) float64 { return middle - across*side/2 + shear*(y-side/2) }
	own, tints, restyled := map[uint16]uint16{}, []colour{{1, 1, 1}}, d.sometimes(0.4, 1)
	for i := range s.colours {
		x, y := left(float64(i/side)+0.5)+across*(float64(i%side)+0.5), top+zoom*(float64(i/side)+0.5)
		l := p.labels[int(y)*size.X+int(x)]
		if l.stem > 0 && own[l.stem] == 0 {
			whole := p.stems[l.stem-1]
			s.stems = append(s.stems, stem{foot: (whole.foot - top) / zoom, distance: whole.distance, at: func(y float64) (float64, float64) {
				centre, width := whole.at(top + zoom*y)
				return (centre - left(y)) / across, width / zoom
			}})
			own[l.stem], tints = uint16(len(s.stems)), append(tints, d.vary(tints[0], 0.2*restyled, 0.05*restyled))
		}
		if l.cover == network.Bark {
			l.stem = own[l.stem]
		}
		s.colours[i], s.labels[i] = p.colour(x-0.5, y-0.5).tinted(tints[l.stem]), l
	}
	return s
}

// colour reads between the pixels, whose centres are whole numbers here.
func (p *panorama) colour(x, y float64) colour {
	pixel := func(right, down int) colour {
		at := p.picture.Pix[p.picture.PixOffset(int(x)+right, int(y)+down):]
		return colour{float64(at[0]), float64(at[1]), float64(at[2])}
	}
	right := x - math.Floor(x)
	return pixel(0, 0).toward(pixel(1, 0), right).toward(pixel(0, 1).toward(pixel(1, 1), right), y-math.Floor(y)).times(1.0 / 255)
}

package main

import (
	"bytes"
	"image"
	"image/draw"
	"image/jpeg"
	"math"

	"github.com/disintegration/imaging"

	"plotsphere/photos/stems/network"
)

// photograph returns the scene as some camera would show it, with its own colours, softness, noise and compression.
func (s *scene) photograph(d dice) *image.RGBA {
	const codes = 512
	gains, saturation, gamma, veil := d.vary(colour{1, 1, 1}, 0.2, 0.045), d.scale(0.6, 1.35), d.scale(0.7, 1.4)+d.sometimes(0.12, d.Float64()), d.sometimes(0.3, d.between(0, 0.2))
	turn, grain := d.spread(0.08)+d.sometimes(0.08, d.spread(0.4)), d.sometimes(0.6, d.scale(2, 16))
	var curve [codes]float64
	for i := range curve {
		curve[i] = 255 * (veil + (1-veil)*0.4*math.Pow(float64(i)/(codes/2)/0.4, gamma))
	}
	picture := image.NewRGBA(image.Rect(0, 0, side, side))
	light := newUnevenLight(d)
	for i, c := range s.colours {
		c = c.tinted(light.at(float64(i%side), float64(i/side), s.labels[i].cover))
		grey, speck := (c[0]+c[1]+c[2])/3, grain*(d.Float64()-0.5)
		for k := range c {
			value := gains[k] * (grey + saturation*(c[k]-grey) + turn*(c[(k+1)%3]-c[(k+2)%3]))
			picture.Pix[4*i+k] = uint8(min(max(curve[min(max(int(value*codes/2), 0), codes-1)]+speck, 0), 255))
		}
		picture.Pix[4*i+3] = 255
	}
	return soften(d, picture)
}

// soften blurs or sharpens a picture in place, and may compress it.
func soften(d dice, picture *image.RGBA) *image.RGBA {
	soft := d.between(-0.08, 0.42) // below 0, it sharpens
	kernel, weights := [9]float64{}, [3]float64{soft * 0.6, 1 - soft*1.2, soft * 0.6}
	for i := range kernel {
		kernel[i] = weights[i/3] * weights[i%3]
	}
	for range 1 + d.count(0.15) {
		picture.Pix = imaging.Convolve3x3(picture, kernel, nil).Pix
	}
	if d.chance(0.6) {
		var file bytes.Buffer
		_ = jpeg.Encode(&file, picture, &jpeg.Options{Quality: 70 + d.IntN(26)}) // a buffer takes anything
		decoded, _ := jpeg.Decode(&file)
		draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	}
	return picture
}

// unevenLight is the blotches of light and of hue that a real forest has. The ground has its own.
type unevenLight [2]struct {
	clouds [2]texture
	shifts [2]colour
}

func newUnevenLight(d dice) (u unevenLight) {
	strength := d.sometimes(0.65, d.between(0.3, 1))
	for i := range u {
		u[i].clouds[0], u[i].clouds[1] = d.texture(d.scale(4, 25), []float64{d.scale(0.15, 0.8), d.scale(0.7, 2)}[i]), d.texture(d.scale(4, 25), d.scale(0.3, 1))
		u[i].shifts[0] = colour{1.15, 1, 0.85}.times(strength * d.between(0, 0.3) / float64(1+i))
		u[i].shifts[1] = colour{d.spread(0.08), d.spread(0.05), d.spread(0.11)}.times(strength)
	}
	return u
}

func (u *unevenLight) at(x, y float64, cover network.Cover) (gain colour) {
	on := &u[min(cover, 1)]
	light, hue := on.clouds[0].at(x, y), on.clouds[1].at(x, y)
	for k := range gain {
		gain[k] = max(1+light*on.shifts[0][k]+hue*on.shifts[1][k], 0.3)
	}
	return gain
}

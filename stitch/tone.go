package stitch

import (
	"image"
	"math"

	"plotsphere/sphere"
)

// tone is what makes the two lenses' colours agree overall.
type tone struct {
	exposure   gain    // how much brighter the front lens is, which includes its white balance
	vignetting float64 // how many stops either lens loses at 90 degrees from its axis
}

// falloff is the shape of vignetting: 0 on the axis and 1 at right angles to it. An overlap shows
// only its slope at the rim, so a shape is used that claims little about the middle.
func falloff(o *optic, d sphere.Vec) float64 {
	off := 1 - o.axis().Dot(d)
	return off * off * off
}

// gain returns the correction of one lens in a direction. The lenses meet half way.
func (t tone) gain(o *Optics, side Side, d sphere.Vec) (g gain) {
	lift := t.vignetting * falloff(&o[side], d)
	for channel := range g {
		g[channel] = lift - side.outward()*t.exposure[channel]/2
	}
	return g
}

// fitTone compares the two lenses' light over aligned bands.
func fitTone(r *ring, g raster, bands [2]*image.RGBA) tone {
	const cellAlong = 3 // degrees; a cell is one degree across
	var channels [3][]observation
	var slopes []float64
	for across := -g.half; across < g.half; across++ {
		for along := 0; along < 360; along += cellAlong {
			middle := spot{float64(along), float64(across) + 0.5}
			ratio, ok := compareLight(bands, g.window(middle, cellAlong, 1), 0)
			if !ok {
				continue
			}
			d := r.direction(middle)
			slope := falloff(&r.optics[Back], d) - falloff(&r.optics[Front], d)
			for channel := range channels {
				channels[channel] = append(channels[channel], observation{[]float64{1, slope}, ratio[channel]})
			}
			slopes = append(slopes, slope)
		}
	}
	var t tone
	if len(slopes) < 30 {
		return tone{exposure: acrossGap(r, g, bands)}
	}
	// On a thin overlap the slope is poorly known, so the vignetting is shrunk towards none.
	middle, spread := mean(slopes), 0.0
	for _, slope := range slopes {
		spread += (slope - middle) * (slope - middle) / float64(len(slopes))
	}
	const thin, strongest = 0.04, 0.7
	t.vignetting = min(max(robustFit(channels[1], 0.01)[1]*spread/(spread+thin*thin), 0), strongest)
	ratios := make([]gain, len(slopes))
	for i := range ratios {
		for channel := range channels {
			ratios[i][channel] = channels[channel][i].miss([]float64{0, t.vignetting})
		}
	}
	t.exposure = commonest(ratios)
	return t
}

// acrossGap estimates the exposures of lenses that hardly overlap, from what each sees just inside its rim.
func acrossGap(r *ring, g raster, bands [2]*image.RGBA) gain {
	const cellAlong, inside = 6, 1.5 // degrees
	var ratios []gain
	for along := 0.0; along < 360; along += cellAlong {
		from, to := r.overlap(along)
		apart := int((from - to + 2*inside) * float64(g.scale))
		if ratio, ok := compareLight(bands, g.window(spot{along, to - inside}, cellAlong, 2), apart); ok {
			ratios = append(ratios, ratio)
		}
	}
	return commonest(ratios)
}

// commonest returns the gain that most others lie close to. Unlike a median, it is not
// drawn aside where a large thing near the camera is seen by one lens only.
func commonest(ratios []gain) (centre gain) {
	for _, reach := range []float64{2, 1, 0.5, 0.3, 0.3} {
		var sum gain
		total := 1e-9
		for _, ratio := range ratios {
			// White balance differs less than exposure does.
			r, g, b := ratio[0]-centre[0], ratio[1]-centre[1], ratio[2]-centre[2]
			weight := trust(math.Sqrt(g*g+4*(r-g)*(r-g)+4*(b-g)*(b-g)) / reach)
			sum, total = gain{sum[0] + weight*ratio[0], sum[1] + weight*ratio[1], sum[2] + weight*ratio[2]}, total+weight
		}
		centre = gain{sum[0] / total, sum[1] / total, sum[2] / total}
	}
	return centre
}

// compareLight returns how much brighter the front lens is over a window, or false if
// too much of it is unseen, burnt out or black. The back lens's window lies that many rows further on.
func compareLight(bands [2]*image.RGBA, window image.Rectangle, apart int) (ratio gain, ok bool) {
	const burnt, black = 245, 0.003
	light := lightOf()
	var sums [2]gain
	count := 0
	for y := window.Min.Y; y < window.Max.Y; y++ {
		for x := window.Min.X; x < window.Max.X; x++ {
			f, b := bands[Front].RGBAAt(x, y), bands[Back].RGBAAt(x, y+apart)
			if f.A == 0 || b.A == 0 || max(f.R, f.G, f.B, b.R, b.G, b.B) > burnt {
				continue
			}
			sums[Front] = gain{sums[Front][0] + light[f.R], sums[Front][1] + light[f.G], sums[Front][2] + light[f.B]}
			sums[Back] = gain{sums[Back][0] + light[b.R], sums[Back][1] + light[b.G], sums[Back][2] + light[b.B]}
			count++
		}
	}
	if 2*count < window.Dx()*window.Dy() || min(sums[Front][1], sums[Back][1]) < black*float64(count) {
		return ratio, false
	}
	for channel := range ratio {
		ratio[channel] = math.Log2((sums[Front][channel] + 1e-3) / (sums[Back][channel] + 1e-3))
	}
	return ratio, true
}

// apply corrects one lens's band in place.
func (t tone) apply(r *ring, g raster, side Side, band *image.RGBA) {
	for y := range band.Rect.Dy() {
		const run = 16 // pixels that share a gain
		for x := 0; x < band.Rect.Dx(); x += run {
			stops := t.gain(r.optics, side, r.direction(g.spot(sphere.Pixel{X: float64(x + run/2), Y: float64(y) + 0.5})))
			stops.apply(band.Pix[band.PixOffset(x, y):][:4*min(run, band.Rect.Dx()-x)])
		}
	}
}

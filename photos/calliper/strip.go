package calliper

import (
	"math"
	"slices"

	"plotsphere/photos/stems"
	"plotsphere/scene/plot"
	"plotsphere/sphere"
)

// tone is a colour: red, green and blue, or what surface makes of them.
type tone = sphere.Vec

// surface returns lightness, red against green, and yellow against blue, in logarithms: a fleck of sun moves mainly the first.
func surface(rgb tone) tone {
	const darkness = 14 // codes; keeps noise in the shadows small
	r, g, b := math.Log(rgb.X+darkness), math.Log(rgb.Y+darkness), math.Log(rgb.Z+darkness)
	return tone{X: 0.7 * (0.3*r + 0.55*g + 0.15*b), Y: 2.2 * (r - g), Z: 0.9 * ((r+g)/2 - b)}
}

// rowPixels is how many pixels high a row of a strip is.
const rowPixels = 3

// row is a strip's tones at one height.
type row struct {
	down          float64 // pixels below the click
	rgb, surfaces []tone
}

func between(tones []tone, x float64) tone {
	x = min(max(x-0.5, 0), float64(len(tones))-1.001)
	i := int(x)
	return tones[i].Add(tones[i+1].Sub(tones[i]).Mul(x - float64(i)))
}

// strip is the surroundings of a click, sheared so that the stem stands upright. Column 0 is at its left.
type strip struct {
	rows   []row
	pixel  float64 // radians
	start  sphere.Angle
	click  float64 // its column
	toFoot float64 // pixels from the click down to the foot, or a guess at that
}

func (s *strip) column(azimuth sphere.Angle) float64 {
	return (azimuth - s.start).Normalized().Radians() / s.pixel
}

func (s *strip) azimuth(column float64) sphere.Angle { return s.start + sphere.Angle(column*s.pixel) }

func newStrip(picture *sphere.Picture, plotFromPhoto sphere.Rotation, stem *stems.Stem, click sphere.Vec) *strip {
	const widest, vagueFoot, usualHeight = 120, 2 * sphere.Degree, 4 // pixels, beyond which there is only more bark; widths
	section, rise := stem.At(sphere.Elevation(click)), math.Tan(sphere.Elevation(click).Radians())
	s := &strip{pixel: max(2*math.Pi/picture.Projection().(sphere.Equirect).Full.X, section.Width().Radians()/widest)}
	width := section.Width().Radians() / s.pixel
	columns := 2 * int(0.9*width+12)
	s.start = section.Centre() - sphere.Angle(float64(columns/2)*s.pixel)
	s.click, s.toFoot = s.column(sphere.Azimuth(click)), (rise-math.Tan(stem.Foot.Radians()))/s.pixel
	if stem.FootSD > vagueFoot || s.toFoot < 1.2*width || s.toFoot > 30*width {
		s.toFoot = usualHeight * width
	}
	lean, photoFromPlot := math.Tan(stem.Lean().Radians()), plotFromPhoto.Inverse()
	for down := wholeStretch[0] * s.toFoot; down < lowestStretch[1]*s.toFoot; down += rowPixels {
		r := row{down + rowPixels/2.0, make([]tone, columns), make([]tone, columns)}
		for x := range columns {
			for y := range rowPixels {
				drop := (down + float64(y) + 0.5) * s.pixel
				sin, cos := math.Sincos(s.azimuth(float64(x)+0.5).Radians() - lean*drop)
				at, _ := picture.Projection().Pixel(photoFromPlot.Apply(sphere.Vec{X: sin, Y: cos, Z: rise - drop}))
				c := picture.At(at)
				r.rgb[x] = r.rgb[x].Add(tone{X: float64(c.R), Y: float64(c.G), Z: float64(c.B)}.Mul(1.0 / rowPixels))
			}
			r.surfaces[x] = surface(r.rgb[x])
		}
		s.rows = append(s.rows, r)
	}
	return s
}

// swell returns the share by which a stem is thicker some pixels below the click, which is taken to be at breast height.
func (s *strip) swell(down float64) float64 {
	const taper, flare, flareHeight = 0.03, 0.35, 0.25 // for each metre; at the ground; metres
	height := plot.BreastHeight * (1 - down/s.toFoot)
	return taper*(plot.BreastHeight-height) + flare*math.Exp(-height/flareHeight)
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}

func medianTone(tones []tone) tone {
	var parts [3][]float64
	for _, t := range tones {
		parts = [3][]float64{append(parts[0], t.X), append(parts[1], t.Y), append(parts[2], t.Z)}
	}
	return tone{X: median(parts[0]), Y: median(parts[1]), Z: median(parts[2])}
}

// bark returns, for each of some rows, the surface that the stem has under the click thereabouts.
func (s *strip) bark(rows []row, about edges) []tone {
	const samples, near = 7, 4
	from, to := max(-0.15*about.width(), 0.6*(about.left-s.click)), min(0.15*about.width(), 0.6*(about.right-s.click))
	own, smooth := make([]tone, len(rows)), make([]tone, len(rows))
	for i, r := range rows {
		var across [samples]tone
		for k := range across {
			across[k] = between(r.surfaces, s.click+from+(to-from)*float64(k)/(samples-1))
		}
		own[i] = medianTone(across[:])
	}
	for i := range smooth {
		smooth[i] = medianTone(own[max(0, i-near):min(len(own), i+near+1)])
	}
	return smooth
}

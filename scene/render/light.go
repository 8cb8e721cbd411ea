package render

import (
	"math"

	"plotsphere/scene/draw"
	"plotsphere/scene/texture"
	"plotsphere/sphere"
)

// Light is the weather and the time of day. The zero value is a fine summer afternoon.
type Light struct {
	Sun      sphere.Vec // towards the sun, in the plot; below the horizon there is dusk, never darkness
	Overcast bool
	Mist     float64 // from 0 for the usual haze to 1 for thick fog
}

// visibility returns how many metres can be seen from a height above the ground. It bounds the
// work of a frame, however large the plot; from the air, the view opens out.
func (l Light) visibility(height float64) float64 {
	return min(260+7*max(height-10, 0), 20_000) * math.Pow(0.14, min(max(l.Mist, 0), 1))
}

// resolve returns the colours of the light and the air.
func (l Light) resolve(visibility, drift float64) draw.Light {
	toSun := l.Sun.Normalize()
	if l.Sun == (sphere.Vec{}) {
		toSun = sphere.Toward(215*sphere.Degree, 50*sphere.Degree)
	}
	high, up := draw.Ease(0, 0.4, toSun.Z), draw.Ease(0, 0.08, toSun.Z)
	light := draw.Light{
		ToSun: draw.Single(toSun), Visibility: float32(visibility),
		Sky:    draw.Colour{R: 0.82, G: 0.82, B: 0.88}.Mix(draw.Colour{R: 0.95, G: 0.98, B: 0.95}, high),
		Sun:    draw.Colour{R: 1, G: 0.58, B: 0.2}.Mix(draw.Colour{R: 0.88, G: 0.74, B: 0.54}, high).Mul(up),
		Mist:   draw.Colour{R: 0.88, G: 0.78, B: 0.68}.Mix(draw.Colour{R: 0.83, G: 0.89, B: 0.9}, high),
		Zenith: draw.Colour{R: 0.36, G: 0.46, B: 0.7}.Mix(draw.Colour{R: 0.58, G: 0.75, B: 0.98}, high),
		Clouds: draw.Clouds{
			Texture: texture.Clouds(), Cover: 0.38, Shift: float32(drift - math.Floor(drift)),
			Tint: draw.Colour{R: 1, G: 0.84, B: 0.74}.Mix(draw.White, high),
		},
	}
	if l.Overcast {
		day := 0.75 + 0.25*high
		light.Sky, light.Sun = draw.Colour{R: 1.2, G: 1.21, B: 1.2}.Mul(day), draw.Colour{}
		light.Mist = draw.Colour{R: 0.84, G: 0.87, B: 0.87}.Mul(day)
		light.Zenith, light.Clouds.Tint, light.Clouds.Cover = light.Mist, draw.White.Mul(0.97*day), 0.8
	}
	fog := draw.Ease(0, 0.8, l.Mist)
	light.Zenith, light.Clouds.Tint = light.Zenith.Mix(light.Mist, fog), light.Clouds.Tint.Mix(light.Mist, 0.8*fog)
	light.Sun = light.Sun.Mul(1 - 0.6*fog)
	light.Glare = light.Sun
	return light
}

// solidLight returns the ramps for a solid thing whose mesh has true normals.
// The sky is brighter on the sun's side, so that a stem in the shade still looks round.
func (p *planner) solidLight(plotFromMesh *draw.Transform) (sky, sun draw.Ramp) {
	toSun := plotFromMesh.Along(p.light.ToSun)
	return draw.Ramp{Slope: toSun.Mul(0.24), Base: 0.9}, draw.Ramp{Slope: toSun.Mul(0.64), Base: 0.12}
}

// crownLight returns the ramps for a unit crown that gets a share of the sun. They are linear and stay
// above 0 throughout the crown, so a billboard can take exactly the mean light of the leaves that it shows.
func (p *planner) crownLight(plotFromModel *draw.Transform, toEye draw.Vec, exposure float32) (sky, sun draw.Ramp) {
	// A crown in the shade is lit more evenly, and the eye adapts to it.
	against := max(-toEye.Dot(p.light.ToSun), 0) // leaves glow with the sun behind them
	return draw.Ramp{Slope: draw.Vec{Z: 0.04 + 0.1*exposure}, Base: 0.98 - 0.2*exposure},
		draw.Ramp{Slope: plotFromModel.Along(p.light.ToSun).Mul(0.3 * exposure), Base: (0.46 + 0.22*against*against) * exposure}
}

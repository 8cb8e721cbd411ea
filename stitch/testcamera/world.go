package testcamera

import (
	"math"

	"github.com/golang/geo/r3"
)

// World is a mottled, far backdrop that is bluer above, with stems and perhaps ground in front of it.
type World struct {
	Seed   uint32
	Plain  bool       // the backdrop is an even grey
	Depth  float64    // metres from the pivot down to the ground; 0 for none
	Slope  float64    // metres that the ground rises for each one east
	Crowns [2]float64 // the heights of two storeys, which show in patches; 0 for none
	Stems  []Stem
}

// Stem is an upright cylinder. Lengths are in metres.
type Stem struct {
	East, North, Diameter float64
	HalfHeight            float64    // above and below the pivot; 0 for endless
	Colour                [3]float64 // in linear light
}

// look returns the linear light along a ray.
func (w World) look(from, d r3.Vector) [3]float64 {
	nearest, place := math.Inf(1), d
	colour := [3]float64{0.2, 0.22, 0.16 + 0.1*d.Z}
	if w.Plain {
		colour = [3]float64{0.2, 0.2, 0.2}
	}
	if fall := w.Slope*d.X - d.Z; w.Depth > 0 && fall > 0 {
		nearest = (w.Depth + from.Z - w.Slope*from.X) / fall
		place = from.Add(d.Mul(nearest)).Normalize()
	} else if w.Crowns[0] > 0 && d.Z > 0 {
		nearest = w.Crowns[int(2*w.noise(d.Mul(9)))] / d.Z
		place = from.Add(d.Mul(nearest)).Normalize()
	}
	mottled := !w.Plain
	for _, s := range w.Stems {
		east, north, flat := s.East-from.X, s.North-from.Y, d.X*d.X+d.Y*d.Y
		along := (east*d.X + north*d.Y) / flat
		inside := along*along - (east*east+north*north-s.Diameter*s.Diameter/4)/flat
		if along <= 0 || !(inside >= 0) {
			continue
		}
		if distance := along - math.Sqrt(inside); distance < nearest && (s.HalfHeight == 0 || math.Abs(from.Z+d.Z*distance) < s.HalfHeight) {
			nearest, colour, mottled = distance, s.Colour, true
			place = from.Add(d.Mul(distance)).Normalize().Mul(-1) // bark unlike the backdrop behind it
		}
	}
	if !mottled {
		return colour
	}
	shade := 0.25 + 0.3*w.noise(place.Mul(5)) + 0.5*w.noise(place.Mul(23)) + 0.7*w.noise(place.Mul(57))
	shade *= shade
	return [3]float64{colour[0] * shade, colour[1] * shade, colour[2] * shade}
}

// noise varies smoothly between 0 and 1 over a distance of about 1.
func (w World) noise(p r3.Vector) float64 {
	split := func(v float64) (uint32, float64) {
		whole := int(v + 1000)
		part := v + 1000 - float64(whole)
		return uint32(whole), part * part * (3 - 2*part)
	}
	x, right := split(p.X)
	y, ahead := split(p.Y)
	z, up := split(p.Z)
	corner := func(x, y, z uint32) float64 {
		h := (x*0x9e3779b1 ^ y*0x85ebca77 ^ z*0xc2b2ae3d) + w.Seed*0x27d4eb2f
		h = (h ^ h>>15) * 0x2c1b3c6d
		return float64((h^h>>13)*0x297a2d39) / (1 << 32)
	}
	mix := func(a, b, share float64) float64 { return a + (b-a)*share }
	plane := func(z uint32) float64 {
		return mix(mix(corner(x, y, z), corner(x+1, y, z), right), mix(corner(x, y+1, z), corner(x+1, y+1, z), right), ahead)
	}
	return mix(plane(z), plane(z+1), up)
}

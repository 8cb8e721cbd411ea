package cpu

import (
	"encoding/binary"
	"math"
	"math/bits"

	"plotsphere/scene/draw"
)

// pixel is what the samples of one pixel share.
type pixel struct {
	x, y    float32 // of its first sample, from the camera's axis
	stretch float32 // distance over depth
	bias    float32 // for the texture's level; dithered, so that levels blend
}

// resolve shades the tile's pixels into the target.
func (t *tile) resolve(j *job) {
	n, target, perFocal2 := j.samples, &j.target, 1/(j.focal*j.focal)
	columns, rows := min(tileSide, j.size.X-t.left), min(tileSide, j.size.Y-t.top)
	for y := 0; y < rows; y += n {
		out := (t.top+y)/n*j.list.Camera.Size.X + t.left/n
		pattern := &thresholds[y/n%draw.StippleSide]
		for x := 0; x < columns; x, out = x+n, out+1 {
			at := y*tileSide + x
			central := at + n - 1
			p := pixel{x: float32(t.left+x) - j.axisX, y: float32(t.top+y) - j.axisY}
			p.stretch = float32(math.Sqrt(float64(1 + (p.x*p.x+p.y*p.y)*perFocal2)))
			if len(target.Distance) > 0 {
				target.Distance[out] = p.stretch / t.nearness[central]
			}
			if len(target.Tags) > 0 {
				if target.Tags[out] = 0; t.faces[central] != 0 {
					target.Tags[out] = j.face(t.faces[central]).instance.Tag
				}
			}
			if len(target.Colour) > 0 {
				p.bias = draw.LevelBias(n) + 0.5*(pattern[out%lanes]-0.5)
				binary.LittleEndian.PutUint32(target.Colour[4*out:], draw.Pack(t.colour(j, &p, at), 1))
			}
		}
	}
}

// colour averages a pixel's samples. A face that covers several is shaded once: at the centre if it is solid and covers all.
func (t *tile) colour(j *job, p *pixel, at int) (sum draw.Colour) {
	first := t.faces[at]
	if j.samples == 1 {
		return j.shade(p, first, p.x, p.y, t.nearness[at])
	}
	names := [4]uint32{first, t.faces[at+1], t.faces[at+tileSide], t.faces[at+tileSide+1]}
	if (first^names[1])|(first^names[2])|(first^names[3]) == 0 && (first == 0 || j.face(first).holes == nil) {
		return j.shade(p, first, p.x+0.5, p.y+0.5, (t.nearness[at]+t.nearness[at+tileSide+1])/2)
	}
	for todo := uint(15); todo != 0; {
		i := bits.TrailingZeros(todo) & 3
		name := names[i]
		same := equal(names[0], name) | equal(names[1], name)<<1 | equal(names[2], name)<<2 | equal(names[3], name)<<3
		colour := j.shade(p, name, p.x+sampleX[i], p.y+float32(i>>1), t.nearness[at+i&1+i>>1*tileSide])
		sum, todo = sum.Add(colour.Mul(quarters[same&15])), todo&^same
	}
	return sum
}

// sampleX is where each of a pixel's four samples lies, with the stagger.
var sampleX = [4]float32{-0.25, 0.75, 0.25, 1.25}

// quarters is the share of a pixel that a set of its samples makes up.
var quarters = [16]float32{0, .25, .25, .5, .25, .5, .5, .75, .25, .5, .5, .75, .5, .75, .75, 1}

func equal(a, b uint32) uint { return uint((uint64(a^b) - 1) >> 63) }

func (j *job) shade(p *pixel, name uint32, x, y, nearness float32) draw.Colour {
	light := &j.list.Light
	if name == 0 {
		return sky(light, j.rays.Direction(draw.Vec{X: x, Y: y, Z: 1}).Unit())
	}
	f, depth := j.face(name), 1/nearness
	s, t := (f.s.X*x+f.s.Y*y+f.s.Z)*depth, (f.t.X*x+f.t.Y*y+f.t.Z)*depth
	u, v, material := f.u.at(s, t), f.v.at(s, t), f.instance.Material
	var surface draw.Colour
	if footprint := f.footprint * depth * depth * depth; f.holes != nil && footprint > 1 {
		// Small leaves take the very texel that let them through, which is about a pixel wide.
		l := f.holes
		surface = draw.Unpack(l.Texels[int(v*float32(l.Height))&(l.Height-1)*l.Width+int(u*float32(l.Width))&(l.Width-1)])
	} else {
		levels := material.Texture.Levels
		level := levelFor(footprint, p.bias, len(levels))
		surface = draw.Unpack(levels[level].Sample(u, v))
		if material.Overlay != nil {
			surface = overlay(surface, material, u, v, level, f.cover.at(s, t))
		}
	}
	sun, distance := f.sun.at(s, t), depth*p.stretch
	if material.Shadowed && sun > 0 {
		sun *= j.sunlit(draw.Vec{X: x * depth, Y: y * depth, Z: depth}, distance, f.open.at(s, t))
	}
	lit := light.Sky.Mul(f.sky.at(s, t)).Add(light.Sun.Mul(sun))
	return surface.Times(f.instance.Tint).Times(lit).Mix(light.Mist, light.Haze(distance*(1+f.mist.at(s, t))))
}

func clamp(x float32) float32 {
	if x < 0 {
		return 0
	}
	if x > 1 {
		return 1
	}
	return x
}

func alpha(texel uint32) float32 { return float32(int32(texel>>24)) * (1.0 / 255) }

func overlay(under draw.Colour, material *draw.Material, u, v float32, level int, cover float32) draw.Colour {
	over := material.Overlay
	last := len(over.Levels) - 1
	patch := alpha(over.Levels[min(max(level-draw.PatchLevels, 2), last)].Sample(u*(1.0/draw.PatchScale), v*(1.0/draw.PatchScale)))
	texel := over.Levels[min(level, last)].Sample(u, v)
	share := clamp(((patch+alpha(texel))/2 + cover - 1) * (1 / draw.OverlayEdge))
	mottling := material.Mottling * clamp(float32(last-level)/3) // it fades before its own repeats show
	return under.Mix(draw.Unpack(texel), share).Mul(1 + mottling*(patch-0.5))
}

// sunlit returns the share of the sun that reaches a point, given as x and y times depth, and depth.
func (j *job) sunlit(point draw.Vec, distance, open float32) float32 {
	const side, stride = draw.ShadowSide, draw.ShadowSide + 1
	shadows := j.list.Shadows
	if shadows == nil || distance >= shadows.Reach {
		return open
	}
	p := j.shadowRays.Direction(point).Add(j.shadowRays.Origin)
	x, y := uint(int(p.X)), uint(int(p.Y))
	if p.X < 0 || p.Y < 0 || x/side >= uint(shadows.Columns) || y/side >= uint(shadows.Rows) {
		return open
	}
	tile := shadows.Tiles[y/side*uint(shadows.Columns)+x/side]
	if tile == nil {
		return open
	}
	at := y%side*stride + x%side
	clears := func(obstacle float32) float32 { return float32(int32(math.Float32bits(obstacle-p.Z) >> 31)) }
	right, down := p.X-float32(int(x)), p.Y-float32(int(y))
	upper := clears(tile[at])*(1-right) + clears(tile[at+1])*right
	lower := clears(tile[at+stride])*(1-right) + clears(tile[at+stride+1])*right
	lit := upper + (lower-upper)*down
	return lit + (open-lit)*clamp((distance/shadows.Reach-1)*(1/draw.ShadowFade)+1)
}

// sky returns the sky's colour in a unit direction.
func sky(light *draw.Light, d draw.Vec) draw.Colour {
	if d.Z <= 0 {
		return light.Mist
	}
	low := (1 - d.Z) * (1 - d.Z)
	colour := light.Zenith.Mix(light.Mist, low)
	if clouds := &light.Clouds; clouds.Texture != nil {
		scale := draw.CloudScale / (d.Z + draw.CloudCurve)
		texel := clouds.Texture.Levels[0].Sample(d.X*scale+clouds.Shift, d.Y*scale)
		colour = colour.Mix(draw.Unpack(texel).Times(clouds.Tint), clamp((alpha(texel)+clouds.Cover*1.25-1)*4)*clamp(d.Z*5))
	}
	off := 1 - d.Dot(light.ToSun)
	return colour.Add(light.Glare.Mul((0.03/(off+0.08) + 0.0002/(off+0.00005)) * clamp(d.Z*20)))
}

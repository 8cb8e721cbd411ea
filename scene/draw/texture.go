package draw

import (
	"image"
	"math/bits"
)

// Texture is a picture with its reduced copies. It repeats, and V rises with its rows. It never changes.
type Texture struct{ Levels []Level }

// Level is one size of a texture. Both sides are powers of two.
type Level struct {
	Width, Height int
	Texels        []uint32 // red in the low byte, alpha in the high one; not premultiplied
}

// Pack returns the texel of a colour and an alpha, each clamped to the range 0 to 1.
func Pack(c Colour, alpha float32) uint32 {
	channel := func(v float32) uint32 { return uint32(min(max(int32(v*255+0.5), 0), 255)) }
	return channel(c.R) | channel(c.G)<<8 | channel(c.B)<<16 | channel(alpha)<<24
}

// Unpack returns a texel's colour.
func Unpack(texel uint32) Colour {
	const scale = 1.0 / 255
	return Colour{float32(int32(texel&255)) * scale, float32(int32(texel>>8&255)) * scale, float32(int32(texel>>16&255)) * scale}
}

// LevelOf returns a picture's texels with its bottom row first.
func LevelOf(picture *image.NRGBA) Level {
	l := Level{Width: picture.Rect.Dx(), Height: picture.Rect.Dy()}
	l.Texels = make([]uint32, 0, l.Width*l.Height)
	for y := picture.Rect.Max.Y - 1; y >= picture.Rect.Min.Y; y-- {
		for x := picture.Rect.Min.X; x < picture.Rect.Max.X; x++ {
			c := picture.NRGBAAt(x, y)
			l.Texels = append(l.Texels, uint32(c.R)|uint32(c.G)<<8|uint32(c.B)<<16|uint32(c.A)<<24)
		}
	}
	return l
}

// NewTexture makes the reduced copies of an opaque texture, whose alpha is data like any other channel.
func NewTexture(full Level) *Texture { return reduce(full, false) }

// NewCutout makes the reduced copies of a texture with holes. Every copy has the same share of
// holes and the same mean colour, so foliage does not change with distance. Holes take the colour round them,
// so that filtering gives no dark fringe.
func NewCutout(full Level) *Texture {
	t := reduce(full, true)
	share, mean := full.solid()
	for at, texel := range t.Levels[len(t.Levels)-1].Texels {
		if texel>>24 == 0 {
			t.Levels[len(t.Levels)-1].Texels[at] = Pack(mean, 0)
		}
	}
	for i := len(t.Levels) - 2; i >= 0; i-- {
		level, smaller := &t.Levels[i], &t.Levels[i+1]
		shift := bits.TrailingZeros(uint(level.Width))
		for at, texel := range level.Texels {
			if texel>>24 == 0 {
				level.Texels[at] = smaller.Texels[at>>shift/2*smaller.Width+at&(level.Width-1)/2] & 0xffffff
			}
		}
	}
	for i := range t.Levels[1:] {
		t.Levels[i+1].keepSolid(share)
		t.Levels[i+1].keepMean(mean)
	}
	return t
}

// solid returns the share of the texels that are not holes, and their mean colour.
func (l *Level) solid() (share float64, mean Colour) {
	var count, r, g, b uint32
	for _, texel := range l.Texels {
		texel &= uint32(int32(texel) >> 31)
		count, r, g, b = count+texel>>31, r+texel&255, g+texel>>8&255, b+texel>>16&255
	}
	return float64(count) / float64(len(l.Texels)), Colour{float32(r), float32(g), float32(b)}.Mul(1 / float32(255*max(count, 1)))
}

func reduce(level Level, weighByAlpha bool) *Texture {
	t := &Texture{Levels: []Level{level}}
	smallest := 1
	if weighByAlpha {
		smallest = 8 // fewer texels could not hold the share of holes
	}
	for level.Width > smallest && level.Height > smallest {
		level = level.halved(weighByAlpha)
		t.Levels = append(t.Levels, level)
	}
	return t
}

func (l *Level) halved(weighByAlpha bool) Level {
	half := Level{l.Width / 2, l.Height / 2, make([]uint32, len(l.Texels)/4)}
	for y := range half.Height {
		for x := range half.Width {
			at := 2*y*l.Width + 2*x
			var r, g, b, alpha, sum uint32
			for _, texel := range [4]uint32{l.Texels[at], l.Texels[at+1], l.Texels[at+l.Width], l.Texels[at+l.Width+1]} {
				weight := uint32(1)
				if weighByAlpha {
					weight += texel >> 24 << 6
				}
				r, g, b = r+weight*(texel&255), g+weight*(texel>>8&255), b+weight*(texel>>16&255)
				alpha, sum = alpha+texel>>24, sum+weight
			}
			half.Texels[y*half.Width+x] = (r+sum/2)/sum | (g+sum/2)/sum<<8 | (b+sum/2)/sum<<16 | (alpha+3)/4<<24
		}
	}
	return half
}

// keepSolid makes that share of the texels opaque, and the others holes. The most covered ones
// are kept, but for a little chance, without which foliage would close up into blobs.
func (l *Level) keepSolid(share float64) {
	var counts [256]int
	for at, texel := range l.Texels {
		chance := uint32(at) * 0x9e3779b1
		rank := texel>>24*5/8 + (chance^chance>>15)*0x85ebca6b>>24*3/8
		l.Texels[at] = texel&0xffffff | rank<<24
		counts[rank]++
	}
	wanted, cut := int(share*float64(len(l.Texels))+0.5), uint32(255)
	for ; cut > 0 && counts[cut] < wanted; cut-- {
		wanted -= counts[cut]
	}
	owed := 0 // spreads the wanted texels evenly among those that tie at the cut
	for at, texel := range l.Texels {
		solid := texel>>24 > cut
		if texel>>24 == cut {
			if owed += wanted; owed >= counts[cut] {
				owed, solid = owed-counts[cut], true
			}
		}
		if l.Texels[at] &= 0xffffff; solid {
			l.Texels[at] |= 255 << 24
		}
	}
}

// keepMean tints the level so that its solid texels have that mean colour.
func (l *Level) keepMean(mean Colour) {
	_, own := l.solid()
	gain := func(wanted, has float32) uint32 { return uint32(1024 * (wanted + 1e-3) / (has + 1e-3)) }
	r, g, b := gain(mean.R, own.R), gain(mean.G, own.G), gain(mean.B, own.B)
	for at, texel := range l.Texels {
		channel := func(shift, gain uint32) uint32 { return min((texel>>shift&255*gain+512)>>10, 255) << shift }
		l.Texels[at] = channel(0, r) | channel(8, g) | channel(16, b) | texel&0xff000000
	}
}

// Sample interpolates the level bilinearly. U and V must be above -64.
func (l *Level) Sample(u, v float32) uint32 {
	const lanes, halves, bias = 0x00ff00ff00ff00ff, 0x0080008000800080, 64 // the bias makes truncation round down
	x, y := int((u+bias)*float32(l.Width<<8))-128, int((v+bias)*float32(l.Height<<8))-128
	right, up := uint64(x&255), uint64(y&255)
	x0, x1 := x>>8&(l.Width-1), (x>>8+1)&(l.Width-1)
	y0, y1 := y>>8&(l.Height-1)*l.Width, (y>>8+1)&(l.Height-1)*l.Width
	spread := func(texel uint32) uint64 { return (uint64(texel) | uint64(texel)<<24) & lanes }
	low := (spread(l.Texels[y0+x0])*(256-right) + spread(l.Texels[y0+x1])*right + halves) >> 8 & lanes
	high := (spread(l.Texels[y1+x0])*(256-right) + spread(l.Texels[y1+x1])*right + halves) >> 8 & lanes
	both := (low*(256-up) + high*up + halves) >> 8 & lanes
	return uint32(both | both>>24)
}

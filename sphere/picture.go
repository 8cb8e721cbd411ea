package sphere

import (
	"context"
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"sync"

	"plotsphere/sphere/work"
)

// Picture is pixels together with the projection that they were taken in: the resampler's source.
// It makes smaller copies of itself as views first need them, and is safe for concurrent use.
type Picture struct {
	projection Projection
	levels     []func() *image.RGBA // each half the size of the one before
	wraps      bool                 // the left edge continues the right one
	hasPoles   bool                 // the top and bottom edges are the poles
}

// NewPicture wraps pixels, which must start at (0, 0) and not change afterwards.
func NewPicture(pixels *image.RGBA, projection Projection) *Picture {
	p := &Picture{projection: projection, levels: []func() *image.RGBA{func() *image.RGBA { return pixels }}}
	if equirect, ok := projection.(Equirect); ok {
		p.wraps = float64(equirect.Size.X) > equirect.Full.X-0.5
		p.hasPoles = p.wraps && float64(equirect.Size.Y) > equirect.Full.Y-0.5
	}
	for side := min(pixels.Rect.Dx(), pixels.Rect.Dy()); side >= 8; side /= 2 {
		larger := p.levels[len(p.levels)-1]
		p.levels = append(p.levels, sync.OnceValue(func() *image.RGBA { return halve(larger()) }))
	}
	return p
}

// Pixels returns the picture at full size.
func (p *Picture) Pixels() *image.RGBA { return p.levels[0]() }

// Projection returns the projection that the picture was taken in.
func (p *Picture) Projection() Projection { return p.projection }

// At interpolates the full-size picture bilinearly. Beyond an edge that does not wrap, it repeats the edge.
func (p *Picture) At(at Pixel) color.RGBA {
	c := p.sample(p.Pixels(), at)
	return color.RGBA{uint8(c), uint8(c >> 8), uint8(c >> 16), uint8(c >> 24)}
}

// sample is the slow, general twin of the kernel: it knows the edges, the wrap and the poles.
func (p *Picture) sample(level *image.RGBA, at Pixel) uint32 {
	u, v := int64(math.Floor((at.X-0.5)*fixedOne))+roundAcross, int64(math.Floor((at.Y-0.5)*fixedOne))
	x, y := int(u>>fixedBits), int(v>>fixedBits)
	return bilinear(p.texel(level, x, y), p.texel(level, x+1, y), p.texel(level, x, y+1), p.texel(level, x+1, y+1), int32(u), int32(v))
}

func (p *Picture) texel(level *image.RGBA, x, y int) uint32 {
	w, h := level.Rect.Dx(), level.Rect.Dy()
	if uint(x) >= uint(w) || uint(y) >= uint(h) {
		if p.hasPoles && uint(y) >= uint(h) {
			x += w / 2 // over the pole lies the same row, half a turn on
		}
		if p.wraps {
			x = (x%w + w) % w
		}
		x, y = min(max(x, 0), w-1), min(max(y, 0), h-1)
	}
	return binary.LittleEndian.Uint32(level.Pix[y*level.Stride+4*x:])
}

// halve averages blocks of 2 by 2 pixels. An odd last row or column is repeated.
func halve(src *image.RGBA) *image.RGBA {
	w, h := src.Rect.Dx(), src.Rect.Dy()
	dst := image.NewRGBA(image.Rect(0, 0, (w+1)/2, (h+1)/2))
	pair := func(row []byte, x int) uint64 {
		if x+1 < w {
			return binary.LittleEndian.Uint64(row[4*x:])
		}
		return uint64(binary.LittleEndian.Uint32(row[4*x:])) * (1<<32 + 1)
	}
	// A level is shared by every later view, so one view's cancellation must not cut it short.
	_ = work.Each(context.Background(), dst.Rect.Dy(), func(y int) {
		const lanes, half = 0x00ff00ff00ff00ff, 0x00020002
		top, bottom, out := src.Pix[2*y*src.Stride:], src.Pix[min(2*y+1, h-1)*src.Stride:], dst.Pix[y*dst.Stride:]
		for x := 0; x < w; x += 2 {
			a, b := pair(top, x), pair(bottom, x)
			even, odd := a&lanes+b&lanes, a>>8&lanes+b>>8&lanes
			even, odd = (even+even>>32+half)>>2&lanes, (odd+odd>>32+half)>>2&lanes
			binary.LittleEndian.PutUint32(out[2*x:], uint32(even|odd<<8))
		}
	})
	return dst
}

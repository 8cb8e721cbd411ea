package stitch

import (
	"context"
	"encoding/binary"
	"image"
	"math"
	"slices"

	"plotsphere/sphere"
)

// painter draws one view of a joined capture.
type painter struct {
	*Joined
	view      sphere.Camera
	dst       *image.RGBA
	mappings  [2]sphere.Mapping
	footprint float64 // photo pixels to a pixel of the view
	cellSide  int     // pixels between the shades, which are interpolated
}

// shade says how one place of the view is coloured.
type shade struct {
	past  float32       // degrees past the seam's path, towards the back lens
	gains [2][3]float32 // by side and channel, as places in the gain table
}

// scratch is the working memory for a band.
type scratch struct {
	shades []shade
	back   []byte
}

func (s *seam) shade(d sphere.Vec) (result shade) {
	var step gain
	const beyondAnyStep = 0.7 // the sine of the angle from the seam
	if result.past = float32(-90 * d.Dot(s.forward)); math.Abs(d.Dot(s.forward)) < beyondAnyStep {
		at := s.spot(d)
		past := at.across - s.path.on(at.along)
		result.past = float32(past)
		for channel := range step {
			step[channel] = s.step[channel].at(spot{at.along, math.Abs(past)})
		}
	}
	for _, side := range sides {
		for channel, stops := range s.tone.gain(s.optics, side, d) {
			result.gains[side][channel] = float32(gainStep(stops - side.outward()*step[channel]/2))
		}
	}
	return result
}

// paintBand draws one row of tiles.
func (p *painter) paintBand(ctx context.Context, top int, room *scratch) {
	band := image.Rect(0, top, p.dst.Rect.Dx(), top+tileSide).Intersect(p.dst.Rect)
	tiles, cells := (band.Dx()+tileSide-1)/tileSide, tileSide/p.cellSide
	stride := tiles*cells + 1
	room.shades = slices.Grow(room.shades[:0], stride*(cells+1))
	for y := range cells + 1 {
		for x := range stride {
			d, _ := p.view.Ray(sphere.Pixel{X: float64(x*p.cellSide) + 0.5, Y: float64(top+y*p.cellSide) + 0.5})
			room.shades = append(room.shades, p.shade(d))
		}
	}
	needs := make([][2]bool, tiles)
	for tile := range needs {
		for y := range cells + 1 {
			for _, s := range room.shades[y*stride+tile*cells:][:cells+1] {
				needs[tile] = [2]bool{needs[tile][Front] || s.past < feather, needs[tile][Back] || s.past > -feather}
			}
		}
	}
	for first, end := 0, 0; first < tiles; first = end {
		for end < tiles && needs[end] == needs[first] {
			end++
		}
		run := image.Rect(first*tileSide, top, end*tileSide, top+tileSide).Intersect(band)
		p.paintRun(ctx, run, needs[first], room.shades[first*cells:], stride, room)
	}
}

// paintRun draws neighbouring tiles that need the same lenses. shades starts at their corner.
func (p *painter) paintRun(ctx context.Context, run image.Rectangle, needs [2]bool, shades []shade, stride int, room *scratch) {
	out := p.dst.SubImage(run).(*image.RGBA)
	layers, mixed := [2]*image.RGBA{out, out}, needs[Front] && needs[Back]
	if mixed {
		room.back = append(room.back[:0], make([]byte, 4*run.Dx()*run.Dy())...)
		layers[Back] = &image.RGBA{Pix: room.back, Stride: 4 * run.Dx(), Rect: run}
	}
	for _, side := range sides {
		if needs[side] && p.capture.pictures[side].Warp(ctx, layers[side], p.mappings[side], p.footprint) != nil {
			return // cancelled, which Draw reports
		}
	}
	for y := run.Min.Y; y < run.Max.Y; y += p.cellSide {
		for x := run.Min.X; x < run.Max.X; x += p.cellSide {
			above := shades[(y-run.Min.Y)/p.cellSide*stride+(x-run.Min.X)/p.cellSide:]
			c := shadedCell{image.Rect(x, y, min(x+p.cellSide, run.Max.X), min(y+p.cellSide, run.Max.Y)), p.cellSide,
				&above[0], &above[1], &above[stride], &above[stride+1]}
			for _, side := range sides {
				if needs[side] {
					c.brighten(layers[side], side)
				}
			}
			if mixed {
				c.mix(out, layers[Back])
			}
		}
	}
}

// shadedCell is a square of pixels between four shades.
type shadedCell struct {
	area                                       image.Rectangle
	side                                       int
	topLeft, topRight, bottomLeft, bottomRight *shade
}

// brighten applies one lens's gains to its layer.
func (c *shadedCell) brighten(layer *image.RGBA, side Side) {
	// The three gains are stepped together, as lanes of one integer with 11 bits of fraction each.
	const lane, fraction = 21, 11
	pack := func(s *shade) int64 {
		g := &s.gains[side]
		return int64(g[0]*32) | int64(g[1]*32)<<lane | int64(g[2]*32)<<(2*lane)
	}
	// The corners have 5 bits of fraction, so that dividing by the cell's area is exact.
	a, b, d, e := pack(c.topLeft), pack(c.topRight), pack(c.bottomLeft), pack(c.bottomRight)
	perPixel := int64(64 / c.side)
	start, right, down, twist := a*64, (b-a)*perPixel, (d-a)*perPixel, (a-b-d+e)*(perPixel/int64(c.side))
	table, first := gainTable(), layer.PixOffset(c.area.Min.X, c.area.Min.Y)
	const rowOfTable = (gainSteps - 1) << 8
	for y := range c.area.Dy() {
		at := start
		for row := layer.Pix[first+y*layer.Stride:][:4*c.area.Dx()]; len(row) >= 4; row, at = row[4:], at+right {
			row[0] = table[at>>(fraction-8)&rowOfTable|int64(row[0])]
			row[1] = table[at>>(lane+fraction-8)&rowOfTable|int64(row[1])]
			row[2] = table[at>>(2*lane+fraction-8)&rowOfTable|int64(row[2])]
		}
		start, right = start+down, right+twist
	}
}

// mix lays the back lens over the front one, past the seam and wherever the front one saw nothing.
func (c *shadedCell) mix(front, back *image.RGBA) {
	side := float32(c.side)
	for y := range c.area.Dy() {
		down := float32(y) / side
		past := c.topLeft.past + (c.bottomLeft.past-c.topLeft.past)*down
		slope := (c.topRight.past + (c.bottomRight.past-c.topRight.past)*down - past) / side
		f := front.Pix[front.PixOffset(c.area.Min.X, c.area.Min.Y+y):][:4*c.area.Dx()]
		b := back.Pix[back.PixOffset(c.area.Min.X, c.area.Min.Y+y):][:4*c.area.Dx()]
		for ; len(f) >= 4 && len(b) >= 4; f, b, past = f[4:], b[4:], past+slope {
			if b[3] == 0 {
				continue
			}
			share := uint32(256)
			if f[3] != 0 {
				share = uint32(256 * smoothStep(past*(0.5/feather)+0.5))
			}
			const lanes, half = 0x00ff00ff, 0x00800080
			from, to := binary.LittleEndian.Uint32(f), binary.LittleEndian.Uint32(b)
			even := (from&lanes*(256-share) + to&lanes*share + half) >> 8 & lanes
			odd := (from>>8&lanes*(256-share) + to>>8&lanes*share + half) &^ lanes
			binary.LittleEndian.PutUint32(f, even|odd)
		}
	}
}

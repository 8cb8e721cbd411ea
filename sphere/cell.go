package sphere

import (
	"encoding/binary"
	"image"
	"math"
)

// cell is a square of the output whose source coordinates are interpolated between its corners.
// The corners belong to its first pixel and to the first pixels of its neighbours.
type cell struct {
	at                                         image.Point
	side                                       int
	topLeft, topRight, bottomLeft, bottomRight Pixel
}

// source interpolates the cell at its pixel (x, y).
func (c cell) source(x, y int) Pixel {
	s, t := float64(x)/float64(c.side), float64(y)/float64(c.side)
	at := func(a, b, c, d float64) float64 { return (a+(b-a)*s)*(1-t) + (c+(d-c)*s)*t }
	return Pixel{
		at(c.topLeft.X, c.topRight.X, c.bottomLeft.X, c.bottomRight.X),
		at(c.topLeft.Y, c.topRight.Y, c.bottomLeft.Y, c.bottomRight.Y),
	}
}

// extent returns the least and greatest source coordinates of the cell.
func (c cell) extent() (low, high Pixel) {
	a, b, d, e := c.topLeft, c.topRight, c.bottomLeft, c.bottomRight
	return Pixel{min(a.X, b.X, d.X, e.X), min(a.Y, b.Y, d.Y, e.Y)}, Pixel{max(a.X, b.X, d.X, e.X), max(a.Y, b.Y, d.Y, e.Y)}
}

// footprint returns how many source pixels one output pixel of the cell spans.
// A sphere's rows are stretched towards the poles, which adds pixels but no detail.
func (p *Picture) footprint(c cell) float64 {
	squeeze := 1.0
	if equirect, ok := p.projection.(Equirect); ok {
		squeeze = math.Cos(equirect.rowElevation(c.topLeft.Y).Radians())
	}
	squared := func(to Pixel) float64 {
		dx, dy := (to.X-c.topLeft.X)*squeeze, to.Y-c.topLeft.Y
		return dx*dx + dy*dy
	}
	return math.Sqrt(max(squared(c.topRight), squared(c.bottomLeft))) / float64(c.side)
}

// detail chooses the level for a footprint, and how much of the next smaller one is mixed in, in 1/32768.
// Bilinear filtering holds up to 1.4 pixels; from there to 2 the next level fades in, so nothing pops.
func (p *Picture) detail(footprint float64) (level int, coarse int32) {
	if !(footprint > math.Sqrt2) {
		return 0, 0
	}
	octaves := math.Log2(footprint)
	if octaves >= float64(len(p.levels)-1) {
		return len(p.levels) - 1, 0
	}
	whole, part := math.Modf(octaves)
	return int(whole), int32(max(0, 2*part-1) * 32767)
}

// covers reports whether the picture has pixels at that place.
func (p *Picture) covers(at Pixel) bool {
	if p.wraps {
		at.X = 0
	}
	return at.In(p.Pixels().Rect.Size())
}

// clearOf reports whether the picture has no pixels in the box between two corners.
func (p *Picture) clearOf(low, high Pixel) bool {
	size := p.Pixels().Rect.Size()
	return high.Y < 0 || low.Y > float64(size.Y) || !p.wraps && (high.X < 0 || low.X > float64(size.X))
}

func (m *mesh) drawCell(c cell) {
	p := m.source
	low, high := c.extent()
	if p.clearOf(low, high) {
		return
	}
	size := p.Pixels().Rect.Size()
	level, coarse := p.detail(m.footprint(c))
	// The kernel reads neighbours without checks, so it gets only cells that are clear of the edges.
	margin := 0.52 * float64(int(1)<<level)
	if coarse > 0 {
		margin *= 2
	}
	const widestSpan = 1 << (30 - fixedBits)
	if !(low.X > margin && low.Y > margin && high.X < float64(size.X)-margin && high.Y < float64(size.Y)-margin &&
		high.X-low.X < widestSpan && high.Y-low.Y < widestSpan) {
		m.eachPixel(c.at, c.side, level, coarse, func(x, y int) node { return node{c.source(x, y), true} })
		return
	}
	area := image.Rectangle{c.at, c.at.Add(image.Pt(c.side, c.side))}.Intersect(m.dst.Rect)
	out := m.dst.Pix[m.dst.PixOffset(c.at.X, c.at.Y):]
	if area.Dx() == c.side {
		p.runKernel(&block{dst: out, dstStride: m.dst.Stride, width: c.side, height: area.Dy()}, c, low, level, coarse)
		return
	}
	var spare [patchSide * patchSide]byte // one cell, for the output's ragged right edge
	p.runKernel(&block{dst: spare[:], dstStride: 4 * c.side, width: c.side, height: area.Dy()}, c, low, level, coarse)
	for y := range area.Dy() {
		copy(out[y*m.dst.Stride:][:4*area.Dx()], spare[y*4*c.side:])
	}
}

// runKernel fills a block's output from a level, over the next one where that is mixed in.
func (p *Picture) runKernel(b *block, c cell, low Pixel, level int, coarse int32) {
	if coarse > 0 {
		p.runKernel(b, c, low, level+1, 0)
	}
	src, scale := p.levels[level](), 1/float64(int(1)<<level)
	x, y := int(low.X*scale-0.51), int(low.Y*scale-0.51) // a little slack for the ramps' rounding
	perPixel := scale * fixedOne / float64(c.side)
	newRamp := func(origin int, a, b, d, e float64) ramp {
		return ramp{
			at:    int32((a*scale - 0.5 - float64(origin)) * fixedOne),
			right: int32((b - a) * perPixel),
			down:  int32((d - a) * perPixel),
			twist: int32((a - b - d + e) * perPixel / float64(c.side)),
		}
	}
	b.u = newRamp(x, c.topLeft.X, c.topRight.X, c.bottomLeft.X, c.bottomRight.X)
	b.v = newRamp(y, c.topLeft.Y, c.topRight.Y, c.bottomLeft.Y, c.bottomRight.Y)
	b.u.at += roundAcross
	b.src, b.srcStride, b.keep = src.Pix[y*src.Stride+4*x:], src.Stride, coarse
	draw(b)
}

// drawExact evaluates the mapping at every pixel of a small square that the mesh cannot follow.
func (m *mesh) drawExact(at image.Point, side int) {
	var nodes [kernelWidth][kernelWidth]node
	footprint := math.Inf(1) // the least, since a step over a pole looks large and is not
	for y := range side {
		for x := range side {
			nodes[y][x] = m.node(at.X+x, at.Y+y)
			if x%2 == 0 || y%2 == 0 {
				continue
			}
			if here, left, above := nodes[y][x], nodes[y][x-1], nodes[y-1][x]; here.ok && left.ok && above.ok {
				near := func(n node) Pixel { return m.source.near(here.Pixel, n.Pixel) }
				footprint = min(footprint, m.footprint(cell{side: 1, topLeft: here.Pixel, topRight: near(left), bottomLeft: near(above)}))
			}
		}
	}
	if math.IsInf(footprint, 1) {
		footprint = 1
	}
	level, coarse := m.source.detail(footprint)
	m.eachPixel(at, side, level, coarse, func(x, y int) node { return nodes[y][x] })
}

// eachPixel draws a square with the general sampler.
func (m *mesh) eachPixel(at image.Point, side, level int, coarse int32, source func(x, y int) node) {
	p := m.source
	sample := func(level int, n node) uint32 {
		scale := 1 / float64(int(1)<<level)
		return p.sample(p.levels[level](), Pixel{n.X * scale, n.Y * scale})
	}
	for y := range min(side, m.dst.Rect.Max.Y-at.Y) {
		for x := range min(side, m.dst.Rect.Max.X-at.X) {
			if n := source(x, y); n.ok && p.covers(n.Pixel) {
				c := sample(level, n)
				if coarse > 0 {
					c = mix(c, sample(level+1, n), coarse)
				}
				binary.LittleEndian.PutUint32(m.dst.Pix[m.dst.PixOffset(at.X+x, at.Y+y):], c)
			}
		}
	}
}

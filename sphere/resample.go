package sphere

import (
	"context"
	"image"
	"math"

	"plotsphere/sphere/work"
)

// Mapping says which place in the source a place in the output shows, or false for none.
// It must be smooth where it is true, apart from a sphere's wrap and poles.
type Mapping func(out Pixel) (Pixel, bool)

// Between returns the mapping that shows a source projection in an output projection.
func Between(out, source Projection, sourceFromOut Rotation) Mapping {
	return func(p Pixel) (Pixel, bool) {
		d, ok := out.Direction(p)
		if !ok {
			return Pixel{}, false
		}
		return source.Pixel(sourceFromOut.Apply(d))
	}
}

// View draws the picture into dst as a camera of another projection sees it. See Resample.
func (p *Picture) View(ctx context.Context, dst *image.RGBA, view Projection, pictureFromView Rotation) error {
	return p.Resample(ctx, dst, Between(view, p.projection, pictureFromView))
}

const patchSide = 32 // output pixels; a patch is drawn as four cells, or split further

// Resample fills dst from the picture, on all cores. dst may be a sub-image: the mapping gets its
// coordinates. Pixels that map to nothing, or outside the picture, are left as they are.
// The mapping is evaluated on a mesh, which is refined where it bends. Where the output is
// smaller than the source, it is filtered from reduced copies, so that it does not shimmer.
func (p *Picture) Resample(ctx context.Context, dst *image.RGBA, mapping Mapping) error {
	return (&mesh{source: p, dst: dst, mapping: mapping}).run(ctx)
}

// Warp is Resample for a mapping that was measured, such as optical flow. It does not chase ripples of
// under half a pixel, and filters everywhere as if an output pixel spanned footprint source pixels.
func (p *Picture) Warp(ctx context.Context, dst *image.RGBA, mapping Mapping, footprint float64) error {
	return (&mesh{source: p, dst: dst, mapping: mapping, evenFootprint: footprint}).run(ctx)
}

func (m *mesh) run(ctx context.Context) error {
	dst := m.dst
	return work.Each(ctx, (dst.Rect.Dy()+patchSide-1)/patchSide, func(band int) {
		x, y := dst.Rect.Min.X, dst.Rect.Min.Y+band*patchSide
		left := m.nodeColumn(x, y, patchSide)
		for ; x < dst.Rect.Max.X; x += patchSide {
			right := m.nodeColumn(x+patchSide, y, patchSide)
			m.patch(image.Pt(x, y), patchSide, left, right)
			left = right
		}
	})
}

// mesh is one run of the resampler.
type mesh struct {
	source  *Picture
	dst     *image.RGBA
	mapping Mapping
	// evenFootprint, if set, stands for the footprint of every cell.
	evenFootprint float64
}

func (m *mesh) footprint(c cell) float64 {
	if m.evenFootprint > 0 {
		return m.evenFootprint
	}
	return m.source.footprint(c)
}

// tolerance returns how far the cells of a patch may stray from the mapping,
// in source pixels, or in output pixels where those are larger.
func (m *mesh) tolerance(side int) float64 {
	if m.evenFootprint > 0 && side == 2*kernelWidth {
		return 0.5
	}
	return 0.1
}

// node is the mapping's value at the centre of one output pixel.
type node struct {
	Pixel
	ok bool
}

func (m *mesh) node(x, y int) node {
	p, ok := m.mapping(Pixel{float64(x) + 0.5, float64(y) + 0.5})
	return node{p, ok}
}

func (m *mesh) nodeColumn(x, y, side int) [3]node {
	return [3]node{m.node(x, y), m.node(x, y+side/2), m.node(x, y+side)}
}

// patch draws a square of the output, given the nodes down its left and right sides.
func (m *mesh) patch(at image.Point, side int, left, right [3]node) {
	half := side / 2
	nodes := [3][3]node{left, m.nodeColumn(at.X+half, at.Y, side), right} // by column, then row
	valid := m.unwrap(&nodes)
	if valid == 0 && !m.mapsBeside(at, side) || valid == 9 && m.misses(&nodes) {
		return
	}
	whole := cell{at, side, nodes[0][0].Pixel, nodes[2][0].Pixel, nodes[0][2].Pixel, nodes[2][2].Pixel}
	// Halving a cell quarters the error of its interpolation.
	smooth := valid == 9 && bend(&nodes)/4 <= m.tolerance(side)*max(1, m.footprint(whole))
	for i := range 4 {
		column, row := i%2, i/2
		corner := at.Add(image.Pt(column*half, row*half))
		a, b, c, d := nodes[column][row], nodes[column+1][row], nodes[column][row+1], nodes[column+1][row+1]
		switch {
		case !corner.In(m.dst.Rect):
		case smooth:
			m.drawCell(cell{corner, half, a.Pixel, b.Pixel, c.Pixel, d.Pixel})
		case half > kernelWidth:
			middle := corner.Y + half/2
			m.patch(corner, half, [3]node{a, m.node(corner.X, middle), c}, [3]node{b, m.node(corner.X+half, middle), d})
		default:
			m.drawExact(corner, half)
		}
	}
}

// misses reports whether a patch lies beyond an edge of the source, by more than it could bend between its nodes.
func (m *mesh) misses(nodes *[3][3]node) bool {
	if m.source.covers(nodes[1][1].Pixel) {
		return false
	}
	low, high := nodes[1][1].Pixel, nodes[1][1].Pixel
	for _, column := range nodes {
		for _, n := range column {
			low, high = Pixel{min(low.X, n.X), min(low.Y, n.Y)}, Pixel{max(high.X, n.X), max(high.Y, n.Y)}
		}
	}
	slack := bend(nodes)
	return m.source.clearOf(Pixel{low.X - slack, low.Y - slack}, Pixel{high.X + slack, high.Y + slack})
}

// mapsBeside reports whether the mapping holds just outside a patch, from where
// a round outline may reach in between the patch's nodes.
func (m *mesh) mapsBeside(at image.Point, side int) bool {
	x, y := at.X+side/2, at.Y+side/2
	return m.node(x-side, y).ok || m.node(x+side, y).ok || m.node(x, y-side).ok || m.node(x, y+side).ok
}

// unwrap brings the nodes onto one turn of a wrapping source, and counts the valid ones.
func (m *mesh) unwrap(nodes *[3][3]node) (valid int) {
	for column := range nodes {
		for row := range nodes[column] {
			if n := &nodes[column][row]; n.ok {
				valid++
				n.Pixel = m.source.near(nodes[1][1].Pixel, n.Pixel)
			}
		}
	}
	return valid
}

// near returns p on the turn of a wrapping picture that is nearest to anchor.
func (p *Picture) near(anchor, at Pixel) Pixel {
	if p.wraps {
		if w := float64(p.Pixels().Rect.Dx()); math.Abs(at.X-anchor.X) > w/2 {
			at.X -= w * math.Round((at.X-anchor.X)/w)
		}
	}
	return at
}

// bend returns how far a patch's middle nodes are from where interpolation would put them.
// Across and down are measured apart, since round a pole they cancel in the patch's centre.
func bend(nodes *[3][3]node) float64 {
	off := func(a, middle, b node) float64 {
		return max(math.Abs((a.X+b.X)/2-middle.X), math.Abs((a.Y+b.Y)/2-middle.Y))
	}
	var across, down float64
	for i := range 3 {
		across = max(across, off(nodes[0][i], nodes[1][i], nodes[2][i]))
		down = max(down, off(nodes[i][0], nodes[i][1], nodes[i][2]))
	}
	return across + down
}

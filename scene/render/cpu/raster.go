package cpu

import (
	"math"
	"math/bits"

	"plotsphere/scene/draw"
)

// lanes is how many samples of a row are tested together.
const lanes = 8

// tile is a square of samples, by rows. raster_amd64.s reads its fields.
type tile struct {
	nearness  [tileSide * tileSide]float32 // 1/depth; 0 for the sky
	faces     [tileSide * tileSide]uint32
	left, top int
}

// patch is the part of a face that lies in one tile. raster_amd64.s reads its fields.
type patch struct {
	face          *face
	upcoming      *face // to fetch into the cache meanwhile
	name          uint32
	x, y          float32 // of the first sample, from the camera's axis
	stagger       float32 // even rows lie this far to the left, and odd ones to the right
	first         int     // that sample's index in the tile, a multiple of lanes
	columns, rows int     // columns is a multiple of lanes

	texels              *uint32   // nil if the face has no holes
	u, v                attribute // in texels
	uMask, vMask, shift uint32
}

// thresholds is the stipple pattern, by rows.
var thresholds = func() (table [draw.StippleSide][lanes]float32) {
	for y := range table {
		for x := range lanes {
			table[y][x] = draw.Threshold(x, y)
		}
	}
	return table
}()

// rasterise finds the nearest face at each sample of a tile.
func (t *tile) rasterise(j *job, index int, fill func(*tile, *patch)) {
	clear(t.nearness[:])
	clear(t.faces[:])
	t.left, t.top = index%j.tiles.X*tileSide, index/j.tiles.X*tileSide
	p := &patch{stagger: j.stagger}
	for b := range j.batches {
		batch := &j.batches[b]
		bin := batch.bins[index]
		for n, i := range bin {
			f := &batch.faces[i]
			p.upcoming = &batch.faces[bin[min(n+3, len(bin)-1)]]
			left, top := max(int(f.left)-t.left, 0)&^(lanes-1), max(int(f.top)-t.top, 0)
			p.face, p.name = f, uint32(b)<<batchShift|(i+1)
			p.x, p.y, p.first = float32(t.left+left)-j.axisX, float32(t.top+top)-j.axisY, top*tileSide+left
			p.columns = (min(int(f.right)-t.left, tileSide-1) - left + lanes) &^ (lanes - 1)
			p.rows = min(int(f.bottom)-t.top, tileSide-1) - top + 1
			p.texels = nil
			if f.holes != nil {
				p.cutWith(f.holes)
			}
			fill(t, p)
		}
	}
}

func (p *patch) cutWith(level *draw.Level) {
	f, width, height := p.face, float32(level.Width), float32(level.Height)
	p.texels, p.uMask, p.vMask = &level.Texels[0], uint32(level.Width-1), uint32(level.Height-1)
	p.shift = uint32(bits.TrailingZeros(uint(level.Width)))
	p.u = attribute{f.u.a * width, f.u.toB * width, f.u.toC * width}
	p.v = attribute{f.v.a * height, f.v.toB * height, f.v.toC * height}
}

// fillPortable is the Go twin of the AVX2 kernel, and marks the same samples.
// Its conversions to float32 forbid fused multiplication, which rounds differently.
func fillPortable(t *tile, p *patch) {
	f := p.face
	for row := range p.rows {
		y, first := p.y+float32(row), p.first+row*tileSide
		rowW, rowS, rowT := float32(f.w.Y*y), float32(f.s.Y*y), float32(f.t.Y*y)
		pattern := &thresholds[first/tileSide%draw.StippleSide]
		shift := p.stagger * float32(first/tileSide%2*2-1)
		nearness := t.nearness[first:][:p.columns]
		for column := range nearness {
			x := p.x + float32(column) + shift
			w := float32(f.w.X*x) + f.w.Z + rowW
			if !(w > nearness[column]) {
				continue
			}
			s, tt := float32(f.s.X*x)+f.s.Z+rowS, float32(f.t.X*x)+f.t.Z+rowT
			if (math.Float32bits(s)|math.Float32bits(tt)|math.Float32bits(w-tt)|math.Float32bits(w-s-float32(tt*f.slant)))>>31 != 0 {
				continue
			}
			threshold := pattern[column%lanes] + f.stipple.Shift
			if threshold -= float32(int32(threshold)); threshold < f.stipple.From || threshold >= f.stipple.To {
				continue
			}
			if p.texels != nil {
				depth := 1 / w
				u := p.u.a + float32((float32(p.u.toB*s)+float32(p.u.toC*tt))*depth)
				v := p.v.a + float32((float32(p.v.toB*s)+float32(p.v.toC*tt))*depth)
				if f.holes.Texels[uint32(int32(v))&p.vMask<<p.shift|uint32(int32(u))&p.uMask]>>31 == 0 {
					continue
				}
			}
			nearness[column], t.faces[first+column] = w, p.name
		}
	}
}

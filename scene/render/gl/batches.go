package gl

import (
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"plotsphere/scene/draw"
)

// instance is a draw.Instance as the block Instances in surface.vert lays it out.
type instance struct {
	x        draw.Vec
	swayA    float32
	y        draw.Vec
	swayB    float32
	z        draw.Vec
	open     float32
	origin   draw.Vec
	tag      uint32
	bulge    draw.Vec
	_        float32
	tiling   draw.Tiling
	tint     draw.Colour
	_        float32
	sky, sun draw.Ramp
	stipple  draw.Stipple
	_        float32
}

const (
	instanceBytes = int(unsafe.Sizeof(instance{}))
	batchLength   = 96 // instances; they fit the 16 KiB that every driver allows a block
	batchStep     = 8  // a batch starts at a multiple of this, and so of 256 bytes
)

// batchKind is what the instances of one draw call share.
type batchKind struct {
	draw.Piece
	stippled, bending bool
}

type batch struct {
	batchKind
	first, count int // in the buffer
}

// batches sorts instances into draw calls. These keep roughly the list's order, so that near things hide far ones early.
type batches struct {
	buffer uint32
	all    []batch
	open   map[*draw.Material][]int32 // the batches that have room
	places []struct{ batch, index int32 }
}

func (b *batches) sort(instances []draw.Instance) (length int) {
	b.all, b.places = b.all[:0], b.places[:0]
	clear(b.open)
	for i := range instances {
		in := &instances[i]
		kind := batchKind{in.Piece, in.Stipple.From > 0 || in.Stipple.To < 1, in.Bends()}
		at := b.withRoom(kind)
		b.places = append(b.places, struct{ batch, index int32 }{at, int32(b.all[at].count)})
		b.all[at].count++
	}
	for i := range b.all {
		b.all[i].first = length
		length += (b.all[i].count + batchStep - 1) / batchStep * batchStep
	}
	return length
}

// withRoom returns the batch for the next instance of a kind.
func (b *batches) withRoom(kind batchKind) int32 {
	open, next := b.open[kind.Material], int32(len(b.all))
	switch i := slices.IndexFunc(open, func(at int32) bool { return b.all[at].batchKind == kind }); {
	case i < 0:
		b.open[kind.Material] = append(open, next)
	case b.all[open[i]].count == batchLength:
		open[i] = next
	default:
		return open[i]
	}
	b.all = append(b.all, batch{batchKind: kind})
	return next
}

func (b *batches) upload(instances []draw.Instance) error {
	if b.buffer == 0 {
		gl.GenBuffers(1, &b.buffer)
		b.open = map[*draw.Material][]int32{}
	}
	length := b.sort(instances) + batchLength // a whole block is bound even for a short batch
	gl.BindBuffer(gl.UNIFORM_BUFFER, b.buffer)
	reserve(gl.UNIFORM_BUFFER, length*instanceBytes, gl.STREAM_DRAW)
	return mapped(gl.UNIFORM_BUFFER, length, gl.MAP_WRITE_BIT|gl.MAP_INVALIDATE_BUFFER_BIT, func(sorted []instance) {
		inRuns(len(instances), 1024, func(from, to int) {
			for i := from; i < to; i++ {
				in, m, place := &instances[i], &instances[i].PlotFromMesh, b.places[i]
				sorted[b.all[place.batch].first+int(place.index)] = instance{
					x: m.X, y: m.Y, z: m.Z, origin: m.Origin, swayA: in.Sway[0], swayB: in.Sway[1], open: in.Open, tag: in.Tag,
					bulge: in.Bulge, tiling: in.Tiling, tint: in.Tint, sky: in.Sky, sun: in.Sun, stipple: in.Stipple,
				}
			}
		})
	})
}

func (b *batches) draw(programs *programs, store *store) error {
	for i := range b.all {
		batch := &b.all[i]
		if len(batch.Mesh.Faces) == 0 {
			continue
		}
		material := batch.Material
		if err := programs.use(batch.variant()); err != nil {
			return err
		}
		programs.setMaterial(material)
		store.bindTexture(surfaceUnit, material.Texture)
		if material.Overlay != nil {
			store.bindTexture(overlayUnit, material.Overlay)
		}
		if material.TwoSided {
			gl.Disable(gl.CULL_FACE)
		} else {
			gl.Enable(gl.CULL_FACE)
		}
		gl.BindBufferRange(gl.UNIFORM_BUFFER, instancesBinding, b.buffer, batch.first*instanceBytes, batchLength*instanceBytes)
		gl.DrawElementsInstanced(gl.TRIANGLES, store.bindMesh(batch.Mesh), gl.UNSIGNED_INT, nil, int32(batch.count))
		if i%64 == 16 { // the card then draws while the rest is handed over
			gl.Flush()
		}
	}
	return nil
}

func (k *batchKind) variant() variant {
	m := k.Material
	return variant{cutout: m.Cutout, overlaid: m.Overlay != nil, shadowed: m.Shadowed, stippled: k.stippled, bending: k.bending}
}

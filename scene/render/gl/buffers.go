package gl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"plotsphere/scene/draw"
	"plotsphere/sphere/work"
)

// grid is where a picture's samples are kept. OpenGL's lie in straight columns, so the picture is drawn
// sheared: each row starts further left than the one above, by as much as puts the samples in their stagger.
type grid struct {
	pixels  image.Point
	samples int // each way in a pixel
}

// indent returns the column at which the top row starts.
func (g grid) indent() int { return (g.samples - 1) * (g.pixels.Y - 1) }

func (g grid) size() image.Point { return g.pixels.Mul(g.samples).Add(image.Pt(g.indent(), 0)) }

// format is how a texture stores a pixel, and how one is handed over. All take four bytes.
type format struct{ stored, layout, number uint32 }

var (
	colours   = format{gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE}
	tags      = format{gl.R32UI, gl.RED_INTEGER, gl.UNSIGNED_INT}
	distances = format{gl.R32F, gl.RED, gl.FLOAT}
	depths    = format{gl.DEPTH_COMPONENT32F, gl.DEPTH_COMPONENT, gl.FLOAT}
)

// sheet is a framebuffer of three textures.
type sheet struct {
	name     uint32
	textures [3]uint32
	size     image.Point
}

func (s *sheet) resize(size image.Point, formats [3]format) error {
	var longest int32
	if gl.GetIntegerv(gl.MAX_TEXTURE_SIZE, &longest); max(size.X, size.Y) > int(longest) {
		return fmt.Errorf("the graphics card cannot draw %dx%d samples", size.X, size.Y)
	}
	if s.name == 0 {
		gl.GenFramebuffers(1, &s.name)
		gl.GenTextures(int32(len(s.textures)), &s.textures[0])
	}
	s.size = size
	gl.BindFramebuffer(gl.FRAMEBUFFER, s.name)
	gl.ActiveTexture(gl.TEXTURE0 + spareUnit)
	var outputs []uint32
	for i, f := range formats {
		gl.BindTexture(gl.TEXTURE_2D, s.textures[i])
		gl.TexImage2D(gl.TEXTURE_2D, 0, int32(f.stored), int32(s.size.X), int32(s.size.Y), 0, f.layout, f.number, nil)
		unfiltered(gl.TEXTURE_2D)
		attachment := uint32(gl.DEPTH_ATTACHMENT)
		if f != depths {
			attachment = gl.COLOR_ATTACHMENT0 + uint32(i)
			outputs = append(outputs, attachment)
		}
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, s.textures[i], 0)
	}
	gl.DrawBuffers(int32(len(outputs)), &outputs[0])
	if status := gl.CheckFramebufferStatus(gl.FRAMEBUFFER); status != gl.FRAMEBUFFER_COMPLETE {
		return errors.Join(lastError(), fmt.Errorf("the driver refused a framebuffer, with status %#x", status))
	}
	return nil
}

func (s *sheet) begin() {
	gl.BindFramebuffer(gl.FRAMEBUFFER, s.name)
	gl.Viewport(0, 0, int32(s.size.X), int32(s.size.Y))
}

func unfiltered(kind uint32) {
	gl.TexParameteri(kind, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
	gl.TexParameteri(kind, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
}

// sheets is what pictures of one grid are drawn on.
type sheets struct {
	grid
	ofSamples, ofPixels sheet
}

// buffers takes a picture from its samples to its pixels, and back from the card.
type buffers struct {
	current, other sheets // a pane changes between two sizes
	noVertices     uint32
	returning      [3]uint32
}

var pixelFormats = [3]format{colours, tags, distances}

func (b *buffers) fit(g grid) error {
	if b.noVertices == 0 {
		gl.GenVertexArrays(1, &b.noVertices)
		gl.GenBuffers(int32(len(b.returning)), &b.returning[0])
	}
	if b.current.grid != g {
		b.current, b.other = b.other, b.current
	}
	s := &b.current
	if s.grid == g {
		return nil
	}
	err := cmp.Or(s.ofSamples.resize(g.size(), [3]format{colours, tags, depths}), s.ofPixels.resize(g.pixels, pixelFormats))
	if s.grid = g; err != nil {
		s.grid = grid{}
	}
	return err
}

// beginSamples clears the depths alone: they tell which samples' colours and tags count.
func (b *buffers) beginSamples() {
	b.current.ofSamples.begin()
	gl.Enable(gl.DEPTH_TEST)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
}

// resolve runs the current program over the pixels, and reads them into the target.
func (b *buffers) resolve(target draw.Target) error {
	g := b.current.grid
	b.current.ofPixels.begin()
	for i, texture := range b.current.ofSamples.textures {
		gl.ActiveTexture(gl.TEXTURE0 + sampleColourUnit + uint32(i))
		gl.BindTexture(gl.TEXTURE_2D, texture)
	}
	gl.Disable(gl.DEPTH_TEST)
	gl.Disable(gl.CULL_FACE)
	gl.BindVertexArray(b.noVertices)
	gl.DrawArrays(gl.TRIANGLES, 0, 3)

	parts, length := [3][]byte{target.Colour, bytesOf(target.Tags), bytesOf(target.Distance)}, 4*g.pixels.X*g.pixels.Y
	for i, f := range pixelFormats {
		if len(parts[i]) > 0 {
			gl.BindBuffer(gl.PIXEL_PACK_BUFFER, b.returning[i])
			reserve(gl.PIXEL_PACK_BUFFER, length, gl.STREAM_READ)
			gl.ReadBuffer(gl.COLOR_ATTACHMENT0 + uint32(i))
			gl.ReadPixels(0, 0, int32(g.pixels.X), int32(g.pixels.Y), f.layout, f.number, nil)
		}
	}
	for i, part := range parts {
		if len(part) == 0 {
			continue
		}
		gl.BindBuffer(gl.PIXEL_PACK_BUFFER, b.returning[i])
		err := mapped(gl.PIXEL_PACK_BUFFER, length, gl.MAP_READ_BIT, func(read []byte) {
			inRuns(length, 1<<19, func(from, to int) { copy(part[from:to], read[from:to]) })
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func bytesOf[T float32 | uint32](s []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), 4*len(s))
}

// reserve makes the bound buffer hold at least so many bytes.
func reserve(kind uint32, length int, usage uint32) {
	var has int64
	if gl.GetBufferParameteri64v(kind, gl.BUFFER_SIZE, &has); int(has) < length {
		gl.BufferData(kind, length+length/4, nil, usage)
	}
}

// mapped lends the start of the bound buffer to a function.
func mapped[T any](kind uint32, count int, access uint32, use func([]T)) error {
	var item T
	start := gl.MapBufferRange(kind, 0, count*int(unsafe.Sizeof(item)), access)
	if start != nil {
		if use(unsafe.Slice((*T)(start), count)); gl.UnmapBuffer(kind) {
			return nil
		}
	}
	return errors.Join(lastError(), errors.New("the graphics card's memory was lost"))
}

// inRuns goes through 0 to n on all cores, in runs of a length.
func inRuns(n, length int, do func(from, to int)) {
	_ = work.Each(context.Background(), (n+length-1)/length, func(i int) { do(i*length, min((i+1)*length, n)) }) // it is never cancelled
}

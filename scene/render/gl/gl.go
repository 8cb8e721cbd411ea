// Package gl draws a draw list through OpenGL 3.3, with instancing. It takes the same samples as package cpu,
// and like it decides nothing. It needs cgo, so only the window uses it.
package gl

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"plotsphere/scene/draw"
)

// Context is an OpenGL 3.3 core context that nothing else uses. It needs no visible surface.
type Context interface {
	// Attach makes it current on the calling thread, and Detach undoes that.
	Attach() error
	Detach()
	// Function returns the address of an OpenGL function.
	Function(name string) unsafe.Pointer
}

// Drawer draws on a thread of its own. It is safe for concurrent use.
type Drawer struct {
	driver string
	calls  chan func()
	closed chan struct{}

	// The rest belongs to the thread.
	farthest float32 // the depth buffer's value at infinity; at nearest it is 1
	programs programs
	store    store
	shadows  shadowMap
	batches  batches
	buffers  buffers
}

var errClosed = errors.New("OpenGL has been closed")

// Open starts drawing in a context. It is quick: shaders are compiled as they are needed.
func Open(c Context) (*Drawer, error) {
	d := &Drawer{calls: make(chan func()), closed: make(chan struct{})}
	started := make(chan error)
	go func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(d.closed)
		defer c.Detach()
		err := d.start(c)
		if started <- err; err != nil {
			return
		}
		for call := <-d.calls; call != nil; call = <-d.calls {
			call()
		}
	}()
	if err := <-started; err != nil {
		<-d.closed
		return nil, err
	}
	return d, nil
}

func (d *Drawer) start(c Context) error {
	if err := c.Attach(); err != nil {
		return err
	}
	if err := gl.InitWithProcAddrFunc(c.Function); err != nil {
		return fmt.Errorf("the driver has no %w, which is part of OpenGL 3.3", err)
	}
	d.driver = gl.GoStr(gl.GetString(gl.RENDERER))
	// Depth is stored as its inverse, which a float holds best next to 0. Plain 3.3 moves that 0 to a half.
	if d.farthest = 0.5; offers("GL_ARB_clip_control") {
		gl.ClipControl(gl.LOWER_LEFT, gl.ZERO_TO_ONE)
		d.farthest = 0
	}
	gl.ClearDepth(float64(d.farthest))
	gl.DepthFunc(gl.GREATER)
	gl.FrontFace(gl.CW) // the picture's top row comes first
	gl.ProvokingVertex(gl.FIRST_VERTEX_CONVENTION)
	return lastError()
}

func offers(extension string) bool {
	var count int32
	gl.GetIntegerv(gl.NUM_EXTENSIONS, &count)
	for i := range uint32(count) {
		if gl.GoStr(gl.GetStringi(gl.EXTENSIONS, i)) == extension {
			return true
		}
	}
	return false
}

func lastError() error {
	switch code := gl.GetError(); code {
	case gl.NO_ERROR:
		return nil
	case gl.OUT_OF_MEMORY:
		return errors.New("the graphics card is out of memory")
	default:
		return fmt.Errorf("OpenGL gave error %#x", code)
	}
}

// Driver returns the name that the driver gives itself and its card.
func (d *Drawer) Driver() string { return d.driver }

// Hardware reports whether a graphics card does the drawing. Drivers that use the processor are slower than package cpu.
func (d *Drawer) Hardware() bool {
	software := []string{"llvmpipe", "softpipe", "swrast", "swiftshader", "software", "basic render", "gdi generic"}
	return !slices.ContainsFunc(software, func(name string) bool { return strings.Contains(strings.ToLower(d.driver), name) })
}

// Close waits for the picture in hand and lets go of the context, which holds all that was stored on the card.
func (d *Drawer) Close() {
	select {
	case d.calls <- nil:
		<-d.closed
	case <-d.closed:
	}
}

// Draw implements draw.Backend. A picture that has begun is not cancelled.
func (d *Drawer) Draw(ctx context.Context, list *draw.List, samples int, target draw.Target) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	done := make(chan error)
	select {
	case d.calls <- func() { done <- d.draw(list, samples, target) }:
		return <-done
	case <-d.closed:
		return errClosed
	}
}

func (d *Drawer) draw(list *draw.List, samples int, target draw.Target) error {
	grid := grid{list.Camera.Size, samples}
	if err := d.buffers.fit(grid); err != nil {
		return err
	}
	d.store.nextFrame()
	d.shadows.update(list.Shadows)
	d.programs.setScene(newScene(list, grid, d.farthest))
	if err := d.batches.upload(list.Instances); err != nil {
		return err
	}
	d.buffers.beginSamples()
	if err := d.batches.draw(&d.programs, &d.store); err != nil {
		return err
	}
	if clouds := list.Light.Clouds.Texture; clouds != nil {
		d.store.bindTexture(surfaceUnit, clouds)
	}
	if err := d.programs.use(resolving); err != nil {
		return err
	}
	if err := d.buffers.resolve(target); err != nil {
		return err
	}
	return lastError()
}

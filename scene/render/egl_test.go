//go:build linux && cgo

package render

import (
	"context"
	"errors"
	"os"
	"runtime"
	"testing"
	"unsafe"

	"github.com/ebitengine/purego"

	"plotsphere/scene/draw"
	"plotsphere/scene/render/gl"
)

// headless is an OpenGL context that needs no display. EGL is loaded as the test runs, so nothing links to it.
type headless struct {
	display, context uintptr

	procAddress func(name string) unsafe.Pointer
	bindAPI     func(api uint32) bool
	makeCurrent func(display, draw, read, context uintptr) bool
	destroy     func(display, context uintptr) bool
}

const eglOpenGL = 0x30a2

func (h *headless) Attach() error {
	if !h.bindAPI(eglOpenGL) || !h.makeCurrent(h.display, 0, 0, h.context) {
		return errors.New("EGL cannot draw without a surface")
	}
	return nil
}

func (h *headless) Detach() {
	h.makeCurrent(h.display, 0, 0, 0)
	h.destroy(h.display, h.context)
}

func (h *headless) Function(name string) unsafe.Pointer { return h.procAddress(name) }

// openDevices returns a drawer for each of EGL's devices that offers OpenGL 3.3. Mesa lists llvmpipe as one.
func openDevices() (drawers []*gl.Drawer, err error) {
	const onDevice, major, minor, profile, core, end = 0x313f, 0x3098, 0x30fb, 0x30fd, 1, 0x3038
	library, err := purego.Dlopen("libEGL.so.1", purego.RTLD_NOW)
	if err != nil {
		return nil, err
	}
	var (
		h          headless
		list       func(room int32, devices *uintptr, count *int32) bool
		displayOf  func(platform uint32, device uintptr, attributes *int32) uintptr
		initialise func(display uintptr, major, minor *int32) bool
		create     func(display, config, shared uintptr, attributes *int32) uintptr
	)
	purego.RegisterLibFunc(&h.procAddress, library, "eglGetProcAddress")
	for name, function := range map[string]any{
		"eglBindAPI": &h.bindAPI, "eglMakeCurrent": &h.makeCurrent, "eglDestroyContext": &h.destroy,
		"eglQueryDevicesEXT": &list, "eglGetPlatformDisplayEXT": &displayOf, "eglInitialize": &initialise, "eglCreateContext": &create,
	} {
		if h.procAddress(name) == nil {
			return nil, errors.New("EGL has no " + name)
		}
		purego.RegisterFunc(function, uintptr(h.procAddress(name)))
	}
	runtime.LockOSThread() // the choice of API belongs to the thread
	defer runtime.UnlockOSThread()
	devices, count := make([]uintptr, 16), int32(0)
	list(int32(len(devices)), &devices[0], &count)
	for _, device := range devices[:count] {
		own := h
		if own.display = displayOf(onDevice, device, nil); !initialise(own.display, nil, nil) || !h.bindAPI(eglOpenGL) {
			continue
		}
		if own.context = create(own.display, 0, 0, &[]int32{major, 3, minor, 3, profile, core, end}[0]); own.context != 0 {
			drawer, err := gl.Open(&own)
			if err != nil {
				return drawers, err
			}
			drawers = append(drawers, drawer)
		}
	}
	return drawers, nil
}

// openGL returns the drawers of this machine, and skips the test if it has none, unless PLOTSPHERE_REQUIRE_GL is set.
func openGL(t testing.TB) []*gl.Drawer {
	t.Helper()
	drawers, err := openDevices()
	for _, drawer := range drawers {
		t.Cleanup(drawer.Close)
	}
	if len(drawers) == 0 {
		give := t.Skipf
		if os.Getenv("PLOTSPHERE_REQUIRE_GL") != "" {
			give = t.Fatalf
		}
		give("no OpenGL without a display; on Debian, install libegl1, libegl-mesa0 and libgl1-mesa-dri (error: %v)", err)
	}
	return drawers
}

// strict is a back end whose failure fails the test, where a frame would quietly turn to the Go renderer.
type strict struct {
	draw.Backend
	t testing.TB
}

func (s strict) Draw(ctx context.Context, list *draw.List, samples int, target draw.Target) error {
	err := s.Backend.Draw(ctx, list, samples, target)
	if err != nil {
		s.t.Fatal(err)
	}
	return err
}

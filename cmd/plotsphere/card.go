package main

import (
	"cmp"
	"errors"
	"fmt"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"plotsphere/scene/render/gl"
	"plotsphere/ui"
)

// hiddenWindow is there for its OpenGL context. Fyne's own is of version 2.1, and belongs to the UI thread.
type hiddenWindow struct{ window *glfw.Window }

func (h hiddenWindow) Attach() (err error) {
	defer asError(&err)
	h.window.MakeContextCurrent()
	return nil
}

func (hiddenWindow) Detach() {
	defer asError(new(error)) // nothing more is drawn either way
	glfw.DetachCurrentContext()
}

func (hiddenWindow) Function(name string) unsafe.Pointer { return glfw.GetProcAddress(name) }

// asError turns a panic, which is how GLFW reports most errors, into an error.
func asError(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%v", cause)
	}
}

type card struct {
	*gl.Drawer
	window *glfw.Window
}

func (c card) Close() {
	c.Drawer.Close()
	c.window.Destroy()
}

// openCard opens OpenGL 3.3, on the UI thread.
func openCard() (_ ui.Card, err error) {
	defer asError(&err)
	glfw.DefaultWindowHints()
	defer glfw.DefaultWindowHints() // or Fyne's next window would get these
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHint(glfw.ContextVersionMajor, 3)
	glfw.WindowHint(glfw.ContextVersionMinor, 3)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	window, err := glfw.CreateWindow(1, 1, "", nil, nil)
	if window == nil { // GLFW only logs some causes
		return nil, cmp.Or(err, errors.New("the window system gave no OpenGL 3.3 context"))
	}
	drawer, err := gl.Open(hiddenWindow{window})
	if err != nil {
		window.Destroy()
		return nil, err
	}
	return card{drawer, window}, nil
}

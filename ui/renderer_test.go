package ui

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"

	"fyne.io/fyne/v2"

	"plotsphere/scene/draw"
	"plotsphere/scene/render"
	"plotsphere/scene/render/cpu"
)

// testCard draws as Go does, until it breaks.
type testCard struct {
	drawer   cpu.Drawer
	hardware bool
	open     bool
	broken   atomic.Bool
	frames   atomic.Int32
}

func (c *testCard) Driver() string { return "a test card" }
func (c *testCard) Hardware() bool { return c.hardware }
func (c *testCard) Close()         { c.open = false }

func (c *testCard) Draw(ctx context.Context, list *draw.List, samples int, target draw.Target) error {
	if c.frames.Add(1); c.broken.Load() {
		clear(target.Tags)
		return errors.New("the card is gone")
	}
	return c.drawer.Draw(ctx, list, samples, target)
}

func (h *harness) chooseRenderer(name string) {
	for _, entry := range h.renderer.actions() {
		if entry.name == name {
			h.actions.do(entry)
		}
	}
}

func TestRendererFollowsTheCardAndTheSetting(t *testing.T) {
	h, card := newHarness(t, smallProject(t)), new(testCard)
	refusal := errors.New("too old")
	offer := func() (Card, error) {
		card.open = refusal == nil
		return card, refusal
	}
	for _, step := range []struct {
		what, status string
		do           func()
		used         bool
	}{
		{"no driver", "Go renderer (OpenGL failed)", func() { h.OfferOpenGL(offer) }, false},
		{"a software driver", "Go renderer", func() { refusal = nil; h.OfferOpenGL(offer) }, false},
		{"OpenGL chosen", "OpenGL", func() { h.chooseRenderer(glRenderer) }, true},
		{"Go chosen", "Go renderer", func() { card.hardware = true; h.chooseRenderer(goRenderer) }, false},
		{"the next start", "Go renderer", func() { h.OfferOpenGL(offer) }, false},
		{"automatic, with a card", "OpenGL", func() { h.chooseRenderer(automaticRenderer) }, true},
		{"a failure", "Go renderer (OpenGL failed)", func() { card.broken.Store(true); h.press(fyne.KeyLeft) }, false},
	} {
		step.do()
		h.settle()
		before := card.frames.Load()
		h.press(fyne.KeyRight, fyne.KeyLeft)
		if used := card.frames.Load() > before; used != step.used || card.open != step.used || h.status.renderer.Text != step.status {
			t.Errorf("after %s: the card is used: %v, and open: %v; the status line says %q", step.what, used, card.open, h.status.renderer.Text)
		}
		h.find(render.Stem, 1)
	}
	if said := h.status.console.Text; !strings.Contains(said, "the card is gone") {
		t.Errorf("the console says %q", said)
	}
}

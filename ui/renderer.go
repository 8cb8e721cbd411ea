package ui

import (
	"context"
	"errors"
	"sync/atomic"

	"plotsphere/scene/draw"
)

// Card is OpenGL, ready to draw. Close belongs to the UI thread.
type Card interface {
	draw.Backend
	Driver() string
	Hardware() bool
	Close()
}

// rendererKey is the preference that holds one of the three choices; anything else is automatic.
const rendererKey = "renderer"

const automaticRenderer, goRenderer, glRenderer = "Automatic", "Go", "OpenGL"

var errNoCard = errors.New("OpenGL is not in use")

// renderer is the stage's way to OpenGL. Whenever its Draw fails, the Go renderer draws that frame.
// Saved pictures and measurements have frames of their own, and never come here.
type renderer struct {
	w    *Window
	open func() (Card, error)
	card atomic.Pointer[Card] // nil while Go draws
}

func newRenderer(w *Window) *renderer {
	r := &renderer{w: w, open: func() (Card, error) { return nil, errNoCard }}
	w.stage.painter.DrawWith(r)
	w.stage.specimen.frame.Card = r
	return r
}

// OfferOpenGL lets the stage draw on a card, as the user's setting allows. Both it and open run on the UI thread.
func (w *Window) OfferOpenGL(open func() (Card, error)) {
	w.renderer.open = open
	w.renderer.start()
}

func (r *renderer) choice() string {
	if stored := r.w.app.Preferences().String(rendererKey); stored == goRenderer || stored == glRenderer {
		return stored
	}
	return automaticRenderer
}

// start follows the setting, and returns what came of it.
func (r *renderer) start() string {
	r.stop()
	if r.choice() == goRenderer {
		return "The forest is drawn in Go"
	}
	card, err := r.open()
	switch {
	case err != nil:
		return r.failed(err)
	case !card.Hardware() && r.choice() != glRenderer:
		card.Close()
		return "The forest is drawn in Go, which is faster than OpenGL without a graphics card"
	}
	r.card.Store(&card)
	r.w.status.showRenderer("OpenGL")
	return "The forest is drawn with OpenGL on " + card.Driver()
}

// stop goes back to Go.
func (r *renderer) stop() {
	if card := r.card.Swap(nil); card != nil {
		(*card).Close()
	}
	r.w.status.showRenderer("Go renderer")
}

func (r *renderer) failed(err error) string {
	r.w.status.showRenderer("Go renderer (OpenGL failed)")
	return "The forest is drawn in Go, since OpenGL failed: " + err.Error()
}

// Draw implements draw.Backend. After one failure the card is left alone until the user chooses again.
func (r *renderer) Draw(ctx context.Context, list *draw.List, samples int, target draw.Target) error {
	card := r.card.Load()
	if card == nil {
		return errNoCard
	}
	err := (*card).Draw(ctx, list, samples, target)
	if err != nil && ctx.Err() == nil {
		r.w.post(func() {
			if r.card.Load() == card {
				r.stop()
				r.w.status.say(r.failed(err))
			}
		})
	}
	return err
}

func (r *renderer) actions() (table []action) {
	for _, name := range []string{automaticRenderer, goRenderer, glRenderer} {
		table = append(table, action{"View/Renderer", name, keys{}, nil, func() bool { return r.choice() == name }, func() {
			r.w.app.Preferences().SetString(rendererKey, name)
			r.w.status.say(r.start())
		}})
	}
	return table
}

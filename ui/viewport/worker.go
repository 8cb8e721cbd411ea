package viewport

import (
	"context"
	"image"
	"sync"
	"time"
)

// Request is the picture that a pane needs.
type Request struct {
	Size  image.Point // in device pixels
	Scale float64     // device pixels to a logical one
	Hurry bool        // the view has just changed: a rough picture now beats a fine one later
}

// Frame is a painted picture.
type Frame struct {
	Image *image.RGBA // tightly packed and opaque; the pane shows it until the next frame has been shown
	Rough bool        // a finer one should follow at rest
	Shown func()      // optional; runs on the UI thread as the frame appears
}

// Painter paints one state of a view. It runs off the UI thread, one at a time in a pane,
// so it may use only what it captured. After an error the last frame stays.
type Painter func(ctx context.Context, request Request) (Frame, error)

const (
	shortestFrame = time.Second / 60
	restDelay     = 60 * time.Millisecond // longer than the gaps between a drag's events
)

type order struct {
	paint   Painter
	request Request
}

// worker paints the latest order: roughly at once, finely at rest, and not at all when idle.
type worker struct {
	wake    chan struct{}
	deliver func(Frame) // returns once the frame is on show; after an error it gets an empty one

	mu           sync.Mutex
	latest       order
	stopRefining context.CancelFunc
}

func (w *worker) submit(o order) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.latest = o
	if w.stopRefining != nil {
		w.stopRefining()
	}
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

// take returns the latest order, with a context that the next one cancels.
func (w *worker) take(ctx context.Context) (order, context.Context) {
	w.mu.Lock()
	defer w.mu.Unlock()
	ctx, w.stopRefining = context.WithCancel(ctx)
	return w.latest, ctx
}

func (w *worker) run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-w.wake:
		}
		o, current := w.take(ctx)
		paced := time.After(shortestFrame)
		// A rough frame is never cancelled by a newer order, or a long drag would show nothing.
		if w.paint(ctx, o, true) {
			select {
			case <-current.Done():
			case <-time.After(restDelay):
				w.paint(current, o, false)
			}
		}
		<-paced
	}
}

func (w *worker) paint(ctx context.Context, o order, hurry bool) (rough bool) {
	o.request.Hurry = hurry
	frame, err := o.paint(ctx, o.request)
	if err != nil {
		frame = Frame{}
	}
	w.deliver(frame)
	return frame.Rough
}

// Package viewport holds the widget that shows pictures painted off the UI thread.
package viewport

import (
	"context"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"plotsphere/scene/sketch"
)

// Pane shows what a Painter paints, and passes the mouse and keys on.
// All its methods belong to the UI thread.
type Pane struct {
	widget.BaseWidget
	Input

	raster  *canvas.Raster
	worker  *worker
	paint   Painter
	request Request
	shown   image.Image

	leader   *Pane
	awaited  bool   // a frame has been ordered, and none has come since
	follower func() // shows a frame that waits for this pane's next

	pointer, dragging bool
	held, pressed     map[fyne.KeyName]bool
}

// New returns a pane of at least that size, which paints until ctx ends. post runs a function on the UI thread.
func New(ctx context.Context, post func(func()), least fyne.Size) *Pane {
	p := &Pane{shown: image.NewRGBA(image.Rect(0, 0, 1, 1)), held: map[fyne.KeyName]bool{}, pressed: map[fyne.KeyName]bool{}}
	p.raster = canvas.NewRaster(p.generate)
	p.raster.SetMinSize(least)
	p.worker = &worker{wake: make(chan struct{}, 1), deliver: func(frame Frame) {
		done := make(chan struct{})
		post(func() {
			p.inStep(func() {
				defer close(done)
				p.present(frame)
			})
		})
		select {
		case <-done:
		case <-ctx.Done():
		}
	}}
	p.ExtendBaseWidget(p)
	go p.worker.run(ctx)
	return p
}

// Paint replaces what the pane shows. Only the latest painter that has not yet started is run.
func (p *Pane) Paint(paint Painter) {
	p.paint = paint
	p.submit()
}

// Follow holds the pane's frames back while one of the leader's is on its way, to show both at once. Fyne repaints the
// whole window for any change, which without a graphics card costs as much as a frame. A pane has at most one follower.
func (p *Pane) Follow(leader *Pane) { p.leader = leader }

func (p *Pane) inStep(show func()) {
	if p.leader != nil && p.leader.awaited {
		p.leader.follower = show
	} else {
		show()
	}
}

// Extent returns the pane's size in logical pixels.
func (p *Pane) Extent() sketch.Point {
	return sketch.At(float64(p.Size().Width), float64(p.Size().Height))
}

// CreateRenderer implements fyne.Widget.
func (p *Pane) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(p.raster) }

func (p *Pane) submit() {
	if p.paint != nil && p.request.Size.X > 1 && p.request.Size.Y > 1 {
		p.awaited = true
		p.worker.submit(order{p.paint, p.request})
	}
}

// generate hands Fyne the last frame. It is also the only place that learns the size in device pixels.
func (p *Pane) generate(w, h int) image.Image {
	if size := image.Pt(w, h); size != p.request.Size && p.Size().Width > 0 {
		p.request = Request{Size: size, Scale: float64(w) / float64(p.Size().Width)}
		p.submit()
	}
	return p.shown
}

func (p *Pane) present(frame Frame) {
	p.awaited = false
	if show := p.follower; show != nil {
		p.follower = nil
		show()
	}
	if frame.Image == nil {
		return
	}
	p.shown = frame.Image
	p.raster.Refresh()
	if frame.Shown != nil {
		frame.Shown()
	}
	clear(p.pressed)
}

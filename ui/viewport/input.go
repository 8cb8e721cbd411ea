package viewport

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"plotsphere/scene/sketch"
)

// Input holds what a pane does with the mouse and keys. Any field may be nil.
// Positions are in logical pixels from the pane's top left corner.
type Input struct {
	OnDragStart func(at sketch.Point)
	OnDrag      func(from, to sketch.Point)
	OnScroll    func(at sketch.Point, notches float64) // positive away from the user
	OnTap       func(at sketch.Point)
	OnHover     func(at sketch.Point) (clickable bool)
	OnLeave     func()
	OnKey       func(key fyne.KeyName) // a press, or its repeat
	OnHold      func()                 // a key went down; see Pane.Holding
}

func point(p fyne.Position) sketch.Point { return sketch.At(float64(p.X), float64(p.Y)) }

// Holding reports whether any of the keys is down, or was since the last frame, so that no short press is lost.
func (p *Pane) Holding(keys ...fyne.KeyName) bool {
	for _, key := range keys {
		if p.held[key] || p.pressed[key] {
			return true
		}
	}
	return false
}

// Dragged implements fyne.Draggable.
func (p *Pane) Dragged(e *fyne.DragEvent) {
	from := point(e.Position.Subtract(e.Dragged))
	if !p.dragging {
		p.dragging = true
		p.takeKeys()
		if p.OnDragStart != nil {
			p.OnDragStart(from)
		}
	}
	if p.OnDrag != nil {
		p.OnDrag(from, point(e.Position))
	}
}

// DragEnd implements fyne.Draggable.
func (p *Pane) DragEnd() { p.dragging = false }

// Scrolled implements fyne.Scrollable.
func (p *Pane) Scrolled(e *fyne.ScrollEvent) {
	const notch = 25 // what Fyne reports for one click of a wheel
	if p.OnScroll != nil {
		p.OnScroll(point(e.Position), min(max(float64(e.Scrolled.DY)/notch, -3), 3))
	}
}

// Tapped implements fyne.Tappable.
func (p *Pane) Tapped(e *fyne.PointEvent) {
	p.takeKeys()
	if p.OnTap != nil {
		p.OnTap(point(e.Position))
	}
}

// takeKeys focuses a pane that listens to keys.
func (p *Pane) takeKeys() {
	if canvas := fyne.CurrentApp().Driver().CanvasForObject(p); canvas != nil && p.OnKey != nil {
		canvas.Focus(p)
	}
}

// MouseIn implements desktop.Hoverable.
func (p *Pane) MouseIn(e *desktop.MouseEvent) { p.MouseMoved(e) }

// MouseMoved implements desktop.Hoverable.
func (p *Pane) MouseMoved(e *desktop.MouseEvent) {
	p.pointer = !p.dragging && p.OnHover != nil && p.OnHover(point(e.Position))
}

// MouseOut implements desktop.Hoverable.
func (p *Pane) MouseOut() {
	if p.OnLeave != nil {
		p.OnLeave()
	}
}

// Cursor implements desktop.Cursorable.
func (p *Pane) Cursor() desktop.Cursor {
	if p.pointer {
		return desktop.PointerCursor
	}
	return desktop.DefaultCursor
}

// TypedKey implements fyne.Focusable.
func (p *Pane) TypedKey(e *fyne.KeyEvent) {
	if p.OnKey != nil {
		p.OnKey(e.Name)
	}
}

// TypedRune implements fyne.Focusable.
func (p *Pane) TypedRune(rune) {}

// FocusGained implements fyne.Focusable.
func (p *Pane) FocusGained() {}

// FocusLost implements fyne.Focusable. The releases of held keys will go elsewhere.
func (p *Pane) FocusLost() { clear(p.held) }

// KeyDown implements desktop.Keyable.
func (p *Pane) KeyDown(e *fyne.KeyEvent) {
	p.held[e.Name], p.pressed[e.Name] = true, true
	if p.OnHold != nil {
		p.OnHold()
	}
}

// KeyUp implements desktop.Keyable.
func (p *Pane) KeyUp(e *fyne.KeyEvent) { delete(p.held, e.Name) }

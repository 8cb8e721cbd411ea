package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// tightBorder is a border layout without gaps. Any edge may be nil.
func tightBorder(top, bottom, right, centre fyne.CanvasObject) *fyne.Container {
	edges := tightLayout{top, bottom, right, centre}
	box := container.New(edges)
	for _, object := range []fyne.CanvasObject{centre, top, bottom, right} {
		if object != nil {
			box.Add(object)
		}
	}
	return box
}

type tightLayout struct{ top, bottom, right, centre fyne.CanvasObject }

func leastSize(object fyne.CanvasObject) fyne.Size {
	if object == nil || !object.Visible() {
		return fyne.Size{}
	}
	return object.MinSize()
}

func (l tightLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	top, bottom, right, centre := leastSize(l.top), leastSize(l.bottom), leastSize(l.right), leastSize(l.centre)
	return fyne.NewSize(max(top.Width, bottom.Width, centre.Width+right.Width), top.Height+max(centre.Height, right.Height)+bottom.Height)
}

func (l tightLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	top, bottom, right := leastSize(l.top).Height, leastSize(l.bottom).Height, leastSize(l.right).Width
	place := func(object fyne.CanvasObject, x, y, width, height float32) {
		if object != nil {
			object.Move(fyne.NewPos(x, y))
			object.Resize(fyne.NewSize(width, height))
		}
	}
	place(l.top, 0, 0, size.Width, top)
	place(l.bottom, 0, size.Height-bottom, size.Width, bottom)
	place(l.right, size.Width-right, top, right, size.Height-top-bottom)
	place(l.centre, 0, top, size.Width-right, size.Height-top-bottom)
}

package ui

import (
	"context"

	"plotsphere/photos"
	"plotsphere/photos/view"
	"plotsphere/sphere/work"
)

// loadPreview fetches a small copy of the photo that is being opened. It is only painted: nothing is measured or saved from it.
func (w *Window) loadPreview(capture photos.Capture) {
	project := w.project
	w.preview = nil
	w.jobs.run("Opening the preview", func(context.Context, work.Progress) (func(), error) {
		picture := project.Preview(capture)
		return func() { w.preview = picture }, nil
	})
}

// previewed returns panes with the preview in place of a photo that is still being opened.
func (w *Window) previewed(panes view.Panes) view.Panes {
	if panes.Photo.Picture == nil && panes.Notice == loadingPhoto+"…" {
		panes.Photo.Picture = w.preview
	}
	return panes
}

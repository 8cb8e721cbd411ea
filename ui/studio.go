package ui

// openStudio opens the teaching studio.
func (w *Window) openStudio() {}

type studioWindow struct{}

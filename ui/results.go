package ui

// resultActions lists the ways in which results leave the program.
func (w *Window) resultActions() []action { return nil }

package ui

// canopyMode shows the gaps in the canopy.
type canopyMode struct{ *compareMode }

func newCanopyMode(s *stage) *canopyMode { return &canopyMode{&compareMode{stage: s}} }

package ui

// annotateMode draws and measures in the sphere.
type annotateMode struct{ *compareMode }

func newAnnotateMode(s *stage) *annotateMode { return &annotateMode{&compareMode{stage: s}} }

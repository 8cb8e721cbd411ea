package ui

// visitsMode shows a point then and now.
type visitsMode struct{ *compareMode }

func newVisitsMode(s *stage) *visitsMode { return &visitsMode{&compareMode{stage: s}} }

func (w *Window) annotateShot() {}

func (w *Window) canopyOfShot() {}

package ui

// checkMode registers the photos and reviews the verdicts.
type checkMode struct{ *compareMode }

func newCheckMode(s *stage) *checkMode { return &checkMode{&compareMode{stage: s}} }

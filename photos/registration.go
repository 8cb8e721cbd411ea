package photos

// Registration is how a visit's pose was fitted to the stem map. It is replaced as a whole, never changed.
type Registration struct{}

func (r *Registration) check() error { return nil }

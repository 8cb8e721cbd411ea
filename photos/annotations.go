package photos

// Annotations is all that people have drawn in the spheres. It is replaced as a whole, never changed.
type Annotations struct{}

func (a *Annotations) check() error { return nil }

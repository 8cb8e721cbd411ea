package photos

// Canopy is how the project's canopy figures are taken. It is replaced as a whole, never changed.
type Canopy struct{}

func (c *Canopy) check() error { return nil }

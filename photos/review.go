package photos

// Review is the verdicts on a census, and people's decisions on them. It is replaced as a whole, never changed.
type Review struct{}

func (r *Review) check() error { return nil }

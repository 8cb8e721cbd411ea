package sphere

// Camera is a projection placed and turned in the plot.
type Camera struct {
	Position       Vec
	PlotFromCamera Rotation
	Projection     Projection
}

// Ray returns the unit direction in the plot that p shows.
func (c Camera) Ray(p Pixel) (Vec, bool) {
	d, ok := c.Projection.Direction(p)
	return c.PlotFromCamera.Apply(d), ok
}

// Project returns where a point of the plot is seen, which may be outside the picture.
func (c Camera) Project(point Vec) (Pixel, bool) {
	return c.Projection.Pixel(c.PlotFromCamera.Inverse().Apply(point.Sub(c.Position)))
}

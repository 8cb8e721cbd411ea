package plot

// Terrain is the ground as a regular grid of at least 2 by 2 nodes.
type Terrain struct {
	Corner        Point   // the south-west node
	Step          float64 // metres between nodes
	Columns, Rows int
	Z             []float64 // elevations in metres, by rows from south to north
}

// FlatTerrain returns level ground at an elevation.
func FlatTerrain(z float64) *Terrain {
	return &Terrain{Step: 1, Columns: 2, Rows: 2, Z: []float64{z, z, z, z}}
}

// Elevation interpolates the grid bilinearly. Beyond the grid, the ground keeps the height of its edge.
func (t *Terrain) Elevation(p Point) float64 {
	x := min(max((p.X-t.Corner.X)/t.Step, 0), float64(t.Columns-1))
	y := min(max((p.Y-t.Corner.Y)/t.Step, 0), float64(t.Rows-1))
	column, row := min(int(x), t.Columns-2), min(int(y), t.Rows-2)
	x, y = x-float64(column), y-float64(row)
	south, north := t.Z[row*t.Columns+column:], t.Z[(row+1)*t.Columns+column:]
	return (south[0]*(1-x)+south[1]*x)*(1-y) + (north[0]*(1-x)+north[1]*x)*y
}

package plotfile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile/table"
	"plotsphere/sphere"
)

// terrainFromFile reads a grid or XYZ points, in the table's coordinates or on the map, and keeps what lies around the plot.
func (r *treeReading) terrainFromFile(ctx context.Context, path string) error {
	ground, err := r.readGround(ctx, path)
	if err != nil {
		return err
	}
	p := r.plot
	trees := thin(p.Latest().Positions())
	covered := func(toGround func(plot.Point) plot.Point) float64 {
		box, count := ground.Bounds().ExpandedByMargin(ground.Step), 0
		for _, at := range trees {
			count += boolToInt(box.ContainsPoint(toGround(at)))
		}
		return float64(count) / float64(len(trees))
	}
	toGround := p.Table
	if p.MapOrigin != nil && covered(p.ToMap) > covered(p.Table) {
		toGround = p.ToMap
		r.note("the terrain is in map coordinates, and was linked to the trees through theirs")
	}
	if share := covered(toGround); share < 0.5 {
		at, stand := ground.Bounds(), p.Table(plot.Bounds(p.Boundary).Center())
		return fmt.Errorf("the terrain covers x %.0f to %.0f and y %.0f to %.0f, but the trees stand around %.0f, %.0f; give it in metres in the trees' coordinates, or add eastings and northings to the tree table",
			at.X.Lo, at.X.Hi, at.Y.Lo, at.Y.Hi, stand.X, stand.Y)
	} else if share < 0.99 {
		r.note("%.0f%% of the trees stand beyond the terrain, where the ground keeps the height of its edge", 100-100*share)
	}
	// Resampling on the grid's own nodes changes nothing. A turned grid gets a finer one.
	wanted, step := plot.Bounds(p.Boundary).ExpandedByMargin(terrainMargin), ground.Step
	shift := toGround(plot.Point{})
	if toGround(plot.Point{Y: 1000}).Sub(shift).Sub(plot.Point{Y: 1000}).Norm() > 0.01 {
		step /= 2
	} else {
		whole := plot.Bounds([]plot.Point{ground.Bounds().Lo().Sub(shift), ground.Bounds().Hi().Sub(shift)})
		skipped := whole.ClampPoint(wanted.Lo()).Sub(whole.Lo()).Mul(1 / step)
		corner := whole.Lo().Add(plot.Point{X: math.Floor(skipped.X), Y: math.Floor(skipped.Y)}.Mul(step))
		wanted = plot.Bounds([]plot.Point{tidyPoint(corner), whole.ClampPoint(wanted.Hi())})
	}
	if p.Terrain, err = plot.SampleTerrain(ctx, wanted, step, func(at plot.Point) float64 { return elevationBesideGaps(ground, toGround(at)) }); err != nil {
		return err
	}
	return r.fillGaps(ctx)
}

// elevationBesideGaps keeps a gap from spreading to the nodes around it.
func elevationBesideGaps(t *plot.Terrain, at plot.Point) float64 {
	cell := t.Bounds().ClampPoint(at).Sub(t.Corner).Mul(1 / t.Step)
	if column, row := math.Round(cell.X), math.Round(cell.Y); math.Hypot(cell.X-column, cell.Y-row) < 1e-6 {
		return t.Z[int(row)*t.Columns+int(column)]
	}
	return t.Elevation(at)
}

// fillGaps gives the terrain's nodes that have no data the height of the ground around them.
func (r *treeReading) fillGaps(ctx context.Context) error {
	t := r.plot.Terrain
	var spots []sphere.Vec
	var gaps []int
	for i, z := range t.Z {
		if at := t.Node(i%t.Columns, i/t.Columns); math.IsNaN(z) {
			gaps = append(gaps, i)
		} else {
			spots = append(spots, sphere.Vec{X: at.X, Y: at.Y, Z: z})
		}
	}
	if len(gaps) == 0 {
		return nil
	} else if len(spots) == 0 {
		return errors.New("the terrain has no data around the plot")
	}
	surface, inside := plot.NewSurface(thin(spots)), 0
	if len(gaps) < 20_000 { // few enough to look for their nearest among all nodes
		surface = plot.NewSurface(spots)
	}
	for _, i := range gaps {
		at := t.Node(i%t.Columns, i/t.Columns)
		t.Z[i] = math.Round(1000*surface.Elevation(at)) / 1000
		inside += boolToInt(r.plot.Outside(at) == 0)
	}
	if inside > 0 {
		r.note("%d terrain cells in the plot have no data, and were filled from around them", inside)
	}
	return ctx.Err()
}

// readGround returns a terrain file as a grid in its own coordinates, with NaN where it has no data.
func (r *treeReading) readGround(ctx context.Context, path string) (*plot.Terrain, error) {
	content, err := load(path)
	if err != nil {
		return nil, err
	}
	if !table.IsWorkbook(content) {
		text, _, err := table.Decode(content, r.options.Encoding)
		if err != nil {
			return nil, errors.New("this is no ESRI ASCII grid or XYZ table; convert a GeoTIFF with gdal_translate -of AAIGrid")
		}
		if isGrid(text) {
			ground, err := parseGrid(text)
			for i := 0; err == nil && i < len(ground.Z); i++ {
				if ground.Z[i] < lowestGround || ground.Z[i] > highestGround { // a code for no data that the grid does not declare
					ground.Z[i] = math.NaN()
				}
			}
			return ground, err
		}
	}
	xyz := newReading(&terrainTable, &Report{}, r.options)
	if err := xyz.open(ctx, path); err != nil {
		return nil, err
	}
	places, z := xyz.coordinates(), xyz.values(Z, "")
	var spots []sphere.Vec
	for row, at := range places.points {
		if placed(at) && z.at(row) >= lowestGround && z.at(row) <= highestGround {
			spots = append(spots, sphere.Vec{X: at.X, Y: at.Y, Z: z.at(row)})
		}
	}
	if len(spots) < 3 || xyz.err != nil {
		return nil, cmp.Or(xyz.err, errors.New("the terrain needs at least three points with x, y and z"))
	}
	skipped := len(places.points) - len(spots) + len(xyz.Problems)
	ground := lattice(spots)
	if ground == nil {
		ground, err = r.scatteredTerrain(ctx, spots, func(int) { skipped++ })
	}
	if skipped > 0 {
		r.note("%d of the terrain's rows were left out, as unreadable or far from their neighbours", skipped)
	}
	return ground, err
}

// coordinates reads x and y, or else easting and northing.
func (r *reading) coordinates() *placing {
	if r.columns.has(X, Y) {
		return r.pairs(X, Y)
	}
	return r.pairs(Easting, Northing)
}

// lattice returns spots as a grid if they lie on most of the nodes of one, or else nil.
func lattice(spots []sphere.Vec) *plot.Terrain {
	box, step := plot.Bounds(nil), math.Inf(1)
	for i, spot := range spots {
		box = box.AddPoint(plot.Point{X: spot.X, Y: spot.Y})
		if apart := math.Abs(spot.X - spots[max(i-1, 0)].X); apart > 1e-6 {
			step = min(step, tidy(apart))
		}
	}
	size := box.Size().Mul(1 / step)
	if min(size.X, size.Y) < 0.99 || (size.X+1)*(size.Y+1) > 1.5*float64(len(spots)) {
		return nil
	}
	t := &plot.Terrain{Corner: box.Lo(), Step: step, Columns: int(math.Round(size.X)) + 1, Rows: int(math.Round(size.Y)) + 1}
	t.Z = slices.Repeat([]float64{math.NaN()}, t.Columns*t.Rows)
	for _, spot := range spots {
		x, y := (spot.X-t.Corner.X)/step, (spot.Y-t.Corner.Y)/step
		if math.Abs(x-math.Round(x)) > 0.01 || math.Abs(y-math.Round(y)) > 0.01 {
			return nil
		}
		t.Z[int(math.Round(y))*t.Columns+int(math.Round(x))] = spot.Z
	}
	return t
}

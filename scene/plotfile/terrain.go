package plotfile

import (
	"context"
	"math"
	"slices"

	"plotsphere/scene/plot"
	"plotsphere/sphere"
)

// terrainMargin is how many metres of ground around the boundary are kept.
const terrainMargin = 100

// Elevations beyond these, in metres, are codes or slips.
const lowestGround, highestGround = -900, 9000

// terrainFromTable takes the ground from the user's slope, the trees' own z or the file's slope, or else makes it level.
func (r *treeReading) terrainFromTable(ctx context.Context) (err error) {
	slope, aspect := r.options.SlopeDeg, r.options.AspectDeg
	if slope == 0 {
		if r.plot.Terrain, err = r.terrainFromTrees(ctx); err != nil || r.plot.Terrain != nil && (r.stated.slopeDeg == 0 || slices.Min(r.plot.Terrain.Z) < slices.Max(r.plot.Terrain.Z)) {
			return err
		}
		slope, aspect = r.stated.slopeDeg, r.stated.aspectDeg-r.plot.AxisBearing.Degrees()
	}
	if slope == 0 {
		r.plot.Terrain = plot.FlatTerrain(0)
		return nil
	}
	r.note("the ground is a plane that falls %.3g° towards %.3g°", slope, aspect)
	downhill := plot.Turn(plot.Point{Y: math.Tan(sphere.Degrees(slope).Radians())}, sphere.Degrees(aspect))
	r.plot.Terrain, err = plot.SampleTerrain(ctx, plot.Bounds(r.plot.Boundary).ExpandedByMargin(terrainMargin), 10,
		func(p plot.Point) float64 { return -downhill.Dot(p) })
	return err
}

// terrainFromTrees returns the ground through the trees' feet, or nil if they have no z.
func (r *treeReading) terrainFromTrees(ctx context.Context) (*plot.Terrain, error) {
	z := r.values(Z, "")
	var spots []sphere.Vec
	var rows []int
	seen := map[plot.Point]bool{}
	for c := range r.plot.Censuses {
		for i, row := range r.rowsOf[c] {
			at := r.plot.Censuses[c].Trees[i].Position()
			if elevation, ok := r.take(&z, row, lowestGround, highestGround); ok && !seen[at] {
				spots, rows, seen[at] = append(spots, sphere.Vec{X: at.X, Y: at.Y, Z: elevation - r.options.ZAbove}), append(rows, row), true
			}
		}
	}
	if len(spots) == 0 || r.err != nil {
		return nil, r.err
	}
	if !slices.ContainsFunc(spots, func(spot sphere.Vec) bool { return spot.Z != spots[0].Z }) {
		return plot.FlatTerrain(tidy(spots[0].Z)), nil
	}
	r.note("the ground was shaped from %s, taken as %g m above it (--z-above-ground)", z.name, r.options.ZAbove)
	return r.scatteredTerrain(ctx, spots, func(i int) {
		r.problem(r.line(rows[i]), "%s, far from its neighbours', and was not used for the ground", r.describe(&z, rows[i]))
	})
}

// scatteredTerrain returns a grid through spot heights, and reports those that are plainly wrong.
func (r *Report) scatteredTerrain(ctx context.Context, spots []sphere.Vec, report func(i int)) (*plot.Terrain, error) {
	const enough = 250_000 // about what the largest grid can show
	stride := len(spots)/enough + 1
	spots = everyNth(spots, stride)
	misses, err := plot.NewSurface(spots).Misses(ctx)
	if err != nil {
		return nil, err
	}
	limit, common := max(2, 8*quantile(misses, 0.5)), quantile(misses, 0.9)
	rough := common > limit && len(spots) > 200
	var sound []sphere.Vec
	for i, miss := range misses {
		if miss <= limit {
			sound = append(sound, spots[i])
		} else if !rough || miss > 4*common {
			report(i * stride)
		}
	}
	surface := plot.NewSurface(sound)
	if rough {
		r.note("%d of %d elevations are over %.0f m from their neighbours', so the ground was smoothed; --terrain gives a better one", len(spots)-len(sound), len(spots), limit)
		surface = surface.Smoothed()
	}
	step := math.Exp2(math.Round(math.Log2(max(surface.Spacing()/2, 0.5))))
	box := surface.Bounds().ExpandedByMargin(4 * step)
	return plot.SampleTerrain(ctx, box.AddPoint(plot.Point{X: math.Floor(box.X.Lo), Y: math.Floor(box.Y.Lo)}), step, surface.Elevation)
}

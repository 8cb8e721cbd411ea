package plotfile

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"plotsphere/scene/plot"
)

// frame gives the plot its origin, boundary and place on the map, and makes the trees' positions local.
func (r *treeReading) frame() error {
	p := r.plot
	points := r.standingPlaces()
	if len(r.options.Boundary) > 0 {
		r.stated.boundary = r.options.Boundary
	}
	bounded := len(r.stated.boundary) > 0 && plot.PolygonArea(polygon(r.stated.boundary)) > 0
	stand := withoutStrays(points)
	p.Origin = localOrigin(stand)
	if bounded {
		p.Boundary = polygon(r.stated.boundary)
	} else {
		p.Boundary = plot.Hull(slices.DeleteFunc(points, func(at plot.Point) bool { return !stand.ContainsPoint(at) }))
	}
	for i, corner := range p.Boundary {
		p.Boundary[i] = tidyPoint(p.Local(corner))
	}
	if bounded && !plot.Bounds(p.Boundary).ContainsPoint(p.Local(stand.Center())) && !stand.ContainsPoint(p.Table(plot.Bounds(p.Boundary).Center())) {
		return errors.New("the boundary lies away from the trees; give --boundary in metres and in the table's coordinates")
	}
	p.MinDiameterCM = math.Inf(1)
	for c := range p.Censuses {
		r.localise(c, stand, bounded)
	}
	p.MinDiameterCM = cmp.Or(r.options.MinDiameterCM, p.MinDiameterCM)
	p.Area = r.sampledArea(stand, bounded)
	r.linkToMap()
	return nil
}

// sampledArea returns the square metres that were sampled, or 0 for all within the boundary.
func (r *treeReading) sampledArea(stand plot.Box, bounded bool) float64 {
	switch {
	case r.options.AreaHa > 0 || len(r.options.Boundary) > 0:
		return r.options.AreaHa * 10_000
	case r.stated.area > 0 || bounded || r.earlier != nil || r.Columns[Expansion] != "":
		return r.stated.area
	}
	if count, radius := r.circles(stand); count > 0 {
		area := float64(count) * math.Pi * radius * radius
		r.note("figures a hectare are for the %.3g ha within %g m of a centre, the farthest tree's distance (--area gives the true area)", area/10_000, radius)
		return area
	}
	r.note("figures a hectare are for the hull of the trees, %.3g ha (--boundary or --area gives the true area)", r.plot.SampledArea()/10_000)
	return 0
}

func tidyPoint(p plot.Point) plot.Point { return plot.Point{X: tidy(p.X), Y: tidy(p.Y)} }

// standingPlaces returns the position of every row that gave a tree.
func (r *treeReading) standingPlaces() []plot.Point {
	points := make([]plot.Point, 0, len(r.placing.points))
	seen := make([]bool, len(r.placing.points))
	for _, rows := range r.rowsOf {
		for _, row := range rows {
			if !seen[row] {
				points, seen[row] = append(points, r.placing.points[row]), true
			}
		}
	}
	return points
}

// localOrigin returns (0, 0) for a plot near it, and else a round point south-west of the trees,
// since renderers and exports hold positions in single precision.
func localOrigin(stand plot.Box) plot.Point {
	if centre := stand.Center(); max(math.Abs(centre.X), math.Abs(centre.Y)) < 5000 {
		return plot.Point{}
	}
	return plot.Point{X: math.Floor(stand.X.Lo/100) * 100, Y: math.Floor(stand.Y.Lo/100) * 100}
}

// withoutStrays returns the box of the points, less the few that a wide gap parts from the rest.
func withoutStrays(points []plot.Point) plot.Box {
	box := plot.Bounds(points)
	if len(points) < 5 {
		return box
	}
	middle := core(points)
	if len(points) < 20 { // too few for percentiles to leave anything out
		xs, ys := make([]float64, len(points)), make([]float64, len(points))
		for i, p := range points {
			xs[i], ys[i] = p.X, p.Y
		}
		middle = plot.Bounds([]plot.Point{{X: quantile(xs, 0.2), Y: quantile(ys, 0.2)}, {X: quantile(xs, 0.8), Y: quantile(ys, 0.8)}})
		middle = middle.Expanded(middle.Size().Mul(0.25))
	}
	gap := max(8, 2.5*math.Sqrt(boxArea(middle)/float64(len(points))), 2.5*middle.Size().Norm()/float64(len(points)))
	reach := func(along func(plot.Point) float64, from float64) float64 {
		var beyond []float64
		for _, p := range points {
			if along(p) > from {
				beyond = append(beyond, along(p))
			}
		}
		slices.Sort(beyond)
		for i, next := range beyond {
			if next-from > gap && len(beyond)-i <= max(1, len(points)/50) {
				break
			}
			from = next
		}
		return from
	}
	box.X.Hi = min(box.X.Hi, reach(func(p plot.Point) float64 { return p.X }, middle.X.Hi))
	box.Y.Hi = min(box.Y.Hi, reach(func(p plot.Point) float64 { return p.Y }, middle.Y.Hi))
	box.X.Lo = max(box.X.Lo, -reach(func(p plot.Point) float64 { return -p.X }, -middle.X.Lo))
	box.Y.Lo = max(box.Y.Lo, -reach(func(p plot.Point) float64 { return -p.Y }, -middle.Y.Lo))
	return box
}

// localise moves a census to the plot's origin, and lists the trees outside the plot.
// One that is kilometres off has a wrong coordinate, and is left out.
func (r *treeReading) localise(c int, stand plot.Box, bounded bool) {
	p := r.plot
	trees, rows := p.Censuses[c].Trees, r.rowsOf[c]
	lost := max(1000, 10*stand.Size().Norm())
	kept := 0
	for i := range trees {
		t := &trees[i]
		stray := !stand.ContainsPoint(t.Position())
		at := tidyPoint(p.Local(t.Position()))
		t.X, t.Y = at.X, at.Y
		if bounded || stray {
			if outside := p.Outside(at); stray && outside > lost && len(trees) > 1 {
				r.problem(r.line(rows[i]), "left out: tree %s lies %.1f km outside the plot", t.ID, outside/1000)
				continue
			} else if outside > 1 {
				r.problem(r.line(rows[i]), "tree %s stands %.0f m outside the plot", t.ID, outside)
			}
		}
		p.MinDiameterCM = min(p.MinDiameterCM, t.DiameterCM)
		trees[kept], rows[kept] = *t, rows[i]
		kept++
	}
	p.Censuses[c].Trees, r.rowsOf[c] = trees[:kept], rows[:kept]
}

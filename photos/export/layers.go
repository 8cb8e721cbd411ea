package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"plotsphere/photos"
	"plotsphere/photos/check"
	"plotsphere/photos/export/geopackage"
	"plotsphere/photos/tabular"
	"plotsphere/photos/view"
	"plotsphere/scene/plot"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// system returns the EPSG code of the layers, and the way there from the plot's own coordinates.
func (s source) system() (code int, place func(plot.Point) plot.Point, err error) {
	p := s.Forest.Plot
	if s.CRS == "" {
		return geopackage.Local, p.Table, nil
	}
	switch code, err = strconv.Atoi(strings.TrimPrefix(strings.ToUpper(strings.TrimSpace(s.CRS)), "EPSG:")); {
	case err != nil || code < 1024 || code > 999_999:
		return 0, nil, fmt.Errorf("%q is not a coordinate system; give its code, such as EPSG:25832", s.CRS)
	case code >= 4000 && code < 4400 && code != 4037 && code != 4038:
		return 0, nil, fmt.Errorf("EPSG:%d is in degrees, and a plot is in metres; give the map grid that the trees were surveyed in", code)
	case p.MapOrigin == nil:
		return 0, nil, errors.New("the plot's place on the map is not known, as its table has no usable eastings and northings; leave the coordinate system out")
	case p.Origin != plot.Point{}: // the table is in map coordinates itself
		return code, p.Table, nil
	}
	return code, p.ToMap, nil
}

func (s source) planLayers(path string) (*Job, error) {
	system, place, err := s.system()
	return oneFile(path, func(ctx context.Context, w io.Writer, progress work.Progress) error {
		progress.Report("Writing the layers", 0)
		layers, err := s.layers(ctx)
		if err != nil {
			return err
		}
		for i, layer := range layers {
			if layers[i].Style, err = styleOf(layer.Name); err != nil {
				return err
			}
			for _, shape := range layer.Shapes {
				for corner := range shape {
					shape[corner] = place(shape[corner])
				}
			}
		}
		return geopackage.Write(ctx, w, system, layers)
	}), err
}

// layers returns the layers that have something in them, in the plot's own coordinates. QGIS lays the first on top.
func (s source) layers(ctx context.Context) ([]geopackage.Layer, error) {
	p, verdicts := s.Forest.Plot, s.Verdicts()
	tables, err := s.Tables(ctx, "poses", "proposals", "measurements", "trees")
	if err != nil {
		return nil, err
	}
	var layers []geopackage.Layer
	for _, table := range tables {
		layers = append(layers, s.points(table))
	}
	if len(verdicts.Cases) > 0 {
		layers = slices.Insert(layers, 1, s.verdictLayer(verdicts))
	}
	var rays, arrows []stroke
	for _, c := range verdicts.Cases {
		seen := cmp.Or(c.Measured, &photos.Measured{Stem: c.Stem}).Local(p)
		for _, id := range c.SeenFrom {
			if point, visit := s.Document.Visit(id); visit != nil {
				rays = append(rays, stroke{c, point.Name, visit.Pose.Local(p), seen})
			}
		}
		if c.Final() == check.Displaced && c.Proposal() != nil {
			arrows = append(arrows, stroke{c, "", c.Stem.Local(p), seen})
		}
	}
	name := tabular.Words("name", "of the plot", func(name string) string { return name })
	boundary := tabular.Of("boundary", []tabular.Field[string]{name}, []string{cmp.Or(s.Document.Name, p.Name)})
	layers = append(layers, lines("displacements", arrows), lines("rays", rays, tabular.Words("point", "that sees it", func(s stroke) string { return s.point })),
		geopackage.Layer{Table: boundary, Kind: geopackage.Polygon, Shapes: [][]plot.Point{slices.Clone(p.Boundary)}})
	return slices.DeleteFunc(layers, func(l geopackage.Layer) bool { return len(l.Rows) == 0 }), nil
}

// verdictLayer has each tree where it is mapped, and each unmapped stem where it was found, unless a person has rejected it.
func (s source) verdictLayer(verdicts *photos.Verdicts) geopackage.Layer {
	table := verdicts.Table()
	layer := geopackage.Layer{Table: tabular.Table{Name: table.Name, Columns: table.Columns}, Kind: geopackage.Point}
	for i, c := range verdicts.All() {
		if view.Shown(c) {
			layer.Rows, layer.Shapes = append(layer.Rows, table.Rows[i]), append(layer.Shapes, []plot.Point{c.Stem.Local(s.Forest.Plot)})
		}
	}
	return layer
}

// points returns the rows of a table that have a place.
func (s source) points(table tabular.Table) geopackage.Layer {
	layer := geopackage.Layer{Table: tabular.Table{Name: table.Name, Columns: table.Columns}, Kind: geopackage.Point}
	for i, place := range table.Only("x_m", "y_m").Rows {
		x, placed := place[0].Value()
		if y, _ := place[1].Value(); placed {
			layer.Rows, layer.Shapes = append(layer.Rows, table.Rows[i]), append(layer.Shapes, []plot.Point{s.Forest.Plot.Local(plot.Point{X: x, Y: y})})
		}
	}
	return layer
}

// stroke is a line to where the photos place a tree.
type stroke struct {
	*photos.Case
	point    string
	from, to plot.Point
}

func lines(name string, strokes []stroke, first ...tabular.Field[stroke]) geopackage.Layer {
	way := func(s stroke) sphere.Vec { return sphere.Vec{X: s.to.X - s.from.X, Y: s.to.Y - s.from.Y} }
	layer := geopackage.Layer{Kind: geopackage.Line, Table: tabular.Of(name, append(first,
		tabular.Words("id", "of the tree", func(s stroke) string { return s.Name }),
		tabular.Words("verdict", "on the tree", func(s stroke) string { return string(s.Final()) }),
		tabular.Numbers("bearing_deg", "deg", "clockwise from the plot's north", 2, func(s stroke) float64 { return sphere.Bearing(sphere.Azimuth(way(s))).Degrees() }),
		tabular.Numbers("length_m", "m", "level", 2, func(s stroke) float64 { return way(s).Norm() }),
	), strokes)}
	for _, s := range strokes {
		layer.Shapes = append(layer.Shapes, []plot.Point{s.from, s.to})
	}
	return layer
}

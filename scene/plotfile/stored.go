package plotfile

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"plotsphere/scene/plot"
	"plotsphere/sphere"
)

// Description is all of a plot but its trees and terrain. A project stores the three, and
// Restore reads them without guessing, so that a stored plot never changes its meaning.
type Description struct {
	Name           string       `json:"name,omitempty"`
	Origin         [2]float64   `json:"origin_m"`
	Boundary       [][2]float64 `json:"boundary_m"` // local
	Censuses       []string     `json:"censuses"`
	Chosen         string       `json:"census,omitempty"` // the one to work with, if not the latest
	Area           float64      `json:"area_m2,omitempty"`
	MinDiameterCM  float64      `json:"min_dbh_cm"`
	AxisBearingDeg float64      `json:"axis_bearing_deg,omitempty"`
	MapOrigin      *[2]float64  `json:"map_origin_m,omitempty"`
}

// Describe returns the description of a plot.
func Describe(p *plot.Plot) Description {
	d := Description{
		Name: p.Name, Origin: pair(p.Origin), Censuses: p.Labels(), Chosen: p.Chosen,
		Area: p.Area, MinDiameterCM: p.MinDiameterCM, AxisBearingDeg: tidy(p.AxisBearing.Degrees()),
	}
	for _, corner := range p.Boundary {
		d.Boundary = append(d.Boundary, pair(corner))
	}
	if p.MapOrigin != nil {
		d.MapOrigin = new(pair(*p.MapOrigin))
	}
	return d
}

func pair(p plot.Point) [2]float64  { return [2]float64{p.X, p.Y} }
func point(p [2]float64) plot.Point { return plot.Point{X: p[0], Y: p[1]} }

// WriteTrees writes every census as one tidy table, with local positions.
func WriteTrees(w io.Writer, p *plot.Plot) error {
	out := csv.NewWriter(w) // it keeps its first error for the end
	_ = out.Write(tidyHeader)
	var row []string
	for _, census := range p.Censuses {
		for i := range census.Trees {
			row = tidyRow(row[:0], &census.Trees[i], census.Label)
			_ = out.Write(row)
		}
	}
	out.Flush()
	return out.Error()
}

// Restore rebuilds a plot from what Describe, WriteTrees and WriteTerrain gave.
func Restore(d Description, trees, terrain io.Reader) (*plot.Plot, error) {
	if len(d.Censuses) == 0 {
		return nil, errors.New("the plot has no census")
	}
	if d.Chosen != "" && !slices.Contains(d.Censuses, d.Chosen) {
		return nil, fmt.Errorf("the plot has no census %q", d.Chosen)
	}
	p := &plot.Plot{
		Name: d.Name, Origin: point(d.Origin), Chosen: d.Chosen,
		Area: d.Area, MinDiameterCM: d.MinDiameterCM, AxisBearing: sphere.Degrees(d.AxisBearingDeg),
	}
	for _, corner := range d.Boundary {
		p.Boundary = append(p.Boundary, point(corner))
	}
	if d.MapOrigin != nil {
		p.MapOrigin = new(point(*d.MapOrigin))
	}
	for _, label := range d.Censuses {
		p.Censuses = append(p.Censuses, plot.Census{Label: label})
	}
	if err := restoreTrees(p, trees); err != nil {
		return nil, fmt.Errorf("the stored trees are damaged: %w", err)
	}
	grid, err := io.ReadAll(terrain)
	if err == nil {
		p.Terrain, err = parseGrid(string(grid))
	}
	if err == nil && slices.ContainsFunc(p.Terrain.Z, math.IsNaN) {
		err = errors.New("it has gaps")
	}
	if err != nil {
		return nil, fmt.Errorf("the stored terrain is damaged: %w", err)
	}
	return p, nil
}

func restoreTrees(p *plot.Plot, r io.Reader) error {
	in := csv.NewReader(r)
	in.ReuseRecord = true
	if header, err := in.Read(); err != nil || !slices.Equal(header, tidyHeader) {
		return errors.New("line 1 is not the header that Plotsphere writes")
	}
	labels := p.Labels()
	for range MaxTrees + 1 {
		row, err := in.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		tree, err := parseTidyRow(row)
		census := slices.Index(labels, fromInert(row[len(row)-1]))
		if census < 0 {
			err = fmt.Errorf("the plot has no census %q", row[len(row)-1])
		}
		if err != nil {
			line, _ := in.FieldPos(0)
			return fmt.Errorf("line %d: %w", line, err)
		}
		p.Censuses[census].Trees = append(p.Censuses[census].Trees, tree)
	}
	return errTooManyTrees
}

func parseTidyRow(row []string) (plot.Tree, error) {
	t := plot.Tree{ID: fromInert(row[0]), Species: fromInert(row[1]), Estimated: parseEstimated(row[17])}
	if err := errors.Join(t.Form.UnmarshalText([]byte(row[2])), t.Status.UnmarshalText([]byte(row[3]))); err != nil {
		return t, err
	}
	var lean, leanAzimuth float64
	for i, field := range [...]*float64{&t.X, &t.Y, &t.DiameterCM, &t.DiameterHeight, &t.Height, &t.CrownBase,
		&t.CrownRadii[0], &t.CrownRadii[1], &t.CrownRadii[2], &t.CrownRadii[3], &lean, &leanAzimuth, &t.Expansion} {
		cell := row[4+i]
		if cell == "" && field == &t.Expansion {
			continue
		}
		low, high := -1e12, 1e12 // no table gives more, in any unit
		switch field {
		case &t.DiameterCM, &t.Height, &t.Expansion:
			low = 1e-6
		case &t.DiameterHeight:
			low, high = 0, 1000 // the taper is exponential in it
		}
		value, err := strconv.ParseFloat(cell, 64)
		if err != nil || !(value >= low && value <= high) {
			return t, fmt.Errorf("%s cannot be %q", tidyHeader[4+i], cell)
		}
		*field = value
	}
	t.Lean, t.LeanAzimuth = sphere.Degrees(lean), sphere.Degrees(leanAzimuth)
	return t, nil
}

func finite(value float64) bool { return !math.IsNaN(value) && !math.IsInf(value, 0) }

package plotfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"plotsphere/scene/plot"
)

// WriteTerrain writes the terrain as an ESRI ASCII grid in local coordinates.
func WriteTerrain(w io.Writer, t *plot.Terrain) error {
	out := bufio.NewWriter(w) // it keeps its first error for the end
	fmt.Fprintf(out, "ncols %d\nnrows %d\nxllcenter %s\nyllcenter %s\ncellsize %s\n",
		t.Columns, t.Rows, formatNumber(t.Corner.X), formatNumber(t.Corner.Y), formatNumber(t.Step))
	var line []byte
	for row := t.Rows - 1; row >= 0; row-- {
		line = line[:0]
		for _, z := range t.Z[row*t.Columns:][:t.Columns] {
			line = append(strconv.AppendFloat(line, z, 'f', -1, 64), ' ')
		}
		line[len(line)-1] = '\n'
		_, _ = out.Write(line)
	}
	return out.Flush()
}

var gridKeys = []string{"ncols", "nrows", "xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy", "nodata_value"}

// isGrid reports whether a text starts as an ESRI ASCII grid does.
func isGrid(text string) bool {
	for first := range strings.FieldsSeq(text) {
		return slices.Contains(gridKeys, strings.ToLower(first))
	}
	return false
}

// parseGrid reads an ESRI ASCII grid. Its cells become nodes, and cells without data NaN.
func parseGrid(text string) (*plot.Terrain, error) {
	header := map[string]float64{}
	var key string
	var z []float64
	for field := range strings.FieldsSeq(text) {
		if z == nil && key == "" && slices.Contains(gridKeys, strings.ToLower(field)) {
			key = strings.ToLower(field)
			continue
		}
		value, err := strconv.ParseFloat(strings.Replace(field, ",", ".", 1), 64)
		switch {
		case err != nil:
			return nil, fmt.Errorf("%q in the grid is not a number", field)
		case key != "":
			header[key], key = value, ""
		default:
			z = append(z, value)
		}
	}
	t, err := gridFrame(header)
	if err != nil {
		return nil, err
	}
	if len(z) != t.Columns*t.Rows {
		return nil, fmt.Errorf("the grid should have %d by %d values but has %d", t.Columns, t.Rows, len(z))
	}
	noData, stated := header["nodata_value"]
	for i, value := range z {
		if !finite(value) || stated && value == noData || value <= -9999 {
			z[i] = math.NaN()
		}
	}
	slices.Reverse(z) // the file runs from north to south
	for row := range slices.Chunk(z, t.Columns) {
		slices.Reverse(row)
	}
	t.Z = z
	return t, nil
}

// gridFrame returns the size and place of a grid, without its elevations.
func gridFrame(header map[string]float64) (*plot.Terrain, error) {
	step, square := header["cellsize"]
	if !square {
		step = header["dx"]
		if math.Abs(step-header["dy"]) > 1e-6*step {
			return nil, errors.New("the grid's cells are not square")
		}
	}
	columns, rows := header["ncols"], header["nrows"]
	if sized := min(columns, rows) >= 2 && max(columns, rows) < math.MaxInt32 && step > 0 && finite(step); !sized {
		return nil, errors.New("the grid needs ncols and nrows of at least 2, and a cellsize")
	}
	var corner [2]float64
	for i, axis := range []string{"x", "y"} {
		if centre, ok := header[axis+"llcenter"]; ok && finite(centre) {
			corner[i] = centre
		} else if edge, ok := header[axis+"llcorner"]; ok && finite(edge) {
			corner[i] = edge + step/2
		} else {
			return nil, fmt.Errorf("the grid has no %sllcorner", axis)
		}
	}
	return &plot.Terrain{Corner: point(corner), Step: step, Columns: int(columns), Rows: int(rows)}, nil
}

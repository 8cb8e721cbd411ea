package plotfile

import (
	"context"
	"errors"
	"fmt"

	"plotsphere/scene/plot"
	"plotsphere/sphere/work"
)

// Import is a plot as read from its owner's files.
type Import struct {
	Report
	Plot   *plot.Plot
	Census *plot.Census // the chosen one, in Plot
	Plots  []string     // the names of all plots in the table
}

// Read reads one plot, with all its censuses, from a tree table and an optional terrain file.
// With an error it returns no Plot, but still the sheets, plots and columns that it had found.
func Read(ctx context.Context, treesPath, terrainPath string, options Options, progress work.Progress) (*Import, error) {
	result := &Import{}
	if err := options.check(); err != nil {
		return result, err
	}
	r := &treeReading{reading: newReading(&treeTable, &result.Report, &options, options.Columns, options.Units), plot: &plot.Plot{}}
	defer r.finish()
	steps := []struct {
		stage string
		do    func() error
	}{
		{"Reading the table", func() error { return r.open(ctx, treesPath) }},
		{"Reading the table", func() error {
			r.readPreamble()
			r.recogniseLayout()
			defer func() { result.Plots = r.plots }()
			return r.choosePlot()
		}},
		{"Placing the trees", r.place},
		{"Sorting the censuses", r.splitCensuses},
		{"Sorting the censuses", r.identify},
		{"Measuring the trees", r.buildCensuses},
		{"Measuring the trees", r.checkSizes},
		{"Measuring the trees", r.frame},
	}
	for i, step := range steps {
		progress.Report(step.stage, float64(i)/float64(len(steps)+1))
		err := step.do()
		for _, err := range []error{ctx.Err(), r.err, err} {
			if err != nil {
				return result, inFile(treesPath, err)
			}
		}
	}
	census, err := r.plot.Census(options.Census)
	if err != nil {
		return result, inFile(treesPath, err)
	}
	progress.Report("Shaping the terrain", float64(len(steps))/float64(len(steps)+1))
	if terrainPath == "" {
		err = inFile(treesPath, r.terrainFromTable(ctx))
	} else {
		err = inFile(terrainPath, r.terrainFromFile(ctx, terrainPath))
	}
	if err != nil {
		return result, err
	}
	r.estimate(census)
	result.Plot, result.Census = r.plot, census
	return result, nil
}

// treeReading is a tree table in the course of being read. Its slices have an entry for each row.
type treeReading struct {
	*reading
	plot  *plot.Plot
	plots []string

	placing *placing
	visits  []visit
	ids     []string
	rowsOf  [][]int // for each census, the row of each tree
}

// estimate fills in the sizes that the table lacks, and says how many it filled in a census.
func (r *treeReading) estimate(reported *plot.Census) {
	for i := range r.plot.Censuses {
		r.plot.Censuses[i].EstimateSizes()
	}
	var heights, crowns int
	for i := range reported.Trees {
		if e := reported.Trees[i].Estimated; e.Height {
			heights++
		}
		if e := reported.Trees[i].Estimated; e.CrownBase || e.CrownRadii {
			crowns++
		}
	}
	if heights+crowns > 0 {
		r.note("of %d trees, %d have an estimated height and %d an estimated crown", len(reported.Trees), heights, crowns)
	}
}

// noTrees explains why no row gave a tree.
func (r *treeReading) noTrees() error {
	if len(r.Problems) == 0 {
		return errors.New("no row has both a position and a diameter above 0")
	}
	first := r.Problems[0]
	return fmt.Errorf("no row has both a position and a diameter above 0 (line %d, %s); if the wrong column was taken, name the right one with --column", first.Line, first.Message)
}

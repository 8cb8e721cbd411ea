package plotfile

import (
	"cmp"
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
	Census *plot.Census           // the chosen one, in Plot
	Plots  []string               // the names of all plots in the table
	Codes  map[string]plot.Status // how codes of status were read, where that was a guess
}

// Read reads one plot, with all its censuses, from a tree table and an optional terrain file.
// With an error it returns no Plot, but still the sheets, plots and columns that it had found.
func Read(ctx context.Context, treesPath, terrainPath string, options Options, progress work.Progress) (*Import, error) {
	result := &Import{}
	r := newTreeReading(&treeTable, result, options)
	defer r.finish()
	census, err := r.readTrees(ctx, treesPath, progress.Span(0, 0.8))
	if err != nil {
		return result, err
	}
	if census != r.plot.Latest() {
		r.plot.Chosen = census.Label
	}
	progress.Report("Shaping the terrain", 0.8)
	if terrainPath == "" {
		err = inFile(treesPath, r.terrainFromTable(ctx))
	} else {
		err = inFile(terrainPath, r.terrainFromFile(ctx, terrainPath))
	}
	if err == nil {
		result.Plot, result.Census = r.plot, census
	}
	return result, err
}

// readTrees reads all of the plot but its terrain, and returns the chosen census.
func (r *treeReading) readTrees(ctx context.Context, path string, progress work.Progress) (*plot.Census, error) {
	if err := r.options.check(); err != nil {
		return nil, err
	}
	steps := []func() error{
		func() error { return r.open(ctx, path) },
		func() error { r.recogniseLayout(); return r.choosePlot() },
		r.place, r.splitCensuses, r.identify, r.buildCensuses, r.checkSizes, r.frame,
	}
	for i, step := range steps {
		progress.Report("Reading the trees", float64(i)/float64(len(steps)))
		err := step()
		if err = cmp.Or(ctx.Err(), r.err, err); err != nil {
			r.reportGuesses()
			return nil, inFile(path, err)
		}
	}
	census, err := r.plot.Census(r.options.Census)
	if err != nil {
		return nil, inFile(path, err)
	}
	r.estimate(census)
	r.noteUnread()
	return census, nil
}

// treeReading is a tree table in the course of being read. Its slices have an entry for each row.
type treeReading struct {
	*reading
	result  *Import
	plot    *plot.Plot
	earlier *plot.Plot // that the table adds a census to; nil for a new plot

	placing *placing
	visits  []visit
	ids     []string
	rowsOf  [][]int // for each census, the row of each tree
}

func newTreeReading(k *kind, result *Import, options Options) *treeReading {
	result.Codes = map[string]plot.Status{}
	r := &treeReading{reading: newReading(k, &result.Report, new(options.withRememberedCodes())), result: result, plot: &plot.Plot{}}
	if options.Remembered != nil {
		r.remembered = *options.Remembered
	}
	return r
}

// estimate fills in the sizes that the table lacks, and says how many it filled in a census.
func (r *treeReading) estimate(reported *plot.Census) {
	for i := range r.plot.Censuses {
		r.plot.EstimateSizes(i)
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
	switch trees := len(reported.Trees); {
	case heights > 0:
		r.note("the height of %d of %d trees is estimated, and the crown of %d", heights, trees, crowns)
	case crowns > 0:
		r.note("the crown of %d of %d trees is estimated", crowns, trees)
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

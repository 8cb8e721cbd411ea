package ui

import (
	"context"

	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile"
	"plotsphere/sphere/work"
)

// readTrees reads a tree table and its optional terrain, and passes the plot on if the user accepts it.
func (w *Window) readTrees(path, terrain string, accept func(*plot.Plot, plotfile.Options)) {
	w.jobs.run("Reading the trees", func(ctx context.Context, progress work.Progress) (func(), error) {
		read, err := plotfile.Read(ctx, path, terrain, plotfile.Options{}, progress)
		return func() {
			accept(read.Plot, plotfile.Options{})
			w.warn(read.Warnings())
		}, err
	})
}

// importTrees gives the open project the trees of a table.
func (w *Window) importTrees(path string) {
	project, replaced := w.project, w.doc.Stand
	w.readTrees(path, "", func(stand *plot.Plot, options plotfile.Options) {
		w.jobs.run("Storing the trees", func(context.Context, work.Progress) (func(), error) {
			edit, err := project.StoreStand("import the trees", replaced, stand, options)
			return func() { w.apply(edit) }, err
		})
	})
}

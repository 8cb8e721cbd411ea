package photos

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"

	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile"
	"plotsphere/sphere/safefile"
)

// Stand is the project's plot as the document holds it. It is replaced as a whole, never changed.
type Stand struct {
	Trees   string `json:"trees"`
	Terrain string `json:"terrain"`
	Rows    int    `json:"rows,omitempty"` // of Trees, so that a copy that was cut short is noticed
	plotfile.Description
	Import plotfile.Options `json:"import,omitzero"` // how the last table was read, to offer again

	plot *plot.Plot
}

// bareGround is the plot of a project that has no tree table yet.
var bareGround = &plot.Plot{
	Boundary: plot.Corners(plot.Bounds([]plot.Point{{}, {X: 50, Y: 50}})),
	Censuses: []plot.Census{{}},
	Terrain:  plot.FlatTerrain(0),
}

// Plot returns the trees and terrain, which the caller must not change. Without a stand it is level, bare ground.
func (d *Document) Plot() *plot.Plot {
	if d.Stand == nil {
		return bareGround
	}
	return d.Stand.plot
}

// Forest places a census, or the latest for an empty label.
func (d *Document) Forest(label string) (*scene.Forest, error) {
	census, err := d.Plot().Census(label)
	if err != nil {
		return nil, err
	}
	return scene.New(d.Plot(), census), nil
}

// FindTree returns the index in a census of the tree with an id. As with a point's name, 12.0 may stand for 12.
func FindTree(census *plot.Census, id string) (int, error) {
	find := func(id string) int {
		return slices.IndexFunc(census.Trees, func(t plot.Tree) bool { return t.ID == id })
	}
	index := find(id)
	if whole := wholeNumber(id); index < 0 && whole != id {
		index = find(whole)
	}
	if index < 0 {
		return index, fmt.Errorf("the census has no tree %q; give its id as the tidy table has it, with any leading zeros", id)
	}
	return index, nil
}

// treeIndex finds some trees by their ids. Indexing all of a large census would hold up the window.
func treeIndex(census *plot.Census, wanted map[string]bool) map[string]int {
	index := make(map[string]int, len(wanted))
	for i := range census.Trees {
		if id := census.Trees[i].ID; wanted[id] {
			index[id] = i
		}
	}
	return index
}

// StoreStand writes a plot's files into the folder, and returns the edit that makes it the project's plot.
// The edit fails if the project's stand is no longer the one that this replaces, which may be nil.
func (p *Project) StoreStand(name string, replaces *Stand, stand *plot.Plot, options plotfile.Options) (Edit, error) {
	var trees, terrain bytes.Buffer
	if err := errors.Join(plotfile.WriteTrees(&trees, stand), plotfile.WriteTerrain(&terrain, stand.Terrain)); err != nil {
		return Edit{}, err
	}
	stored := &Stand{Rows: rowsOf(stand), Description: plotfile.Describe(stand), Import: options, plot: stand}
	var err error
	if stored.Trees, err = p.store("plot", "trees.csv", trees.Bytes()); err != nil {
		return Edit{}, err
	}
	if stored.Terrain, err = p.store("plot", "terrain.asc", terrain.Bytes()); err != nil {
		return Edit{}, err
	}
	return Edit{Name: name, Change: func(d *Document) error {
		if d.Stand != replaces {
			return errors.New("the plot was changed in the meantime; try again")
		}
		d.Stand = stored
		return nil
	}}, nil
}

func (p *Project) restoreStand(stand *Stand) (err error) {
	var files [2]*os.File
	for i, relative := range []string{stand.Trees, stand.Terrain} {
		if files[i], err = os.Open(p.Path(relative)); err != nil {
			return fmt.Errorf("cannot read the project's %s: %w; restore it from a copy", p.Path(relative), safefile.Cause(err))
		}
		defer files[i].Close()
	}
	if stand.plot, err = plotfile.Restore(stand.Description, files[0], files[1]); err != nil {
		return fmt.Errorf("cannot read the plot in %s: %w", p.Dir, err)
	}
	if rows := rowsOf(stand.plot); rows < stand.Rows {
		return fmt.Errorf("%s is cut short, with %d of its %d rows; restore it from a copy", p.Path(stand.Trees), rows, stand.Rows)
	}
	return nil
}

func rowsOf(stand *plot.Plot) (rows int) {
	for _, census := range stand.Censuses {
		rows += len(census.Trees)
	}
	return rows
}

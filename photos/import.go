package photos

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile"
	"plotsphere/scene/species"
	"plotsphere/sphere/work"
)

// TreeImport is a tree table on its way into a project.
type TreeImport struct {
	Table, Terrain string // paths; Terrain may be empty
	Options        plotfile.Options
	Into           *Stand // the project's stand; nil if it has none
	Replace        bool   // the table takes the place of all the stand's censuses, and is not added to them
}

// Adds reports whether the table's censuses join a stand.
func (t *TreeImport) Adds() bool { return t.Into != nil && !t.Replace }

func (t *TreeImport) options() plotfile.Options {
	options := t.Options
	if t.Into != nil {
		options.Remembered = &t.Into.Import
	}
	return options
}

// Read returns the plot as the project would have it. With an error it still says what it found in the table.
func (t *TreeImport) Read(ctx context.Context, progress work.Progress) (*plotfile.Import, error) {
	o := t.options()
	if t.Adds() {
		if t.Terrain != "" || o.Boundary != nil || o.AreaHa != 0 || o.MinDiameterCM != 0 || o.SlopeDeg != 0 || o.AxisBearingDeg != nil {
			return &plotfile.Import{}, errors.New("a census that is added keeps the plot's terrain, boundary, area, threshold and axes; to change them, import all censuses again with --replace")
		}
		return plotfile.ReadCensus(ctx, t.Table, t.Into.plot, o, progress)
	}
	read, err := plotfile.Read(ctx, t.Table, t.Terrain, o, progress)
	if err == nil && t.Into != nil && t.Terrain == "" && keepTerrain(t.Into.plot, read.Plot) {
		read.Notes = append(read.Notes, "the table gives no terrain, so the project's is kept")
	}
	return read, err
}

// keepTerrain gives a plot with no terrain of its own that of the plot it replaces, if that reaches under it.
func keepTerrain(was, is *plot.Plot) bool {
	ground := *was.Terrain
	ground.Corner = is.Local(was.Table(ground.Corner))
	given := func(z float64) bool { return z != 0 }
	if slices.ContainsFunc(is.Terrain.Z, given) || !slices.ContainsFunc(ground.Z, given) || !ground.Bounds().Intersects(plot.Bounds(is.Boundary)) {
		return false
	}
	is.Terrain = &ground
	return true
}

// StoreImport returns the edit that makes the plot that Read gave the project's, and remembers how it was read.
func (p *Project) StoreImport(t TreeImport, read *plot.Plot) (Edit, error) {
	options := t.options().Merged()
	if !t.Adds() {
		return p.StoreStand("import the trees", t.Into, read, options)
	}
	kept := t.Into.Import // all that is not about this table alone
	kept.Columns, kept.Units, kept.Forms, kept.Statuses = options.Columns, options.Units, options.Forms, options.Statuses
	edit, err := p.StoreStand("add a census", t.Into, read, kept)
	return Together(edit.Name, edit, Edit{Change: func(d *Document) error {
		if scenario, unnamed := d.Scenarios[""]; unnamed { // its census has just been given a name
			d.Scenarios[plotfile.FirstLabel] = scenario
			delete(d.Scenarios, "")
		}
		return nil
	}}), err
}

// StrandedPoints warns of the photo points that a new plot would leave far outside, as a table in other coordinates does.
func (d *Document) StrandedPoints(in *plot.Plot) (warnings []string) {
	const far = 100 // metres
	var names []string
	for i := range d.Points {
		if pose := d.Points[i].Latest().Pose; pose.Source != Unplaced && in.Outside(pose.Local(in)) > far {
			names = append(names, d.Points[i].Name)
		}
	}
	if names == nil {
		return nil
	}
	return []string{fmt.Sprintf("these photo points now lie over %d m outside the plot: %s; place them again, or import the trees in the points' coordinates", far, strings.Join(names, ", "))}
}

// StoreForms returns the edit that gives species of a stand other forms, in every census and in later imports.
func (p *Project) StoreForms(stand *Stand, forms map[string]species.Form) (Edit, error) {
	if stand == nil {
		return Edit{}, errors.New("the project has no trees; import them first")
	}
	changed := stand.plot
	for name, form := range forms {
		if !slices.ContainsFunc(changed.Censuses, func(c plot.Census) bool {
			return slices.ContainsFunc(c.Trees, func(t plot.Tree) bool { return t.Species == name })
		}) {
			return Edit{}, fmt.Errorf("the project has no species %q; spell it as the tree table does", name)
		}
		changed = changed.WithForm(name, form)
	}
	options := stand.Import
	options.Forms = plotfile.Options{Forms: forms, Remembered: &stand.Import}.Merged().Forms
	return p.StoreStand("change a species' form", stand, changed, options)
}

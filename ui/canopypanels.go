package ui

import (
	"context"
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos"
	"plotsphere/photos/prose"
	"plotsphere/photos/tabular"
	"plotsphere/photos/view"
	"plotsphere/sphere/work"
	"plotsphere/ui/viewport"
)

func (c *canopyMode) panels() []*panel {
	if c.tabs == nil {
		c.tabs = []*panel{c.newFiguresPanel(), c.newMethodPanel(), c.newAllPointsPanel(), c.w.sidebar.pointPanel}
	}
	return c.tabs
}

func (c *canopyMode) newFiguresPanel() *panel {
	return &panel{"Figures", scrolling(c.sky.figures), func() {
		c.follow()
		method, manual := c.w.doc.CanopyMethod(), false
		var readings []photos.CanopyReading
		if _, visit := c.w.visit(); visit != nil {
			manual, readings = method.Threshold(visit) != 0, method.ReadingsAt(visit)
		}
		c.sky.showFigures(manual, c.w.editable(), readings, nil)
	}}
}

func (c *canopyMode) newMethodPanel() *panel {
	flag := func(text string, in func(*photos.Canopy) *bool) (*widget.Check, func()) {
		check := widget.NewCheck(text, func(on bool) {
			if *in(new(c.w.doc.CanopyMethod())) != on {
				c.change("change the model's canopy", func(method *photos.Canopy) { *in(method) = on })
			}
		})
		return check, func() {
			check.SetChecked(*in(new(c.w.doc.CanopyMethod())))
			enable(check, c.w.editable())
		}
	}
	leafOff, showLeafOff := flag("The model's broadleaves are bare", func(m *photos.Canopy) *bool { return &m.LeafOff })
	alone, showAlone := flag("No invented forest beyond the plot", func(m *photos.Canopy) *bool { return &m.PlotAlone })
	return &panel{"Rings", scrolling(c.sky.gridForm, leafOff, alone), func() {
		c.sky.showGrid(c.w.doc.CanopyMethod().Grid, c.w.editable())
		showLeafOff()
		showAlone()
	}}
}

// newAllPointsPanel charts one figure of every photo beside the model's.
func (c *canopyMode) newAllPointsPanel() *panel {
	var titles []string
	for _, figure := range photos.CanopyFigures {
		if titles = append(titles, figure.Title); figure.Name == photos.EffectiveLAI.Name {
			c.charted = len(titles) - 1
		}
	}
	which, chart, means := c.w.newChoice(func(i int) { c.charted = i }), viewport.New(c.w.ctx, c.w.post, fyne.NewSize(200, 130)), smallPrint()
	return &panel{"All points", inset(4, container.NewBorder(which, means, nil, nil, chart)), func() {
		c.measureAll()
		figure, text := photos.CanopyFigures[c.charted], "Each visit has the census of its date."
		setChoice(which, titles, c.charted)
		chart.Paint(paintChart(view.CanopyChart(c.all, figure)))
		if photo, model := photos.MeanCanopy(c.all); photo != nil && model != nil {
			text = fmt.Sprintf("Mean of the photos %.2f, of the model %.2f. %s", figure.Of(photo), figure.Of(model), text)
		}
		setText(means, text)
	}}
}

func (c *canopyMode) measureAll() {
	project, doc := c.w.project, c.w.doc
	if c.allOf == doc {
		return
	}
	c.all, c.allOf = nil, doc
	c.w.jobs.run("Measuring all points", func(ctx context.Context, progress work.Progress) (func(), error) {
		all, err := project.MeasureCanopy(ctx, doc, doc.CanopyMethod(), doc.Points, nil, progress)
		return func() { c.all = all }, err
	})
}

func (c *canopyMode) askToExport() {
	project, doc, method := c.w.project, c.w.doc, c.w.doc.CanopyMethod()
	c.w.askToSaveTable(c.w.inputs(), canopyOffers(method.Readings, func(ctx context.Context) ([]photos.Overhead, error) {
		return project.MeasureCanopy(ctx, doc, method, doc.Points, nil, nil)
	})...)
}

func canopyOffers(readings []photos.CanopyReading, measure func(context.Context) ([]photos.Overhead, error)) []tableOffer {
	offer := func(name string, table func([]photos.Overhead) tabular.Table) tableOffer {
		return tableOffer{name, func(ctx context.Context) (tabular.Table, error) {
			all, err := measure(ctx)
			return table(all), err
		}}
	}
	return []tableOffer{
		offer("Canopy figures", func(all []photos.Overhead) tabular.Table { return photos.CanopyTable(all, readings) }),
		offer("Gap fractions", photos.GapTable),
	}
}

func (c *canopyMode) importTable(path string) {
	w, doc := c.w, c.w.doc
	w.jobs.run("Reading the canopy figures", func(ctx context.Context, _ work.Progress) (func(), error) {
		method, taken, err := photos.ReadCanopy(ctx, path, doc)
		return func() {
			if w.apply(photos.SetCanopy("import the canopy figures", method)) {
				w.status.say(prose.Sentence(taken))
			}
		}, err
	})
}

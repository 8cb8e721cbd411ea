package ui

import (
	"context"
	"errors"
	"image"

	"plotsphere/photos"
	"plotsphere/photos/canopy"
	"plotsphere/photos/imagefile"
	"plotsphere/photos/prose"
	"plotsphere/photos/view"
	"plotsphere/scene"
	"plotsphere/sphere/work"
	"plotsphere/ui/viewport"
)

// canopyMode shows the gaps in the canopy of the photo and of the virtual forest.
type canopyMode struct {
	*compareMode
	sky    *skyView
	wanted skyKey // what sky shows, or soon will
	tabs   []*panel

	all     []photos.Overhead // of every visit, when the user last asked
	allOf   *photos.Document
	charted int // an index of photos.CanopyFigures
}

// skyKey is all that the tallies of a visit depend on.
type skyKey struct {
	photo              string
	pose               photos.Pose
	forest             *scene.Forest
	grid               canopy.Grid
	leafOff, plotAlone bool
}

func newCanopyMode(s *stage) *canopyMode {
	c := &canopyMode{compareMode: &compareMode{stage: s}}
	c.sky = newSkyView(s.w, s.pane, s.w.focusStage)
	c.sky.setThreshold = func(threshold int) {
		if _, visit := c.w.visit(); visit != nil {
			c.change("set the threshold", func(method *photos.Canopy) { method.SetThreshold(visit, threshold) })
		}
	}
	c.sky.setGrid = func(grid canopy.Grid) {
		c.change("change the rings", func(method *photos.Canopy) { method.Grid = grid })
	}
	return c
}

func (c *canopyMode) change(name string, edit func(*photos.Canopy)) {
	method := c.w.doc.CanopyMethod()
	edit(&method)
	change := photos.SetCanopy(name, method)
	change.Gesture = name + c.w.visitID
	c.w.apply(change)
}

const measuringCanopy = "Measuring the canopy"

// follow brings the sky into line with the visit, the census and the project's method.
func (c *canopyMode) follow() {
	w, method, sheet := c.w, c.w.doc.CanopyMethod(), &c.sky.sheet
	point, visit := w.visit()
	if visit == nil {
		*sheet, c.wanted = view.CanopySheet{Notice: "Add a photo point to measure the canopy over it"}, skyKey{}
		return
	}
	sheet.Caption(w.doc, visit, w.placed)
	if sheet.Photo != nil {
		sheet.Photo = sheet.Photo.WithThreshold(method.Threshold(visit))
	}
	key := skyKey{visit.Key(), visit.Pose, w.placed, method.Grid, method.LeafOff, method.PlotAlone}
	if key == c.wanted {
		return
	}
	c.wanted, sheet.Photo, sheet.Model, sheet.Notice = key, nil, nil, measuringCanopy+"…"
	project, doc := w.project, w.doc
	w.jobs.runThen(measuringCanopy, func(ctx context.Context, progress work.Progress) (func(), error) {
		photo, model, err := project.AnalyseCanopy(ctx, doc, method, visit, key.forest, progress)
		return func() { sheet.Photo, sheet.Model, sheet.Notice = photo, model, point.Name+" has no photo yet" }, err
	}, func(err error) {
		if sheet.Notice = prose.Sentence(err.Error()); errors.Is(err, context.Canceled) {
			sheet.Notice = "Cancelled. Press Home to measure again."
		}
	})
}

func (c *canopyMode) painter() viewport.Painter {
	c.follow()
	return c.sky.painter()
}

func (c *canopyMode) input() viewport.Input { return c.sky.input() }

func (c *canopyMode) steer(right, up, in float64) { c.sky.steer(right, up, in) }

func (c *canopyMode) hint() string {
	const moving = " Scroll to zoom in on the mask, and drag to move it."
	if _, visit := c.w.visit(); visit != nil && !visit.Pose.HeadingKnown {
		return "Looking up. The photo's heading is unknown, so N may not be north." + moving
	}
	return "Looking up, with north at the top and east on the left." + moving
}

func (c *canopyMode) reset() {
	if c.sky.sheet.Zoom = (view.SkyZoom{}); c.sky.sheet.Photo == nil {
		c.wanted = skyKey{}
	}
	if c.w.stage.mode != mode(c) { // another project
		c.sky.sheet, c.wanted, c.all, c.allOf = view.CanopySheet{}, skyKey{}, nil, nil
	}
}

func (c *canopyMode) exports(size image.Point) []export {
	return []export{{"The sky, its mask and the chart", size, imagefile.CheckOutput, c.sky.sheet.Save}}
}

func (c *canopyMode) actions() []action {
	const menu = "Canopy"
	w := c.w
	return []action{
		{menu, "Measure a single photo…", keys{}, nil, nil, func() { w.chooseFile(imagefile.Extensions...)("Choose a photo of the canopy", w.showCanopyOf) }},
		separator(menu),
		{menu, "Import thresholds or readings…", keys{}, w.editable, nil, func() { w.chooseFile()("Choose a table of thresholds or readings", c.importTable) }},
		{menu, "Export the figures of all points…", keys{}, w.hasVisit, nil, c.askToExport},
	}
}

package main

import (
	"cmp"
	"errors"

	"plotsphere/photos"
	"plotsphere/photos/view"
	"plotsphere/scene"
	"plotsphere/scene/plot"
)

type canopyProjectFlags struct {
	point, table string
	keep         bool
	census       func(*photos.Document) (*plot.Census, error)
}

var canopyProjectOptions = []string{"point", "census", "leaf-off", "plot-alone", "import", "keep"}

func (f *canopyFlags) addProjectFlags() {
	own, flags := &f.projectFlags, f.Flags()
	own.census = addVisitCensusFlag(f.Command)
	flags.StringVar(&own.point, "point", "", "only the photo point of this `NAME`")
	flags.BoolVar(&f.method.LeafOff, "leaf-off", false, "the model's deciduous trees are bare")
	flags.BoolVar(&f.method.PlotAlone, "plot-alone", false, "the model has no invented forest beyond the plot's boundary")
	flags.StringVar(&own.table, "import", "", "first take thresholds, and other instruments' readings, from this `TABLE`")
	flags.BoolVar(&own.keep, "keep", false, "store these rings, thresholds and model options in the project")
}

// methodFor returns the project's method with the table imported, and then with the options too.
func (f *canopyFlags) methodFor(doc *photos.Document, points []photos.Point) (imported, method photos.Canopy, err error) {
	if imported = doc.CanopyMethod(); f.projectFlags.table != "" {
		var taken string
		if imported, taken, err = photos.ReadCanopy(f.Context(), f.projectFlags.table, doc); err != nil {
			return imported, method, err
		}
		f.PrintErrln(taken)
	}
	method = (&photos.Document{Canopy: &imported}).CanopyMethod()
	override(f.Command, "min-zenith", &method.MinZenith, f.method.MinZenith)
	override(f.Command, "max-zenith", &method.MaxZenith, f.method.MaxZenith)
	override(f.Command, "rings", &method.Rings, f.method.Rings)
	override(f.Command, "segments", &method.Segments, f.method.Segments)
	override(f.Command, "leaf-off", &method.LeafOff, f.method.LeafOff)
	override(f.Command, "plot-alone", &method.PlotAlone, f.method.PlotAlone)
	for _, point := range points {
		for i := 0; i < len(point.Visits) && f.Flags().Changed("threshold"); i++ {
			method.SetThreshold(&point.Visits[i], f.threshold)
		}
	}
	return imported, method, method.Check()
}

func (f *canopyFlags) ofProject(path string) error {
	own := f.projectFlags
	project, err := photos.Read(path)
	if err != nil {
		return err
	}
	doc := project.Document()
	point, noPoint := doc.Point(own.point)
	census, noCensus := own.census(doc)
	if err := cmp.Or(noPoint, noCensus, f.refuseOptions("a single fish-eye photo", "circle", "lens", "fov", "top")); err != nil {
		return err
	}
	points := doc.Points
	if own.point != "" {
		points = []photos.Point{*point}
	}
	if err := f.checkOutputs(len(points), append(project.Files(), own.table)); err != nil {
		return err
	}
	stored, method, err := f.methodFor(doc, points)
	if err != nil {
		return err
	}
	progress, done := showProgress(f.Command)
	all, err := project.MeasureCanopy(f.Context(), doc, method, points, census, progress)
	if done(); err != nil {
		return err
	}
	if photo, model := photos.MeanCanopy(all); photo == nil && model == nil {
		return errors.New(path + " has neither a photo nor a placed point among trees to measure; add one first")
	}
	if own.keep {
		stored = method
	}
	if _, err := editProject(path, own.keep || own.table != "", editing(photos.SetCanopy("change the canopy's method", stored))); err != nil {
		return err
	}
	if f.picture != "" {
		if err := f.drawVisit(project, method, point, cmp.Or(census, doc.CensusOf(point.Latest()))); err != nil {
			return err
		}
	}
	var result canopyResult
	for _, o := range all {
		for _, remark := range o.Remarks() {
			result.Warnings = append(result.Warnings, o.Name+": "+remark)
		}
	}
	return f.deliver(result, all, method.Readings)
}

func (f *canopyFlags) drawVisit(project *photos.Project, method photos.Canopy, point *photos.Point, census *plot.Census) (err error) {
	doc := project.Document()
	sheet, forest := view.CanopySheet{}, scene.New(doc.Plot(), census)
	sheet.Caption(doc, point.Latest(), forest)
	if sheet.Photo, sheet.Model, err = project.AnalyseCanopy(f.Context(), doc, method, point.Latest(), forest, nil); err != nil {
		return err
	}
	return sheet.Save(f.Context(), f.picture, view.CanopySheetSize)
}

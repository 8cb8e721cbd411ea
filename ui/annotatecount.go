package ui

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos"
	"plotsphere/photos/measure"
	"plotsphere/photos/prose"
	"plotsphere/photos/view"
	"plotsphere/sphere/work"
	"plotsphere/ui/viewport"
)

// countPanel shows the angle counts of the photo and the model, here and at all points.
type countPanel struct {
	*annotateMode
	factor          *field
	find            *widget.Button
	result, remarks *widget.Label
	chart           *viewport.Pane

	counted *photos.Document
	counts  []photos.AngleCounts
}

func newCountPanel(a *annotateMode) *panel {
	p, w := &countPanel{annotateMode: a, result: widget.NewLabel(""), remarks: smallPrint()}, a.w
	p.factor = numberField(w.shell, w.focusStage, func(factor float64) { w.apply(photos.SetFactor(measure.Factor(factor))) })
	p.find = widget.NewButton("Find the stems", a.findStems)
	p.chart = viewport.New(w.ctx, w.post, fyne.NewSize(200, 120))
	top := container.NewBorder(nil, nil, widget.NewLabel("Factor (m²/ha)"), p.find, p.factor)
	return &panel{"Count", scrolling(top, p.result, p.chart, p.remarks), p.refresh}
}

func (p *countPanel) refresh() {
	factor := p.w.doc.Drawn().Factor
	p.factor.show(fmt.Sprint(factor))
	enable(p.factor, p.w.editable())
	enable(p.find, p.w.editable() && p.w.photo != nil)
	if annotated := p.all(); p.counted != annotated.Doc {
		p.counted = annotated.Doc
		p.w.jobs.run("Counting the stems", func(context.Context, work.Progress) (func(), error) {
			counts := annotated.CountAngles(factor, nil)
			return func() { p.counts = counts }, nil
		})
	}
	p.chart.Paint(paintChart(view.BasalAreaChart(p.counts)))
	var here photos.AngleCounts
	if at := slices.IndexFunc(p.counts, func(c photos.AngleCounts) bool { return c.Visit.ID == p.w.visitID }); at >= 0 {
		here = p.counts[at]
	}
	line := func(count *measure.AngleCount, none string) string {
		if count == nil {
			return none
		}
		return fmt.Sprintf("%s, %d in, %d borderline", count.BasalArea.Format(0, " m²/ha"), count.In, count.Borderline)
	}
	setText(p.result, "Photo: "+line(here.Photo, "no stem is marked yet")+"\nModel: "+line(here.Model, "no trees, or the point is not placed"))
	remarks := []string{fmt.Sprintf("A stem counts if it is %.2f° wide. Mark every one that may, all the way round.", factor.Gauge().Degrees())}
	for _, remark := range here.Remarks() {
		remarks = append(remarks, prose.Sentence(remark))
	}
	setText(p.remarks, strings.Join(remarks, " "))
}

func (a *annotateMode) findStems() {
	w, project, annotated := a.w, a.w.project, a.all()
	_, visit := w.visit()
	w.jobs.run("Finding the stems", func(ctx context.Context, progress work.Progress) (func(), error) {
		found, err := project.FindStems(ctx, annotated, []*photos.Visit{visit}, annotated.Doc.Drawn().Factor, progress)
		return func() {
			if len(found) == 0 || w.apply(photos.PutAnnotations("find the stems", found...)) {
				w.status.say(photos.Counted(len(found), "more stem") + " marked. Look them over: hidden and faint stems are missed.")
			}
		}, err
	})
	w.focusStage()
}

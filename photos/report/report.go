// Package report writes a project's findings as one web page, which opens offline and prints well.
package report

import (
	"cmp"
	"context"
	"crypto/sha256"
	_ "embed" // for the page, its style and its script
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"io"
	"strings"
	"time"

	"plotsphere/photos"
	"plotsphere/photos/results"
	"plotsphere/photos/tabular"
	"plotsphere/sphere/work"
)

var (
	//go:embed report.html
	pageText string
	//go:embed report.css
	styleText string
	//go:embed tour.js
	scriptText string
)

// The page's policy lets only this one script run, and nothing be fetched.
var pageTemplate = template.Must(template.New("report").Funcs(template.FuncMap{
	"style":  func() template.CSS { return template.CSS(styleText) },
	"script": func() template.JS { return template.JS(script()) },
	"scriptHash": func() string {
		sum := sha256.Sum256([]byte(script()))
		return base64.StdEncoding.EncodeToString(sum[:])
	},
	"heading": heading,
}).Parse(pageText))

// script returns the tour's script as a browser hashes it, whatever line ends it was checked out with.
func script() string { return strings.ReplaceAll(scriptText, "\r", "") }

// Options says how a report is written.
type Options struct {
	Width    int  // of the tour's spheres, in pixels; 0 keeps the page under 25 MB
	Location bool // positions are map coordinates, and the plot's place on Earth is given
}

// Check refuses spheres that a browser could not hold.
func (o Options) Check() error {
	if o.Width != 0 && (o.Width < 256 || o.Width > 16000) {
		return errors.New("a report's spheres are 256 to 16000 pixels wide")
	}
	return nil
}

// note is a name and what is said of it.
type note struct{ Name, Text string }

// page is all that the template shows.
type page struct {
	Name, Subtitle string
	Answer         answer

	Map       figure
	Stand     []note
	Histogram *figure

	Stops      []*stop
	Points     tabular.Table
	PointNotes []note
	Cases      []*evidence

	Charts      []figure
	Canopy      tabular.Table
	CanopyNotes []note

	Annotations tabular.Table
	Methods     []note
	Visit       tabular.Table
	VisitNotes  []note
}

// writer fills a page.
type writer struct {
	results.Source
	Options
	page
	verdicts  *photos.Verdicts
	annotated *photos.Annotated
}

// Write writes the report of a project.
func Write(ctx context.Context, out io.Writer, source results.Source, options Options, progress work.Progress) error {
	w := &writer{Source: source, Options: options, verdicts: source.Verdicts(), annotated: source.Document.Annotated()}
	w.Name, w.Subtitle, w.Answer = cmp.Or(w.Document.Name, w.Forest.Plot.Name, "Plot"), w.subtitle(), answerOf(w.verdicts)
	w.listCases()
	w.listStops()
	if err := w.visitStops(ctx, progress.Span(0, 0.95)); err != nil {
		return err
	}
	progress.Report("Writing the page", 0.95)
	if err := errors.Join(w.drawMap(ctx), w.drawCharts(), ctx.Err()); err != nil {
		return err
	}
	w.describeStand()
	w.describePoints()
	w.describeCanopy()
	w.describeMethods()
	w.listAnnotations()
	w.planVisit()
	return pageTemplate.Execute(out, &w.page)
}

func (w *writer) subtitle() string {
	parts := []string{"Plot report of " + time.Now().Format("2 January 2006")}
	if label := w.Forest.Census.Label; label != "" {
		parts = append(parts, "census "+label)
	}
	parts = append(parts, photos.Counted(len(w.Document.Points), "photo point"))
	for _, point := range w.Document.Points {
		if point.Latest().Simulated {
			return fmt.Sprint(strings.Join(parts, " · "), " · the photos are simulated")
		}
	}
	return strings.Join(parts, " · ")
}

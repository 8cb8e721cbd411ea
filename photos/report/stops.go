package report

import (
	"cmp"
	"context"
	"fmt"
	"html/template"
	"image"
	"math"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"plotsphere/photos"
	"plotsphere/photos/measure"
	"plotsphere/photos/view"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// stop is a visit in the tour. The script reads its JSON.
type stop struct {
	Name         string       `json:"-"`
	Photo, Model template.URL `json:"-"`
	Heading      float64      `json:"heading"` // in degrees; the way to look first
	Captions     [2]string    `json:"captions"`
	Marks        []mark       `json:"marks"`

	point    string
	visit    *photos.Visit
	overhead photos.Overhead
	counts   photos.AngleCounts
	remarks  []string // on its canopy
}

// listStops makes a stop of each point's latest visit, and of earlier ones that hold evidence or annotations.
func (w *writer) listStops() {
	counts := w.annotated.CountAngles(w.Document.Drawn().Factor, w.Forest.Census)
	for _, c := range counts {
		point, _ := w.Document.Visit(c.Visit.ID)
		s := &stop{Name: c.Point, Heading: c.Visit.Pose.Heading, point: c.Point, visit: c.Visit, counts: c}
		if c.Visit != point.Latest() {
			shows := slices.ContainsFunc(w.Cases, func(e *evidence) bool { return e.best == c.Visit })
			if !shows && len(w.annotated.Select(photos.Filter{Visit: c.Visit.ID})) == 0 {
				continue
			}
			s.Name += " " + cmp.Or(c.Visit.Date(), "earlier")
		}
		w.Stops = append(w.Stops, s)
	}
	for _, s := range w.Stops {
		s.Marks = slices.Concat(w.rodMarks(s), w.caseMarks(s), w.annotationMarks(s))
	}
	if len(w.Stops) > 0 && len(w.Stops[0].Marks) > 0 { // the tour opens on something to click
		at := w.Stops[0].Marks[0].At
		w.Stops[0].Heading = sphere.Azimuth(sphere.Vec{X: at[0], Y: at[1]}).Degrees() + 10
	}
}

// visitStops does all that needs a stop's photo, a few stops at a time, so that each is read once.
func (w *writer) visitStops(ctx context.Context, progress work.Progress) error {
	const mostAtOnce = 3 // an 8K sphere takes 180 MB
	group, ctx := errgroup.WithContext(ctx)
	waiting := make(chan *stop, len(w.Stops))
	for _, s := range w.Stops {
		waiting <- s
	}
	close(waiting)
	var done atomic.Int64
	for range min(runtime.GOMAXPROCS(0), mostAtOnce) {
		group.Go(func() error {
			var painter view.Painter // it keeps the ground and the shadows from stop to stop
			for s := range waiting {
				step := func(stage string) {
					progress.Report(stage+" "+s.Name, float64(done.Add(1)-1)/float64(stopSteps*len(w.Stops)))
				}
				if err := w.visitStop(ctx, &painter, s, step); err != nil {
					return fmt.Errorf("photo point %s: %w", s.Name, err)
				}
			}
			return nil
		})
	}
	return group.Wait()
}

const stopSteps = 3

// visitStop calls step as it begins each of its steps.
func (w *writer) visitStop(ctx context.Context, painter *view.Painter, s *stop, step func(stage string)) (err error) {
	step("Measuring the canopy at")
	doc, panes := w.Document, view.AtVisit(w.Document, s.visit.ID, w.Forest)
	panes.Style, s.Captions = doc.Dress(panes.Style, s.visit.ID), [2]string{panes.Notice, panes.ForestCaption}
	if len(s.visit.Photos) > 0 {
		if panes.Photo.Picture, err = w.Project.Sphere(ctx, s.visit.Capture, nil); err != nil {
			return err
		}
		s.Captions[0] = panes.PhotoCaption
	}
	photo, model, err := w.Project.AnalyseCanopy(ctx, doc, doc.CanopyMethod(), s.visit, w.Forest, nil)
	s.overhead = photos.OverheadOf(s.point, s.visit, w.Forest.Census.Label, photo, model)
	if s.remarks = s.overhead.Remarks(); err != nil { // a strip that shows no sky is still worth a report
		s.remarks = []string{"its canopy was not measured: " + err.Error()}
	}
	step("Counting the stems at")
	if s.counts.Photo == nil && panes.Photo.Picture != nil {
		if s.counts.Photo, err = w.countStems(ctx, s, panes.Photo.Picture); err != nil {
			return err
		}
	}
	step("Drawing")
	if err := w.drawSpheres(ctx, painter, s, panes); err != nil {
		return err
	}
	return w.drawCases(ctx, painter, s.visit, panes)
}

// countStems makes the angle count of a photo whose stems nobody has marked.
// Only wide stems count, so they are sought in a smaller copy, which is four times as quick.
func (w *writer) countStems(ctx context.Context, s *stop, picture *sphere.Picture) (*measure.AngleCount, error) {
	const pixelsAcrossGauge = 14
	height := int(pixelsAcrossGauge * sphere.FullTurn / s.counts.Factor.Gauge() / 2)
	if size := image.Pt(2*height, height); float64(size.X) < picture.Projection().(sphere.Equirect).Full.X {
		pixels, err := view.Photo{Picture: picture, PlotFromPhoto: sphere.Identity()}.Draw(ctx, view.Framing{Projection: view.Equirect, Size: size})
		if err != nil {
			return nil, err
		}
		picture = sphere.NewPicture(pixels, sphere.NewEquirect(size))
	}
	return w.annotated.CountFound(ctx, picture, s.visit, s.counts.Factor)
}

// The spheres share a budget, which leaves room in 25 MB for the third that base64 adds, and for the rest of the page.
const (
	sphereBytes            = 15_000_000
	widest, narrowest      = 4096, 1536
	bytesPerPixel          = 0.27      // of a photo of a forest
	modelWidth, modelBytes = 0.7, 0.35 // the model's share of the photo's width, and of a stop's bytes
)

// drawSpheres draws a stop's photo and model, level and with the plot's north in the middle.
func (w *writer) drawSpheres(ctx context.Context, painter *view.Painter, s *stop, panes view.Panes) (err error) {
	allowed := float64(sphereBytes / len(w.Stops))
	width := min(max(math.Sqrt(2*allowed*(1-modelBytes)/bytesPerPixel), narrowest), widest)
	if w.Width > 0 {
		width, allowed = float64(w.Width), math.MaxInt32
	}
	address := func(draw func(context.Context, view.Framing) (*image.RGBA, error), width, bytes float64) (template.URL, error) {
		height := int(width) / 2
		pixels, err := draw(ctx, view.Framing{Projection: view.Equirect, Size: image.Pt(2*height, height)})
		if err != nil {
			return "", err
		}
		return jpegAddress(pixels, int(bytes))
	}
	if picture := panes.Photo.Picture; picture != nil {
		own := max(picture.Projection().(sphere.Equirect).Full.X, 2)
		if s.Photo, err = address(panes.Photo.Draw, min(width, own), allowed*(1-modelBytes)); err != nil {
			return err
		}
	}
	if s.visit.Pose.Source == photos.Unplaced {
		s.Captions[1] = s.point + " is not placed on the map"
		return nil
	}
	s.Model, err = address(painter.DrawVirtual(panes), width*modelWidth, allowed*modelBytes)
	return err
}

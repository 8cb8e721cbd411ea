package report

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"html/template"
	"image"
	"math"

	"plotsphere/photos"
	"plotsphere/photos/imagefile"
	"plotsphere/photos/view"
	"plotsphere/scene/diagram"
	"plotsphere/scene/sketch"
)

// figure is a picture and its caption.
type figure struct {
	Picture template.URL
	Caption string
}

func address(kind string, content []byte) template.URL {
	return template.URL("data:image/" + kind + ";base64," + base64.StdEncoding.EncodeToString(content))
}

// jpegAddress holds a picture at the best quality that fits in some bytes, or else at the least that is still of use.
func jpegAddress(pixels *image.RGBA, most int) (_ template.URL, err error) {
	var content []byte
	for _, quality := range []int{76, 64, 50, 38} {
		if content, err = imagefile.JPEG(pixels, quality); err != nil || len(content) <= most {
			break
		}
	}
	return address("jpeg", content), err
}

// drawing returns a diagram as SVG. As a picture, not a part of the page, nothing in it can run.
func drawing(size image.Point, caption string, draw func(sketch.Canvas) error) (figure, error) {
	var svg bytes.Buffer
	err := sketch.WriteSVG(&svg, size, 1, draw)
	return figure{address("svg+xml", svg.Bytes()), caption}, err
}

func (w *writer) drawMap(ctx context.Context) (err error) {
	const mostAsShapes = 3000 // trees; more would make the page large and slow
	size, caption := image.Pt(760, 600), "The stem map, with the photo points. North is the plot's own."
	draw := func(canvas sketch.Canvas) error { return w.drawVerdicts(ctx, canvas) }
	if len(w.Forest.Census.Trees) <= mostAsShapes {
		w.Map, err = drawing(size, caption, draw)
		return err
	}
	pixels := image.NewRGBA(image.Rectangle{Max: size.Mul(2)})
	if err = draw(sketch.NewRaster(pixels, 2)); err == nil {
		w.Map.Caption = caption
		w.Map.Picture, err = jpegAddress(pixels, math.MaxInt)
	}
	return err
}

func (w *writer) drawVerdicts(ctx context.Context, canvas sketch.Canvas) error {
	targets := view.Targets(w.Document, "")
	stand, shown := diagram.Stand{Forest: w.Forest, Palette: diagram.Light}, diagram.FitMapBesideKey(w.Forest.Plot, canvas.Size(), targets)
	if len(w.verdicts.Cases) == 0 {
		stand.Legend = true
		return stand.DrawMap(ctx, canvas, shown, targets)
	}
	return view.VerdictMap(w.verdicts, "").DrawMap(ctx, canvas, stand, shown)
}

func (w *writer) drawCharts() (err error) {
	if stand := w.Forest.Plot.Summarise(w.Forest.Census); stand.Living > 0 {
		w.Histogram = new(figure)
		*w.Histogram, err = drawing(image.Pt(340, 190), "The living stand in the census. A species' share is of the basal area.", func(canvas sketch.Canvas) error {
			diagram.DrawHistogram(canvas, &stand, diagram.Light)
			return nil
		})
	}
	if len(w.Stops) == 0 {
		return err
	}
	var overheads []photos.Overhead
	var counts []photos.AngleCounts
	for _, s := range w.Stops {
		overheads, counts = append(overheads, s.overhead), append(counts, s.counts)
	}
	add := func(chart diagram.Chart, caption string) {
		f, failure := drawing(image.Pt(480, 250), caption, func(canvas sketch.Canvas) error {
			chart.Draw(canvas, diagram.Light)
			return nil
		})
		w.Charts, err = append(w.Charts, f), errors.Join(err, failure)
	}
	add(view.CanopyChart(overheads, photos.EffectiveLAI), "Effective leaf area index at each point. The model's foliage density is assumed, not measured.")
	add(view.GapChart(photos.MeanCanopy(overheads)), "The share of open sky in each ring, as the mean of all points.")
	add(view.BasalAreaChart(counts), "Angle counts. Where nobody has marked a photo's stems, they were found automatically. The model knows no trees beyond the plot.")
	add(view.CanopyChart(overheads, photos.CanopyFigures[0]), "The sky's share of the solid angle within the rings.")
	return err
}

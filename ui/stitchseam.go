package ui

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"plotsphere/scene/sketch"
	"plotsphere/sphere"
	"plotsphere/stitch"
	"plotsphere/ui/viewport"
)

// What the close-up of the seam can show.
const (
	showStitched = "Stitched"
	showFront    = "Front lens"
	showBack     = "Back lens"
	showOverlaid = "Red on cyan"
)

// seamInspector is the whole sphere with its seam, and a close-up of one place in it.
type seamInspector struct {
	v                 *stitchView
	overview, closeUp fyne.CanvasObject
	whole, near       *viewport.Pane
	look              seamLook
}

// seamLook is what the inspector shows. Painters get a copy.
type seamLook struct {
	joined *stitch.Joined
	tripod float64
	pose   sphere.Pose
	fov    sphere.Angle
	layer  string
	line   bool // the seam is drawn
}

func newSeamInspector(ctx context.Context, v *stitchView) *seamInspector {
	s := &seamInspector{v: v, whole: viewport.New(ctx, v.w.post, leastStitchPane), near: viewport.New(ctx, v.w.post, leastStitchPane)}
	s.look = seamLook{pose: sphere.Pose{Heading: 90 * sphere.Degree}, fov: 45 * sphere.Degree, layer: showStitched, line: true}
	line := &widget.Check{Text: "Seam line", Checked: true, OnChanged: func(on bool) { s.look.line = on; s.redraw() }}
	layer := &widget.Select{Options: []string{showStitched, showFront, showBack, showOverlaid}, Selected: showStitched}
	layer.OnChanged = func(chosen string) { s.look.layer = chosen; s.redraw() }
	worst := widget.NewButton("Worst place", func() { s.face(v.joined.Worst()) })
	s.overview = captioned("Sphere", "click a place to inspect it", line, s.whole)
	s.closeUp = captioned("Seam", "drag and scroll", container.NewHBox(worst, layer), s.near)

	s.whole.OnTap = func(at sketch.Point) {
		size := s.whole.Extent()
		d, _ := letterboxed(image.Pt(int(size.X), int(size.Y))).Direction(sphere.Pixel(at))
		s.face(d)
	}
	s.whole.OnDrag = func(_, to sketch.Point) { s.whole.OnTap(to) }
	s.near.OnDrag = func(from, to sketch.Point) {
		perPixel, pose := s.look.fov/sphere.Angle(s.near.Extent().X), &s.look.pose
		pose.Heading -= perPixel * sphere.Angle(to.X-from.X)
		pose.Pitch = min(max(pose.Pitch+perPixel*sphere.Angle(to.Y-from.Y), -90*sphere.Degree), 90*sphere.Degree)
		s.redraw()
	}
	s.near.OnScroll = func(_ sketch.Point, notches float64) {
		s.look.fov = min(max(s.look.fov*sphere.Angle(math.Pow(0.8, notches)), 5*sphere.Degree), 100*sphere.Degree)
		s.redraw()
	}
	return s
}

func (s *seamInspector) face(d sphere.Vec) {
	s.look.pose = sphere.Facing(d)
	s.redraw()
}

func (s *seamInspector) redraw() {
	s.look.joined, s.look.tripod = s.v.joined, s.v.options.Tripod
	s.whole.Paint(s.look.paintWhole)
	s.near.Paint(s.look.paintNear)
}

// letterboxed returns the projection of the whole sphere in the middle of a picture of any shape.
func letterboxed(size image.Point) sphere.Equirect {
	height := min(size.Y, size.X/2)
	return sphere.Equirect{
		Size: size, Full: sphere.Pixel{X: float64(2 * height), Y: float64(height)},
		Offset: sphere.Pixel{X: float64((2*height - size.X) / 2), Y: float64((height - size.Y) / 2)},
	}
}

func (l seamLook) paintWhole(ctx context.Context, request viewport.Request) (viewport.Frame, error) {
	view := letterboxed(request.Size)
	drawn := image.NewRGBA(image.Rect(0, 0, int(view.Full.X), int(view.Full.Y)))
	err := l.joined.Draw(ctx, drawn, sphere.NewEquirect(drawn.Rect.Size()), sphere.Identity(), nil)
	pixels := image.NewRGBA(image.Rectangle{Max: request.Size})
	seen := image.Rect(0, 0, drawn.Rect.Dx(), int(view.Full.Y*(1-l.tripod/180)))
	draw.Draw(pixels, seen.Sub(image.Pt(int(view.Offset.X), int(view.Offset.Y))), drawn, image.Point{}, draw.Src)
	fillEmpty(pixels)
	camera, canvas := sphere.Camera{PlotFromCamera: sphere.Identity(), Projection: view}, sketch.NewRaster(pixels, request.Scale)
	l.drawSeam(canvas, camera, request.Scale)
	at, _ := camera.Project(sphere.Toward(l.pose.Heading, l.pose.Pitch))
	sketch.Highlight(func(style sketch.Style) { canvas.Disc(sketch.Point(at).Mul(1/request.Scale), 10, style) })
	return viewport.Frame{Image: pixels}, err
}

func (l seamLook) paintNear(ctx context.Context, request viewport.Request) (frame viewport.Frame, err error) {
	camera := sphere.Camera{PlotFromCamera: l.pose.WorldFromCamera(), Projection: sphere.NewPerspective(request.Size, l.fov)}
	pixels := image.NewRGBA(image.Rectangle{Max: request.Size})
	switch l.layer {
	case showStitched:
		err = l.joined.Draw(ctx, pixels, camera.Projection, camera.PlotFromCamera, nil)
	case showFront:
		err = l.joined.DrawLens(ctx, stitch.Front, pixels, camera.Projection, camera.PlotFromCamera)
	case showBack:
		err = l.joined.DrawLens(ctx, stitch.Back, pixels, camera.Projection, camera.PlotFromCamera)
	case showOverlaid:
		err = l.joined.DrawOverlaid(ctx, pixels, camera.Projection, camera.PlotFromCamera)
	}
	fillEmpty(pixels)
	l.drawSeam(sketch.NewRaster(pixels, request.Scale), camera, request.Scale)
	return viewport.Frame{Image: pixels}, err
}

// drawSeam draws the seam as dashes, between which the join itself can be judged.
func (l seamLook) drawSeam(canvas sketch.Canvas, camera sphere.Camera, scale float64) {
	path, size := l.joined.Path(), camera.Projection.Bounds()
	for i := 0; l.line && i+1 < len(path); i += 2 {
		from, ahead := camera.Project(path[i])
		to, alsoAhead := camera.Project(path[i+1])
		if ahead && alsoAhead && from.In(size) && math.Abs(to.X-from.X) < float64(size.X)/3 {
			dash := []sketch.Point{sketch.Point(from).Mul(1 / scale), sketch.Point(to).Mul(1 / scale)}
			canvas.Polyline(dash, sketch.Style{Line: color.NRGBA{255, 70, 200, 255}, Width: 1.5})
		}
	}
}

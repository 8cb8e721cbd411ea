package view

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"math"

	"plotsphere/photos"
	"plotsphere/photos/canopy"
	"plotsphere/photos/imagefile"
	"plotsphere/scene"
	"plotsphere/scene/diagram"
	"plotsphere/scene/sketch"
	"plotsphere/sphere"
)

// CanopySheet is the sky over one place, as someone sees it who lies with the head to the north:
// the photo, its mask and the model's side by side, over a chart of their gaps.
type CanopySheet struct {
	Photo, Model               *canopy.Analysis // either may be nil
	PhotoCaption, ModelCaption string
	Notice                     string // stands in their place if both are
	Palette                    diagram.Palette
	Zoom                       SkyZoom
}

// Caption names the photo of a visit, and a forest.
func (s *CanopySheet) Caption(doc *photos.Document, visit *photos.Visit, forest *scene.Forest) {
	panes := AtVisit(doc, visit.ID, forest)
	s.PhotoCaption, s.ModelCaption = panes.PhotoCaption, panes.ForestCaption
}

// SkyZoom is the part of the sky that a sheet shows. The zero value is all of it.
type SkyZoom struct {
	Extra  float64      // the magnification, less 1
	Centre sketch.Point // in radii of the whole sky, from the zenith
}

// Zoomed returns the zoom after a magnification, and a pull by some radii of a disc on the sheet.
func (z SkyZoom) Zoomed(factor float64, pull sketch.Point) SkyZoom {
	const closest = 16
	z.Extra = min(max((1+z.Extra)*factor, 1), closest) - 1
	z.Centre = z.Centre.Sub(pull.Mul(1 / (1 + z.Extra)))
	if reach := z.Extra / (1 + z.Extra); z.Centre.Norm() > reach {
		z.Centre = z.Centre.Normalize().Mul(reach)
	}
	return z
}

type skyDisc struct {
	*canopy.Analysis
	caption string
	masked  bool
}

func (s CanopySheet) discs() (discs []skyDisc) {
	if s.Photo != nil {
		discs = append(discs, skyDisc{s.Photo, s.PhotoCaption, false}, skyDisc{s.Photo, "Its sky, in white", true})
	}
	if s.Model != nil {
		discs = append(discs, skyDisc{s.Model, s.ModelCaption, false})
	}
	return discs
}

const discCaption, discMargin = 28, 6 // logical pixels

// DiscSide returns how wide each sky is drawn on a sheet of that logical size.
func (s CanopySheet) DiscSide(size sketch.Point) float64 {
	const leastChart = 130
	return max(16, min(size.X/float64(max(1, len(s.discs())))-2*discMargin, size.Y-discCaption-discMargin-leastChart))
}

// Paint paints the sheet at a size in device pixels, scale of them to a logical one.
func (s CanopySheet) Paint(ctx context.Context, size image.Point, scale float64) (*image.RGBA, error) {
	sheet := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(sheet, sheet.Rect, image.NewUniform(s.Palette.Paper), image.Point{}, draw.Src)
	canvas, discs := sketch.NewRaster(sheet, scale), s.discs()
	if len(discs) == 0 {
		canvas.Text(canvas.Size().Mul(0.5), s.Notice, sketch.Type{Size: 14, Colour: sketch.Faded(s.Palette.Ink, 0.7), Align: sketch.Middle})
		return sheet, nil
	}
	side := s.DiscSide(canvas.Size())
	for i, disc := range discs {
		middle := canvas.Size().X * (float64(i) + 0.5) / float64(len(discs))
		canvas.Text(sketch.At(middle, discCaption/2+1), disc.caption, sketch.Type{Size: 12, Colour: s.Palette.Ink, Align: sketch.Middle})
		corner := image.Pt(int((middle-side/2)*scale), int(discCaption*scale))
		if square := (image.Rectangle{corner, corner.Add(image.Pt(int(side*scale), int(side*scale)))}); square.In(sheet.Rect) {
			if err := s.paintDisc(ctx, cutOut(sheet, square), disc, scale); err != nil {
				return nil, err
			}
		}
	}
	if top := int((discCaption + side + discMargin) * scale); top < size.Y {
		var figures [2]*canopy.Figures
		for i, analysis := range []*canopy.Analysis{s.Photo, s.Model} {
			if analysis != nil {
				figures[i] = analysis.Figures
			}
		}
		GapChart(figures[0], figures[1]).Draw(sketch.NewRaster(cutOut(sheet, image.Rect(0, top, size.X, size.Y)), scale), s.Palette)
	}
	return sheet, nil
}

// projection returns the equidistant fish-eye that a disc of that side in pixels is drawn in.
func (s CanopySheet) projection(side int) sphere.Fisheye {
	radius := float64(side) / 2 * (1 + s.Zoom.Extra)
	centre := sphere.Pixel{X: float64(side)/2 - s.Zoom.Centre.X*radius, Y: float64(side)/2 - s.Zoom.Centre.Y*radius}
	return sphere.NewFisheye(image.Pt(side, side), sphere.Circle{Centre: centre, Radius: radius}, sphere.Equidistant, 180*sphere.Degree)
}

func (s CanopySheet) paintDisc(ctx context.Context, dst *image.RGBA, disc skyDisc, scale float64) error {
	// The mask is taken from the source's own pixels, four to each of the disc's: a reduced copy would have lost the small gaps.
	side, pictureFromView := dst.Rect.Dx(), disc.Sky.PlotFromPicture.Inverse().Mul(canopy.LookingUp(0))
	fine := image.NewRGBA(image.Rect(0, 0, 2*side, 2*side))
	mapping := sphere.Between(s.projection(2*side), disc.Sky.Picture.Projection(), pictureFromView)
	if err := disc.Sky.Picture.Warp(ctx, fine, mapping, 1); err != nil {
		return err
	}
	for pixel := fine.Pix; len(pixel) > 0; pixel = pixel[4:] {
		switch {
		case pixel[3] == 0:
			pixel[0], pixel[1], pixel[2] = s.Palette.Paper.R, s.Palette.Paper.G, s.Palette.Paper.B
		case disc.masked && disc.Tally.IsSky(pixel[2], disc.Figures.Threshold):
			pixel[0], pixel[1], pixel[2] = 255, 255, 255
		case disc.masked:
			pixel[0], pixel[1], pixel[2] = 8, 10, 10
		}
		pixel[3] = 255
	}
	draw.Draw(dst, dst.Rect, imagefile.Reduce(fine, side), image.Point{}, draw.Src)
	s.drawGrid(sketch.NewRaster(dst, scale), disc.Tally.Grid, s.projection(side), scale)
	return nil
}

func (s CanopySheet) drawGrid(canvas sketch.Canvas, grid canopy.Grid, projection sphere.Fisheye, scale float64) {
	place := func(bearing, zenith sphere.Angle) sketch.Point {
		pixel, _ := projection.Pixel(canopy.LookingUp(0).Inverse().Apply(sphere.Toward(bearing, 90*sphere.Degree-zenith)))
		return sketch.At(pixel.X, pixel.Y).Mul(1 / scale)
	}
	line, zenith := sketch.Style{Line: color.NRGBA{255, 170, 40, 150}, Width: 0.8}, place(0, 0)
	for ring := range grid.Rings + 1 {
		canvas.Disc(zenith, place(0, grid.Zenith(float64(ring))).Sub(zenith).Norm(), line)
	}
	for segment := 0; segment < grid.Segments && grid.Segments > 1; segment++ {
		bearing := sphere.FullTurn * sphere.Angle(segment) / sphere.Angle(grid.Segments)
		canvas.Polyline([]sketch.Point{place(bearing, grid.Zenith(0)), place(bearing, grid.Zenith(float64(grid.Rings)))}, line)
	}
	for degrees, letter := range cardinals {
		rim := place(sphere.Degrees(float64(degrees)), math.Pi/2)
		sketch.Tag(canvas, rim.Sub(rim.Sub(zenith).Normalize().Mul(12)), letter, sketch.Type{Size: 11, Colour: white, Align: sketch.Middle}, shade)
	}
}

// CanopySheetSize suits a saved sheet.
var CanopySheetSize = image.Pt(1500, 800)

// Save writes the sheet as a picture.
func (s CanopySheet) Save(ctx context.Context, path string, size image.Point) error {
	if err := CheckSize(size); err != nil {
		return err
	}
	s.Palette = diagram.Light
	sheet, err := s.Paint(ctx, size, pageScale(size))
	if err != nil {
		return err
	}
	return imagefile.Save(path, sheet, imagefile.Metadata{})
}

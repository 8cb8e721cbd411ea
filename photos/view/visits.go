package view

import (
	"context"
	"image"
	"image/draw"

	"plotsphere/photos"
	"plotsphere/photos/imagefile"
	"plotsphere/scene"
	"plotsphere/scene/render"
	"plotsphere/scene/sketch"
)

// ThenAndNow is two visits to a point. Then is on the left and now on the right; with
// the layout SideBySide, the photos stand above the forests. Both have the same Look and Layout.
type ThenAndNow [2]Panes

// AtRevisit returns the panes of a point then and now, in the forests of its censuses. The caller adds the photos' pictures.
func AtRevisit(doc *photos.Document, revisit photos.Revisit, forests [2]*scene.Forest, style render.View, look Look) (t ThenAndNow) {
	for side, epoch := range revisit {
		panes, when := &t[side], [2]string{"Then · ", "Now · "}[side]
		*panes = AtVisit(doc, epoch.Visit.ID, forests[side])
		if !epoch.HasPhoto {
			panes.PhotoCaption, panes.Notice = "no photo", "No photo of this time"
		}
		panes.PhotoCaption, panes.ForestCaption = when+panes.PhotoCaption, when+panes.ForestCaption
		if panes.Style, panes.Look = doc.Dress(style, epoch.Visit.ID), look; doc.Stand == nil {
			panes.Layout = PhotoOnly
		}
	}
	return t
}

// PaneSize returns the logical size of one pane in a picture of that logical size.
func (t *ThenAndNow) PaneSize(picture sketch.Point) sketch.Point {
	picture.X = (picture.X - gutter) / 2
	if t[0].Layout == SideBySide {
		picture.Y = (picture.Y - gutter) / 2
	}
	return picture
}

// InPane returns a place in the picture as a place in the pane that holds it.
func (t *ThenAndNow) InPane(at, picture sketch.Point) sketch.Point {
	if at = SideBySide.InPane(at, picture); t[0].Layout == SideBySide && at.Y > picture.Y/2 {
		at.Y -= (picture.Y + gutter) / 2
	}
	return at
}

// VisitsPainter paints two visits. One goroutine uses it at a time.
type VisitsPainter [2]Painter

// Paint is Painter.Paint for both visits. rough says that a forest was drawn in a hurry.
func (p *VisitsPainter) Paint(ctx context.Context, t ThenAndNow, size image.Point, scale float64, hurry bool) (sheet *image.RGBA, rough bool, err error) {
	sheet = image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(sheet, sheet.Rect, image.NewUniform(backdrop), image.Point{}, draw.Src)
	logical := t.PaneSize(sketch.At(float64(size.X), float64(size.Y)).Mul(1 / scale))
	pane := image.Pt(max(1, int(logical.X*scale)), max(1, int(logical.Y*scale)))
	for side, panes := range t {
		painted := pane
		if panes.Layout == SideBySide {
			painted.X = 2*pane.X + int(gutter*scale+0.99)
		}
		picture, err := p[side].Paint(ctx, panes, painted, scale, hurry)
		if err != nil {
			return nil, false, err
		}
		upper := image.Rectangle{Max: pane}.Add(image.Pt(side*(size.X-pane.X), 0))
		draw.Draw(sheet, upper, picture.Image, image.Point{}, draw.Src)
		draw.Draw(sheet, upper.Add(image.Pt(0, size.Y-pane.Y)), picture.Image, image.Pt(painted.X-pane.X, 0), draw.Src)
		rough = rough || picture.Rough
	}
	return sheet, rough, nil
}

// Save writes both visits as the window shows them.
func (t ThenAndNow) Save(ctx context.Context, path string, size image.Point) error {
	if _, err := (Framing{Projection: Perspective, Size: size, Pose: t[0].Look.Pose(), FOV: t[0].Look.FOV}).Camera(t[0].Eye); err != nil {
		return err
	}
	sheet, _, err := new(VisitsPainter).Paint(ctx, t, size, pageScale(size), false)
	if err != nil {
		return err
	}
	return imagefile.Save(path, sheet, imagefile.Metadata{})
}

// Package sheet draws the contact sheet: every tree form at every level of detail.
package sheet

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"plotsphere/scene/render"
	"plotsphere/scene/sketch"
	"plotsphere/scene/species"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// The layout, in logical pixels. Each form has a panel for each level, and one of close-ups.
const (
	panelWidth, panelHeight = 124, 140
	captionHeight, gap      = 20, 8
	formsAcross             = 3
)

var levels = []render.Detail{render.FullCrowns, render.FourPlanes, render.CrossedBillboards, render.OneBillboard}

// Draw returns the sheet, with scale pixels to a logical one.
func Draw(ctx context.Context, scale int, progress work.Progress) (*image.RGBA, error) {
	cell := image.Pt((len(levels)+1)*panelWidth+gap, panelHeight+captionHeight)
	size := image.Pt(formsAcross*cell.X+gap, species.FormCount/formsAcross*cell.Y+captionHeight+gap)
	sheet := image.NewRGBA(image.Rectangle{Max: size.Mul(scale)})
	draw.Draw(sheet, sheet.Rect, image.White, image.Point{}, draw.Src)
	canvas := sketch.NewRaster(sheet, float64(scale))
	var frame render.Frame
	for i := range species.FormCount {
		form := species.Form(i + 1)
		progress.Report(form.String(), float64(i)/float64(species.FormCount))
		corner := image.Pt(gap+i%formsAcross*cell.X, 2*captionHeight+i/formsAcross*cell.Y)
		canvas.Text(sketch.At(float64(corner.X), float64(corner.Y-captionHeight/2)), fmt.Sprintf("%d  %s", form, form),
			sketch.Type{Size: 13, Colour: color.NRGBA{20, 20, 20, 255}})
		forest := render.Alone(form)
		for _, p := range panels(forest.Tree(0).CrownBase) {
			area := p.area.Add(corner)
			if i < formsAcross {
				canvas.Text(sketch.At(float64(area.Min.X+panelWidth/2), captionHeight*0.6), p.title,
					sketch.Type{Size: 11, Colour: color.NRGBA{90, 90, 90, 255}, Align: sketch.Middle})
			}
			area = image.Rectangle{area.Min.Mul(scale), area.Max.Mul(scale)}
			err := render.Render(ctx, forest, render.View{Detail: p.detail, Light: render.Light{Overcast: p.span < 1}, ColourOnly: true, Camera: sphere.Camera{
				Position: p.from, PlotFromCamera: sphere.Facing(p.towards.Sub(p.from)).WorldFromCamera(),
				Projection: sphere.Perspective{Size: area.Size(), Focal: float64(area.Dy()) * p.from.Distance(p.towards) / p.span},
			}}, &frame)
			if err != nil {
				return nil, err
			}
			draw.Draw(sheet, area, frame.Image, image.Point{}, draw.Src)
		}
	}
	return sheet, nil
}

// panel is one picture of a tree.
type panel struct {
	title         string
	area          image.Rectangle
	detail        render.Detail
	from, towards sphere.Vec
	span          float64 // metres from top to bottom
}

func panels(crownBase float64) (all []panel) {
	column := func(i, top, bottom int) image.Rectangle {
		return image.Rect(i*panelWidth, top, (i+1)*panelWidth, bottom)
	}
	for i, level := range levels {
		all = append(all, panel{
			level.String(), column(i, 0, panelHeight), level,
			sphere.Vec{X: -6, Y: -34, Z: 4}, sphere.Vec{Z: 0.49 * render.SpecimenHeight}, 1.12 * render.SpecimenHeight,
		})
	}
	return append(all,
		panel{"Foliage and bark", column(len(levels), 0, panelHeight/2), render.FullCrowns, sphere.Vec{X: -2, Y: -9, Z: 1}, sphere.Vec{X: 1, Y: -1, Z: crownBase + 3}, 1.6},
		panel{"", column(len(levels), panelHeight/2, panelHeight), render.FullCrowns, sphere.Vec{Y: -2, Z: 0.9}, sphere.Vec{Z: 0.9}, 0.3},
	)
}

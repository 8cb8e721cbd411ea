package ui

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"plotsphere/scene/diagram"
	"plotsphere/scene/plot"
	"plotsphere/scene/sketch"
	"plotsphere/scene/species"
	"plotsphere/sphere/work"
	"plotsphere/ui/viewport"
)

// standPanel sums up the census on show, and lets the user change the forms of its species.
type standPanel struct {
	w       *Window
	content *fyne.Container
	chart   *viewport.Pane

	census  *plot.Census // that the panel shows, or soon will
	colours diagram.Palette
}

func newStandPanel(w *Window) panel {
	p := &standPanel{w: w, content: container.NewVBox(), chart: viewport.New(w.ctx, w.post, fyne.NewSize(200, 104))}
	scroll := container.NewVScroll(besideScrollBar(p.content))
	p.chart.OnScroll = func(_ sketch.Point, notches float64) { // the wheel would stop at the chart
		scroll.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.NewDelta(0, float32(25*notches))})
	}
	return panel{"Stand", scroll, p.refresh}
}

func (p *standPanel) refresh() {
	of, census := p.w.placed.Plot, p.w.placed.Census
	if p.census == census && p.colours == palette() {
		return
	}
	p.census, p.colours = census, palette()
	p.w.jobs.run("Summing up the stand", func(context.Context, work.Progress) (func(), error) {
		summary := of.Summarise(census)
		return func() { p.show(&summary) }, nil
	})
}

func (p *standPanel) show(s *plot.Summary) {
	defer p.content.Refresh()
	if len(s.Species) == 0 {
		add := &widget.Button{Text: "Import trees…", Importance: widget.HighImportance, OnTapped: p.w.chooseTrees}
		enable(add, p.w.editable())
		p.content.Objects = []fyne.CanvasObject{paragraph("This project has no trees yet. Import a tree table, or drop one on the window.", sidebarWidth-30), container.NewCenter(add)}
		return
	}
	rough := "" // as in the tree list, ~ marks what rests on estimates
	if s.EstimatedHeights > 0 {
		rough = "~"
	}
	figures := container.New(layout.NewGridLayout(3),
		figure("Stems/ha", fmt.Sprintf("%.0f", s.StemsPerHa)),
		figure("Quadr. mean d", fmt.Sprintf("%.1f cm", s.QuadraticDiameterCM)),
		figure("Lorey's height", fmt.Sprintf("%s%.1f m", rough, s.LoreyHeight)),
		figure("Basal area", fmt.Sprintf("%.1f m²/ha", s.BasalAreaPerHa)),
		figure("Dominant d", fmt.Sprintf("%.1f cm", s.DominantDiameterCM)),
		figure("Dominant height", fmt.Sprintf("%s%.1f m", rough, s.DominantHeight)))
	basis := quietLabel(summaryBasis(s))
	basis.Wrapping, basis.SizeName = fyne.TextWrapWord, theme.SizeNameCaptionText
	basis.Resize(fyne.NewSize(sidebarWidth-20, 0))
	p.content.Objects = []fyne.CanvasObject{figures, p.chart, speciesTable(s.Species, p.w.editable(), p.w.setForm), basis}
	colours := p.colours
	p.chart.Paint(func(_ context.Context, request viewport.Request) (viewport.Frame, error) {
		pixels := image.NewRGBA(image.Rectangle{Max: request.Size})
		diagram.DrawHistogram(sketch.NewRaster(pixels, request.Scale), s, colours)
		return viewport.Frame{Image: pixels}, nil
	})
}

func figure(title, value string) fyne.CanvasObject {
	caption := &canvas.Text{Text: title, TextSize: theme.CaptionTextSize(), Color: theme.Color(theme.ColorNameDisabled)}
	number := &canvas.Text{Text: value, TextSize: 15, TextStyle: fyne.TextStyle{Bold: true}, Color: theme.Color(theme.ColorNameForeground)}
	return container.New(layout.NewCustomPaddedLayout(0, 2, 5, 0), container.New(layout.NewCustomPaddedVBoxLayout(-1), caption, number))
}

// summaryBasis says which trees and what area the figures rest on.
func summaryBasis(s *plot.Summary) string {
	text := fmt.Sprintf("%d living trees on %.3g ha", s.Living, s.AreaHa)
	if s.Expanded {
		text = fmt.Sprintf("%d living trees, by their expansion factors", s.Living)
	}
	text += fmt.Sprintf("; mean diameter %.1f cm.", s.MeanDiameterCM)
	if s.EstimatedHeights > 0 {
		text += fmt.Sprintf(" ~ %d of their heights are estimated.", s.EstimatedHeights)
	}
	if s.StandingDead+s.Down+s.Outside > 0 {
		text += fmt.Sprintf(" Not counted: %d standing dead, %d down or removed, %d outside the boundary.", s.StandingDead, s.Down, s.Outside)
	}
	return text
}

// speciesTable lists species with their shares of stems and basal area, and a choice of form.
func speciesTable(shares []plot.SpeciesShare, editable bool, choose func(name string, form species.Form)) fyne.CanvasObject {
	const most, shareWidth, formWidth = 100, 42, 128
	row := func(mark, name fyne.CanvasObject, stems, basalArea string, form fyne.CanvasObject, importance widget.Importance) fyne.CanvasObject {
		right := container.New(layout.NewCustomPaddedHBoxLayout(0))
		for _, text := range []string{stems, basalArea} {
			right.Add(atLeastWide(shareWidth, &widget.Label{Text: text, Alignment: fyne.TextAlignTrailing, SizeName: theme.SizeNameCaptionText, Importance: importance}))
		}
		right.Add(atLeastWide(formWidth, form))
		return container.NewBorder(nil, nil, mark, right, name)
	}
	caption := func(text string, importance widget.Importance) *widget.Label {
		return &widget.Label{Text: text, SizeName: theme.SizeNameCaptionText, Importance: importance, Truncation: fyne.TextTruncateEllipsis}
	}
	table := container.NewVBox(row(nil, caption("Species", widget.LowImportance), "Stems", "Basal", caption("Drawn as", widget.LowImportance), widget.LowImportance))
	forms := formNames()
	for _, share := range shares[:min(len(shares), most)] {
		list := &widget.Select{Options: forms, Selected: share.Form.String(), PlaceHolder: " ", OnChanged: func(name string) {
			if form := species.Form(slices.Index(forms, name) + 1); form != share.Form {
				choose(share.Name, form)
			}
		}}
		enable(list, editable)
		swatch := canvas.NewRectangle(share.Form.Look().Colour)
		swatch.SetMinSize(fyne.NewSize(4, 0))
		percent := func(part float64) string { return fmt.Sprintf("%.0f%%", 100*part) }
		table.Objects = append(table.Objects, row(swatch, caption(oneLine(cmp.Or(share.Name, "Not given")), widget.MediumImportance),
			percent(share.StemShare), percent(share.BasalAreaShare), list, widget.MediumImportance))
	}
	if more := len(shares) - most; more > 0 {
		table.Add(quietLabel(fmt.Sprintf("and %d rarer species", more)))
	}
	show(table, len(shares) > 0)
	return table
}

// setForm draws a species with another form from now on.
func (w *Window) setForm(name string, form species.Form) {
	project, stand := w.project, w.doc.Stand
	w.jobs.run("Changing the form", func(context.Context, work.Progress) (func(), error) {
		edit, err := project.StoreForms(stand, map[string]species.Form{name: form})
		return func() {
			w.apply(edit)
			w.focusStage()
		}, err
	})
}

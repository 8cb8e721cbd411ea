package ui

import (
	"fmt"
	"maps"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"plotsphere/scene/plot"
	"plotsphere/scene/species"
)

// codeEditor says what the table's species and its codes of status stand for.
type codeEditor struct {
	d       *importDialog
	content *fyne.Container
}

func newCodeEditor(d *importDialog) *codeEditor { return &codeEditor{d, container.NewVBox()} }

func (e *codeEditor) show(r importResult) {
	const mostCodes = 30
	o := &e.d.request.Options
	codes := container.New(layout.NewFormLayout())
	all := slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(r.trees.Codes)), maps.Keys(o.Statuses))))
	for _, code := range all[:min(len(all), mostCodes)] {
		list := &widget.Select{PlaceHolder: r.trees.Codes[code].String() + " ?", OnChanged: func(name string) {
			var status plot.Status
			if status.UnmarshalText([]byte(name)) == nil {
				o.Statuses = with(o.Statuses, code, status)
				e.d.read()
			}
		}}
		for status := plot.Living; status <= plot.Removed; status++ {
			list.Options = append(list.Options, status.String())
		}
		if status, chosen := o.Statuses[code]; chosen {
			list.Selected = status.String()
		}
		addLabelled(codes, fmt.Sprintf("Status “%.20s” means", code), list)
	}
	e.content.Objects = []fyne.CanvasObject{codes, speciesTable(r.summary.Species, true, func(name string, form species.Form) {
		o.Forms = with(o.Forms, name, form)
		e.d.read()
	})}
	e.content.Refresh()
}

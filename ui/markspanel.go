package ui

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos"
	"plotsphere/photos/prose"
	"plotsphere/scene"
)

// newMarksPanel sums up what the walk has marked and felled in the census.
func newMarksPanel(w *Window) panel {
	table := container.NewGridWithColumns(4)
	reset := widget.NewButton("Clear all marks and fellings", func() {
		w.apply(photos.SetScenario("clear the marks", w.placed.Census.Label, scene.Scenario{}))
	})
	note := quietLabel("In the walk, click a stem to mark it and its foot to fell it. The census itself is never changed.")
	note.Wrapping = fyne.TextWrapWord
	addRow := func(bold bool, cells ...string) {
		for i, text := range cells {
			label := &widget.Label{Text: text, TextStyle: fyne.TextStyle{Bold: bold}}
			if i > 0 {
				label.Alignment = fyne.TextAlignTrailing
			}
			table.Add(label)
		}
	}
	var shown *scene.Forest
	refresh := func() {
		enable(reset, w.editable() && !w.scenario().Empty())
		if shown == w.marked {
			return
		}
		shown = w.marked
		table.RemoveAll()
		addRow(true, "", "Trees", "Basal m²", "Stems m³")
		for _, line := range photos.Tallies(shown) {
			addRow(false, prose.Capital(line.Group), fmt.Sprint(line.Trees), fmt.Sprintf("%.2f", line.BasalArea), fmt.Sprintf("%.1f", line.Volume))
		}
	}
	return panel{"Marks", container.NewVScroll(inset(4, container.NewVBox(table, note, container.NewCenter(reset)))), refresh}
}

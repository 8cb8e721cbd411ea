package ui

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos"
	"plotsphere/photos/prose"
	"plotsphere/photos/tabular"
	"plotsphere/photos/view"
	"plotsphere/scene/plot"
	"plotsphere/sphere/work"
)

func (v *visitsMode) panels() []*panel {
	if v.tabs == nil {
		v.tabs = []*panel{v.newChangesPanel(), v.newTimesPanel(), v.w.sidebar.pointPanel}
	}
	if v.w.doc.Stand == nil { // no tree can have changed
		return v.tabs[1:]
	}
	return v.tabs
}

// changesKey is all that the list of changes depends on.
type changesKey struct {
	then, now *plot.Census
	pose      photos.Pose
}

// newChangesPanel lists the trees that changed, and turns to the one that is clicked.
func (v *visitsMode) newChangesPanel() *panel {
	w, summary := v.w, smallPrint()
	var changes []photos.TreeChange
	var listed changesKey
	list := widget.NewList(func() int { return len(changes) }, newListLine, func(row int, line fyne.CanvasObject) {
		change := changes[row]
		setListLine(line, fmt.Sprint(change.Tree().ID, " ", change), fmt.Sprintf("%.1f m", change.Metres))
	})
	list.HideSeparators = true
	list.OnSelected = func(row int) {
		tree := changes[row].Tree()
		v.treeID = tree.ID
		v.turnTo(v.look.Toward(w.doc.Plot().Above(tree.Position(), plot.BreastHeight).Sub(v.eye())))
		w.status.say(fmt.Sprintf("Tree %s, %s, %s", tree.ID, speciesName(tree), changes[row]))
		w.focusStage()
	}
	save := widget.NewButton("Export…", func() {
		shown := changes
		w.askToSaveTable(w.inputs(), offerTable("Changes", func() tabular.Table { return photos.ChangeTable(shown) }))
	})
	return &panel{"Changes", tightBorder(inset(2, container.NewBorder(nil, nil, nil, container.NewCenter(save), summary)), nil, nil, list), func() {
		var revisit photos.Revisit
		var key changesKey
		text := "Add a photo point first."
		if w.hasVisit() {
			revisit = v.revisit()
			key, text = changesKey{revisit[0].Census, revisit[1].Census, revisit[1].Visit.Pose}, describeChanges(revisit, len(changes))
		}
		setText(summary, text)
		if enable(save, len(changes) > 0); key == listed {
			return
		}
		listed, changes = key, nil
		list.UnselectAll()
		if list.Refresh(); w.hasVisit() {
			doc := w.doc
			w.jobs.run("Comparing the censuses", func(context.Context, work.Progress) (func(), error) {
				found := doc.TreeChanges(revisit, photos.ChangeReach)
				return func() { changes = found; list.Refresh() }, nil
			})
		}
	}}
}

func describeChanges(revisit photos.Revisit, count int) string {
	var lines []string
	if then, now := revisit[0].Census, revisit[1].Census; then != now {
		lines = append(lines, fmt.Sprintf("%s within %d m changed from census %s to %s.", photos.Counted(count, "tree"), photos.ChangeReach, then.Label, now.Label))
	}
	for _, remark := range revisit.Remarks() {
		lines = append(lines, prose.Sentence(remark))
	}
	return strings.Join(lines, " ")
}

// newTimesPanel chooses the two visits, and what is shown of them.
func (v *visitsMode) newTimesPanel() *panel {
	w := v.w
	visitID := func(i int) string {
		point, _ := w.visit()
		return point.Visits[i].ID
	}
	sides := [2]*widget.Select{w.newChoice(func(i int) { v.thenID = visitID(i) }), w.newChoice(func(i int) { w.travel(visitID(i)) })}
	shown := w.newChoice(func(i int) { v.layout = view.Layout(i) })
	showLabel := widget.NewLabel("Show")
	add := widget.NewButton("Photograph this point again…", v.askForRevisit)
	form := container.New(layout.NewFormLayout(), widget.NewLabel("Then"), sides[0], widget.NewLabel("Now"), sides[1], showLabel, shown)
	note := smallPrint()
	note.Text = "Each visit has the census nearest to its date. A visit that is compared with itself stands beside the first census."
	return &panel{"Visits", scrolling(form, container.NewCenter(add), note), func() {
		enable(add, w.editableVisit())
		for _, aboutTrees := range []fyne.CanvasObject{showLabel, shown, note} {
			show(aboutTrees, w.doc.Stand != nil)
		}
		point, _ := w.visit()
		if show(form, point != nil); point == nil {
			return
		}
		setChoice(shown, []string{"Photos and forests", "Photos only", "Forests only"}, int(v.layout))
		for side, epoch := range v.revisit() {
			var names []string
			var chosen int
			for i, visit := range point.Visits {
				if names = append(names, fmt.Sprintf("Visit %d, %s", i+1, cmp.Or(visit.Date(), "undated"))); visit.ID == epoch.Visit.ID {
					chosen = i
				}
			}
			setChoice(sides[side], names, chosen)
		}
	}}
}

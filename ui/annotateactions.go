package ui

import (
	"fmt"
	"math"
	"slices"

	"fyne.io/fyne/v2"

	"plotsphere/photos"
	"plotsphere/photos/view"
)

type drawingTool struct {
	name  string
	shape photos.Shape
	key   fyne.KeyName
}

var drawingTools = []drawingTool{
	{"Select", "", fyne.KeyV}, {"Point", photos.PointShape, fyne.KeyD}, {"Stem", photos.StemShape, fyne.KeyS},
	{"Line", photos.LineShape, fyne.KeyL}, {"Area", photos.AreaShape, fyne.KeyA},
}

type partTool struct {
	name string
	part photos.StemPart
	key  fyne.KeyName
}

var partTools = []partTool{{"Foot", photos.Foot, fyne.KeyF}, {"Crown base", photos.CrownBase, fyne.KeyC}, {"Top", photos.Top, fyne.KeyT}}

const annotateMenu = "Annotate"

func (a *annotateMode) active() bool { return a.w.in(a)() }

func (a *annotateMode) canDraw() bool { return a.active() && a.w.editable() }

func (a *annotateMode) canEdit() bool { return a.canDraw() && a.chosen() != nil }

func (a *annotateMode) canMarkPart() bool {
	return a.canEdit() && a.chosen().Shape == photos.StemShape && a.chosen().In != nil
}

func (a *annotateMode) isDrawing() bool { return a.canDraw() && len(a.unfinished(a.chosen())) > 0 }

func (a *annotateMode) actions() []action {
	w := a.w
	var table []action
	for _, tool := range drawingTools {
		table = append(table, action{annotateMenu + "/Annotating tool", tool.name, plain(tool.key), a.canDraw,
			func() bool { return a.tool == tool.shape }, func() { a.setTool(tool.shape) }})
	}
	for _, tool := range partTools {
		table = append(table, action{annotateMenu + "/Part of the tree", tool.name, plain(tool.key), a.canMarkPart, nil, func() { a.askForPart(tool.part) }})
	}
	return slices.Concat(table, a.labelActions(), []action{
		{annotateMenu, "End the figure, or link it", plain(fyne.KeyReturn), a.canEdit, nil, a.confirm},
		{annotateMenu, "Take a vertex back", plain(fyne.KeyBackspace), a.isDrawing, nil, a.takeBack},
		{annotateMenu, "Delete the annotation", plain(fyne.KeyDelete), a.canEdit, nil, a.delete},
		{annotateMenu, "Stop, or deselect", plain(fyne.KeyEscape), a.active, nil, a.backOut},
		separator(annotateMenu),
		{annotateMenu, "Zoom to source pixels", plain(fyne.KeyZ), a.active, nil, a.zoomToSource},
		{annotateMenu, "Lift the shadows", plain(fyne.KeyG), a.active, func() bool { return a.lift > 0 }, a.stepLift},
		{annotateMenu, "Forest beside the photo", plain(fyne.KeyB), a.active, func() bool { return a.layout == view.SideBySide }, func() {
			a.layout = view.PhotoOnly - a.layout
		}},
		toggle(annotateMenu, "Hide the annotations", plain(fyne.KeyH), a.active, &a.hidden),
		separator(annotateMenu),
		{annotateMenu, "The ground is level", keys{}, func() bool { return w.editable() && !w.doc.HasTerrain() },
			func() bool { return w.hasProject() && w.doc.Drawn().LevelGround }, func() { w.apply(photos.SetLevelGround(!w.doc.Drawn().LevelGround)) }},
		{annotateMenu, "Edit the labels…", keys{}, w.editable, nil, w.askForLabel},
		{annotateMenu, "Observer…", keys{}, nil, nil, w.askForObserver},
		separator(annotateMenu),
		{annotateMenu, "Merge or import annotations…", keys{}, w.editable, nil, w.askToMerge},
		{annotateMenu, "Export annotations or measurements…", keys{}, w.hasProject, nil, a.askToExport},
	})
}

// labelActions choose the label of what is drawn next or, with the tool that selects, relabel the selection.
func (a *annotateMode) labelActions() (table []action) {
	if !a.w.hasProject() {
		return nil
	}
	for _, label := range a.w.doc.Drawn().Labels {
		table = append(table, action{annotateMenu + "/Label", oneLine(label.Name), plain(fyne.KeyName(label.Key)), a.canDraw,
			func() bool { return a.nextLabel() == label.Name }, func() {
				if a.label = label.Name; a.tool == "" && a.chosen() != nil {
					a.relabel(label.Name)
				} else {
					a.w.status.say("What is drawn next is labelled " + label.Name)
				}
			}})
	}
	return table
}

func (a *annotateMode) relabel(name string) {
	a.change("change the label", "", func(one *photos.Annotation) { one.Label = name })
}

func (a *annotateMode) askForPart(part photos.StemPart) {
	a.part = part
	a.w.status.say(a.hint())
	a.w.focusStage()
}

func (a *annotateMode) confirm() {
	chosen := a.chosen()
	if links := a.likelyLinks(chosen); !a.extending && chosen.Tree == "" && len(links) > 0 {
		a.link(chosen, links[0])
	} else {
		a.choose(a.chosenID)
	}
}

func (a *annotateMode) delete() {
	if chosen := a.chosen(); chosen != nil && a.w.apply(photos.RemoveAnnotation(chosen.ID)) {
		a.choose("")
		a.w.status.say("The " + string(chosen.Shape) + " is deleted. Edit > Undo brings it back.")
	}
}

// zoomToSource shows each pixel of the sphere as one of the screen, about the selection if there is one.
func (a *annotateMode) zoomToSource() {
	if aim, shown := a.aim(); shown {
		goal := a.goal
		if chosen := a.chosen(); chosen != nil && chosen.In != nil {
			goal = goal.Toward(chosen.Centre())
		}
		goal.FOV = aim.SourceFOV(a.w.photo)
		a.turnTo(goal)
	}
}

func (a *annotateMode) stepLift() {
	const steps = 3
	a.lift = math.Mod(math.Round(a.lift*steps)+1, steps+1) / steps
	a.w.status.say(fmt.Sprintf("Shadows lifted by %.0f of %d steps. The photo itself is not changed.", a.lift*steps, steps))
}

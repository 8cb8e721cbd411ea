package ui

import (
	"slices"

	"fyne.io/fyne/v2"

	"plotsphere/photos"
	"plotsphere/photos/view"
	"plotsphere/scene/render"
)

// actionTable lists all that the user can do, in the order of the menus.
func (w *Window) actionTable() []action {
	table := w.commonActions()
	for _, m := range w.stage.modes() {
		table = append(table, m.actions()...)
	}
	return append(table, w.closingActions()...)
}

func (w *Window) commonActions() []action {
	return slices.Concat(w.fileActions(), w.resultActions(), w.viewActions(), w.goActions(), w.pointActions(), w.forestActions())
}

// closingActions end the File menu and the menu bar.
func (w *Window) closingActions() []action {
	return []action{
		separator("File"),
		{"File", "Close", ctrl(fyne.KeyW), w.isOpen, nil, w.closeAll},
		{"File", "Quit", ctrl(fyne.KeyQ), nil, nil, w.quit},
		{"Help", "Keys and mouse", plain(fyne.KeyF1), nil, nil, w.showShortcuts},
		{"Help", "Teaching studio", ctrl(fyne.KeyL), nil, nil, w.openStudio},
		{"Help", "Open the demo", keys{}, nil, nil, w.openDemo},
		{"Help", "About Plotsphere", keys{}, nil, nil, func() { w.tell("Plotsphere "+photos.Version, tagline) }},
	}
}

func separator(menu string) action { return action{menu: menu} }

// toggle is the action that flips a switch.
func toggle(menu, name string, key keys, enabled func() bool, on *bool) action {
	return action{menu, name, key, enabled, func() bool { return *on }, func() { *on = !*on }}
}

// choice is the action that gives a setting one of its values.
func choice[T comparable](menu, name string, enabled func() bool, setting *T, value T) action {
	return action{menu, name, keys{}, enabled, func() bool { return *setting == value }, func() { *setting = value }}
}

func (w *Window) in(modes ...mode) func() bool {
	return func() bool { return w.hasProject() && slices.Contains(modes, w.stage.mode) }
}

func (w *Window) fileActions() []action {
	table := []action{
		{"File", "New project…", ctrl(fyne.KeyN), nil, nil, func() { w.askForProject("", "") }},
		{"File", "Open a project…", ctrl(fyne.KeyO), nil, nil, w.chooseProject},
	}
	for _, dir := range w.recentProjects() {
		table = append(table, action{"File/Open recent", dir, keys{}, nil, nil, func() { w.openProject(dir, nil) }})
	}
	return append(table, []action{
		{"File", "Open photos…", ctrl(fyne.KeyP), nil, nil, w.askForShot},
		{"File", "Stitch a folder of photos…", keys{}, nil, nil, w.chooseFolderToPair},
		separator("File"),
		{"File", "Import trees…", ctrl(fyne.KeyI), w.editable, nil, w.chooseTrees},
		separator("File"),
		{"File", "Find missing photos…", keys{}, w.editable, nil, w.findLostPhotos},
		{"File", "Save", ctrl(fyne.KeyS), w.editable, nil, w.save},
		{"File", "Save the sphere as…", keys{}, func() bool { return w.shot != nil && w.shot.Rig != nil }, nil, w.askToSaveSphere},
		{"File", "Export a picture…", ctrl(fyne.KeyE), w.isOpen, nil, w.askToExport},
		{"Edit", "Undo", ctrl(fyne.KeyZ), w.canUndo, nil, w.undo},
		{"Edit", "Redo", ctrl(fyne.KeyY), w.canRedo, nil, w.redo},
		separator("Edit"),
		{"Edit", "Cancel, or deselect the tree", plain(fyne.KeyEscape), w.hasProject, nil, w.escape},
	}...)
}

func (w *Window) viewActions() []action {
	var table []action
	for i, m := range w.stage.modes() {
		table = append(table, action{"View", m.name, ctrl(fyne.KeyName(rune('1' + i))), w.hasProject,
			w.in(m.mode), func() { w.stage.setMode(m.mode) }})
	}
	steer := func(name string, key fyne.KeyName, right, up, in float64) action {
		return action{"View/Move the view", name, plain(key), w.isOpen, nil, func() { w.stage.mode.steer(right, up, in) }}
	}
	layout, comparing := &w.stage.compare.layout, w.in(w.stage.compare)
	table = append(table, []action{
		separator("View"),
		choice("View", "Side by side", comparing, layout, view.SideBySide),
		choice("View", "Photo only", comparing, layout, view.PhotoOnly),
		choice("View", "Forest only", comparing, layout, view.ForestOnly),
		separator("View"),
		steer("Left", fyne.KeyLeft, -1, 0, 0), steer("Right", fyne.KeyRight, 1, 0, 0),
		steer("Up", fyne.KeyUp, 0, 1, 0), steer("Down", fyne.KeyDown, 0, -1, 0),
		steer("Zoom in", fyne.KeyPlus, 0, 0, 1), steer("Zoom out", fyne.KeyMinus, 0, 0, -1),
		{"View", "Reset the view", plain(fyne.KeyHome), w.isOpen, nil, func() { w.sidebar.overview.reset(); w.stage.resetView() }},
		separator("View"),
		toggle("View", "Side panel", ctrl(fyne.KeyB), w.hasProject, &w.sidebar.wanted),
		{"View", "Full screen", plain(fyne.KeyF11), nil, w.FullScreen, func() { w.SetFullScreen(!w.FullScreen()) }},
	}...)
	for _, name := range []string{"System", "Light", "Dark"} {
		chosen := func() bool { return w.app.Preferences().StringWithFallback(themeKey, "System") == name }
		table = append(table, action{"View/Theme", name, keys{}, nil, chosen, func() { w.setTheme(name) }})
	}
	return append(table, w.renderer.actions()...)
}

func (w *Window) goActions() []action {
	severalPoints := func() bool { return w.hasProject() && len(w.doc.Points) > 1 }
	severalCensuses := func() bool { return w.hasProject() && len(w.doc.Plot().Censuses) > 1 }
	return []action{
		{"Go", "Next tree", plain(fyne.KeyN), w.hasTrees, nil, func() { w.sidebar.trees.step(1) }},
		{"Go", "Previous tree", plain(fyne.KeyP), w.hasTrees, nil, func() { w.sidebar.trees.step(-1) }},
		{"Go", "Go to tree…", ctrl(fyne.KeyF), w.hasTrees, nil, w.sidebar.findTree},
		separator("Go"),
		{"Go", "Next photo point", plain(fyne.KeyRightBracket), severalPoints, nil, func() { w.stepPoint(1) }},
		{"Go", "Previous photo point", plain(fyne.KeyLeftBracket), severalPoints, nil, func() { w.stepPoint(-1) }},
		{"Go", "Travel to the rod ahead", plain(fyne.KeyT), severalPoints, nil, w.travelAhead},
		separator("Go"),
		{"Go", "Next census", plain(fyne.KeyPeriod), severalCensuses, nil, func() { w.stepCensus(1) }},
		{"Go", "Previous census", plain(fyne.KeyComma), severalCensuses, nil, func() { w.stepCensus(-1) }},
	}
}

func (w *Window) pointActions() []action {

	return []action{
		{"Point", "Add a photo point…", ctrl(fyne.KeyD), w.editable, nil, func() { w.askForPhotos(nil, false) }},
		{"Point", "Add from a field sheet…", keys{}, w.editable, nil, w.askForSurvey},
		{"Point", "Change its photos…", keys{}, w.editableVisit, nil, func() { w.askForPhotos(nil, true) }},
		{"Point", "Adjust the stitch…", ctrl(fyne.KeyJ), w.canRestitch, nil, w.restitch},
		separator("Point"),
		{"Point", "Place it on the map", plain(fyne.KeyM), w.editableVisit, nil, func() { w.setPlacing(!w.stage.placing) }},

		{"Point", "Remove it", keys{}, w.editableVisit, nil, w.removeVisit},
	}
}

func (w *Window) forestActions() []action {
	settings := &w.settings
	table := []action{
		toggle("Forest", "Overcast", keys{}, w.hasProject, &settings.overcast),
		toggle("Forest", "Mist", keys{}, w.hasProject, &settings.mist),
		toggle("Forest", "Leaf-off", keys{}, w.hasProject, &settings.leafOff),
	}
	for detail := render.Automatic; detail <= render.OneBillboard; detail++ {
		table = append(table, choice("Forest/Level of detail", detail.String(), w.hasProject, &settings.detail, detail))
	}
	return append(table, []action{
		{"Forest", "Location, for the sun…", keys{}, w.editable, nil, w.askForSite},
		{"Forest", "Your own tree model…", keys{}, w.editable, nil, w.askForModel},
		{"Forest", "Sheet of the tree forms…", keys{}, w.isOpen, nil, w.askToSaveForms},
		{"Forest", "Sounds", keys{}, nil, func() bool { return settings.sound }, func() { w.setSound(!settings.sound) }},
	}...)
}

package ui

import (
	"context"
	"errors"
	"path/filepath"

	"fyne.io/fyne/v2/widget"

	"plotsphere/photos"
	"plotsphere/scene/plotfile"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

const automaticLens = "Automatic"

func newLensChoice() *widget.Select {
	return &widget.Select{Options: append([]string{automaticLens}, sphere.LensNames()...), Selected: automaticLens}
}

// chosenLens returns the name of the lens, or "" to leave it to the stitcher.
func chosenLens(choice *widget.Select) string {
	if choice.Selected == automaticLens {
		return ""
	}
	return choice.Selected
}

// askForProject makes a project, as the new command does. The tree table and the photos' folder may be known already.
func (w *Window) askForProject(treeTable, photoFolder string) {
	dir := newPathEntry(filepath.Join(w.lastFolder(), "New plot"), "a new or empty folder")
	trees, terrain := newPathEntry(treeTable, "optional: the stem map"), newPathEntry("", "optional: an ASCII grid or XYZ points")
	sheet, folder := newPathEntry("", "optional: point, x, y, heading, front, back"), newPathEntry(photoFolder, "optional: the folder of fish-eye photos")
	lens := newLensChoice()
	w.ask(question{
		title: "New project", confirm: "Create",
		note: "A project is a folder with copies of your trees and photos; the originals are never changed. You can add trees and photos later.",
		rows: []*widget.FormItem{
			dir.row("Project folder", dir.inFolder(w)), trees.row("Tree table", w.chooseFile()), terrain.row("Terrain", w.chooseFile()),
			sheet.row("Field sheet", w.chooseFile()), folder.row("Photos", w.chooseFolder), widget.NewFormItem("Lens", lens),
		},
		submit: func() error {
			if dir.path() == "" {
				return errors.New("name a folder for the project")
			}
			if trees.path() == "" && terrain.path() != "" {
				return errors.New("terrain needs a tree table to go with it")
			}
			if err := errors.Join(photos.CheckNewFolder(dir.path()), mustExist(trees, terrain, sheet, folder)); err != nil {
				return err
			}
			survey := photos.Survey{FieldSheet: sheet.path(), Photos: folder.path()}
			survey.Stitch.Lens = chosenLens(lens)
			if trees.path() == "" {
				w.createProject(dir.path(), survey)
				return nil
			}
			request := photos.TreeImport{Table: trees.path(), Terrain: terrain.path()}
			w.post(func() { // once this dialog has gone
				w.showImport(request, survey.FieldSheet, func(request photos.TreeImport, read *plotfile.Import) {
					survey.Plot, survey.Import = read.Plot, request.Options
					w.createProject(dir.path(), survey)
				})
			})
			return nil
		},
	})
}

// mustExist refuses a path that was typed but leads nowhere.
func mustExist(entries ...pathEntry) error {
	for _, entry := range entries {
		if entry.path() != "" && !exists(entry.path()) {
			return errors.New("there is no " + entry.path())
		}
	}
	return nil
}

// createProject makes and opens a project. A lone sphere that is on show becomes its photo point.
func (w *Window) createProject(dir string, survey photos.Survey) {
	w.rememberFolderOf(dir)
	shot := w.shot
	w.jobs.run("Making the project", func(ctx context.Context, progress work.Progress) (func(), error) {
		warnings, err := photos.New(ctx, dir, survey, progress)
		return func() {
			w.openProject(dir, func() {
				if shot != nil && !w.hasVisit() {
					w.addShot("", func(context.Context, work.Progress) (*photos.Shot, error) { return shot, nil })
				}
				w.warn(warnings)
			})
		}, err
	})
}

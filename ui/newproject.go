package ui

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"

	"fyne.io/fyne/v2/widget"

	"plotsphere/photos"
	"plotsphere/sphere/work"
	"plotsphere/stitch"
)

// projectForm is the question that makes a project, as the new command does. It keeps what was entered until the project exists.
type projectForm struct {
	w                                *Window
	dir, trees, terrain, sheet, card pathEntry
	lens                             *widget.Select
	request                          photos.TreeImport // as the import dialog left it
}

// askForProject makes a project. The tree table and the photos' folder may be known already.
func (w *Window) askForProject(treeTable, photoFolder string) {
	(&projectForm{
		w: w, lens: newLensChoice(),
		dir:     newPathEntry(filepath.Join(w.lastFolder(), "New plot"), "a new or empty folder"),
		trees:   newPathEntry(treeTable, "optional: the stem map"),
		terrain: newPathEntry("", "optional: an ASCII grid or XYZ points"),
		sheet:   newPathEntry("", "optional: point, x, y, heading, front, back"),
		card:    newPathEntry(photoFolder, "optional: the camera's card, or a folder"),
	}).ask(nil)
}

// ask shows the form, with the reason, if any, why the last try failed.
func (f *projectForm) ask(failure error) {
	w := f.w
	w.ask(question{
		title: "New project", confirm: "Create", failure: failure, submit: f.submit,
		note: "A project is a folder with copies of your trees and photos; the originals are never changed. You can add trees and photos later.",
		rows: []*widget.FormItem{
			f.dir.row("Project folder", f.dir.inFolder(w)), f.trees.row("Tree table", w.chooseFile()), f.terrain.row("Terrain", w.chooseFile()),
			f.sheet.row("Field sheet", w.chooseFile()), f.card.row("Photos", w.chooseFolder), widget.NewFormItem("Lens", f.lens),
		},
	})
}

func (f *projectForm) submit() error {
	if f.dir.path() == "" {
		return errors.New("name a folder for the project")
	}
	if f.trees.path() == "" && f.terrain.path() != "" {
		return errors.New("terrain needs a tree table to go with it")
	}
	if err := cmp.Or(photos.CheckNewFolder(f.dir.path()), mustExist(f.trees, f.terrain, f.sheet, f.card)); err != nil {
		return err
	}
	survey := photos.Survey{FieldSheet: f.sheet.path(), Photos: f.card.path(), Stitch: stitch.Options{Lens: chosenLens(f.lens)}}
	if f.trees.path() == "" {
		f.create(survey)
		return nil
	}
	if f.request.Table != f.trees.path() {
		f.request = photos.TreeImport{Table: f.trees.path()}
	}
	f.request.Terrain = f.terrain.path()
	f.w.post(func() { // once this dialog has gone
		f.w.showImport(f.request, survey.FieldSheet, func(request photos.TreeImport, read *importResult) {
			f.request = request
			if f.terrain.SetText(request.Terrain); read == nil {
				f.ask(nil)
				return
			}
			survey.Plot, survey.Import, survey.Sheet = read.trees.Plot, request.Options, read.points
			f.create(survey)
		})
	})
	return nil
}

// create makes and opens the project. A lone sphere that is on show becomes its photo point.
func (f *projectForm) create(survey photos.Survey) {
	w, dir, shot := f.w, f.dir.path(), f.w.shot
	w.rememberFolderOf(dir)
	w.jobs.runThen("Making the project", func(ctx context.Context, progress work.Progress) (func(), error) {
		warnings, err := photos.New(ctx, dir, survey, progress)
		return func() {
			w.openProject(dir, func() {
				if shot != nil && !w.hasVisit() {
					w.addShot("", func(context.Context, work.Progress) (*photos.Shot, error) { return shot, nil })
				}
				w.warn(warnings)
			})
		}, err
	}, f.ask)
}

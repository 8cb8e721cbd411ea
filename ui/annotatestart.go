package ui

import (
	"context"
	"os/user"
	"path/filepath"

	"fyne.io/fyne/v2/widget"

	"plotsphere/photos"
	"plotsphere/sphere/work"
)

const observerKey = "observer"

// observer returns the name that the user's annotations and decisions are signed with.
func (w *Window) observer() string {
	if name := w.app.Preferences().String(observerKey); name != "" {
		return name
	}
	if login, err := user.Current(); err == nil {
		return filepath.Base(login.Username) // Windows puts the machine or the domain before it
	}
	return ""
}

func (w *Window) askForObserver() {
	name := newEntry(w.observer(), "")
	w.ask(question{
		title: "Observer", confirm: "Set", note: "What you draw or change from now on is signed with this name.",
		rows: []*widget.FormItem{widget.NewFormItem("Name", name)},
		submit: func() error {
			w.app.Preferences().SetString(observerKey, oneLine(name.Text))
			return nil
		},
	})
}

// annotateShot makes a lone sphere a project, where all that is drawn is saved, or opens the one that it already has.
func (w *Window) annotateShot() {
	shot, folder := w.shot, newPathEntry(photos.ShotFolder(w.shot), "a new folder")
	keep := func(dir string) {
		w.jobs.run(opening, func(context.Context, work.Progress) (func(), error) {
			visitID, err := photos.KeepShot(dir, shot)
			return func() {
				look := w.stage.look
				w.openProject(dir, func() {
					w.travel(visitID)
					w.stage.setMode(w.stage.annotate)
					w.stage.setLook(look)
				})
			}, err
		})
	}
	if _, err := photos.Read(folder.path()); err == nil {
		keep(folder.path())
		return
	}
	w.ask(question{
		title: "Annotate this sphere", confirm: "Annotate",
		note: "Everything that you draw is saved at once in this folder, with a copy of the photo. The photo itself is not changed.",
		rows: []*widget.FormItem{folder.row("Folder", folder.inFolder(w))},
		submit: func() error {
			err := photos.CheckNewFolder(folder.path())
			if photos.HoldsProject(folder.path()) {
				err = nil
			}
			if err == nil {
				keep(folder.path())
			}
			return err
		},
	})
}

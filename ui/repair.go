package ui

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"plotsphere/photos"
	"plotsphere/sphere/work"
)

// offerRecovery asks whether to open a damaged project as it was last saved.
func (w *Window) offerRecovery(path string, damage error) {
	w.confirm("The project is damaged", sentence(damage.Error())+" The damaged document is kept beside it.", "Recover", func() {
		w.jobs.run(opening, func(context.Context, work.Progress) (func(), error) {
			_, err := photos.Recover(path)
			return func() { w.openProject(path, nil) }, err
		})
	})
}

// offerRelink asks where the project's missing photos are, if it has any.
func (w *Window) offerRelink() {
	project := w.project
	missing := slices.Sorted(maps.Keys(project.MissingPhotos()))
	if len(missing) == 0 {
		return
	}
	message := missing[0] + " is missing from the project's folder."
	if len(missing) > 1 {
		message = fmt.Sprintf("%s and %d more photos are missing from the project's folder.", missing[0], len(missing)-1)
	}
	w.confirm("Photos are missing", message+" Choose a folder that holds the originals, under any names, to copy them back.", "Choose a folder…", func() {
		w.chooseFolder(func(folder string) {
			w.jobs.run("Looking for the photos", func(ctx context.Context, progress work.Progress) (func(), error) {
				found, err := project.Relink(ctx, folder, progress)
				return func() {
					w.photoKey = "" // the one on show may be among them
					w.status.say(fmt.Sprintf("Found %d of %d missing photos", found, len(missing)))
					w.offerRelink()
				}, err
			})
		})
	})
}

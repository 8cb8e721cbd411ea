package ui

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"plotsphere/photos"
	"plotsphere/photos/prose"
	"plotsphere/sphere/work"
)

// offerRecovery asks whether to open a damaged project as it was last saved.
func (w *Window) offerRecovery(path string, damage error) {
	w.confirm("The project is damaged", prose.Sentence(damage.Error())+" The damaged document is kept beside it.", "Recover", func() {
		w.jobs.run(opening, func(context.Context, work.Progress) (func(), error) {
			_, err := photos.Recover(path)
			return func() { w.openProject(path, nil) }, err
		})
	})
}

// findLostPhotos holds every photo against its checksum, and offers to bring back those that fail.
func (w *Window) findLostPhotos() {
	project := w.project
	w.jobs.run(relinking, func(ctx context.Context, progress work.Progress) (func(), error) {
		lost, err := project.LostPhotos(ctx, progress)
		return func() {
			if w.offerRelink(lost); len(lost) == 0 {
				w.status.say("No photo is missing or damaged")
			}
		}, err
	})
}

const relinking = "Looking for the photos"

// offerRelink asks where the originals of the project's lost photos are, if it has any.
func (w *Window) offerRelink(lost photos.Checksums) {
	if len(lost) == 0 {
		return
	}
	project, message := w.project, slices.Min(slices.Collect(maps.Keys(lost)))+" is"
	if len(lost) > 1 {
		message = strings.TrimSuffix(message, "is") + "and " + photos.Counted(len(lost)-1, "other photo") + " are"
	}
	message += " missing or damaged. Choose a folder that holds the originals, under any names, to copy them back."
	w.confirm("Photos are missing", message, "Choose a folder…", func() {
		w.chooseFolder("Choose a folder that holds the missing photos", func(folder string) {
			w.jobs.run(relinking, func(ctx context.Context, progress work.Progress) (func(), error) {
				left, err := project.Relink(ctx, lost, folder, progress)
				return func() {
					w.photoKey = "" // the one on show may be among them
					w.status.say(fmt.Sprintf("Found %d of %d missing photos", len(lost)-len(left), len(lost)))
					w.offerRelink(left)
				}, err
			})
		})
	})
}

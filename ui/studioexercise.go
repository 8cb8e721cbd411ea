package ui

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos/studio/exercise"
	"plotsphere/sphere/work"
)

func (w *studioWindow) askForExercise() {
	seed := newEntry(strconv.Itoa(1000+rand.IntN(9000)), "a whole number")
	dir := newPathEntry(filepath.Join(w.lastFolder(), "exercise"), "a new or empty folder")
	w.ask(question{
		title: "Make an exercise", confirm: "Make",
		note: "A simulated plot with six photo points, whose stem map has planted faults. The same seed gives the same exercise. " +
			"The answer key is written beside the folder.",
		rows: []*widget.FormItem{dir.row("Project", dir.inFolder(w.shell)), widget.NewFormItem("Seed", seed)},
		submit: func() error {
			number, err := strconv.ParseUint(strings.TrimSpace(seed.Text), 10, 64)
			if err != nil {
				return errors.New("the seed must be a whole number, 0 or more")
			}
			if err = exercise.CheckPlaces(dir.path(), exercise.KeyBeside(dir.path())); err == nil {
				w.makeExercise(dir.path(), number)
			}
			return err
		},
	})
}

func (w *studioWindow) makeExercise(dir string, seed uint64) {
	keyPath := exercise.KeyBeside(dir)
	w.rememberFolderOf(dir)
	w.jobs.run("Making the exercise", func(ctx context.Context, progress work.Progress) (func(), error) {
		key, err := exercise.Make(ctx, dir, keyPath, seed, progress)
		return func() {
			w.confirm("The exercise is ready", fmt.Sprintf("It has %d faults to find. Hand out copies of %s, and keep %s.\n\n"+
				"Students open it, choose Check, and give a verdict on every tree that they doubt.", len(key.Faults()), dir, keyPath), "Open it",
				func() { w.main.openProject(dir, nil); w.main.RequestFocus() })
		}, err
	})
}

func (w *studioWindow) askToMark() {
	dir, keyPath := newPathEntry("", "the student's project folder"), newPathEntry("", "the file that was made with the exercise")
	if open := w.main.project; open != nil {
		dir.SetText(open.Dir)
		if beside := exercise.KeyBeside(open.Dir); exists(beside) {
			keyPath.SetText(beside)
		}
	}
	w.ask(question{
		title: "Mark an exercise", confirm: "Mark", note: "A fault wins 2 points with the right verdict and 1 with another. A false alarm loses 1.",
		rows: []*widget.FormItem{dir.row("Project", w.chooseFolder), keyPath.row("Answer key", w.chooseFile(".json"))},
		submit: func() error {
			if dir.path() == "" || keyPath.path() == "" {
				return errors.New("choose a project and its answer key")
			}
			w.mark(dir.path(), keyPath.path())
			return nil
		},
	})
}

func (w *studioWindow) mark(dir, keyPath string) {
	open := w.main.project
	w.jobs.run("Marking", func(context.Context, work.Progress) (func(), error) {
		key, err := exercise.ReadKey(keyPath)
		if err == nil && open != nil && open.Writable() { // it may be this one, with verdicts that are not yet on disk
			err = open.Save()
		}
		if err != nil {
			return nil, err
		}
		marks, err := key.MarkProject(dir)
		return func() { w.showMarks(marks) }, err
	})
}

func (w *studioWindow) showMarks(marks *exercise.Marks) {
	answers := container.NewScroll(&widget.Label{Text: marks.Table().String(), TextStyle: fyne.TextStyle{Monospace: true}, Selectable: true})
	answers.SetMinSize(fyne.NewSize(720, 400))
	summary := &widget.Label{Text: marks.String(), TextStyle: fyne.TextStyle{Bold: true}}
	w.present(dialog.NewCustom(strings.TrimSuffix("Marks: "+oneLine(marks.Student), ": "), "OK", container.NewBorder(summary, nil, nil, nil, answers), w))
}

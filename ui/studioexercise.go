package ui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos/prose"
	"plotsphere/photos/studio/exercise"
	"plotsphere/photos/tabular"
	"plotsphere/sphere/work"
)

func (w *studioWindow) askForExercise() {
	seed := newEntry(strconv.Itoa(1000+rand.IntN(9000)), "a whole number")
	dir := newPathEntry(filepath.Join(w.lastFolder(), "exercise"), "a new or empty folder")
	w.ask(question{
		title: "Make an exercise", confirm: "Make",
		note: "A simulated plot with six photo points, whose stem map has planted faults. The same seed gives the same exercise. " +
			"The answer key is written beside the folder.",
		rows: []*widget.FormItem{dir.row("Project folder", dir.inFolder(w.shell)), widget.NewFormItem("Seed", seed)},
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
			w.app.Preferences().SetString(answerKey, keyPath)
			w.either("The exercise is ready", fmt.Sprintf("It has %d faults to find. Hand out copies of %s, and keep %s.\n\n"+
				"Students open it, choose Check, and give a verdict on every tree that they doubt.", len(key.Faults()), dir, keyPath), "Open it", "Close",
				func() { w.main.openProject(dir, nil); w.main.RequestFocus() }, nil)
		}, err
	})
}

// answerKey is the preference that holds the path of the key that was last made or used.
const answerKey = "answer key"

func (w *studioWindow) askToGrade() {
	dir := newPathEntry("", "a student's project, or a folder of them")
	keyPath := newPathEntry(w.app.Preferences().String(answerKey), "the file that was made with the exercise")
	if open := w.main.project; open != nil && exists(exercise.KeyBeside(open.Dir)) {
		dir.SetText(open.Dir)
		keyPath.SetText(exercise.KeyBeside(open.Dir))
	}
	w.ask(question{
		title: "Grade an exercise", confirm: "Grade", note: "A fault wins 2 points with the right verdict and 1 with another. A false alarm loses 1.",
		rows: []*widget.FormItem{dir.row("Handed in", w.chooseFolder), keyPath.row("Answer key", w.chooseFile(".json"))},
		submit: func() error {
			if dir.path() == "" || keyPath.path() == "" {
				return errors.New("choose what was handed in, and the answer key")
			}
			key, err := exercise.ReadKey(keyPath.path())
			if err = cmp.Or(mustExist(dir), err); err == nil {
				w.grade(dir.path(), key, keyPath.path())
			}
			return err
		},
	})
}

func (w *studioWindow) grade(dir string, key *exercise.Key, keyPath string) {
	open := w.main.project
	w.app.Preferences().SetString(answerKey, keyPath)
	w.jobs.run("Grading", func(ctx context.Context, progress work.Progress) (func(), error) {
		if open != nil && open.Writable() { // it may be this one, with verdicts that are not yet on disk
			if err := open.Save(); err != nil {
				return nil, err
			}
		}
		class, err := key.MarkClass(ctx, []string{dir}, progress)
		return func() { w.showMarks(class, keyPath) }, err
	})
}

// showMarks shows the class's points, or one student's answers.
func (w *studioWindow) showMarks(class exercise.Class, keyPath string) {
	shown := &widget.Label{TextStyle: fyne.TextStyle{Monospace: true}, Selectable: true}
	names, overview := []string{"The whole class"}, class.Table()
	for i, marks := range class {
		overview.Rows[i][0].Text = filepath.Base(marks.Project)
		names = append(names, oneLine(filepath.Base(marks.Project)))
	}
	whose := &widget.Select{Options: names}
	whose.OnChanged = func(string) {
		if at := whose.SelectedIndex() - 1; at < 0 {
			shown.SetText(overview.String())
		} else if marks := class[at]; marks.Failure == nil {
			shown.SetText(marks.String() + "\n\n" + marks.Table().String())
		} else {
			shown.SetText("It could not be graded.")
		}
	}
	if whose.SetSelectedIndex(0); len(class) == 1 {
		whose.SetSelectedIndex(1)
	}
	save := widget.NewButton("Save the points…", func() {
		w.askToSave("Save the points", "A row for each project.", newPathEntry(filepath.Join(filepath.Dir(keyPath), "marks.csv"), ".csv"),
			func(path string) error { return tabular.CheckOutput(path, class.Files()...) },
			func(_ context.Context, path string) error { return class.Table().Save(path) })
	})
	page := container.NewVBox(shown)
	for _, failure := range class.Failures() {
		page.Add(paragraph(prose.Sentence(failure), 700))
	}
	scroll := container.NewScroll(page)
	scroll.SetMinSize(fyne.NewSize(720, 400))
	w.showBox("Marks", container.NewBorder(container.NewBorder(nil, nil, boldLabel("Show"), save, whose), nil, nil, nil, scroll))
}

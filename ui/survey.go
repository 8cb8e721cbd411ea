package ui

import (
	"cmp"
	"context"
	"errors"

	"fyne.io/fyne/v2/widget"

	"plotsphere/photos"
	"plotsphere/sphere/work"
)

// askForSurvey adds the points of a field sheet, or later visits to them, to the open project.
func (w *Window) askForSurvey() {
	sheet, folder := newPathEntry("", "point, x, y, heading, front, back"), newPathEntry("", "optional: beside the field sheet")
	lens, declination := newLensChoice(), newEntry("", "optional: magnetic north, east of true north")
	var order string
	dates := newValueChoice(dateOrders, "", func(value string) { order = value })
	var q question
	q = question{
		title: "Add from a field sheet", confirm: "Add",
		note: "A row with the name of an existing point becomes another visit to it. Rows that the project holds already are left out.",
		rows: []*widget.FormItem{
			sheet.row("Field sheet", w.chooseFile()), folder.row("Photos", w.chooseFolder),
			widget.NewFormItem("Lens", lens), widget.NewFormItem("Declination (°)", declination), widget.NewFormItem("Dates", dates),
		},
		submit: func() error {
			if sheet.path() == "" {
				return errors.New("choose the field sheet")
			}
			survey := photos.Survey{FieldSheet: sheet.path(), Photos: folder.path(), Import: w.doc.SheetOptions()}
			survey.Stitch.Lens, survey.Import.Dates = chosenLens(lens), order
			var notNumber error
			survey.Import.DeclinationDeg, notNumber = parseOptionalNumber(declination.Text)
			if err := cmp.Or(notNumber, mustExist(sheet, folder)); err != nil {
				return err
			}
			project := w.project
			w.jobs.runThen("Reading the field sheet", func(ctx context.Context, progress work.Progress) (func(), error) {
				edit, warnings, err := project.StoreSurvey(ctx, survey, progress)
				return func() {
					if w.apply(edit) {
						w.warn(warnings)
					}
				}, err
			}, func(err error) {
				q.failure = err
				w.ask(q)
			})
			return nil
		},
	}
	w.ask(q)
}

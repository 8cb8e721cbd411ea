package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"plotsphere/photos"
)

func addSurveyFlags(cmd *cobra.Command, imports *importFlags) *photos.Survey {
	var survey photos.Survey
	cmd.Flags().StringVar(&survey.FieldSheet, "points", "", "the field sheet, a `FILE` of photo points")
	cmd.Flags().StringVar(&survey.Photos, "photos", "", "the `DIR` that holds the photos (default: beside the field sheet)")
	cmd.Flags().StringVar(&survey.Stitch.Lens, "lens", "", "the lens curve, by `NAME`, as for stitch")
	imports.addFieldSheetFlags(cmd)
	return &survey
}

func surveyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "survey PROJECT --points FILE",
		Short: "Add a field sheet's photo points, or later visits to them, to a project",
		Long:  "Add a field sheet's photo points to a project. A known name becomes another visit; rows that are there already are left out.",
		Args:  cobra.ExactArgs(1),
	}
	imports := addTextFlags(cmd)
	survey := addSurveyFlags(cmd, imports)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if survey.FieldSheet+survey.Photos == "" {
			return errors.New("give the field sheet with --points, or a folder with --photos")
		}
		doc, err := editProject(args[0], true, func(project *photos.Project) ([]photos.Edit, error) {
			survey.Import = imports.options
			survey.Import.ConvergenceDeg = cmp.Or(survey.Import.ConvergenceDeg, project.Document().SheetOptions().ConvergenceDeg)
			progress, done := showProgress(cmd)
			edit, warnings, err := project.StoreSurvey(cmd.Context(), *survey, progress)
			done()
			warn(cmd, warnings)
			return []photos.Edit{edit}, err
		})
		if err != nil {
			return err
		}
		return printResult(cmd, listPoints(doc))
	}
	return cmd
}

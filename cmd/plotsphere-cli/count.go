package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"plotsphere/photos"
	"plotsphere/photos/measure"
	"plotsphere/photos/view"
)

func countCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "count PROJECT",
		Short:   "Make an angle count at each photo point, from the photo and from the model",
		Long:    "Count the stems that are wider than the gauge of a basal area factor: those marked in each photo, and those of the virtual forest.",
		Example: "  plotsphere-cli count plot7 --baf 2 --find-stems --chart basal-area.svg",
		Args:    cobra.ExactArgs(1),
	}
	var baf float64
	output, census, flags := addTableOutput(cmd), addVisitCensusFlag(cmd), cmd.Flags()
	flags.Func("baf", "the basal area `FACTOR`, in square metres a hectare (default: the project's, at first 4)", numbers(&baf))
	find := flags.Bool("find-stems", false, "first mark the clear stems in every photo, as annotations by the observer "+photos.Detector)
	chart := flags.String("chart", "", "also draw both counts into this `FILE`: .svg, .png or .jpg")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		project, err := output.open(args[0])
		if err != nil {
			return err
		}
		factor := project.Document().Drawn().Factor
		override(cmd, "baf", &factor, measure.Factor(baf))
		_, err = census(project.Document())
		if err = cmp.Or(err, factor.Check(), checkChart(*chart, project.Files()...)); err != nil {
			return err
		}
		doc, err := editProject(args[0], *find, func(project *photos.Project) ([]photos.Edit, error) { return findStems(cmd, project, factor) })
		if err != nil {
			return err
		}
		chosen, _ := census(doc) // checked above
		counts := doc.Annotated().CountAngles(factor, chosen)
		if err := saveChart(*chart, view.BasalAreaChart(counts)); err != nil {
			return err
		}
		return output.deliver(cmd, photos.AngleCountTable(counts), "point", "date", "baf_m2_ha", "marked", "photo_in", "photo_m2_ha", "model_in", "model_m2_ha", "remarks")
	}
	return cmd
}

func findStems(cmd *cobra.Command, project *photos.Project, factor measure.Factor) ([]photos.Edit, error) {
	progress, done := showProgress(cmd)
	annotated := project.Document().Annotated()
	found, err := project.FindStems(cmd.Context(), annotated, annotated.Doc.Photographed(), factor, progress)
	if done(); err == nil {
		warn(cmd, []string{fmt.Sprintf("%s marked; look them over in the window, since hidden and faint stems are missed", photos.Counted(len(found), "stem"))})
	}
	return []photos.Edit{photos.PutAnnotations("find the stems", found...)}, err
}

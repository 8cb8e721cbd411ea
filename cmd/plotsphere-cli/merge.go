package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"plotsphere/photos"
	"plotsphere/photos/tabular"
)

type mergeResult struct {
	photos.Merged
	Disagreements tabular.Table `json:"disagreements"`
}

func (r mergeResult) String() string {
	if len(r.Disagreements.Rows) == 0 {
		return r.Merged.String()
	}
	return r.Merged.String() + "\n" + r.Disagreements.String()
}

func mergeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "merge PROJECT OTHER",
		Short: "Import annotations or measurements, and list the disagreements",
		Long: "Merge annotations in by their ids. OTHER is a colleague's project, or a table (CSV or xlsx) as annotations or measure writes it.\n" +
			"A table from another program needs only point, bearing_deg and elevation_deg; one of taped ranges only id and taped_range_m.",
		Example: "  plotsphere-cli merge plot7 from-colleague.csv --dry-run\n  plotsphere-cli merge plot7 plot7-laptop --prefer newer",
		Args:    cobra.ExactArgs(2),
	}
	prefer, output := photos.PreferMine, addTableOutput(cmd)
	cmd.Flags().Lookup("output").Usage = "also write the disagreements to this `FILE`, a .csv"
	cmd.Flags().Func("prefer", "`WHOSE` version stays where the two disagree: mine, theirs or newer (default mine)", func(text string) error {
		if prefer = photos.Preference(strings.ToLower(text)); !slices.Contains(photos.Preferences, prefer) {
			return errors.New("choose mine, theirs or newer")
		}
		return nil
	})
	dry := cmd.Flags().Bool("dry-run", false, "only say what would happen")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		project, err := output.open(args[0], args[1])
		if err != nil {
			return err
		}
		theirs, err := photos.ReadAnnotations(cmd.Context(), args[1], project.Document())
		if err != nil {
			return err
		}
		var report photos.Merged
		if *dry {
			_, report = project.Document().Merge(theirs, prefer)
		} else if _, err := editProject(args[0], true, editing(photos.MergeAnnotations(theirs, prefer, &report))); err != nil {
			return err
		}
		if err := output.save(report.Table()); err != nil {
			return err
		}
		return printResult(cmd, mergeResult{report, report.Table()})
	}
	return cmd
}

package main

import (
	"github.com/spf13/cobra"

	"plotsphere/photos"
	"plotsphere/scene/plotfile"
)

func importCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import PROJECT FILE",
		Short: "Add a later census to a project, or replace its trees",
		Long: "Add the censuses of a tree table that the project does not have yet, or with --census that one alone.\n" +
			"Trees that the project knows need only an id and a diameter. The columns and units of the last import are remembered.",
		Example: "  plotsphere-cli import plot7 remeasured.csv --census 2025",
		Args:    cobra.ExactArgs(2),
	}
	replace := cmd.Flags().Bool("replace", false, "replace all the project's censuses, and its boundary")
	flags := addImportFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var read *plotfile.Import
		_, err := editProject(args[0], true, func(project *photos.Project) (edits []photos.Edit, err error) {
			request := photos.TreeImport{Table: args[1], Terrain: flags.terrain, Options: flags.options, Into: project.Document().Stand, Replace: *replace}
			progress, done := showProgress(cmd)
			defer done()
			if read, err = request.Read(cmd.Context(), progress); err != nil {
				return nil, err
			}
			read.Notes = append(read.Notes, project.Document().StrandedPoints(read.Plot)...)
			edit, err := project.StoreImport(request, read.Plot)
			return []photos.Edit{edit}, err
		})
		if err != nil {
			return err
		}
		printReport(cmd, &read.Report)
		return printResult(cmd, standResult{read.Census.Label, read.Plot.Labels(), read.Plot.Summarise(read.Census)})
	}
	return cmd
}

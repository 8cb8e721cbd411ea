package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"plotsphere/photos"
	"plotsphere/photos/check"
	"plotsphere/photos/tabular"
	"plotsphere/scene/plot"
)

// censusFlag adds --census, and returns what finds the census that it names.
func censusFlag(cmd *cobra.Command) func(*photos.Document) (*plot.Census, error) {
	label := cmd.Flags().String("census", "", "the census's `LABEL` (default: that of the newest photo)")
	return func(doc *photos.Document) (*plot.Census, error) {
		if *label == "" {
			return doc.CensusToCheck(), nil
		}
		return doc.Plot().Census(*label)
	}
}

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check PROJECT",
		Short: "Hold the census against the registered photos",
		Long: "Give every standing tree a verdict from the registered photos, and look for stems that the census lacks.\n" +
			"Verdicts are suggestions until someone accepts them with decide. The census itself is never changed.",
		Example: "  plotsphere-cli check plot7 --proposals corrections.csv",
		Args:    cobra.ExactArgs(1),
	}
	flags, censusIn := cmd.Flags(), censusFlag(cmd)
	displaced := flags.Float64("displaced", check.Defaults.Displaced, "a tree is displaced beyond this many `METRES`")
	wrongSize := flags.Float64("wrong-size", check.Defaults.WrongSize, "and of the wrong size beyond this `PERCENT` of its diameter")
	reach := flags.Float64("range", check.Defaults.Range, "and out of range beyond this many `METRES` from every registered point")
	output := flags.StringP("output", "o", "", "write every verdict to this CSV `FILE`")
	proposals := flags.String("proposals", "", "write the proposed corrections to this CSV `FILE`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var census *plot.Census
		doc, err := editProject(args[0], true, func(project *photos.Project) (_ []photos.Edit, err error) {
			doc := project.Document()
			if census, err = censusIn(doc); err != nil {
				return nil, err
			}
			for _, path := range slices.DeleteFunc([]string{*output, *proposals}, func(path string) bool { return path == "" }) {
				if err := tabular.CheckOutput(path, project.Files()...); err != nil {
					return nil, err
				}
			}
			warn(cmd, unregistered(doc))
			progress, done := showProgress(cmd)
			defer done()
			edit, err := project.Check(cmd.Context(), census, check.Settings{Displaced: *displaced, WrongSize: *wrongSize, Range: *reach}, progress)
			return []photos.Edit{edit}, err
		})
		if err != nil {
			return err
		}
		verdicts := doc.Verdicts(census)
		for path, table := range map[*string]func() tabular.Table{output: verdicts.Table, proposals: verdicts.ProposalTable} {
			if *path != "" {
				if err := table().Save(*path); err != nil {
					return err
				}
			}
		}
		return printResult(cmd, newCheckResult(verdicts))
	}
	return cmd
}

func unregistered(doc *photos.Document) (warnings []string) {
	for i := range doc.Points {
		if reason := doc.Refused(doc.Points[i].Latest()); reason != "" {
			warnings = append(warnings, fmt.Sprintf("%s gives no verdicts: %s", doc.Points[i].Name, reason))
		}
	}
	return warnings
}

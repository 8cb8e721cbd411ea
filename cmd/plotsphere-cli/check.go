package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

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

func decideCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "decide PROJECT",
		Short: "Record a person's verdicts, or list them all",
		Long: "Record a person's verdicts, which outlive any later check. A tree can be confirmed, displaced, wrong_size, dead, fallen,\n" +
			"absent, hidden or unsure; a stem that the census lacks (new1, new2...) can be unmapped, absent or unsure.",
		Example: "  plotsphere-cli decide plot7 --by Ana --accept 043 --verdict 076=dead --verdict new2=absent",
		Args:    cobra.ExactArgs(1),
	}
	var given map[string]check.Verdict
	flags, censusIn := cmd.Flags(), censusFlag(cmd)
	flags.Func("verdict", "`ID=VERDICT` gives a tree a verdict", assign(&given, check.ParseVerdict))
	accept := flags.StringArray("accept", nil, "accept the suggestion for the tree with this `ID`")
	withdraw := flags.StringArray("withdraw", nil, "withdraw the decision on the tree with this `ID`")
	by := flags.String("by", "", "the `NAME` of who decides")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		names := slices.Concat(*accept, *withdraw, slices.Sorted(maps.Keys(given)))
		doc, err := editProject(args[0], len(names) > 0, func(project *photos.Project) (edits []photos.Edit, _ error) {
			census, err := censusIn(project.Document())
			if err != nil {
				return nil, err
			}
			if strings.TrimSpace(*by) == "" && len(names) > len(*withdraw) {
				return nil, fmt.Errorf("a decision in %s needs a name; give it with --by", args[0])
			}
			verdicts := project.Document().Verdicts(census)
			for _, name := range names {
				c, err := verdicts.Named(name)
				if err != nil {
					return nil, err
				}
				verdict := given[name]
				if slices.Contains(*accept, name) {
					if verdict = c.Verdict; verdict == "" || verdict == check.OutOfRange {
						return nil, fmt.Errorf("there is no current suggestion for %s to accept; run check, or give a --verdict", name)
					}
				}
				edits = append(edits, verdicts.Decide(c, verdict, *by))
			}
			return edits, nil
		})
		if err != nil {
			return err
		}
		census, err := censusIn(doc)
		if err != nil {
			return err
		}
		return printResult(cmd, newCheckResult(doc.Verdicts(census)))
	}
	return cmd
}

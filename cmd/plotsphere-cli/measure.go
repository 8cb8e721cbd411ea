package main

import (
	"github.com/spf13/cobra"

	"plotsphere/photos"
)

func measureCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "measure PROJECT",
		Short:   "List or export the ranges, positions, diameters and heights that the annotations give",
		Long:    "List what can be measured of each annotation, with standard deviations. The command merge imports taped ranges.",
		Example: "  plotsphere-cli measure plot7 --search stem -o stems.csv",
		Args:    cobra.ExactArgs(1),
	}
	output, choose := addTableOutput(cmd), addFilterFlags(cmd)
	level := cmd.Flags().Bool("level-ground", false, "first record that a project without terrain stands on level ground, or with =false that it may not")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if _, err := output.open(args[0]); err != nil {
			return err
		}
		doc, err := editProject(args[0], cmd.Flags().Changed("level-ground"), editing(photos.SetLevelGround(*level)))
		if err != nil {
			return err
		}
		annotated := doc.Annotated()
		chosen, err := choose(annotated)
		if err != nil {
			return err
		}
		return output.deliver(cmd, annotated.MeasurementTable(chosen),
			"id", "point", "shape", "label", "tree", "bearing_deg", "range_m", "range_sd_m", "range_source", "dbh_cm", "dbh_sd_cm", "height_m", "length_m", "area_m2", "remarks")
	}
	return cmd
}

package main

import (
	"github.com/spf13/cobra"

	"plotsphere/photos/demo"
)

func demoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "demo DIR",
		Short: "Write the demo project: a simulated stand with simulated photos",
		Args:  cobra.ExactArgs(1),
	}
	campaign := cmd.Flags().Uint64("campaign", 0, "write the raw files and the truth of simulated field day `N` instead, to try new, register and check on")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		progress, done := showProgress(cmd)
		if cmd.Flags().Changed("campaign") {
			err := demo.WriteCampaign(cmd.Context(), args[0], *campaign, progress)
			if done(); err != nil {
				return err
			}
			return printResult(cmd, written{args[0]})
		}
		err := demo.Write(cmd.Context(), args[0], progress)
		if done(); err != nil {
			return err
		}
		return printProject(cmd, args[0])
	}
	return cmd
}

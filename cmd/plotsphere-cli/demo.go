package main

import (
	"github.com/spf13/cobra"

	"plotsphere/photos/demo"
)

func init() { commands = append(commands, demoCommand) }

func demoCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "demo DIR",
		Short: "Write the demo project: a simulated stand with simulated photos",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			progress, done := showProgress(cmd)
			err := demo.Write(cmd.Context(), args[0], progress)
			if done(); err != nil {
				return err
			}
			return printProject(cmd, args[0])
		},
	}
}

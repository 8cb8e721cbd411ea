package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"plotsphere/photos"
)

func labelsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "labels PROJECT [LABEL]",
		Short:   "List the annotations' vocabulary, or add, change or remove a label",
		Example: "  plotsphere-cli labels plot7 \"ant hill\" --key 0 --on-ground",
		Args:    cobra.RangeArgs(1, 2),
	}
	flags := cmd.Flags()
	key, rename := flags.String("key", "", "the label's shortcut `KEY`, a digit or a letter"), flags.String("rename", "", "give the label this `NAME`, in the annotations too")
	onGround, remove := flags.Bool("on-ground", false, "what bears it lies on the ground, and is measured there"), flags.Bool("remove", false, "remove the label, if no annotation has it")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 1 && slices.ContainsFunc([]string{"key", "rename", "on-ground", "remove"}, flags.Changed) {
			return errors.New("name the label to change, after the project")
		}
		doc, err := editProject(args[0], len(args) == 2, func(project *photos.Project) ([]photos.Edit, error) {
			label, drawn := photos.Label{Name: args[1]}, project.Document().Drawn()
			if *remove {
				return []photos.Edit{photos.RemoveLabel(args[1])}, nil
			}
			if at := drawn.LabelIndex(args[1]); at >= 0 {
				label = drawn.Labels[at]
			}
			override(cmd, "key", &label.Key, *key)
			override(cmd, "rename", &label.Name, *rename)
			override(cmd, "on-ground", &label.OnGround, *onGround)
			return []photos.Edit{photos.SetLabel(args[1], label)}, nil
		})
		if err != nil {
			return err
		}
		return printResult(cmd, listing{Table: photos.LabelTable(doc.Drawn().Labels)})
	}
	return cmd
}

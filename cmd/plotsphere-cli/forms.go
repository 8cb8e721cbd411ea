package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"plotsphere/photos/imagefile"
	"plotsphere/scene/render/sheet"
)

func formsCommand() *cobra.Command {
	const largestScale = 4
	var output *string
	var scale int
	cmd := &cobra.Command{
		Use:   "forms -o OUT",
		Short: "Draw a contact sheet of the 30 tree forms at each level of detail",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if scale < 1 || scale > largestScale {
				return fmt.Errorf("--scale is %d; give a number from 1 to %d", scale, largestScale)
			}
			if err := imagefile.CheckOutput(*output); err != nil {
				return err
			}
			progress, done := showProgress(cmd)
			pixels, err := sheet.Draw(cmd.Context(), scale, progress)
			done()
			if err != nil {
				return err
			}
			if err := imagefile.Save(*output, pixels, imagefile.Metadata{}); err != nil {
				return err
			}
			return printResult(cmd, written{*output})
		},
	}
	output = addOutputFlag(cmd, "the picture to write: .jpg, .png or .tif")
	cmd.Flags().IntVar(&scale, "scale", 2, "how many times larger than the smallest sheet, from 1 to 4")
	return cmd
}

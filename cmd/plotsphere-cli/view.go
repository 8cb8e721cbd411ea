package main

import (
	"github.com/spf13/cobra"

	"plotsphere/photos/imagefile"
	"plotsphere/photos/view"
)

func viewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "view SPHERE -o OUT",
		Short: "Take a picture from inside a sphere",
		Long:  "Take a picture from inside a sphere. Its GPano crop and pose are applied, so the picture is level and headings are from north.",
		Args:  cobra.ExactArgs(1),
	}
	output := addOutputFlag(cmd, "the picture to write: .jpg, .png or .tif")
	framing := addFramingFlags(cmd, view.Perspective, view.Equirect, view.Fisheye)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := imagefile.CheckOutput(*output, args[0]); err != nil {
			return err
		}
		source, err := imagefile.OpenSphere(args[0])
		if err != nil {
			return err
		}
		if err := view.SavePhoto(cmd.Context(), *output, view.PhotoOf(source), *framing); err != nil {
			return err
		}
		return printResult(cmd, written{*output})
	}
	return cmd
}

package main

import (
	"cmp"
	"fmt"
	"image"

	"github.com/spf13/cobra"

	"plotsphere/photos/imagefile"
	"plotsphere/photos/view"
	"plotsphere/scene/render"
	"plotsphere/scene/species"
)

func specimenCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "specimen FORM -o OUT",
		Short:   "Draw a single tree, grown from its branch hierarchy",
		Example: "  plotsphere-cli specimen oak --generations 3 --leaves=false -o oak.png",
		Args:    cobra.ExactArgs(1),
	}
	var tree render.Specimen
	var style render.View
	output, flags, orbit, size := addOutputFlag(cmd, "the picture to write: .jpg, .png or .tif"), cmd.Flags(), view.DefaultOrbit, image.Pt(1000, 1000)
	flags.IntVar(&tree.Generations, "generations", render.DefaultGenerations, "how often the branches fork")
	flags.BoolVar(&tree.Leaves, "leaves", true, "draw the leaves")
	flags.Uint64Var(&tree.Seed, "seed", 0, "another number grows another tree")
	flags.Func("heading", "the way to look at the tree, in `DEGREES`", degrees(&orbit.Heading))
	addWindFlags(cmd, &style)
	addSizeFlag(cmd, &size)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if tree.Generations < 0 || tree.Generations > render.MaxGenerations {
			return fmt.Errorf("--generations is %d; give a number from 0 to %d", tree.Generations, render.MaxGenerations)
		}
		tree.Form, err = species.Parse(args[0])
		if err = cmp.Or(err, imagefile.CheckOutput(*output)); err != nil {
			return err
		}
		if err := view.SaveSpecimen(cmd.Context(), *output, tree, style, orbit, size); err != nil {
			return err
		}
		return printResult(cmd, written{*output})
	}
	return cmd
}

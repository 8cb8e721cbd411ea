package main

import (
	"cmp"
	"image"

	"github.com/spf13/cobra"

	"plotsphere/photos"
	"plotsphere/photos/imagefile"
	"plotsphere/photos/view"
	"plotsphere/sphere"
)

var layouts = map[string]view.Layout{"side": view.SideBySide, "photo": view.PhotoOnly, "forest": view.ForestOnly, "swipe": view.Swipe, "blend": view.Blend}

func compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare PROJECT -o OUT",
		Short: "Draw a photo beside the virtual forest, as the window shows them",
		Args:  cobra.ExactArgs(1),
	}
	output, flags := addOutputFlag(cmd, "the picture to write: .jpg, .png or .tif"), cmd.Flags()
	name := flags.String("point", "", "the photo point's `NAME` (default: the first)")
	census := flags.String("census", "", "the census's `LABEL` (default: the latest)")
	tree := flags.String("tree", "", "turn to the tree with this `ID`, and outline it")
	verdicts := flags.Bool("verdicts", false, "outline every stem in the colour of its verdict")
	layout, photoShare := view.SideBySide, 0.5
	flags.Func("layout", "`HOW` to show the two: side, photo, forest, swipe or blend (default side)", oneOf(&layout, layouts))
	flags.Func("share", "the photo's `SHARE` of a swipe or a blend, from 0 to 1 (default 0.5)", share(&photoShare))
	framing := view.Framing{Size: image.Pt(1600, 800)}
	addLookFlags(cmd, &framing)
	style := addStyleFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		project, err := photos.Read(args[0])
		if err != nil {
			return err
		}
		doc := project.Document()
		point, noPoint := doc.Point(*name)
		forest, noCensus := doc.Forest(*census)
		if err := cmp.Or(noPoint, noCensus, imagefile.CheckOutput(*output, project.Files()...)); err != nil {
			return err
		}
		visit := point.Latest()
		panes := view.AtVisit(doc, visit.ID, forest)
		panes.Style, panes.Layout, panes.Share = doc.Dress(*style, visit.ID), layout, photoShare
		if *tree != "" {
			if panes.Selected, err = photos.FindTree(forest.Census, *tree); err != nil {
				return err
			}
			panes.Look = panes.Look.AtTree(panes.Eye, forest, panes.Selected)
			*tree = forest.Census.Trees[panes.Selected].ID
		}
		if *verdicts {
			panes.Layers = []view.Layer{view.Outlines(doc.Verdicts(forest.Census), *tree)}
		}
		override(cmd, "heading", &panes.Look.Heading, sphere.Bearing(framing.Pose.Heading))
		override(cmd, "pitch", &panes.Look.Pitch, framing.Pose.Pitch)
		override(cmd, "fov", &panes.Look.FOV, framing.FOV)
		if len(visit.Photos) > 0 {
			progress, done := showProgress(cmd)
			panes.Photo.Picture, err = project.Sphere(cmd.Context(), visit.Capture, progress)
			if done(); err != nil {
				return err
			}
		}
		if err := view.SavePanes(cmd.Context(), *output, panes, framing.Size); err != nil {
			return err
		}
		return printResult(cmd, written{*output})
	}
	return cmd
}

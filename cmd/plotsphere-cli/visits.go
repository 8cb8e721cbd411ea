package main

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/spf13/cobra"

	"plotsphere/photos"
	"plotsphere/photos/imagefile"
	"plotsphere/photos/view"
	"plotsphere/scene"
	"plotsphere/scene/render"
	"plotsphere/sphere"
)

func visitsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "visits PROJECT POINT",
		Short: "List the trees that changed between two visits to a photo point, and show both",
		Long: "Compare two visits to a photo point, each with the census of its date. A point with one visit is compared with the first census.\n" +
			"The command point --add adds a visit.",
		Example: "  plotsphere-cli visits plot7 P1 --picture then-and-now.jpg --heading 120",
		Args:    cobra.ExactArgs(2),
	}
	var framing view.Framing
	reach, output, flags := float64(photos.ChangeReach), addTableOutput(cmd), cmd.Flags()
	then, now := flags.Int("then", 1, "the earlier visit, by its `NUMBER` from the oldest"), flags.Int("now", 0, "the later visit's `NUMBER` (default: the latest)")
	flags.Func("reach", "list the trees within these `METRES` of the point (default 20)", numbers(&reach))
	picture := flags.String("picture", "", "also draw then and now, looking one way, into this `FILE`")
	addLookFlags(cmd, &framing)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		project, err := output.open(args[0])
		if err != nil {
			return err
		}
		doc := project.Document()
		point, err := doc.Point(args[1])
		if err != nil {
			return err
		}
		numbers := []int{*then, cmp.Or(*now, len(point.Visits))}
		if slices.Min(numbers) < 1 || slices.Max(numbers) > len(point.Visits) {
			return fmt.Errorf("%s has %s; number them from 1", point.Name, photos.Counted(len(point.Visits), "visit"))
		}
		revisit := doc.Revisit(&point.Visits[numbers[0]-1], &point.Visits[numbers[1]-1])
		if *picture != "" {
			look := view.Look{Heading: sphere.Degrees(revisit[1].Visit.Pose.Heading), Pitch: framing.Pose.Pitch, FOV: cmp.Or(framing.FOV, view.DefaultFOV)}
			override(cmd, "heading", &look.Heading, framing.Pose.Heading)
			if err := drawRevisit(cmd, project, revisit, look, *picture, cmp.Or(framing.Size, image.Pt(1600, 1000))); err != nil {
				return err
			}
		}
		warn(cmd, revisit.Remarks())
		return output.deliver(cmd, photos.ChangeTable(doc.TreeChanges(revisit, reach)))
	}
	return cmd
}

func drawRevisit(cmd *cobra.Command, project *photos.Project, revisit photos.Revisit, look view.Look, path string, size image.Point) error {
	if err := imagefile.CheckOutput(path, project.Files()...); err != nil {
		return err
	}
	doc := project.Document()
	both := view.AtRevisit(doc, revisit, [2]*scene.Forest{scene.New(doc.Plot(), revisit[0].Census), scene.New(doc.Plot(), revisit[1].Census)}, render.View{}, look)
	for side, epoch := range revisit {
		if epoch.HasPhoto {
			picture, err := project.Sphere(cmd.Context(), epoch.Visit.Capture, nil)
			if err != nil {
				return err
			}
			both[side].Photo.Picture = picture
		}
	}
	return both.Save(cmd.Context(), path, size)
}

package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"plotsphere/photos"
	"plotsphere/photos/view"
	"plotsphere/scene"
	"plotsphere/scene/diagram"
	"plotsphere/scene/plot"
	"plotsphere/scene/render"
	"plotsphere/scene/render/model"
	"plotsphere/scene/sketch"
	"plotsphere/scene/species"
	"plotsphere/sphere"
)

type renderFlags struct {
	*cobra.Command
	files   view.ForestFiles
	imports *importFlags
	framing *view.Framing
	style   *render.View

	at, avatar plot.Point
	height     float64
	point      string
	marked     bool
	verdicts   bool
	stance     diagram.Stance
	models     map[species.Form]string
}

func renderCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "render PROJECT|TREES -o OUT",
		Short:   "Draw the virtual forest, its schematic view or its crown map",
		Long:    "Draw the virtual forest from a photo point or any place. By default that is a project's first point, or the middle of the plot.",
		Example: "  plotsphere-cli render trees.csv --at 25,25 --height 1.3 --projection equirect -o forest.jpg --ids ids.png",
		Args:    cobra.ExactArgs(1),
	}
	f, flags := &renderFlags{Command: cmd, stance: diagram.DefaultStance}, cmd.Flags()
	output := addOutputFlag(cmd, "the picture to write: .jpg, .png or .tif, and .svg for the two diagrams")
	flags.StringVar(&f.files.IDs, "ids", "", "also write each pixel's tree, as its row in the tidy table, to `IDS.png`")
	flags.Func("at", "the camera's place, `X,Y` in the tree table's coordinates", numbers(&f.at.X, &f.at.Y))
	flags.Func("height", "the lens above the ground, in `METRES` (default: the point's own, or 1.5)", numbers(&f.height))
	flags.StringVar(&f.point, "point", "", "look from the photo point with this `NAME`")
	flags.BoolVar(&f.marked, "marked", false, "show the project's marks and fellings")
	flags.BoolVar(&f.verdicts, "verdicts", false, "show the check's verdicts on the crown map")
	flags.Func("avatar", "stand a person at `X,Y`, for scale", numbers(&f.avatar.X, &f.avatar.Y))
	flags.Func("model", "`FORM=FILE` draws a form with your own AC3D or OBJ model", modelFiles(&f.models))
	flags.Func("rotate", "turn the schematic view's stand anticlockwise by `DEGREES` (default -25)", degrees(&f.stance.Rotation))
	flags.Func("shift", "shift the schematic view's stand by `RIGHT,AWAY,UP` metres", numbers(&f.stance.Shift.X, &f.stance.Shift.Y, &f.stance.Shift.Z))
	exclusive(cmd, "at", "point")
	f.framing = addFramingFlags(cmd, view.Perspective, view.Equirect, view.Fisheye, view.Schematic, view.Crowns)
	f.style, f.imports = addStyleFlags(cmd), addImportFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		f.files.Colour = *output
		if f.verdicts && f.framing.Projection != view.Crowns {
			return errors.New("verdicts are drawn on the map, with --projection crowns; compare --verdicts shows them in a photo")
		}
		source, err := f.imports.open(cmd, args[0])
		if err != nil {
			return err
		}
		doc, forest := source.Document, source.Forest
		if f.marked {
			forest = forest.With(doc.Scenarios[forest.Census.Label])
		}
		if f.verdicts {
			warn(cmd, source.Warnings())
		}
		draw := f.drawForest
		if f.framing.Projection.Diagram() {
			draw = f.drawDiagram
		}
		if err := draw(doc, forest, source.Inputs); err != nil {
			return err
		}
		return printResult(cmd, written{*output})
	}
	return cmd
}

func (f *renderFlags) drawDiagram(doc *photos.Document, forest *scene.Forest, inputs []string) error {
	if f.files.IDs != "" {
		return errors.New("a diagram has no tree numbers; leave out --ids, or choose a camera's projection")
	}
	if err := view.CheckDiagramOutput(f.files.Colour, inputs...); err != nil {
		return err
	}
	stand, targets := diagram.Stand{Forest: forest, Palette: diagram.Light, Legend: !f.verdicts}, view.Targets(doc, "")
	return view.SaveDiagram(f.files.Colour, cmp.Or(f.framing.Size, f.framing.Projection.DefaultSize()), func(canvas sketch.Canvas) error {
		if f.framing.Projection == view.Schematic {
			return stand.Schematic(f.stance, canvas.Size()).Draw(f.Context(), canvas, targets)
		}
		if f.verdicts {
			shown := diagram.FitMapBesideKey(forest.Plot, canvas.Size(), targets)
			return view.VerdictMap(doc.Verdicts(forest.Census), "").DrawMap(f.Context(), canvas, stand, shown)
		}
		return stand.DrawMap(f.Context(), canvas, diagram.FitMap(forest.Plot, canvas.Size(), targets), targets)
	})
}

// viewpoint returns the visit that the options name, or a stand-in for a place without one.
func (f *renderFlags) viewpoint(doc *photos.Document, in *plot.Plot) (photos.Visit, error) {
	visit, given := photos.NewVisit(in), f.Flags().Changed
	if given("at") {
		visit.Pose.X, visit.Pose.Y = f.at.X, f.at.Y
	} else if given("point") || len(doc.Points) > 0 {
		point, err := doc.Point(f.point)
		if err != nil {
			return visit, err
		}
		visit = *point.Latest()
	}
	if given("height") {
		visit.Pose.LensHeight = f.height
	}
	if !(visit.Pose.LensHeight > 0) {
		return visit, errors.New("the lens must be above the ground; give a --height above 0")
	}
	return visit, nil
}

func (f *renderFlags) drawForest(doc *photos.Document, forest *scene.Forest, inputs []string) error {
	visit, err := f.viewpoint(doc, forest.Plot)
	if err = cmp.Or(err, f.files.Check(inputs...)); err != nil {
		return err
	}
	if !f.Flags().Changed("heading") {
		f.framing.Pose.Heading = sphere.Degrees(visit.Pose.Heading)
	}
	style, eye := doc.Dress(*f.style, visit.ID), visit.Pose.Eye(forest.Plot)
	style.Rods = view.Panes{Rods: view.RodsFrom(doc, visit.ID, visit.Pose.Local(forest.Plot))}.RodPlaces()
	if f.Flags().Changed("avatar") {
		feet := forest.Plot.Above(forest.Plot.Local(f.avatar), 0)
		style.Avatar = &render.Avatar{Position: feet, Heading: sphere.Azimuth(eye.Sub(feet))}
	}
	for form, path := range f.models {
		if style.Models[form], err = model.Load(path); err != nil {
			return err
		}
	}
	return view.SaveForest(f.Context(), f.files, forest, style, eye, *f.framing)
}

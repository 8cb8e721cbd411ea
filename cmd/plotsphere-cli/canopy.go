package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"plotsphere/photos"
	"plotsphere/photos/canopy"
	"plotsphere/photos/imagefile"
	"plotsphere/photos/tabular"
	"plotsphere/photos/view"
)

type canopyFlags struct {
	*cobra.Command
	upward         canopy.Upward
	method         photos.Canopy
	threshold      int
	output         *tableOutput
	cells          bool
	picture, chart string
	projectFlags   canopyProjectFlags
}

func canopyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "canopy IMAGE...|PROJECT",
		Short: "Measure gap fractions, openness and leaf area index",
		Long: "Measure the canopy in spheres or upward fish-eye photos, circular or full frame.\n" +
			"For a project, measure each photo point and the virtual forest at the same place.",
		Example: "  plotsphere-cli canopy DSCN0042.JPG --lens FC-E8 --max-zenith 75 --rings 5 --picture mask.png\n" +
			"  plotsphere-cli canopy plot7 -o canopy.csv --chart lai.svg",
		Args: cobra.MinimumNArgs(1),
	}
	f, flags := &canopyFlags{Command: cmd, output: addTableOutput(cmd)}, cmd.Flags()
	flags.Func("circle", "an upward fish-eye's circle, as `X,Y,R` in pixels (default: found)", numbers(&f.upward.Circle.X, &f.upward.Circle.Y, &f.upward.Circle.Radius))
	flags.StringVar(&f.upward.Lens, "lens", "", "its lens curve, by `NAME` (default equidistant)")
	flags.Func("fov", "the `DEGREES` across its circle (default 180)", numbers(&f.upward.FOV))
	flags.Func("top", "the `BEARING` that the top of its picture faces (default 0)", numbers(&f.upward.Top))
	flags.Func("min-zenith", "where the rings start, in `DEGREES` from the zenith (default 0)", numbers(&f.method.MinZenith))
	flags.Func("max-zenith", "where they end, in `DEGREES` (default 70)", numbers(&f.method.MaxZenith))
	flags.IntVar(&f.method.Rings, "rings", 7, "the `NUMBER` of rings")
	flags.IntVar(&f.method.Segments, "segments", 8, "the `NUMBER` of segments in a ring")
	flags.IntVar(&f.threshold, "threshold", 0, "the `LEVEL` of blue light, 1 to 254, above which a photo is sky; 0 for Otsu's")
	flags.BoolVar(&f.cells, "cells", false, "list or write the gap fraction of every ring and segment instead")
	flags.StringVar(&f.picture, "picture", "", "also draw one photo, its sky mask and its gaps into this `FILE`")
	flags.StringVar(&f.chart, "chart", "", "also chart the effective LAI of each place into this `FILE`: .svg, .png or .jpg")
	f.addProjectFlags()
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if f.method.Rings == 0 || f.method.Segments == 0 || flags.Changed("max-zenith") && f.method.MaxZenith == 0 {
			return errors.New("--rings, --segments and --max-zenith must be above 0")
		}
		if len(args) > 1 || !photos.IsProject(args[0]) {
			return f.ofPhotos(args)
		}
		if entries, err := os.ReadDir(args[0]); err == nil && !slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == photos.DocumentName }) {
			return fmt.Errorf("%s is a folder but no project; name the photos in it, as in %s", args[0], filepath.Join(args[0], "*.JPG"))
		}
		return f.ofProject(args[0])
	}
	return cmd
}

// refuseOptions fails if any of some options was given.
func (f *canopyFlags) refuseOptions(only string, options ...string) error {
	if at := slices.IndexFunc(options, f.Flags().Changed); at >= 0 {
		return fmt.Errorf("--%s is only for %s; leave it out", options[at], only)
	}
	return nil
}

func (f *canopyFlags) checkOutputs(places int, inputs []string) error {
	err := cmp.Or(f.output.check(inputs...), checkChart(f.chart, inputs...))
	if err != nil || f.picture == "" {
		return err
	}
	if places != 1 {
		return errors.New("--picture shows one place; give one photo, or choose a point with --point")
	}
	return imagefile.CheckOutput(f.picture, inputs...)
}

func (f *canopyFlags) ofPhotos(paths []string) error {
	if err := cmp.Or(f.refuseOptions("a project", canopyProjectOptions...), f.checkOutputs(len(paths), paths)); err != nil {
		return err
	}
	var result canopyResult
	var all []photos.Overhead
	for _, path := range paths {
		photo, err := photos.AnalysePhoto(f.Context(), path, f.upward, f.method.Grid, f.threshold)
		if err != nil {
			return err
		}
		for _, remark := range append(photo.Remarks, photo.Figures.Remarks()...) {
			result.Warnings = append(result.Warnings, path+": "+remark)
		}
		if all = append(all, photo.Overhead()); len(paths) == 1 {
			result.Found = photo.Found
		}
		if f.picture != "" {
			if err := (view.CanopySheet{Photo: photo.Analysis, PhotoCaption: all[0].Name}).Save(f.Context(), f.picture, view.CanopySheetSize); err != nil {
				return err
			}
		}
	}
	return f.deliver(result, all, nil)
}

// canopyResult has the mean of the photos' figures at its top, which for one photo are its own.
type canopyResult struct {
	*canopy.Figures
	*canopy.Found
	Model    *canopy.Figures `json:"model,omitempty"`
	Points   tabular.Table   `json:"points"`
	Cells    *tabular.Table  `json:"cells,omitempty"`
	Warnings []string        `json:"warnings,omitempty"`
}

func (r canopyResult) String() string {
	text := cmp.Or(r.Cells, &r.Points).String()
	if r.Found != nil {
		text += "\n" + r.Found.String()
	}
	return text
}

func (f *canopyFlags) deliver(result canopyResult, all []photos.Overhead, readings []photos.CanopyReading) error {
	result.Figures, result.Model = photos.MeanCanopy(all)
	if result.Points = photos.CanopyTable(all, readings); f.cells {
		result.Cells = new(photos.GapTable(all))
	}
	if err := cmp.Or(f.output.save(*cmp.Or(result.Cells, &result.Points)), saveChart(f.chart, view.CanopyChart(all, photos.EffectiveLAI))); err != nil {
		return err
	}
	warn(f.Command, result.Warnings)
	return printResult(f.Command, result)
}

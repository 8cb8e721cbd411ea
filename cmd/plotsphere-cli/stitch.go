package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"plotsphere/photos"
	"plotsphere/photos/imagefile"
	"plotsphere/sphere/safefile"
	"plotsphere/stitch"
)

func stitchCommand() *cobra.Command {
	var output string
	var flags stitchFlags
	var folder folderFlags
	cmd := &cobra.Command{
		Use:   "stitch FRONT [BACK] -o OUT | stitch FOLDER -o OUTFOLDER",
		Short: "Merge two fish-eye photos, or one frame with two circles, into a sphere",
		Long: "Merges two fish-eye photos, or one frame with two circles, into a sphere with the front lens at its centre.\n" +
			"The circles, the field of view and the turn between the lenses are found from the photos.\n" +
			"Given a folder, it pairs the photos in it, stitches every pair, and lists the worst seams first.",
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if info, err := os.Stat(paths[0]); err == nil && info.IsDir() && len(paths) == 1 {
				return folder.stitch(cmd, paths[0], output, &flags)
			}
			if output == "" {
				return errors.New("no output is named; add -o SPHERE.jpg")
			}
			options, err := flags.read(paths)
			if err != nil {
				return err
			}
			if err := imagefile.CheckOutput(output, paths...); err != nil {
				return err
			}
			if flags.saveRig != "" && filepath.Clean(flags.saveRig) == filepath.Clean(output) {
				return fmt.Errorf("%s is named for both the sphere and the rig; give the rig a name of its own", output)
			}
			progress, done := showProgress(cmd)
			stitched, err := photos.Stitch(cmd.Context(), paths, options, progress)
			if err == nil {
				err = imagefile.Save(output, stitched.Pixels, stitched.Metadata)
			}
			if err == nil && flags.saveRig != "" {
				err = photos.SaveRig(flags.saveRig, stitched.Rig)
			}
			done()
			if err != nil {
				return err
			}
			warn(cmd, stitched.Rig.Report.Warnings)
			return printResult(cmd, newStitchResult(output, stitched.Rig))
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "the sphere to write: .jpg, .png or .tif; for a folder, the folder to write to")
	flags.add(cmd)
	folder.add(cmd)
	return cmd
}

// stitchFlags are the options that stitching one pair and stitching a folder share.
type stitchFlags struct {
	options      stitch.Options
	rig, saveRig string
}

func (f *stitchFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.IntVar(&f.options.Width, "width", 0, "the sphere's width in pixels (default: the photos' own detail)")
	flags.StringVar(&f.options.Lens, "lens", "", "the lens curve: equidistant, equisolid, stereographic, orthographic or a named lens such as FC-E8")
	flags.Float64Var(&f.options.FOV, "fov", 0, "the field of view across the circle, in degrees (default: fitted)")
	flags.Func("circle", "the circle as `X,Y,R` in pixels; give it twice to fix the front and the back one (default: found)", func(text string) error {
		var circle stitch.Circle
		err := numbers(&circle.X, &circle.Y, &circle.Radius)(text)
		f.options.Circles = append(f.options.Circles, circle)
		return err
	})
	flags.Func("back", "the back lens's `HEADING,PITCH,ROLL` from the front one, such as 180,0,0 (default: fitted)", func(text string) error {
		f.options.Back = &stitch.Pose{}
		return numbers(&f.options.Back.Heading, &f.options.Back.Pitch, &f.options.Back.Roll)(text)
	})
	flags.StringVar((*string)(&f.options.Level), "level", string(stitch.LevelAuto), "auto (the camera's tilt sensor), stems (vertical lines in the scene) or none")
	flags.Float64Var(&f.options.Tripod, "tripod", 0, "leave this many degrees round the nadir empty")
	flags.StringVar(&f.rig, "rig", "", "use the lenses, circles and field of view saved in this `FILE`")
	flags.StringVar(&f.saveRig, "save-rig", "", "save the rig to this `FILE`")
}

// read returns the options, and checks that the rig can be saved without harm to the inputs.
func (f *stitchFlags) read(inputs []string) (options stitch.Options, err error) {
	options = f.options
	if f.saveRig != "" {
		err = safefile.CheckOutput(f.saveRig, inputs...)
	}
	if err == nil && f.rig != "" {
		options.Rig, err = photos.LoadRig(f.rig)
	}
	return options, err
}

type stitchResult struct {
	Output      string        `json:"output"`
	Calibrated  bool          `json:"calibrated"`
	Layout      stitch.Layout `json:"layout"`
	Lens        string        `json:"lens"`
	LensSource  stitch.Source `json:"lens_source"`
	FOV         float64       `json:"fov_deg"`
	SeamError   *float64      `json:"seam_error_deg"` // null if there was nothing to measure
	Matches     int           `json:"matches"`
	LevelSource stitch.Source `json:"level_source"`
	Warnings    []string      `json:"warnings"`
	summary     string
}

func newStitchResult(output string, rig stitch.Rig) stitchResult {
	result := stitchResult{
		Output: output, Calibrated: rig.Report.Calibrated, Layout: rig.Layout, Lens: rig.Lens, LensSource: rig.LensSource,
		FOV: rig.FOV, Matches: rig.Report.Matches, LevelSource: rig.Report.LevelSource,
		Warnings: append([]string{}, rig.Report.Warnings...), summary: rig.String(),
	}
	if result.Calibrated {
		result.SeamError = &rig.Report.SeamError
	}
	return result
}

func (r stitchResult) String() string { return r.Output + ": " + r.summary }

package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"plotsphere/photos/imagefile"
	"plotsphere/photos/studio"
	"plotsphere/scene/diagram"
)

func figureCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "figure NAME [PROJECT | SPHERE | FRONT BACK] -o OUT",
		Short: "Draw a teaching figure for a slide",
		Long: "Draw a figure of the teaching studio, from the demo forest, a project's forest or your own photos.\n\nNAME is " +
			studio.Settings[studio.Shown].Range() + ".\n\nSettings:\n" + describeSettings(),
		Example: "  plotsphere-cli figure projections -o all.png --set graticule=on --set circles=on\n" +
			"  plotsphere-cli figure camera -o turn.png --faultless --set turn=2\n  plotsphere-cli figure flow front.jpg back.jpg -o flow.png",
		Args: cobra.RangeArgs(1, 3),
	}
	output := addOutputFlag(cmd, "the picture to write: .png, .jpg or .tif")
	changes := cmd.Flags().StringArray("set", nil, "change a setting, as `NAME=VALUE`; may be repeated")
	faultless := cmd.Flags().Bool("faultless", false, "start from a simulated camera without mistakes")
	request := addSlideFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if request.State = studio.Default(); *faultless {
			request.State = request.State.Faultless()
		}
		for _, change := range append(*changes, "figure="+args[0]) {
			name, value, ok := strings.Cut(change, "=")
			if !ok {
				return errors.New("--set takes NAME=VALUE, such as turn=2")
			}
			if err := request.State.Set(name, value); err != nil {
				return err
			}
		}
		if err := cmp.Or(studio.CheckSize(request.Size), imagefile.CheckOutput(*output, args[1:]...)); err != nil {
			return err
		}
		if request.Source, err = openStudioSource(cmd, args[1:]); err != nil {
			return err
		}
		progress, done := showProgress(cmd)
		picture, err := new(studio.Painter).Save(cmd.Context(), *output, *request, progress)
		if done(); err != nil {
			return err
		}
		return printResult(cmd, figureResult{written{*output}, picture.Readings})
	}
	return cmd
}

func describeSettings() string {
	var lines []string
	for _, setting := range studio.Settings[studio.Shown+1:] {
		lines = append(lines, fmt.Sprintf("  %-11s %s: %s (default %s)", setting.Name, setting.Label, setting.Range(), setting.Format(setting.Default)))
	}
	return strings.Join(lines, "\n")
}

// addSlideFlags adds the options for a figure's size and colours.
func addSlideFlags(cmd *cobra.Command) *studio.Request {
	request := &studio.Request{Size: studio.SlideSize, Palette: diagram.Light}
	addSizeFlag(cmd, &request.Size)
	cmd.Flags().BoolFunc("dark", "light text on a dark ground", func(on string) error {
		if on == "true" {
			request.Palette = diagram.Dark
		}
		return nil
	})
	return request
}

func openStudioSource(cmd *cobra.Command, paths []string) (*studio.Source, error) {
	progress, done := showProgress(cmd)
	source, err := studio.Open(cmd.Context(), paths, progress)
	if done(); err == nil {
		warn(cmd, source.Warnings())
	}
	return source, err
}

type figureResult struct {
	written
	Readings map[studio.Reading]float64 `json:"readings"`
}

func (r figureResult) String() string {
	text := r.written.String()
	for _, name := range slices.Sorted(maps.Keys(r.Readings)) {
		text += fmt.Sprintf("\n  %s = %.4g", name, r.Readings[name])
	}
	return text
}

package main

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"plotsphere/photos/view"
	"plotsphere/scene/render"
	"plotsphere/scene/species"
	"plotsphere/sphere"
)

// numbers returns the parser of an option that takes finite numbers with commas between.
func numbers(into ...*float64) func(string) error {
	return func(text string) error {
		fields := strings.Split(text, ",")
		for i := range into {
			number, err := strconv.ParseFloat(strings.TrimSpace(fields[min(i, len(fields)-1)]), 64)
			if len(fields) != len(into) || err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
				if len(into) == 1 {
					return errors.New("it takes a number, with a decimal point")
				}
				return fmt.Errorf("it takes %d numbers with commas between", len(into))
			}
			*into[i] = number
		}
		return nil
	}
}

// degrees returns the parser of an option that takes an angle.
func degrees(into *sphere.Angle) func(string) error {
	return func(text string) error {
		var value float64
		err := numbers(&value)(text)
		*into = sphere.Degrees(value)
		return err
	}
}

// oneOf returns the parser of an option that takes one of some words.
func oneOf[T comparable](into *T, values map[string]T) func(string) error {
	return func(text string) error {
		var known bool
		if *into, known = values[strings.ToLower(text)]; !known {
			return errors.New("choose one of " + strings.Join(slices.Sorted(maps.Keys(values)), ", "))
		}
		return nil
	}
}

func addSizeFlag(cmd *cobra.Command, size *image.Point) {
	cmd.Flags().Func("size", "the picture's size in pixels, as `WxH`", func(text string) (err error) {
		*size, err = view.ParseSize(text)
		return err
	})
}

// addLookFlags adds the options that aim a camera and size its picture.
func addLookFlags(cmd *cobra.Command, framing *view.Framing) {
	flags := cmd.Flags()
	flags.Func("heading", "the way to look, in `DEGREES` clockwise from north (default 0, or a photo point's own)", degrees(&framing.Pose.Heading))
	flags.Func("pitch", "`DEGREES` above the horizon (default 0)", degrees(&framing.Pose.Pitch))
	flags.Func("fov", "the horizontal field of view in `DEGREES` (default 75), or across a fish-eye's circle (default 180)", func(text string) error {
		if err := degrees(&framing.FOV)(text); err != nil || framing.FOV > 0 {
			return err
		}
		return errors.New("it must be above 0")
	})
	addSizeFlag(cmd, &framing.Size)
}

// addFramingFlags adds all the options of a camera; projections lists those that the command draws.
func addFramingFlags(cmd *cobra.Command, projections ...view.Projection) *view.Framing {
	framing, flags := &view.Framing{Projection: view.Perspective}, cmd.Flags()
	addLookFlags(cmd, framing)
	flags.Func("roll", "`DEGREES` by which the camera's right side is lowered (default 0)", degrees(&framing.Pose.Roll))
	flags.StringVar(&framing.Lens, "lens", "", "a fish-eye picture's lens curve, by `NAME` (default equidistant)")
	names := strings.ReplaceAll(strings.Trim(fmt.Sprint(projections), "[]"), " ", ", ")
	flags.Func("projection", "the `KIND` of picture: "+names+" (default perspective)", func(text string) error {
		if framing.Projection = view.Projection(strings.ToLower(text)); !slices.Contains(projections, framing.Projection) {
			return errors.New("choose one of " + names)
		}
		return nil
	})
	return framing
}

// addStyleFlags adds the options for how the forest looks.
func addStyleFlags(cmd *cobra.Command) *render.View {
	style, flags := &render.View{}, cmd.Flags()
	flags.Func("detail", "the crowns' `LEVEL`: auto, full, planes, crossed or billboard (default auto)", oneOf(&style.Detail, map[string]render.Detail{
		"auto": render.Automatic, "full": render.FullCrowns, "planes": render.FourPlanes, "crossed": render.CrossedBillboards, "billboard": render.OneBillboard,
	}))
	flags.Func("sun", "the sun's `AZIMUTH,ELEVATION` in degrees (default: from the photo's time and the project's location)", func(text string) error {
		var azimuth, elevation float64
		err := numbers(&azimuth, &elevation)(text)
		style.Light.Sun = sphere.Toward(sphere.Degrees(azimuth), sphere.Degrees(elevation))
		return err
	})
	flags.BoolVar(&style.Light.Overcast, "overcast", false, "an overcast sky, without shadows")
	flags.Func("mist", "the `SHARE` of mist, from 0 to 1", share(&style.Light.Mist))
	flags.BoolVar(&style.LeafOff, "leaf-off", false, "deciduous trees without leaves")
	flags.BoolVar(&style.Plants, "plants", false, "add herbs, mushrooms and shrubs")
	flags.BoolVar(&style.Surroundings, "surroundings", false, "add an invented forest beyond the plot")
	addWindFlags(cmd, style)
	return style
}

func addWindFlags(cmd *cobra.Command, style *render.View) {
	cmd.Flags().Func("wind", "the wind's `STRENGTH`, from 0 to 1", share(&style.Wind))
	cmd.Flags().Func("time", "the moment of the wind's sway, in `SECONDS`", numbers(&style.Time))
}

func share(into *float64) func(string) error {
	return func(text string) error {
		if err := numbers(into)(text); err != nil || *into >= 0 && *into <= 1 {
			return err
		}
		return errors.New("it takes a number from 0 to 1")
	}
}

// modelFiles returns the parser of FORM=FILE options.
func modelFiles(into *map[species.Form]string) func(string) error {
	return func(text string) error {
		name, path, ok := strings.Cut(text, "=")
		if !ok {
			return errors.New("it takes FORM=FILE")
		}
		form, err := species.Parse(name)
		if *into == nil {
			*into = map[species.Form]string{}
		}
		(*into)[form] = path
		return err
	}
}

// override gives a value the option's, if the option was given.
func override[T comparable](cmd *cobra.Command, option string, value *T, given T) {
	if cmd.Flags().Changed(option) {
		*value = given
	}
}

// exclusive refuses a command line that gives both of two options.
func exclusive(cmd *cobra.Command, one, other string) {
	earlier := cmd.PreRunE
	cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
		if cmd.Flags().Changed(one) && cmd.Flags().Changed(other) {
			return fmt.Errorf("give either --%s or --%s, not both", one, other)
		}
		if earlier == nil {
			return nil
		}
		return earlier(cmd, args)
	}
}

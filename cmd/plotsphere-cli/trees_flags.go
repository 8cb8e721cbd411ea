package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile"
	"plotsphere/scene/species"
)

// importFlags holds the options of every command that reads a tree table.
type importFlags struct {
	options plotfile.Options
	terrain string
}

// addTextFlags adds the options that hold for any table.
func addTextFlags(cmd *cobra.Command) *importFlags {
	f := &importFlags{}
	o, flags := &f.options, cmd.Flags()
	flags.StringVar(&o.Encoding, "encoding", "", "the text's encoding, a `NAME` such as windows-1250")
	flags.StringVar(&o.Decimal, "decimal", "", "the decimal `MARK` in numbers such as 1,234: a point or a comma")
	flags.StringVar(&o.Dates, "dates", "", "the `ORDER` in dates such as 01/02/2024: dmy or mdy")
	return f
}

func addImportFlags(cmd *cobra.Command) *importFlags {
	f := addTextFlags(cmd)
	o, flags := &f.options, cmd.Flags()
	flags.StringVar(&o.Census, "census", "", "the census to use, by its `LABEL` (default: the latest)")
	flags.StringVar(&o.Plot, "plot", "", "the plot to read from a table of several, by its `NAME`")
	flags.StringVar(&o.Sheet, "sheet", "", "the workbook's sheet, by its `NAME`")
	flags.Func("column", "`ROLE=NAME` gives a column a role; ROLE= takes a guess back", assign(&o.Columns, verbatim[string]))
	flags.Func("unit", "`ROLE=UNIT` sets a unit: m, cm, mm, dm, ft, in, deg or gon", assign(&o.Units, verbatim[plotfile.Unit]))
	flags.Func("form", "`SPECIES=FORM` draws a species with one of the 30 forms", assign(&o.Forms, species.Parse))
	flags.Func("status", "`CODE=STATE` reads a code as living, dead, fallen, stump or removed", assign(&o.Statuses, parseStatus))
	flags.Func("centre", "`SUBPLOT=X,Y` places a subplot's centre, in metres", assign(&o.Centres, parseCentre))
	flags.Float64Var(&o.QuadratSize, "quadrat-size", 0, "the side of a quadrat in `METRES` (default: what the offsets fill)")
	flags.Func("boundary", "the plot's corners `X0,Y0,X1,Y1`, or more for a polygon (default: the hull of the trees)", func(text string) (err error) {
		o.Boundary, err = plotfile.ParseCorners(text)
		return err
	})
	flags.Float64Var(&o.AreaHa, "area", 0, "the sampled area in `HECTARES` (default: all within the boundary)")
	flags.Float64Var(&o.MinDiameterCM, "min-dbh", 0, "the census's threshold in `CM` (default: the smallest diameter)")
	flags.StringVar(&f.terrain, "terrain", "", "a `FILE` with an ESRI ASCII grid or XYZ points")
	flags.Float64Var(&o.SlopeDeg, "slope", 0, "makes the ground a plane that falls by these `DEGREES`")
	flags.Float64Var(&o.AspectDeg, "aspect", 0, "the way downhill, in `DEGREES` clockwise from +y")
	flags.Float64Var(&o.ZAbove, "z-above-ground", 0, "how many `METRES` the table's z lies above the ground")
	flags.Func("axis-bearing", "the bearing of the plot's y axis, in `DEGREES` from grid north", optionalNumber(&o.AxisBearingDeg))
	return f
}

// addFieldSheetFlags adds the options of a command that also reads a field sheet.
func (f *importFlags) addFieldSheetFlags(cmd *cobra.Command) {
	o, flags := &f.options, cmd.Flags()
	flags.StringVar(&o.PointSheet, "point-sheet", "", "as --sheet `NAME`, for the field sheet")
	flags.Func("point-column", "as --column `ROLE=NAME`, for the field sheet", assign(&o.PointColumns, verbatim[string]))
	flags.Func("point-unit", "as --unit `ROLE=UNIT`, for the field sheet", assign(&o.PointUnits, verbatim[plotfile.Unit]))
	flags.Func("declination", "magnetic north, in `DEGREES` east of true north", optionalNumber(&o.DeclinationDeg))
	flags.Func("convergence", "grid north, in `DEGREES` east of true north", optionalNumber(&o.ConvergenceDeg))
}

// read reads a tree table, showing progress and then the warnings.
func (f *importFlags) read(cmd *cobra.Command, path string) (*plotfile.Import, error) {
	progress, done := showProgress(cmd)
	result, err := plotfile.Read(cmd.Context(), path, f.terrain, f.options, progress)
	done()
	if err != nil {
		return nil, err
	}
	printReport(cmd, &result.Report)
	return result, nil
}

func printReport(cmd *cobra.Command, report *plotfile.Report) {
	for _, note := range report.Notes {
		cmd.PrintErrln("note:", note)
	}
	warn(cmd, report.Warnings()[len(report.Notes):])
}

// assign returns the parser of a KEY=VALUE option that may be repeated.
func assign[K ~string, V any](into *map[K]V, parse func(string) (V, error)) func(string) error {
	return func(text string) error {
		key, rest, ok := strings.Cut(text, "=")
		if !ok {
			return errors.New("it needs an equals sign, as --help shows")
		}
		value, err := parse(rest)
		if *into == nil {
			*into = map[K]V{}
		}
		(*into)[K(key)] = value
		return err
	}
}

func verbatim[T ~string](text string) (T, error) { return T(text), nil }

func parseStatus(text string) (status plot.Status, err error) {
	err = status.UnmarshalText([]byte(text))
	return status, err
}

func optionalNumber(into **float64) func(string) error {
	return func(text string) error {
		*into = new(float64)
		return numbers(*into)(text)
	}
}

func parseCentre(text string) (centre [2]float64, err error) {
	err = numbers(&centre[0], &centre[1])(text)
	return centre, err
}

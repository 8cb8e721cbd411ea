package main

import (
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile"
	"plotsphere/sphere/safefile"
)

func treesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "trees FILE",
		Short: "Read a tree table, sum up its stand and list its problems",
		Long: "Read a tree table (CSV, text, xlsx, SILVA, SVS or TreeGrOSS), sum up its stand and list its problems.\n\n" +
			"Roles for --column and --unit: " + strings.Trim(fmt.Sprint(plotfile.TreeRoles), "[]") + ".\n" +
			"--unit position=UNIT sets x, y, offsets and distance together.",
		Example: "  plotsphere-cli trees stems.xlsx --sheet 2019 --column dbh=Mittel --unit dbh=mm -o tidy.csv",
		Args:    cobra.ExactArgs(1),
	}
	output := cmd.Flags().StringP("output", "o", "", "write the census as a tidy table to `TIDY.csv`")
	flags := addImportFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := checkTidyOutput(*output, args[0], flags.terrain); err != nil {
			return err
		}
		read, err := flags.read(cmd, args[0])
		if err != nil {
			return err
		}
		if err := writeTidy(*output, read.Plot, read.Census); err != nil {
			return err
		}
		return printResult(cmd, describeTrees(read))
	}
	return cmd
}

// checkTidyOutput refuses, before any work, an output that cannot take the tidy table. It may be empty.
func checkTidyOutput(output string, inputs ...string) error {
	if output == "" {
		return nil
	}
	if err := safefile.CheckOutput(output, inputs...); err != nil {
		return err
	}
	if extension := strings.ToLower(filepath.Ext(output)); extension != ".csv" && extension != ".txt" {
		return fmt.Errorf("cannot write %s: the tidy table is CSV, so end its name in .csv", output)
	}
	return nil
}

func writeTidy(output string, p *plot.Plot, census *plot.Census) error {
	if output == "" {
		return nil
	}
	return safefile.Write(output, func(w io.Writer) error { return plotfile.WriteTidy(w, p, census) })
}

type treesResult struct {
	Trees    int                             `json:"trees"`
	MeanDBH  float64                         `json:"mean_dbh_cm"` // as measured, of all trees
	Extent   [2]float64                      `json:"extent_m"`
	Census   string                          `json:"census"`
	Censuses []string                        `json:"censuses"`
	Plot     string                          `json:"plot"`
	Plots    []string                        `json:"plots"`
	Columns  map[plotfile.Role]string        `json:"columns"`
	Units    map[plotfile.Role]plotfile.Unit `json:"units"`
	Notes    []string                        `json:"notes"`
	Problems []plotfile.Problem              `json:"problems"`
	Stand    plot.Summary                    `json:"stand"`
}

func describeTrees(read *plotfile.Import) treesResult {
	trees := read.Census.Trees
	size := plot.Bounds(read.Census.Positions()).Size()
	var sum float64
	for i := range trees {
		sum += trees[i].DiameterCM
	}
	round := func(value float64) float64 { return math.Round(value*1e6) / 1e6 }
	return treesResult{
		Trees: len(trees), MeanDBH: round(sum / float64(max(1, len(trees)))), Extent: [2]float64{round(size.X), round(size.Y)},
		Census: read.Census.Label, Censuses: slices.DeleteFunc(read.Plot.Labels(), func(label string) bool { return label == "" }),
		Plot: read.Plot.Name, Plots: append([]string{}, read.Plots...),
		Columns: read.Columns, Units: read.Units,
		Notes: append([]string{}, read.Notes...), Problems: append([]plotfile.Problem{}, read.Problems...),
		Stand: read.Plot.Summarise(read.Census),
	}
}

func (r treesResult) String() string {
	var text strings.Builder
	out := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintf(out, "%d trees over %.1f x %.1f m, mean diameter %.1f cm\n\n", r.Trees, r.Extent[0], r.Extent[1], r.MeanDBH)
	if r.Plot != "" {
		fmt.Fprintf(out, "Plot\t%s\n", r.Plot)
	}
	if r.Census != "" {
		fmt.Fprintf(out, "Census\t%s (the table has %s)\n", r.Census, strings.Join(r.Censuses, ", "))
	}
	var columns []string
	for _, role := range plotfile.TreeRoles {
		if name := r.Columns[role]; name != "" {
			columns = append(columns, strings.TrimSuffix(fmt.Sprintf("%s=%s (%s)", role, name, r.Units[role]), " ()"))
		}
	}
	fmt.Fprintf(out, "Columns\t%s\n", strings.Join(columns, "; "))
	writeStand(out, &r.Stand)
	out.Flush()
	return strings.TrimSpace(text.String())
}

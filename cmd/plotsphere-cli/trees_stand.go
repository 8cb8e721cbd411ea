package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"plotsphere/photos"
	"plotsphere/scene/plot"
	"plotsphere/scene/species"
)

func standCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "stand PROJECT",
		Short:   "Sum up a project's stand, or change the form of a species",
		Example: "  plotsphere-cli stand plot7 --form TSHE=\"Norway spruce\"",
		Args:    cobra.ExactArgs(1),
	}
	var forms map[string]species.Form
	label := cmd.Flags().String("census", "", "the census to sum up, by its `LABEL` (default: the latest)")
	output := cmd.Flags().StringP("output", "o", "", "write the census as a tidy table to `TIDY.csv`")
	cmd.Flags().Func("form", "`SPECIES=FORM` draws a species with one of the 30 forms from now on", assign(&forms, species.Parse))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		doc, err := editProject(args[0], len(forms) > 0, func(project *photos.Project) ([]photos.Edit, error) {
			if _, err := project.Document().Plot().Census(*label); err != nil {
				return nil, err
			}
			edit, err := project.StoreForms(project.Document().Stand, forms)
			return []photos.Edit{edit}, err
		})
		if err != nil {
			return err
		}
		p := doc.Plot()
		census, err := p.Census(*label)
		if err != nil {
			return err
		}
		var stored []string
		if doc.Stand != nil {
			stored = append(stored, filepath.Join(strings.TrimSuffix(args[0], photos.DocumentName), doc.Stand.Trees))
		}
		if err := checkTidyOutput(*output, stored...); err != nil {
			return err
		}
		if err := writeTidy(*output, p, census); err != nil {
			return err
		}
		return printResult(cmd, standResult{census.Label, p.Labels(), p.Summarise(census)})
	}
	return cmd
}

type standResult struct {
	Census   string       `json:"census"`
	Censuses []string     `json:"censuses"`
	Stand    plot.Summary `json:"stand"`
}

func (r standResult) String() string {
	var text strings.Builder
	out := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	if r.Census != "" {
		fmt.Fprintf(out, "Census\t%s (the project has %s)\n", r.Census, strings.Join(r.Censuses, ", "))
	}
	writeStand(out, &r.Stand)
	out.Flush()
	return strings.TrimSpace(text.String())
}

func writeStand(out io.Writer, s *plot.Summary) {
	fmt.Fprintf(out, "Trees\t%d living, %d standing dead, %d down or removed, %d outside the plot\n", s.Living, s.StandingDead, s.Down, s.Outside)
	if s.Living > 0 {
		basis := fmt.Sprintf("on %.3g ha", s.AreaHa)
		if s.Expanded {
			basis = "from the expansion factors"
		}
		fmt.Fprintf(out, "A hectare\t%.0f living stems, %.1f m² of basal area, %s\n", s.StemsPerHa, s.BasalAreaPerHa, basis)
		fmt.Fprintf(out, "Diameter\tmean %.1f cm, quadratic mean %.1f cm, dominant %.1f cm\n", s.MeanDiameterCM, s.QuadraticDiameterCM, s.DominantDiameterCM)
		fmt.Fprintf(out, "Height\tmean %.1f m, Lorey's %.1f m, dominant %.1f m (%d of %d estimated)\n", s.MeanHeight, s.LoreyHeight, s.DominantHeight, s.EstimatedHeights, s.Living)
		writeShares(out, s)
	}
}

// writeShares writes the chief species and the diameter histogram.
func writeShares(out io.Writer, s *plot.Summary) {
	const shown, longestBar = 12, 40
	fmt.Fprint(out, "\nSpecies\tForm\tStems\tBasal area\n")
	for _, share := range s.Species[:min(len(s.Species), shown)] {
		fmt.Fprintf(out, "%s\t%s\t%3.0f%%\t%3.0f%%\n", cmp.Or(share.Name, "not given"), share.Form, 100*share.StemShare, 100*share.BasalAreaShare)
	}
	if more := len(s.Species) - shown; more > 0 {
		fmt.Fprintf(out, "and %d more\n", more)
	}
	fmt.Fprint(out, "\nDiameter\tStems a hectare\n")
	for i := slices.IndexFunc(s.Classes, func(stems float64) bool { return stems > 0 }); i < len(s.Classes); i++ {
		bar := strings.Repeat("#", int(math.Ceil(s.Classes[i]/slices.Max(s.Classes)*longestBar)))
		fmt.Fprintf(out, "%g to %g cm\t%s\n", float64(i)*s.ClassWidth, float64(i+1)*s.ClassWidth, strings.TrimRight(fmt.Sprintf("%6.1f %s", s.Classes[i], bar), " "))
	}
}

package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"plotsphere/photos"
	"plotsphere/photos/check"
	"plotsphere/sphere"
)

func decideCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "decide PROJECT",
		Short: "Record a person's verdicts, or list them all",
		Long: "Record a person's verdicts, which outlive any later check. A tree can be confirmed, displaced, wrong_size, dead, fallen,\n" +
			"absent, hidden or unsure; a stem that the census lacks (new1, new2...) can be unmapped, absent or unsure.",
		Example: "  plotsphere-cli decide plot7 --by Ana --accept 043 --verdict 076=dead --verdict new2=absent",
		Args:    cobra.ExactArgs(1),
	}
	var given map[string]check.Verdict
	var feet []pointedFoot
	flags, censusIn := cmd.Flags(), censusFlag(cmd)
	flags.Func("verdict", "`ID=VERDICT` gives a tree a verdict", assign(&given, check.ParseVerdict))
	accept := flags.StringArray("accept", nil, "accept the suggestion for the tree with this `ID`")
	withdraw := flags.StringArray("withdraw", nil, "withdraw the decision on the tree with this `ID`")
	flags.Func("add", "`POINT=BEARING,ELEVATION`, in degrees, gives the foot of a stem that the census lacks", pointedFeet(&feet))
	by := flags.String("by", "", "the `NAME` of who decides")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		names := slices.Concat(*accept, *withdraw, slices.Sorted(maps.Keys(given)))
		doc, err := editProject(args[0], len(names)+len(feet) > 0, func(project *photos.Project) (edits []photos.Edit, _ error) {
			census, err := censusIn(project.Document())
			if err != nil {
				return nil, err
			}
			if strings.TrimSpace(*by) == "" && len(names)+len(feet) > len(*withdraw) {
				return nil, fmt.Errorf("a decision in %s needs a name; give it with --by", args[0])
			}
			verdicts := project.Document().Verdicts(census)
			for _, name := range names {
				c, err := verdicts.Named(name)
				if err != nil {
					return nil, err
				}
				verdict := given[name]
				if slices.Contains(*accept, name) {
					if verdict = c.Verdict; verdict == "" || verdict == check.OutOfRange {
						return nil, fmt.Errorf("there is no current suggestion for %s to accept; run check, or give a --verdict", name)
					}
				}
				edits = append(edits, verdicts.Decide(c, verdict, *by))
			}
			for _, foot := range feet {
				found, err := foot.measure(cmd.Context(), project)
				if err != nil {
					return nil, err
				}
				edits = append(edits, verdicts.Decide(found, check.Unmapped, *by))
			}
			return edits, nil
		})
		if err != nil {
			return err
		}
		census, err := censusIn(doc)
		if err != nil {
			return err
		}
		return printResult(cmd, newCheckResult(doc.Verdicts(census)))
	}
	return cmd
}

// pointedFoot is where a stem meets the ground, as a photo point sees it.
type pointedFoot struct {
	point              string
	bearing, elevation float64 // degrees
}

func pointedFeet(into *[]pointedFoot) func(string) error {
	return func(text string) error {
		point, angles, _ := strings.Cut(text, "=")
		foot := pointedFoot{point: point}
		err := numbers(&foot.bearing, &foot.elevation)(angles)
		*into = append(*into, foot)
		return err
	}
}

// measure places and sizes the stem in the point's latest photo.
func (f pointedFoot) measure(ctx context.Context, project *photos.Project) (*photos.Case, error) {
	doc := project.Document()
	point, err := doc.Point(f.point)
	if err != nil {
		return nil, err
	}
	visit := point.Latest()
	if len(visit.Photos) == 0 {
		return nil, fmt.Errorf("%s has no photo yet; add one first", point.Name)
	}
	picture, err := project.Sphere(ctx, visit.Capture, nil)
	if err != nil {
		return nil, err
	}
	found, err := doc.FoundAt(ctx, picture, visit, sphere.Toward(sphere.Degrees(f.bearing), sphere.Degrees(f.elevation)))
	if err != nil {
		return nil, fmt.Errorf("the stem at %g°, %g° from %s: %w", f.bearing, f.elevation, point.Name, err)
	}
	return found, nil
}

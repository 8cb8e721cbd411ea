package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"plotsphere/photos"
	"plotsphere/photos/tabular"
)

// addFilterFlags adds the options that choose annotations. The function applies them, and warns of any that are detached.
func addFilterFlags(cmd *cobra.Command) func(*photos.Annotated) ([]*photos.Placed, error) {
	var filter photos.Filter
	flags := cmd.Flags()
	flags.StringVar(&filter.Point, "point", "", "only those at the photo point of this `NAME`")
	flags.StringVar(&filter.Label, "label", "", "only those with this `LABEL`")
	flags.StringVar(&filter.Words, "search", "", "only those with all these `WORDS` in their label, shape, tree, note, observer or point")
	flags.BoolVar(&filter.Detached, "detached", false, "only those whose photos no visit has")
	return func(annotated *photos.Annotated) ([]*photos.Placed, error) {
		if _, err := annotated.Doc.Point(filter.Point); err != nil && filter.Point != "" {
			return nil, err
		}
		if filter.Label != "" && annotated.Doc.Drawn().LabelIndex(filter.Label) < 0 {
			return nil, fmt.Errorf("there is no label %q; the command labels lists them", filter.Label)
		}
		if detached := annotated.Doc.Detached(); detached > 0 && !filter.Detached {
			warn(cmd, []string{"no visit has the photos of " + photos.Counted(detached, "annotation") + "; --detached lists them"})
		}
		return annotated.Select(filter), nil
	}
}

func annotationsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "annotations PROJECT",
		Short:   "List or export what has been drawn in the spheres",
		Long:    "List or export a project's annotations. The command merge imports them, and measure lists what follows from them.",
		Example: "  plotsphere-cli annotations plot7 --label cavity -o cavities.csv",
		Args:    cobra.ExactArgs(1),
	}
	output, choose := addTableOutput(cmd), addFilterFlags(cmd)
	remove := cmd.Flags().StringArray("delete", nil, "first delete the annotation with this `ID`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if _, err := output.open(args[0]); err != nil {
			return err
		}
		doc, err := editProject(args[0], len(*remove) > 0, func(*photos.Project) (edits []photos.Edit, _ error) {
			for _, id := range *remove {
				edits = append(edits, photos.RemoveAnnotation(id))
			}
			return edits, nil
		})
		if err != nil {
			return err
		}
		chosen, err := choose(doc.Annotated())
		if err != nil {
			return err
		}
		return output.deliver(cmd, photos.AnnotationTable(chosen), "id", "point", "shape", "label", "tree", "bearing_deg", "elevation_deg", "observer", "note")
	}
	return cmd
}

type mergeResult struct {
	photos.Merged
	Disagreements tabular.Table `json:"disagreements"`
}

func (r mergeResult) String() string {
	if len(r.Disagreements.Rows) == 0 {
		return r.Merged.String()
	}
	return r.Merged.String() + "\n" + r.Disagreements.String()
}

func mergeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "merge PROJECT OTHER",
		Short: "Import annotations or measurements, and list the disagreements",
		Long: "Merge annotations in by their ids. OTHER is a colleague's project, or a table (CSV or xlsx) as annotations or measure writes it.\n" +
			"A table from another program needs only point, bearing_deg and elevation_deg; one of taped ranges only id and taped_range_m.",
		Example: "  plotsphere-cli merge plot7 from-colleague.csv --dry-run\n  plotsphere-cli merge plot7 plot7-laptop --prefer newer",
		Args:    cobra.ExactArgs(2),
	}
	prefer, output := photos.PreferMine, addTableOutput(cmd)
	cmd.Flags().Lookup("output").Usage = "also write the disagreements to this `FILE`, a .csv"
	cmd.Flags().Func("prefer", "`WHOSE` version stays where the two disagree: mine, theirs or newer (default mine)", func(text string) error {
		if prefer = photos.Preference(strings.ToLower(text)); !slices.Contains(photos.Preferences, prefer) {
			return errors.New("choose mine, theirs or newer")
		}
		return nil
	})
	dry := cmd.Flags().Bool("dry-run", false, "only say what would happen")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		project, err := output.open(args[0], args[1])
		if err != nil {
			return err
		}
		theirs, err := photos.ReadAnnotations(cmd.Context(), args[1], project.Document())
		if err != nil {
			return err
		}
		var report photos.Merged
		if *dry {
			_, report = project.Document().Merge(theirs, prefer)
		} else if _, err := editProject(args[0], true, editing(photos.MergeAnnotations(theirs, prefer, &report))); err != nil {
			return err
		}
		if err := output.save(report.Table()); err != nil {
			return err
		}
		return printResult(cmd, mergeResult{report, report.Table()})
	}
	return cmd
}

// editing returns the plan of edits that are known already.
func editing(edits ...photos.Edit) func(*photos.Project) ([]photos.Edit, error) {
	return func(*photos.Project) ([]photos.Edit, error) { return edits, nil }
}

func labelsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "labels PROJECT [LABEL]",
		Short:   "List the annotations' vocabulary, or add, change or remove a label",
		Example: "  plotsphere-cli labels plot7 \"ant hill\" --key 0 --on-ground",
		Args:    cobra.RangeArgs(1, 2),
	}
	flags := cmd.Flags()
	key, rename := flags.String("key", "", "the label's shortcut `KEY`, a digit or a letter"), flags.String("rename", "", "give the label this `NAME`, in the annotations too")
	onGround, remove := flags.Bool("on-ground", false, "what bears it lies on the ground, and is measured there"), flags.Bool("remove", false, "remove the label, if no annotation has it")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 1 && slices.ContainsFunc([]string{"key", "rename", "on-ground", "remove"}, flags.Changed) {
			return errors.New("name the label to change, after the project")
		}
		doc, err := editProject(args[0], len(args) == 2, func(project *photos.Project) ([]photos.Edit, error) {
			label, drawn := photos.Label{Name: args[1]}, project.Document().Drawn()
			if *remove {
				return []photos.Edit{photos.RemoveLabel(args[1])}, nil
			}
			if at := drawn.LabelIndex(args[1]); at >= 0 {
				label = drawn.Labels[at]
			}
			override(cmd, "key", &label.Key, *key)
			override(cmd, "rename", &label.Name, *rename)
			override(cmd, "on-ground", &label.OnGround, *onGround)
			return []photos.Edit{photos.SetLabel(args[1], label)}, nil
		})
		if err != nil {
			return err
		}
		return printResult(cmd, listing{Table: photos.LabelTable(doc.Drawn().Labels)})
	}
	return cmd
}

package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"plotsphere/photos"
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

// editing returns the plan of edits that are known already.
func editing(edits ...photos.Edit) func(*photos.Project) ([]photos.Edit, error) {
	return func(*photos.Project) ([]photos.Edit, error) { return edits, nil }
}

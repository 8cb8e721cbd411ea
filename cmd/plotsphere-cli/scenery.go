package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"plotsphere/photos"
	"plotsphere/scene/species"
)

func sceneryCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "scenery PROJECT",
		Short:   "Set a project's location, for the sun, and its own tree models",
		Example: "  plotsphere-cli scenery plot7 --location 48.6,19.1 --model beech=beech.obj",
		Args:    cobra.ExactArgs(1),
	}
	var edits []photos.Edit
	var models map[species.Form]string
	cmd.Flags().Func("location", "the plot's `LATITUDE,LONGITUDE` in degrees, or none", func(text string) error {
		if text == "none" {
			edits = append(edits, photos.SetSite(nil))
			return nil
		}
		site := new(photos.Site)
		edits = append(edits, photos.SetSite(site))
		return numbers(&site.Latitude, &site.Longitude)(text)
	})
	cmd.Flags().Func("model", "`FORM=FILE` draws a form with your own AC3D or OBJ model; FORM= takes that back", modelFiles(&models))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		doc, err := editProject(args[0], len(edits)+len(models) > 0, func(project *photos.Project) ([]photos.Edit, error) {
			for form, path := range models {
				edit, err := project.StoreModel(form, path)
				if err != nil {
					return nil, err
				}
				edits = append(edits, edit)
			}
			return edits, nil
		})
		if err != nil {
			return err
		}
		return printResult(cmd, sceneryResult{doc.Site, doc.Models})
	}
	return cmd
}

type sceneryResult struct {
	Site   *photos.Site                       `json:"site"`
	Models map[species.Form]*photos.TreeModel `json:"models"`
}

func (r sceneryResult) String() string {
	lines := []string{"Location: none"}
	if r.Site != nil {
		lines[0] = fmt.Sprintf("Location: %g, %g", r.Site.Latitude, r.Site.Longitude)
	}
	for _, form := range slices.Sorted(maps.Keys(r.Models)) {
		lines = append(lines, fmt.Sprintf("%s: %s", form, r.Models[form].File))
	}
	return strings.Join(lines, "\n")
}

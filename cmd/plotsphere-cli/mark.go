package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"plotsphere/photos"
	"plotsphere/scene"
)

func markCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "mark PROJECT",
		Short:   "Mark and fell trees as the walk does, and sum them up",
		Long:    "Mark and fell trees, and sum up what stands, is felled and is marked. The census itself is never changed.",
		Example: "  plotsphere-cli mark plot7 --ring 012=red --fell 031 --fell 044",
		Args:    cobra.ExactArgs(1),
	}
	var rings map[string]scene.Mark
	flags := cmd.Flags()
	census := flags.String("census", "", "the census's `LABEL` (default: the latest)")
	flags.Func("ring", "`ID=COLOUR` rings a tree in red, yellow, blue, white or none", assign(&rings, func(name string) (mark scene.Mark, err error) {
		err = mark.UnmarshalText([]byte(strings.ToLower(name)))
		return mark, err
	}))
	fell := flags.StringArray("fell", nil, "fell the tree with this `ID`")
	restore := flags.StringArray("restore", nil, "stand the felled tree with this `ID` up again")
	reset := flags.Bool("clear", false, "first remove all marks and fellings")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		doc, err := editProject(args[0], *reset || len(rings)+len(*fell)+len(*restore) > 0, func(project *photos.Project) ([]photos.Edit, error) {
			forest, err := project.Document().Forest(*census)
			if err != nil {
				return nil, err
			}
			scenario := project.Document().Scenarios[forest.Census.Label]
			if *reset {
				scenario = scene.Scenario{}
			}
			scenario, err = changeScenario(forest, scenario, rings, *fell, *restore)
			return []photos.Edit{photos.SetScenario("mark", forest.Census.Label, scenario)}, err
		})
		if err != nil {
			return err
		}
		forest, err := doc.Forest(*census)
		if err != nil {
			return err
		}
		scenario := doc.Scenarios[forest.Census.Label]
		return printResult(cmd, markResult{scenario, photos.Tallies(forest.With(scenario))})
	}
	return cmd
}

func changeScenario(forest *scene.Forest, scenario scene.Scenario, rings map[string]scene.Mark, fell, restore []string) (scene.Scenario, error) {
	ids := map[string]string{} // as the census has them, by what was typed
	for _, typed := range slices.Concat(fell, restore, slices.Sorted(maps.Keys(rings))) {
		i, err := photos.FindTree(forest.Census, typed)
		if err != nil {
			return scenario, err
		}
		tree := &forest.Census.Trees[i]
		if ids[typed] = tree.ID; !forest.Stands(i) {
			return scenario, fmt.Errorf("tree %s does not stand in this census: it is recorded as %s", tree.ID, tree.Status)
		}
	}
	for typed, mark := range rings {
		for scenario.Marks[ids[typed]] != mark {
			scenario = scenario.CycleMark(ids[typed])
		}
	}
	for _, typed := range fell {
		scenario = scenario.Fell(ids[typed])
	}
	for _, typed := range restore {
		scenario = scenario.Restore(ids[typed])
	}
	return scenario, nil
}

type markResult struct {
	scene.Scenario
	Summary []photos.Tally `json:"summary"`
}

func (r markResult) String() string {
	lines := []string{fmt.Sprintf("%-9s %7s %10s %10s", "", "trees", "basal m2", "stems m3")}
	for _, t := range r.Summary {
		lines = append(lines, fmt.Sprintf("%-9s %7d %10.2f %10.1f", t.Group, t.Trees, t.BasalArea, t.Volume))
	}
	return strings.Join(lines, "\n")
}

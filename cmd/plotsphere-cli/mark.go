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
			for _, id := range slices.Concat(*fell, *restore, slices.Collect(maps.Keys(rings))) {
				if i, err := photos.FindTree(forest.Census, id); err != nil {
					return nil, err
				} else if !forest.Stands(i) {
					return nil, fmt.Errorf("tree %s does not stand in this census: it is recorded as %s", id, forest.Census.Trees[i].Status)
				}
			}
			return []photos.Edit{photos.SetScenario("mark", forest.Census.Label, changeScenario(scenario, rings, *fell, *restore))}, nil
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

func changeScenario(scenario scene.Scenario, rings map[string]scene.Mark, fell, restore []string) scene.Scenario {
	for id, mark := range rings {
		for scenario.Marks[id] != mark {
			scenario = scenario.CycleMark(id)
		}
	}
	for _, id := range fell {
		scenario = scenario.Fell(id)
	}
	for _, id := range restore {
		scenario = scenario.Restore(id)
	}
	return scenario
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

package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"plotsphere/photos"
)

func newCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "new DIR --trees FILE",
		Short:   "Make a project from a tree table, a field sheet and photos",
		Long:    "Make a project in a new or empty folder. The trees and photos are copied into it, and every pair is stitched.",
		Example: "  plotsphere-cli new plot7 --trees trees.csv --terrain terrain.asc --points points.csv --photos card",
		Args:    cobra.ExactArgs(1),
	}
	trees := cmd.Flags().String("trees", "", "the tree table, a `FILE`")
	flags := addImportFlags(cmd)
	survey := addSurveyFlags(cmd, flags)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *trees == "" && (flags.terrain != "" || survey.FieldSheet+survey.Photos == "") {
			return errors.New("give the tree table with --trees")
		}
		if err := photos.CheckNewFolder(args[0]); err != nil {
			return err
		}
		if survey.Import = flags.options; *trees != "" {
			read, err := flags.read(cmd, *trees)
			if err != nil {
				return err
			}
			survey.Plot = read.Plot
		}
		progress, done := showProgress(cmd)
		warnings, err := photos.New(cmd.Context(), args[0], *survey, progress)
		if done(); err != nil {
			return err
		}
		warn(cmd, warnings)
		return printProject(cmd, args[0])
	}
	return cmd
}

type projectResult struct {
	Project  string   `json:"project"`
	Trees    int      `json:"trees"` // in the census that the project opens with
	Censuses []string `json:"censuses"`
	Points   []string `json:"points"`
}

func (r projectResult) String() string {
	return fmt.Sprintf("Made %s, with %s and %s. Open it with: plotsphere %[1]q", r.Project, photos.Counted(r.Trees, "tree"), photos.Counted(len(r.Points), "photo point"))
}

func printProject(cmd *cobra.Command, dir string) error {
	project, err := photos.Read(dir)
	if err != nil {
		return err
	}
	doc := project.Document()
	census, err := doc.Plot().Census("")
	if err != nil {
		return err
	}
	result := projectResult{Project: dir, Trees: len(census.Trees), Censuses: doc.Plot().Labels(), Points: []string{}}
	for _, point := range doc.Points {
		result.Points = append(result.Points, point.Name)
	}
	return printResult(cmd, result)
}

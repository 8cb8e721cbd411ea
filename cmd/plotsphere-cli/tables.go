package main

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"plotsphere/photos"
	"plotsphere/photos/tabular"
	"plotsphere/scene/plot"
)

// listing is the result of a command that lists a table: all of it in JSON, and some columns on a terminal.
type listing struct {
	tabular.Table
	brief []string // all columns if there are none
}

func (l listing) MarshalJSON() ([]byte, error) {
	return json.Marshal(map[string]tabular.Table{strings.ReplaceAll(l.Name, " ", "_"): l.Table})
}

func (l listing) String() string {
	if len(l.Rows) == 0 {
		return fmt.Sprintf("There are no %s.", l.Name)
	}
	if len(l.brief) == 0 {
		return l.Table.String()
	}
	return l.Only(l.brief...).String()
}

// tableOutput is the -o option of a command that prints a table unless it is to write it.
type tableOutput struct{ path string }

func addTableOutput(cmd *cobra.Command) *tableOutput {
	output := &tableOutput{}
	cmd.Flags().StringVarP(&output.path, "output", "o", "", "write the whole table to this `FILE`, a .csv")
	return output
}

func (o *tableOutput) check(inputs ...string) error {
	if o.path == "" {
		return nil
	}
	return tabular.CheckOutput(o.path, inputs...)
}

// open reads a project, and refuses an output that is one of its files or of some others.
func (o *tableOutput) open(path string, others ...string) (*photos.Project, error) {
	project, err := photos.Read(path)
	if err != nil {
		return nil, err
	}
	return project, o.check(append(project.Files(), others...)...)
}

func (o *tableOutput) save(table tabular.Table) error {
	if o.path == "" {
		return nil
	}
	return table.Save(o.path)
}

// deliver writes the table if it is to be written, and prints it if not.
func (o *tableOutput) deliver(cmd *cobra.Command, table tabular.Table, brief ...string) error {
	if o.path == "" {
		return printResult(cmd, listing{table, brief})
	}
	if err := table.Save(o.path); err != nil {
		return err
	}
	return printResult(cmd, written{o.path})
}

// addVisitCensusFlag adds --census. The function returns nil unless it was given.
func addVisitCensusFlag(cmd *cobra.Command) func(*photos.Document) (*plot.Census, error) {
	label := cmd.Flags().String("census", "", "the model's census, by `LABEL` (default: the one nearest to each visit's date)")
	return func(doc *photos.Document) (*plot.Census, error) {
		if *label == "" {
			return nil, nil
		}
		return doc.Plot().Census(*label)
	}
}

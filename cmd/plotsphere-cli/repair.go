package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"plotsphere/photos"
)

func repairCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "repair PROJECT",
		Short: "Recover a damaged document, and find missing photos again",
		Long: "Replace a damaged document with its last good copy, keeping the damaged one beside it, and list missing or damaged photos.\n" +
			"With --photos, copy those back from a folder; they are known by their content, whatever their names.",
		Args: cobra.ExactArgs(1),
	}
	folder := cmd.Flags().String("photos", "", "the `DIR` to look through for missing photos")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var result repairResult
		project, err := photos.Open(args[0])
		if result.Recovered = errors.Is(err, photos.ErrRecoverable); result.Recovered {
			if result.Damaged, err = photos.Recover(args[0]); err == nil {
				project, err = photos.Open(args[0])
			}
		}
		if err != nil {
			return err
		}
		progress, done := showProgress(cmd)
		lost, err := project.LostPhotos(cmd.Context(), progress)
		if err == nil && *folder != "" {
			result.Relinked = len(lost)
			lost, err = project.Relink(cmd.Context(), lost, *folder, progress)
			result.Relinked -= len(lost)
		}
		done()
		if err := cmp.Or(err, project.Close()); err != nil {
			return err
		}
		result.Missing = append([]string{}, slices.Sorted(maps.Keys(lost))...)
		return printResult(cmd, result)
	}
	return cmd
}

type repairResult struct {
	Recovered bool     `json:"recovered"`
	Damaged   string   `json:"damaged_copy,omitempty"`
	Relinked  int      `json:"relinked"`
	Missing   []string `json:"missing"`
}

func (r repairResult) String() string {
	var lines []string
	if r.Recovered {
		lines = append(lines, "Recovered the document as it was last saved.")
	}
	if r.Damaged != "" {
		lines = append(lines, "The damaged one is kept as "+r.Damaged)
	}
	if r.Relinked > 0 {
		lines = append(lines, fmt.Sprintf("Photos found again: %d", r.Relinked))
	}
	if len(r.Missing) > 0 {
		lines = append(lines, "Missing or damaged (give their folder with --photos): "+strings.Join(r.Missing, ", "))
	}
	return cmp.Or(strings.Join(lines, "\n"), "Nothing needs repair.")
}

package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"plotsphere/photos"
	"plotsphere/photos/imagefile"
	"plotsphere/photos/pairing"
)

// folderFlags are the options that only a folder takes.
type folderFlags struct {
	list, yes bool
	format    string
}

func (f *folderFlags) add(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.list, "list", false, "for a folder: only show how its photos are paired")
	cmd.Flags().BoolVarP(&f.yes, "yes", "y", false, "for a folder: do not ask, on a terminal, whether the pairing is right")
	cmd.Flags().StringVar(&f.format, "format", "jpg", "for a folder: jpg, png or tif")
}

func (f *folderFlags) stitch(cmd *cobra.Command, folder, output string, flags *stitchFlags) error {
	if !f.list && (output == "" || imagefile.IsPhoto(output)) {
		return fmt.Errorf("%s is a folder; add -o FOLDER for its spheres, or --list to see how it is paired", folder)
	}
	progress, done := showProgress(cmd)
	table, err := pairing.Folder(cmd.Context(), folder, progress)
	if done(); err != nil {
		return err
	}
	if f.list {
		return printResult(cmd, pairingResult{table})
	}
	options, err := flags.read(table.Paths())
	if err != nil {
		return err
	}
	cmd.PrintErrln(pairingResult{table})
	if len(table.Captures) == 0 {
		return fmt.Errorf("%s holds no pair of fish-eye photos; stitch two files by name instead", folder)
	}
	if !f.yes && !confirmed(cmd, fmt.Sprintf("Stitch these %d?", len(table.Captures))) {
		return errors.New("nothing was stitched")
	}
	progress, done = showProgress(cmd)
	batch := photos.Batch{Captures: table.Captures, Options: options}
	results, err := batch.Save(cmd.Context(), output, "."+strings.TrimPrefix(f.format, "."), progress)
	if done(); err == nil && flags.saveRig != "" {
		err = photos.SaveBatchRig(flags.saveRig, results)
	}
	if err != nil {
		return err
	}
	result := newBatchResult(table, results)
	if err := printResult(cmd, result); err != nil || len(result.Failed) == 0 {
		return err
	}
	return fmt.Errorf("%d of the %d captures in %s could not be stitched; the others were written", len(result.Failed), len(results), folder)
}

// confirmed asks a person at a terminal. A script is not asked.
func confirmed(cmd *cobra.Command, question string) bool {
	input, ok := cmd.InOrStdin().(*os.File)
	if !ok || !term.IsTerminal(int(input.Fd())) {
		return true
	}
	cmd.PrintErr(question + " [Y/n] ")
	answers := make(chan string, 1)
	go func() {
		var answer string
		_, _ = fmt.Fscanln(input, &answer) // an empty line is an error to it, and a yes to us
		answers <- strings.ToLower(answer)
	}()
	select {
	case answer := <-answers:
		return answer == "" || answer == "y" || answer == "yes"
	case <-cmd.Context().Done():
		return false
	}
}

type pairingResult struct{ *pairing.Table }

func (r pairingResult) String() string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(columns, "Taken\tFront\tBack\t")
	for _, capture := range r.Captures {
		taken, back := "unknown", "(same frame)"
		if !capture.Taken.IsZero() {
			taken = capture.Taken.Format(time.DateTime)
		}
		if len(capture.Paths) == 2 {
			back = filepath.Base(capture.Paths[1])
		}
		fmt.Fprintf(columns, "%s\t%s\t%s\t%s\n", taken, filepath.Base(capture.Paths[0]), back, capture.Doubt)
	}
	_ = columns.Flush() // a Builder cannot fail
	for _, skipped := range r.Skipped {
		fmt.Fprintf(&text, "skipped %s: %s\n", filepath.Base(skipped.Path), skipped.Reason)
	}
	for _, note := range r.Notes {
		fmt.Fprintln(&text, "note:", note)
	}
	return strings.TrimSpace(text.String())
}

type batchResult struct {
	Spheres []batchSphere     `json:"spheres"` // the worst seam first
	Failed  []batchFailure    `json:"failed"`
	Skipped []pairing.Skipped `json:"skipped"`
	Notes   []string          `json:"notes"`
}

type batchSphere struct {
	Photos []string `json:"photos"`
	stitchResult
}

type batchFailure struct {
	Photos []string `json:"photos"`
	Error  string   `json:"error"`
}

func newBatchResult(table *pairing.Table, results []photos.BatchResult) batchResult {
	result := batchResult{[]batchSphere{}, []batchFailure{}, table.Skipped, table.Notes}
	for _, r := range results {
		if r.Err != nil {
			result.Failed = append(result.Failed, batchFailure{r.Paths, r.Err.Error()})
		} else {
			result.Spheres = append(result.Spheres, batchSphere{r.Paths, newStitchResult(r.Output, r.Rig)})
		}
	}
	return result
}

func (r batchResult) String() string {
	lines := []string{fmt.Sprintf("%d stitched, the worst seam first:", len(r.Spheres))}
	for _, failure := range r.Failed {
		lines = append(lines, "failed: "+failure.Error)
	}
	for _, sphere := range r.Spheres {
		lines = append(lines, sphere.String())
		for _, warning := range sphere.Warnings {
			lines = append(lines, "  warning: "+warning)
		}
	}
	return strings.Join(lines, "\n")
}

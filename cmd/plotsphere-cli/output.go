package main

import (
	"encoding/json"
	"fmt"
	"os"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"plotsphere/sphere/work"
)

// printResult prints a command's result: its fields with --json, and otherwise its text.
func printResult(cmd *cobra.Command, result fmt.Stringer) error {
	if asJSON, _ := cmd.Flags().GetBool("json"); asJSON {
		encoder := json.NewEncoder(cmd.OutOrStdout())
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		return encoder.Encode(result)
	}
	_, err := fmt.Fprintln(cmd.OutOrStdout(), result)
	return err
}

// warn prints warnings to standard error.
func warn(cmd *cobra.Command, warnings []string) {
	for _, warning := range warnings {
		cmd.PrintErrln("warning:", warning)
	}
}

// showProgress draws a bar if standard error is a terminal. Call done before printing anything else.
func showProgress(cmd *cobra.Command) (progress work.Progress, done func()) {
	if file, ok := cmd.ErrOrStderr().(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return nil, func() {}
	}
	const steps = 100
	bar := progressbar.NewOptions(steps, progressbar.OptionSetWriter(cmd.ErrOrStderr()),
		progressbar.OptionClearOnFinish(), progressbar.OptionSetPredictTime(false))
	// A bar that cannot be drawn is no reason to stop the work.
	return func(stage string, share float64) {
		bar.Describe(stage)
		_ = bar.Set(int(share * (steps - 1)))
	}, func() { _ = bar.Finish() }
}

// written is the result of a command that only writes a file or a folder.
type written struct {
	Output string `json:"output"`
}

func (w written) String() string { return "Wrote " + w.Output }

// addOutputFlag adds the -o option that a command cannot do without.
func addOutputFlag(cmd *cobra.Command, usage string) *string {
	output := cmd.Flags().StringP("output", "o", "", usage)
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	return output
}

// Command plotsphere-cli is Plotsphere without a window. It needs no display and no cgo.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"plotsphere/photos"
)

// commands holds each command's constructor; a command's file adds its own.
var commands []func() *cobra.Command

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	status := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

// run carries out one command line and returns its exit status.
func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:           "plotsphere-cli",
		Short:         "Spherical photos of forest plots, beside the virtual stand",
		Version:       photos.Version,
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.PersistentFlags().Bool("json", false, "print the result as one JSON object")
	for _, command := range commands {
		root.AddCommand(command())
	}
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := root.ExecuteContext(ctx)
	if errors.Is(err, context.Canceled) {
		err = errors.New("cancelled")
	} else if errors.Is(err, photos.ErrRecoverable) {
		err = fmt.Errorf("%w with: plotsphere-cli repair PROJECT", err)
	}
	if err != nil {
		fmt.Fprintln(stderr, "plotsphere-cli:", err)
		return 1
	}
	return 0
}

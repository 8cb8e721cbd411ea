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

// commandGroup is a heading of the help, and the commands under it.
type commandGroup struct {
	title    string
	commands []*cobra.Command
}

func group(title string, commands ...*cobra.Command) commandGroup {
	return commandGroup{title, commands}
}

func commandGroups() []commandGroup {
	return []commandGroup{
		group("Projects", demoCommand(), newCommand(), surveyCommand(), pointCommand(), repairCommand()),
		group("Photos", stitchCommand(), viewCommand(), compareCommand()),
		group("Trees", treesCommand(), importCommand(), standCommand()),
		group("The virtual forest", renderCommand(), markCommand(), sceneryCommand(), specimenCommand(), formsCommand()),
		group("Checking a stand", registerCommand(), checkCommand(), decideCommand()),
		group("Annotating and measuring", annotationsCommand(), mergeCommand(), labelsCommand(), measureCommand(), countCommand(), canopyCommand(), visitsCommand()),
		group("Results", reportCommand(), exportCommand()),
		group("Teaching", figureCommand(), lessonsCommand(), exerciseCommand(), gradeCommand()),
	}
}

func main() {
	cobra.EnableCommandSorting = false // the groups list them in the order of work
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
	for _, g := range commandGroups() {
		root.AddGroup(&cobra.Group{ID: g.title, Title: g.title + ":"})
		for _, command := range g.commands {
			command.GroupID = g.title
			root.AddCommand(command)
		}
	}
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := root.ExecuteContext(ctx)
	switch {
	case errors.Is(err, context.Canceled):
		err = errors.New("cancelled")
	case errors.Is(err, photos.ErrRecoverable):
		err = fmt.Errorf("%w with: plotsphere-cli repair PROJECT", err)
	case errors.Is(err, photos.ErrPhotoLost):
		err = fmt.Errorf("%w with: plotsphere-cli repair PROJECT --photos DIR", err)
	}
	if err != nil {
		fmt.Fprintln(stderr, "plotsphere-cli:", err)
		return 1
	}
	return 0
}

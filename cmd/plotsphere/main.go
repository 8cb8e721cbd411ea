// Command plotsphere opens the Plotsphere window.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/spf13/cobra"

	"plotsphere/photos"
	"plotsphere/ui"
	"plotsphere/ui/quietstart"
)

func main() {
	cobra.MousetrapHelpText = "" // a double click is how a window is meant to be opened
	command := &cobra.Command{
		Use:           "plotsphere [PROJECT | SPHERE | FRONT BACK]",
		Short:         "Shows spherical photos of a forest plot beside its virtual stand",
		Args:          cobra.MaximumNArgs(2),
		Version:       photos.Version,
		SilenceUsage:  true,
		SilenceErrors: true,
		RunE:          func(_ *cobra.Command, paths []string) error { return open(paths) },
	}
	if err := command.Execute(); err != nil {
		fmt.Fprintln(os.Stderr, "plotsphere:", err)
		os.Exit(1)
	}
}

func open(paths []string) error {
	for _, path := range paths {
		if _, err := os.Stat(path); err != nil {
			return fmt.Errorf("cannot open %s: %w", path, errors.Unwrap(err))
		}
	}
	if !hasDisplay() {
		return errors.New("there is no display to open a window on; start it from a desktop, or use plotsphere-cli, which needs none")
	}
	debug.SetGCPercent(30) // most of the heap is pixels, which cost the collector nothing; by default it would double
	quietstart.End()
	app.SetMetadata(fyne.AppMetadata{Name: "Plotsphere", Version: photos.Version, Migrations: map[string]bool{"fyneDo": true}})
	application := app.NewWithID("plotsphere")
	var idle dozer
	window := ui.New(application, idle.do)
	application.Lifecycle().SetOnStarted(func() {
		window.OfferOpenGL(openCard)
		go idle.run()
	})
	window.Launch(paths)
	window.ShowAndRun()
	window.Finish()
	return nil
}

// hasDisplay asks the window system before Fyne does, since Fyne panics without one.
// GLFW only logs a failed start, and panics at the next call.
func hasDisplay() (found bool) {
	defer func() { _ = recover() }()
	if glfw.Init() == nil {
		glfw.GetTime()
		found = true
	}
	return found
}
